"""The rows of `tracker.stats` in the table of routes (see tests/guard/routes.py)."""

from datetime import date

from tests.guard.roles import ANYONE, MEMBER, OWNER, form
from tracker.stats.services.seasons import add_season


def prepare(w):
    w.season = add_season(w.story.by, "Spring", date(2025, 1, 1)).pk


def dashboards(w):
    return [f"players/{w.ana}/{path}" for path in ("", "nights/", "hands/?fact=splits/hands")]


def pages(w):
    club = f"/clubs/{w.club}/"
    name = {"name": "Zed"}
    return [
        *form(f"{club}standings/seasons/", MEMBER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}),
        *form(
            f"{club}standings/seasons/{w.season}/", OWNER, OWNER, name | {"start": "2025-01-01", "formula": "beaten"}
        ),
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture.svg")),
        *(("GET", f"/n/{w.closed_token}/recap/{path}", ANYONE, None) for path in ("", "picture.svg")),
        ("POST", f"{club}standings/seasons/{w.season}/end/", OWNER, {}),
        ("GET", f"{club}standings/", MEMBER, None),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    name = {"name": "Zed"}
    return [
        *(("GET", f"{club}standings/{path}", MEMBER, None) for path in ("report.csv/", *dashboards(w))),
        *(("GET", f"{club}nights/{w.closed}/recap/{path}", MEMBER, None) for path in ("", "picture/")),
        ("GET", f"{club}seasons/", MEMBER, None),
        ("POST", f"{club}seasons/", OWNER, name | {"start": "2025-01-01"}),
        ("PUT", f"{club}seasons/{w.season}/", OWNER, name | {"start": "2025-01-01"}),
        ("POST", f"{club}seasons/{w.season}/end/", OWNER, None),
        ("DELETE", f"{club}seasons/{w.season}/", OWNER, None),
        ("GET", f"{club}standings/", MEMBER, None),
    ]
