"""The rows of `tracker.hands` in the table of routes (see tests/guard/routes.py)."""

from games import Blinds, Holdem, Splits, parse_cards
from tests.guard.roles import ANYONE, MEMBER, SCORER, form
from tracker.hands.services import live, recording


def prepare(w):
    """A mispaid hand and one in play at `w.night`, an unsaved hand at `w.over`, and a saved one at `w.idle`."""
    story, by = w.story, w.story.by
    story.night = story.club.nights.get(pk=w.night)
    held = (("Ana", "3c4c", 200), ("Meg", "TcTd", 0))
    parts = [recording.ShowdownSeat(story.seat(name), parse_cards(cards), 100, paid=paid) for name, cards, paid in held]
    hand = recording.share(by, recording.log_showdown(by, story.night, Splits(), (), parts), True)
    w.hand, w.hand_token = hand.pk, hand.token
    w.step = live.begin(by, story.night, deal_at(story.night)).step
    w.over = story.start("Ana Meg").pk
    live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold")
    w.idle = story.start("Ana Meg").pk
    w.logged = live.finish(by, live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold"), True).pk
    w.idle_seats = [seat.pk for seat in story.night.seats.all()]


def deal_at(night):
    return live.Deal(Holdem(), dict.fromkeys(night.seats.all()[:2], 2000), Blinds(25, 50))


def pages(w):
    club = f"/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    showdown = {"game": "splits", "low": "7", "high": "27", "dealer": w.seat, "pot": "2"}
    showdown |= {f"seat{w.seat}.cards": "3c 4c", f"seat{w.seat2}.cards": "Tc Td"}
    deal = {"game": "holdem", "big": "1", "limit": "no-limit", "dealer": w.idle_seats[0]}
    deal |= {f"seat{seat}.stack": "20" for seat in w.idle_seats}
    return [
        *form(f"{club}nights/{w.idle}/log/", SCORER, SCORER, deal),
        *form(f"{night}won/", SCORER, SCORER, {"winners": w.seat, "pot": "5", "game": "holdem"}),
        *form(f"{night}calculator/", MEMBER, MEMBER, showdown),
        *form(f"{night}showdown/", SCORER, SCORER, showdown),
        *form(f"{night}hands/{w.hand}/", MEMBER, SCORER, {f"paid_{w.meg}": "2"}),
        ("GET", f"/h/{w.hand_token}/", ANYONE, None),
        ("GET", f"/n/{w.night_token}/hands/{w.hand}/", ANYONE, None),
        *(("GET", f"{club}{path}", MEMBER, None) for path in ("hands/", "hands/export/")),
        ("GET", f"{night}log/", SCORER, None),
        ("POST", f"{night}log/move/", SCORER, {"move": "call", "seen": w.step}),
        ("POST", f"{night}hands/{w.hand}/change/", SCORER, {"do": "book"}),
        ("POST", f"{night}hands/{w.hand}/void/", SCORER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    players = [{"seat": w.seat, "contributed": "1"}, {"seat": w.seat2, "contributed": "1", "folded": True}]
    deal = {"game": "holdem", "big": "1", "stacks": [{"seat": seat, "stack": "20"} for seat in w.idle_seats]}
    return [
        *(("GET", club + path, MEMBER, None) for path in ("hands/", "hands/export/")),
        *((method, f"{night}hands/{w.hand}/link/", SCORER, None) for method in ("POST", "DELETE")),
        ("POST", f"{night}in-play/give-up/", SCORER, None),
        ("POST", f"{club}nights/{w.idle}/hands/{w.logged}/reopen/", SCORER, None),
        ("GET", f"{night}in-play/now/", SCORER, None),
        ("POST", f"{club}nights/{w.idle}/in-play/", SCORER, deal),
        ("POST", f"{night}in-play/move/", SCORER, {"move": "raise", "amount": "1.50"}),
        *(("POST", f"{club}nights/{w.over}/in-play/{path}/", SCORER, {}) for path in ("undo", "finish")),
        ("POST", f"{night}hands/calculate/", MEMBER, {"game": "holdem", "players": players}),
        ("POST", f"{night}hands/won/", SCORER, {"game": "holdem", "seats": [w.seat], "pot": "5"}),
        ("PUT", f"{night}hands/{w.hand}/", SCORER, {"game": "holdem", "players": players}),
        ("PATCH", f"{night}hands/{w.hand}/", SCORER, {"starred": True}),
        ("POST", f"{night}hands/{w.hand}/put-right/", SCORER, {"how": "booked"}),
        *(("GET", night + path, MEMBER, None) for path in ("hands/", f"hands/{w.hand}/")),
        ("POST", f"{night}hands/", SCORER, {"game": "holdem", "players": players}),
        ("POST", f"{night}hands/{w.hand}/paid/", SCORER, {"paid": [{"player": w.meg, "amount": "2"}]}),
        ("DELETE", f"{night}hands/{w.hand}/", SCORER, None),
        ("GET", f"{night}hints/", MEMBER, None),
    ]
