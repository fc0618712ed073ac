"""The rows of `tracker.nights` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import ANYONE, MEMBER, SCORER, form
from tracker.nights.services import seating


def prepare(w):
    """A closed night, one whose count balances, one whose count is short, and `w.night`, which is in play."""
    story, by = w.story, w.story.by
    w.closed = story.played(Ana=30, Meg=-30).pk
    w.closed_token = seating.share(by, story.night, True).token
    w.counted = story.start("Ana Meg").pk
    story.count(Ana=10, Meg=30)
    w.out = story.seat("Ana").pk
    w.short, w.short_seat = story.start("Ana Meg").pk, story.seat("Ana").pk
    story.count(Ana=10, Meg=29)
    w.night = story.start("Ana Meg").pk
    w.seat, w.seat2 = story.seat("Ana").pk, story.seat("Meg").pk
    w.empty, w.entry = seating.sit_down_by_name(by, story.night, "Sam").pk, story.night.table.entries.first().pk
    w.night_token = seating.share(by, story.night, True).token


def pages(w):
    club = f"/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    name = {"name": "Zed"}
    past = {"date": "2025-01-01", "0.name": "Ana", "0.buy_in": "5", "0.cash_out": "5"}
    return [
        *form(f"{night}share/", SCORER, SCORER, {}),
        *form(f"{club}nights/new/", SCORER, SCORER, {"guests": "Zed", "buy_in": "20"}),
        *form(f"{club}nights/past/", SCORER, SCORER, past),
        *form(f"{night}seats/{w.seat}/guest/", SCORER, SCORER, {"sponsor": w.meg}),
        *form(f"{night}entries/{w.entry}/note/", SCORER, SCORER, {"note": "Late"}),
        *form(f"{night}options/", SCORER, SCORER, {"date": "2025-01-01"}),
        ("GET", f"/n/{w.night_token}/", ANYONE, None),
        ("POST", f"{night}deal/", SCORER, {"draw": "dealer"}),
        *(("GET", path, MEMBER, None) for path in (club, night)),
        ("GET", f"{club}nights/{w.closed}/", MEMBER, None),
        ("POST", f"{club}nights/{w.counted}/close/", SCORER, {"seen_gap": 0}),
        ("POST", f"{club}nights/{w.closed}/reopen/", SCORER, {}),
        ("POST", f"{night}seats/", SCORER, name),
        ("POST", f"{night}seats/{w.seat}/", SCORER, {"pays_cash": "true"}),
        ("POST", f"{night}seats/{w.seat}/buy-in/", SCORER, {"is_new": True}),
        ("POST", f"{night}seats/{w.seat}/cash-out/", SCORER, {"count": "5"}),
        ("POST", f"{night}seats/{w.empty}/leave/", SCORER, {}),
        ("POST", f"{night}entries/{w.entry}/undo/", SCORER, {}),
        ("POST", f"{night}discard/", SCORER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    night = f"{club}nights/{w.night}/"
    name = {"name": "Zed"}
    past = {"date": "2025-01-01", "rows": [{"name": "Ana", "buy_in": "5", "cash_out": "5"}]}
    correction = {"changes": [{"action": "change", "entry": w.entry, "amount": "25", "player": w.meg}]}
    return [
        *((method, f"{night}link/", SCORER, None) for method in ("POST", "DELETE")),
        *(("POST", night + path, SCORER, None) for path in ("draw-seats/", "draw-dealer/", "pass-deal/")),
        ("GET", f"{club}nights/", MEMBER, None),
        *(("GET", night + path, MEMBER, None) for path in ("", "entries/")),
        ("POST", f"{club}nights/", SCORER, {"players": [w.ana]}),
        ("POST", f"{club}nights/past/", SCORER, past),
        ("POST", f"{club}nights/{w.counted}/close/", SCORER, {}),
        ("POST", f"{club}nights/{w.closed}/reopen/", SCORER, None),
        ("PATCH", night, SCORER, {"box_holder": w.meg}),
        ("DELETE", night, SCORER, None),
        ("POST", f"{night}count/", SCORER, {"counts": [{"seat": w.seat, "count": "5"}]}),
        ("POST", f"{night}seats/", SCORER, name),
        ("PATCH", f"{night}seats/{w.seat}/", SCORER, {"position": 1}),
        ("DELETE", f"{night}seats/{w.empty}/", SCORER, None),
        ("POST", f"{night}seats/{w.seat}/buy-in/", SCORER, {"is_new": True}),
        ("POST", f"{night}seats/{w.seat}/cash-out/", SCORER, {"count": "5"}),
        ("POST", f"{night}entries/{w.entry}/void/", SCORER, {}),
        ("POST", f"{night}entries/{w.entry}/take-back/", SCORER, None),
        ("GET", f"{night}closing-warnings/", MEMBER, None),
        ("PUT", f"{night}seat-order/", SCORER, {"seats": [w.seat2]}),
        ("POST", f"{night}buy-everyone-in/", SCORER, {}),
        ("POST", f"{night}loans/", SCORER, {"lender": w.ana, "borrower": w.meg, "amount": "5", "note": "Taxi"}),
        ("POST", f"{night}side-bets/", SCORER, {"loser": w.ana, "winner": w.meg, "amount": "5", "note": "Red flop"}),
        ("POST", f"{night}seats/{w.seat}/buy-chips/", SCORER, {"seller": w.seat2, "amount": "5"}),
        ("POST", f"{night}seats/{w.seat}/chips-off/", SCORER, {"amount": "5"}),
        *(("POST", night + path, SCORER, correction) for path in ("correct/", "calculate-correction/")),
        ("PUT", f"{night}seats/{w.seat}/sponsor/", SCORER, {"sponsor": w.meg}),
        ("POST", f"{club}nights/{w.counted}/seats/{w.out}/settle/", SCORER, {}),
        ("PATCH", f"{night}entries/{w.entry}/", SCORER, {"note": "Late"}),
        ("POST", f"{club}nights/{w.short}/close/", SCORER, {"gap_to": w.short_seat}),
        ("POST", f"{club}nights/{w.short}/close/", SCORER, {"share_gap": "evenly", "leave_out": [w.ana]}),
    ]
