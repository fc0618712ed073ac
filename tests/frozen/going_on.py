"""Going on from where a sample stopped. The maker records what these give, and the tests compare with that."""

import json
import sqlite3
from contextlib import closing


def carry_on_hand(api, in_play):
    """Make the remaining moves, and give the finished hand."""
    night = in_play["night"]
    for move in in_play["moves"]:
        api.post(f"{night}in-play/move/", **move)
    hand = api.post(f"{night}in-play/finish/", paid_as_shown=True)
    return {key: value for key, value in hand.items() if key != "id"}


def finish_tournament(api, night):
    """Have Ana knock the others out, and give each player's result."""
    players = {seat["name"]: seat["player"] for seat in api.get(night)["table"]["seats"]}
    assert not api.post(f"{night}tournament/clock/", move="pause")["clock"]["running"]
    for name in ("Zoë", "Cy", "Ben"):
        api.post(f"{night}tournament/knock-out/", players=[{"player": players[name], "by": players["Ana"]}])
    api.post(f"{night}tournament/finish/")
    return {seat["name"]: seat["result"] for seat in api.get(night)["table"]["seats"]}


def stored_game_settings(backup):
    """How each game was last set up, by night. The API does not show this, so it is read from a backup."""
    with closing(sqlite3.connect(backup)) as database:
        return {
            str(pk): json.loads(text) for pk, text in database.execute("SELECT id, game_settings FROM nights_night")
        }
