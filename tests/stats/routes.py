"""The rows of `tracker.stats` in the table of routes (see tests/guard/routes.py)."""

from datetime import date

from tests.guard.roles import ANYONE, MEMBER, OWNER, form
from tracker.stats.services.seasons import add_award, add_season, share_season


def prepare(w):
    w.season = add_season(w.story.by, "Spring", date(2025, 1, 1)).pk
    ended = add_season(w.story.by, "Winter", date(2024, 1, 1), date(2024, 12, 31))
    w.ended_season, w.season_token = ended.pk, share_season(w.story.by, ended, True).token
    w.award = add_award(w.story.by, ended, "Best bluff", w.story.player("Ana")).pk


def dashboards(w):
    return [f"players/{w.ana}/{path}" for path in ("", "nights/", "hands/?fact=splits/hands")]


def pages(w):
    club = f"/clubs/{w.club}/"
    name, ended = {"name": "Zed"}, f"{club}standings/seasons/{w.ended_season}/"
    return [
        *form(f"{club}standings/seasons/", MEMBER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}),
        *form(
            f"{club}standings/seasons/{w.season}/", OWNER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}
        ),
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv", "league.csv", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture.svg")),
        *(("GET", f"/n/{w.closed_token}/recap/{path}", ANYONE, None) for path in ("", "picture.svg")),
        *form(f"{club}standings/seasons/{w.season}/end/", OWNER, OWNER, {}),
        *form(f"{ended}final/", MEMBER, OWNER, {"title": "Best call", "player": w.ana}),
        ("GET", f"{ended}final/picture.svg", MEMBER, None),
        *(("POST", ended + path, OWNER, {}) for path in ("reopen/", "share/", f"awards/{w.award}/remove/")),
        *(("GET", f"/season/{w.season_token}/{path}", ANYONE, None) for path in ("", "picture.svg")),
        ("GET", f"{club}standings/", MEMBER, None),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    name, ended = {"name": "Zed"}, f"{club}seasons/{w.ended_season}/"
    return [
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv/", "league.csv/", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture/")),
        ("GET", f"{club}seasons/", MEMBER, None),
        ("POST", f"{club}seasons/", OWNER, name | {"start": "2025-01-01"}),
        ("PUT", f"{club}seasons/{w.season}/", OWNER, name | {"start": "2025-01-01"}),
        ("POST", f"{club}seasons/{w.season}/end/", OWNER, None),
        *(("GET", ended + path, MEMBER, None) for path in ("final/", "picture/")),
        *(("POST", ended + path, OWNER, None) for path in ("reopen/", "link/")),
        ("POST", f"{ended}awards/", OWNER, {"title": "Best call", "player": w.ana}),
        *(("DELETE", ended + path, OWNER, None) for path in ("link/", f"awards/{w.award}/")),
        ("DELETE", f"{club}seasons/{w.season}/", OWNER, None),
        ("GET", f"{club}standings/", MEMBER, None),
    ]
