"""The rows of `tracker.hands` in the table of routes (see tests/guard/routes.py)."""

import json

from games import Blinds, Holdem, Splits, parse_cards
from games.variants.catalogue import CATALOGUE
from tests.guard.roles import ANYONE, MEMBER, SCORER, form
from tracker.hands.services import live, middle, own_games, recording


def prepare(w):
    """A mispaid hand and one in play at `w.night`, an unsaved hand at `w.over`, and a saved one at `w.idle`."""
    story, by = w.story, w.story.by
    story.night = story.club.nights.get(pk=w.night)
    held = (("Ana", "3c4c", 200), ("Meg", "TcTd", 0))
    parts = [recording.ShowdownSeat(story.seat(name), parse_cards(cards), 100, paid=paid) for name, cards, paid in held]
    hand = recording.share(by, recording.log_showdown(by, story.night, Splits(), (), parts), True)
    w.hand, w.hand_token = hand.pk, hand.token
    w.in_play = live.begin(by, story.night, deal_at(story.night))
    w.over = story.start("Ana Meg").pk
    live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold")
    w.idle = story.start("Ana Meg").pk
    w.logged = live.finish(by, live.act(by, live.begin(by, story.night, deal_at(story.night)), "fold"), True).pk
    w.idle_seats = [seat.pk for seat in story.night.seats.all()]
    w.removed_hand = recording.log_winners(by, story.night, Holdem(), [story.seat("Ana")], 100).pk
    recording.void(by, story.night.hands.get(pk=w.removed_hand))
    w.own_game = own_games.add_game(by, Holdem().changed(name="Meg’s")).pk
    w.handed_out = carry_a_pot(story)
    middle.hand_out(by, story.night, [story.seat("Ana")])
    w.carrying, w.carrying_seat = carry_a_pot(story), story.seat("Ana").pk


def carry_a_pot(story):
    night = story.start("Ana Meg")
    out = [recording.ShowdownSeat(seat, contributed=100, folded=True) for seat in night.seats.all()]
    recording.log_showdown(story.by, night, CATALOGUE["guts"], (), out)
    return night.pk


def deal_at(night):
    return live.Deal(Holdem(), dict.fromkeys(night.seats.all()[:2], 2000), Blinds(25, 50))


def pages(w):
    club = f"/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    held = [{"id": w.ana, "cards": ["3c", "4c"]}, {"id": w.meg, "cards": ["Tc", "Td"]}]
    entry = {"entry": json.dumps({"game": Splits().as_json(), "players": held, "pot": "2"})}
    own = {"shown_game": json.dumps(CATALOGUE["other"].as_json()), "name": "Red dog"}
    deal = {"big": "1", "limit": "no-limit", "dealer": w.idle_seats[0]}
    deal |= {f"seat{seat}.stack": "20" for seat in w.idle_seats}
    return [
        *(("GET", f"{night}{path}/", MEMBER, None) for path in ("showdown", "calculator")),
        *form(f"{club}nights/{w.idle}/log/", SCORER, SCORER, deal),
        *form(f"{night}won/", SCORER, SCORER, {"winners": w.seat, "pot": "5", "game": "holdem"}),
        *(row for place in (club, night) for row in form(f"{place}who-wins/", MEMBER, SCORER, entry)),
        *(("POST", f"{place}who-wins/calculate/", MEMBER, entry) for place in (club, night)),
        *(("POST", f"{place}who-wins/calculate/game/", MEMBER, {"game": "guts"}) for place in (club, night)),
        *form(f"{night}game/", SCORER, SCORER, {"game": "guts"}),
        *form(f"{club}nights/{w.carrying}/middle/", SCORER, SCORER, {"seats": w.carrying_seat, "seen": 200}),
        *form(f"{club}games/other/edit/", SCORER, SCORER, own),
        *(("GET", f"{club}games/{path}", MEMBER, None) for path in ("", "search/", "guts/", f"own-{w.own_game}/")),
        *(("POST", f"{club}games/own-{w.own_game}/{path}/", SCORER, {}) for path in ("remove", "restore")),
        *form(f"{night}hands/{w.hand}/", MEMBER, SCORER, {f"paid_{w.meg}": "2"}),
        ("GET", f"/h/{w.hand_token}/", ANYONE, None),
        ("GET", f"/n/{w.night_token}/hands/{w.hand}/", ANYONE, None),
        *(("GET", f"{club}{path}", MEMBER, None) for path in ("hands/", "hands/export/")),
        ("GET", f"{night}log/", SCORER, None),
        ("POST", f"{night}log/move/", SCORER, {"move": "call", "hand": w.in_play.pk, "seen": w.in_play.step}),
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
        ("POST", f"{club}nights/{w.idle}/hands/{w.removed_hand}/restore/", SCORER, None),
        *(("GET", f"{club}games/{path}", MEMBER, None) for path in ("", f"{w.own_game}/")),
        ("POST", f"{club}games/", SCORER, {"game": "stud", "name": "Ana’s"}),
        ("PATCH", f"{club}games/{w.own_game}/", SCORER, {"note": "Ours"}),
        ("DELETE", f"{club}games/{w.own_game}/", SCORER, None),
        ("POST", f"{club}games/{w.own_game}/restore/", SCORER, None),
        *(("GET", f"{night}{path}/now/", MEMBER, None) for path in ("game", "middle")),
        ("POST", f"{night}game/call/", SCORER, {"game": "baseball", "jokers": 1}),
        ("POST", f"{club}nights/{w.carrying}/middle/hand-out/", SCORER, {"seats": [w.carrying_seat]}),
        ("POST", f"{club}nights/{w.handed_out}/middle/put-back/", SCORER, None),
        ("GET", f"{night}hints/", MEMBER, None),
    ]
