"""The rows of `tracker.home` in the table of routes (see tests/guard/routes.py)."""

from tests.guard.roles import MEMBER


def pages(w):
    return [("GET", f"/clubs/{w.club}/", MEMBER, None), ("GET", f"/clubs/{w.club}/nights/", MEMBER, None)]
