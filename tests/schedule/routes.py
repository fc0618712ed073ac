"""The rows of `tracker.schedule` in the table of routes (see tests/guard/routes.py)."""

from datetime import timedelta

from tests.guard.roles import ANYONE, MEMBER, SCORER, form
from tests.schedule.planned import plan, say
from tracker.schedule.services import planning


def prepare(w):
    game = plan(w.story, timedelta(hours=2), seats=2)
    say(w.story, game, "Ana Sam Meg")
    w.planned, w.planned_token = game.pk, game.series.token
    w.planned_cup = plan(w.story, timedelta(hours=3), is_tournament=True).pk
    w.called_off = planning.call_off(w.story.by, plan(w.story)).pk
    w.feed_token = planning.share_feed(w.story.by, True).token
    w.next_week = {"date": str(game.date + timedelta(weeks=1)), "time": "19:30"}
    w.cup_ends = f"{game.time:%H:%M}"


def pages(w):
    schedule = f"/clubs/{w.club}/schedule/"
    game, link = f"{schedule}{w.planned}/", f"/g/{w.planned_token}/"
    details = w.next_week | {"repeat": "once", "kind": "cash", "buy_in": "20", "seats": "8"}
    answer = {"game": w.planned, "player": w.meg, "choice": "out"}
    cup = {"players": [w.ana, w.meg], "buy_in": "20", "stack": "5000", "table_size": "9", "minutes": w.cup_ends}
    return [
        *(("GET", path, MEMBER, None) for path in (schedule, f"{game}game.ics")),
        *form(f"{schedule}new/", SCORER, SCORER, details),
        *form(f"{game}change/", SCORER, SCORER, details),
        *form(game, MEMBER, MEMBER, answer),
        ("POST", game, SCORER, answer | {"player": w.ana}),
        ("POST", f"{schedule}answer/", MEMBER, answer),
        *form(f"{game}start/", SCORER, SCORER, {"players": [w.ana], "buy_in": "20"}),
        *form(f"{schedule}{w.planned_cup}/start/", SCORER, SCORER, cup),
        ("POST", f"{game}give-seat/", SCORER, {"player": w.meg}),
        *(("POST", path, SCORER, {}) for path in (f"{game}call-off/", f"{game}share/", f"{schedule}feed/")),
        ("POST", f"{schedule}{w.called_off}/put-back/", SCORER, {}),
        *form(link, ANYONE, ANYONE, answer),
        *(("GET", path, ANYONE, None) for path in (f"{link}games.ics", f"/calendar/{w.feed_token}/games.ics")),
    ]


def api(w):
    games = f"/api/v1/clubs/{w.club}/scheduled-games/"
    game = f"{games}{w.planned}/"
    return [
        *(("GET", path, MEMBER, None) for path in (games, game, f"{game}answers/", f"{game}calendar/")),
        ("POST", games, SCORER, w.next_week),
        ("PATCH", game, SCORER, {"place": "Meg’s"}),
        ("POST", f"{game}answers/", MEMBER, {"player": w.meg, "choice": "maybe"}),
        ("POST", f"{game}answers/", SCORER, {"player": w.ana, "choice": "maybe"}),
        ("POST", f"{game}give-seat/", SCORER, {"player": w.meg}),
        *(("POST", game + path, SCORER, {}) for path in ("call-off/", "start/")),
        ("POST", f"{games}{w.planned_cup}/start/", SCORER, {"players": [w.ana, w.meg]}),
        ("POST", f"{games}{w.called_off}/put-back/", SCORER, {}),
        *((method, path, SCORER, None) for method in ("POST", "DELETE") for path in (f"{game}link/", f"{games}feed/")),
    ]
