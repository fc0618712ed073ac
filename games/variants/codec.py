"""A game's whole description as plain JSON values, with every house rule spelled out.

It is stored with each hand, so that a later default or catalogue never changes what happened. Club files bring it
from outside, so reading trusts nothing.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

from games.errors import MalformedError
from games.variants.blocks import (
    Description,
    Forced,
    Opener,
    Part,
    PotKind,
    Qualifier,
    Ranking,
    Step,
    StepKind,
    UpCardEffect,
    UpCardRule,
    Use,
)
from games.variants.changes import read_wilds
from games.variants.checks import MAX_STEPS, check_description
from games.variants.families import ENTRIES
from games.variants.house_rules import RULES, HouseRules, with_rules

VERSION = 1
_PART_NAMES = ("high", "low", "board", "hand", "spade", "badugi")
_KINDS = {str: "text", int: "a whole number", bool: "true or false", dict: "an object", list: "a list"}


def write_description(game: Description) -> dict[str, Any]:
    return {
        "version": VERSION,
        "key": game.key,
        "name": game.name,
        "note": game.note,
        "deck": {"short": game.short_deck, "jokers": game.jokers},
        "forced": game.forced,
        "boards": game.boards,
        "steps": [_write_step(step) for step in game.steps],
        "up_cards": [{"rank": rule.rank, "effect": rule.effect} for rule in game.up_cards],
        "pot": game.pot,
        "parts": [
            {"name": p.name, "ranking": p.ranking, "use": p.use, "qualifier": p.qualifier, "half_points": p.target}
            for p in game.parts
        ],
        "wild": list(game.wilds),
        "rules": {name: getattr(game.rules, name) for name in RULES},
    }


def _write_step(step: Step) -> dict[str, Any]:
    """What is left out is fixed by this version of the format, not by a default that could change."""
    extras = {"cards": step.cards, "big": step.big, "may_buy_up": step.may_buy_up}
    opener = {} if step.opener == "dealer" else {"opener": step.opener}
    return {"do": step.kind} | opener | {key: value for key, value in extras.items() if value}


def read_description(data: object) -> Description:
    version = _take(data, "version", int)
    if version != VERSION:
        message = f"This game’s description is of version {version!s:.20}, and this Homegame reads version {VERSION}."
        raise MalformedError(message, field="description")
    key = _choose(data, "key", ENTRIES)
    if data == _as_in_catalogue(key):  # nearly every stored hand, so it is worth skipping the checks
        return ENTRIES[key].description
    deck = _take(data, "deck", dict)
    game = Description(
        key=key,
        name=_take(data, "name", str),
        note=_take(data, "note", str),
        short_deck=_take(deck, "short", bool),
        jokers=_take(deck, "jokers", int),
        forced=_choose(data, "forced", get_args(Forced)),
        boards=_take(data, "boards", int),
        steps=tuple(map(_read_step, _items(data, "steps"))),
        up_cards=tuple(
            UpCardRule(_take(rule, "rank", int), _choose(rule, "effect", get_args(UpCardEffect)))
            for rule in _items(data, "up_cards")
        ),
        pot=_choose(data, "pot", get_args(PotKind)),
        parts=tuple(map(_read_part, _items(data, "parts"))),
        wilds=read_wilds(_take(data, "wild", list)),
        rules=with_rules(HouseRules(), _take(data, "rules", dict)),
    )
    if missing := [name for name in RULES if name not in _take(data, "rules", dict)]:
        raise MalformedError(f"The game’s description lacks the house rule “{missing[0]}”.", field="description")
    origin = ENTRIES[key].description
    if (game.ranks_by("target"), bool(game.steps)) != (origin.ranks_by("target"), bool(origin.steps)):
        raise MalformedError(f"This description cannot have been made from {origin.name}.", field="description")
    check_description(game)
    return game


@cache
def _as_in_catalogue(key: str) -> dict[str, Any]:
    return write_description(ENTRIES[key].description)


def _read_step(data: object) -> Step:
    return Step(
        _choose(data, "do", get_args(StepKind)),
        _take(data, "cards", int, 0),
        _choose(data, "opener", get_args(Opener), "dealer"),
        _take(data, "big", bool, False),
        _take(data, "may_buy_up", bool, False),
    )


def _read_part(data: object) -> Part:
    return Part(
        _choose(data, "name", [*_PART_NAMES, *(f"second {name}" for name in _PART_NAMES)]),
        _choose(data, "ranking", get_args(Ranking)),
        _choose(data, "use", get_args(Use)),
        _choose(data, "qualifier", get_args(Qualifier)),
        _take(data, "half_points", int),
    )


def _take(data: object, key: str, kind: type, default: object = None) -> Any:
    value = data.get(key, default) if isinstance(data, Mapping) else None
    if type(value) is not kind:
        raise MalformedError(f"A game’s description needs “{key}”, as {_KINDS[kind]}.", field="description")
    return value


def _choose(data: object, key: str, values: Any, default: str | None = None) -> Any:
    value = _take(data, key, str, default)
    if value not in values:
        raise MalformedError(f"In a game’s description, “{key}” cannot be “{value:.40}”.", field="description")
    return value


def _items(data: object, key: str) -> list[object]:
    items: list[object] = _take(data, key, list)
    if len(items) > MAX_STEPS:
        raise MalformedError(f"In a game’s description, “{key}” can have at most {MAX_STEPS}.", field="description")
    return items
