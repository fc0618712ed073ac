"""The cash table's own rows in the table of routes (see tests/guard/routes.py)."""

import json

from tests.guard.roles import ANYONE, MEMBER, SCORER


def pages(w):
    night = f"/clubs/{w.club}/nights/{w.night}/"
    rebuy = {"do": "buy_in", "values": json.dumps({"seat": str(w.seat), "amount": 500})}
    return [
        ("POST", f"{night}taps/", SCORER, rebuy),
        ("GET", f"{night}count/", SCORER, None),
        ("GET", f"{night}?part=records", MEMBER, None),
        ("GET", f"/n/{w.night_token}/?part=records", ANYONE, None),
        ("POST", f"{night}entries/{w.entry}/undo-write/", SCORER, {}),
    ]
