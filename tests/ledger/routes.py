"""The rows of `tracker.ledger` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import MEMBER


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    return [
        ("GET", f"{club}entries/", MEMBER, None),
    ]
