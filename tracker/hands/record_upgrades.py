"""Upgrading a stored hand record, one version at a time.

An upgrade turns JSON into JSON and asks the engine nothing, so a later change there cannot change an old hand.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tracker.clubs.stored_rules import from_v1_rules

Json = dict[str, Any]


def _v1_to_v2(old: Json) -> Json:
    new = {key: old[key] for key in ("unit", "digits", "player_ids", "suitless", "pot_only")} | {"version": 2}
    if "won" in old:
        return new | {"game": _v1_game(old["won"]), "won": {"amounts": old["won"]["amounts"]}}
    if "showdown" in old:
        return new | {"game": _v1_game(old["showdown"]), "showdown": _v1_showdown(old["showdown"])}
    return new | {"game": _v1_game(old["actions"]["game"]), "actions": _v1_history(old["actions"])}


def _v1_game(old: Json) -> Json:
    options: Json = {key: old[key] for key in ("targets", "hole", "name", "winners") if key in old}
    if old["game"] == "splits":
        options["rules"] = from_v1_rules(old.get("rules", {}))
    return {"key": old["game"], "options": options}


def _v1_showdown(old: Json) -> Json:
    return {
        "players": [_v1_player(player) for player in old["players"]],
        "boards": ["".join(board) for board in (old["board"], *old["more_boards"])],
        "smallest_chip": old["chip"],
        "rake": {"total": old["rake"], "pots_after": old["pots_after_rake"]},
        "paid": old["paid"],
        "carried_in": 0,
        "queen": None,
        "follower": None,
        "hole_spades": [],
        "turns": [],
    }


def _v1_player(old: Json) -> Json:
    total = None
    if old["total"] is not None:  # text, such as "16.5"
        total = {"half_points": int(2 * Decimal(f"{old['total']:.10}")), "aces": old["aces"]}
    unchanged = {key: old[key] for key in ("name", "ante", "dead", "folded", "mucked", "declared")}
    return unchanged | {"cards": "".join(old["cards"]), "put_in": old["contributed"], "total": total, "down": ""}


def _v1_history(old: Json) -> Json:
    unchanged = ("names", "stacks", "actions", "bounties", "digits", "bomb_pot", "cut_short", "tournament", "played_at")
    return {key: old[key] for key in unchanged} | {
        "source_ids": old["ids"],
        "limit": _with_keys(old["limit"], "kind", "small_bet", "big_bet", "cap"),
        "result": _with_keys(old["result"], "counts", "amounts"),
        "smallest_chip": old["chip"],
        "rake": _with_keys(old["rake"], "total", "pots_after"),
        "source_rules": old["house_rules"],
        "bring_in": 0,  # the table takes it from the action that posts it
        "carried_in": 0,
        "price": 0,
        "extra_card_price": 0,
    }


def _with_keys(values: list[Any] | None, *keys: str) -> Json | None:
    return None if values is None else dict(zip(keys, values, strict=True))


UPGRADES: dict[int, Callable[[Json], Json]] = {1: _v1_to_v2}  # by the version that each one reads
