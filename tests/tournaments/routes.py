"""The rows of `tracker.tournaments` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import ANYONE, MEMBER, SCORER
from tracker.nights.services import seating
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import play, seats, setup

TERMS = {"buy_in": "20", "stack": 5000, "table_size": 9}


def _with_a_pending_move(w):
    cup = setup.set_up(w.story.by, setup.Terms(2000, 5000, table_size=2), guests=["Ana", "Meg", "Sam"])
    *first, last = cup.night.seats.all()
    play.enter(w.story.by, cup, first)
    seats.draw(w.story.by, cup)
    play.enter(w.story.by, cup, [last])
    return cup.night_id, cup.steps.get(pending=True).pk


def prepare(w):
    by, names = w.story.by, ["Ana", "Meg", "Sam"]
    more = {"rebuys": 1, "rebuy_price": 2000, "rebuy_chips": 5000, "add_on_price": 1000, "add_on_chips": 2500}
    terms = setup.Terms(2000, 5000, late_levels=2, **more)
    new, cup = setup.set_up(by, terms, guests=names), setup.set_up(by, terms, guests=names[:2])
    over = setup.set_up(by, setup.Terms(2000, 5000), guests=names[:2])
    for each in (over, cup):
        play.enter(by, each, list(each.night.seats.all()))
    w.revision = play.knock_out(by, over, [play.Bust(w.story.player("Meg"), None)]).pk
    w.cup_event = cup.steps.first().pk
    w.moving_cup, w.move = _with_a_pending_move(w)
    setup.change_levels(by, cup, [Level(minutes=20, small=25, big=50)] * 3, "Turbo")
    w.new_cup, w.cup, w.won_cup = new.night_id, cup.night_id, over.night_id
    w.new_seat, w.cup_seats = new.night.seats.first().pk, [seat.pk for seat in cup.night.seats.all()]
    w.schedule, w.cup_token = by.club.schedules.get().pk, seating.share(by, cup.night, True).token
    w.action = cup.steps.last().action


def offer(w):
    return {"way": "icm", "players": [{"player": w.ana, "stack": 6000}, {"player": w.meg, "stack": 4000}]}


def _scorer_pages(w):
    cup = f"nights/{w.cup}/tournament/"
    deal = {"way": "agreed", f"amount_{w.ana}": "25", f"amount_{w.meg}": "15", "agree": "0 2500 1500"}
    purchase = {"player": w.ana, "amount": "20", "chips": "5000", "way": "cash"}
    forms = [
        ("nights/tournament/", TERMS | {"players": [w.ana, w.meg], "minutes": "23:00", "schedule": w.schedule}),
        (f"{cup}terms/", TERMS),
        (f"{cup}levels/", {"levels": "25/50 20 min", "keep_as": "Slow"}),
        (f"{cup}prizes/", {"shares": "60 40", "note": "5"}),
        (f"{cup}out/", {f"stack_{w.meg}": "100", "by": w.ana}),
        (f"{cup}deal/", deal),
        (f"{cup}history/{w.cup_event}/", purchase),
        (f"{cup}history/add/rebuy/", purchase),
    ]
    return [
        *((method, *form) for form in forms for method in ("GET", "POST")),
        ("POST", f"{cup}levels/", {"forget": w.schedule}),
        ("POST", f"nights/{w.won_cup}/tournament/undo/{w.revision}/", {}),
        ("POST", cup, {"do": "out", "seat": w.cup_seats[0], "by": w.cup_seats[1]}),
    ]


def _scorer_api(w):
    cup, seat = f"nights/{w.cup}/tournament/", {"seat": w.cup_seats[0]}
    change = {"corrections": [{"do": "change", "event": w.cup_event, "payment": "cash"}]}
    return [
        ("POST", "tournaments/", TERMS | {"players": [w.ana, w.meg], "schedule": w.schedule}),
        ("DELETE", f"schedules/{w.schedule}/", None),
        ("PATCH", cup, {"late_levels": 1}),
        ("PUT", f"{cup}levels/", {"levels": [{"minutes": 20, "small": 25, "big": 50}]}),
        ("PUT", f"{cup}prizes/", {"shares": ["60", "40"], "note": "5"}),
        ("POST", f"{cup}clock/", {"move": "start"}),
        ("POST", f"nights/{w.new_cup}/tournament/enter/", {"seats": [w.new_seat]}),
        *(("POST", f"{cup}{path}/", seat) for path in ("rebuy", "add-on")),
        ("POST", f"{cup}draw/", None),
        ("POST", f"{cup}knock-out/", {"players": [{"player": w.meg, "by": w.ana}]}),
        ("POST", f"{cup}deal/", offer(w)),
        ("POST", f"{cup}undo/", {"action": w.action}),
        *(("POST", cup + path, change) for path in ("correct/", "correct/calculate/")),
        ("POST", f"nights/{w.won_cup}/tournament/take-back/", {"revision": w.revision}),
        ("POST", f"nights/{w.moving_cup}/tournament/moved/", {"moves": [w.move]}),
        ("POST", f"nights/{w.won_cup}/tournament/finish/", {}),
    ]


def pages(w):
    club = f"/clubs/{w.club}/"
    return [
        *((method, club + path, SCORER, data) for method, path, data in _scorer_pages(w)),
        *(("GET", f"{club}nights/{w.cup}/{path}", MEMBER, None) for path in ("", "clock/", "tournament/history/")),
        *(("GET", f"/n/{w.cup_token}/{path}", ANYONE, None) for path in ("", "clock/")),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    return [
        *((method, club + path, SCORER, data) for method, path, data in _scorer_api(w)),
        *(("GET", club + path, MEMBER, None) for path in ("schedules/", f"nights/{w.cup}/tournament/")),
        ("POST", f"{club}nights/{w.cup}/tournament/deal/calculate/", MEMBER, offer(w)),
    ]
