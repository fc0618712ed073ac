"""`homegame games`"""

import json
from argparse import Namespace
from typing import Any

from games import Game, HandError, choices, families, game_named, how_to_play, search_games, wild_words
from games.variants.catalogue import names_of
from games.variants.house_rules import RULES
from tracker.cli.terminal import UsageError, say


def run(args: Namespace) -> int:
    text = " ".join(args.name)
    found = _find(text) if text.strip() else [game for games in families().values() for game in games]
    if args.json:
        for game in found:
            say(json.dumps(_as_json(game)))
    elif len(found) == 1:
        _explain(found[0])
    else:
        _list(found)
    return 0


def _find(text: str) -> list[Game]:
    try:
        return [game_named(text)]
    except HandError:
        if found := search_games(text):
            return found
    raise UsageError(f"No game is called “{text:.40}”. `homegame games` lists them all.")


def _as_json(game: Game) -> dict[str, Any]:
    family = next((title for title, games in families().items() if game in games), None)
    about = {"names": names_of(game), "family": family, "how_to_play": how_to_play(game)}
    return game.as_json() | about | {"choices": [choice._asdict() for choice in choices(game)]}


def _list(found: list[Game]) -> None:
    width = max(len(game.key) for game in found)
    for title, games in families().items():
        if chosen := [game for game in games if game in found]:
            say(title)
            for game in chosen:
                wild = wild_words(game)
                say(f"  {game.key:{width}}  {_all_names(game)}" + (f": {wild}" if wild else ""))


def _all_names(game: Game) -> str:
    name, *others = names_of(game)
    return f"{name} ({', '.join(others)})" if others else name


def _explain(game: Game) -> None:
    say(f"{game.key}: {_all_names(game)}")
    for line in how_to_play(game):
        say(f"  {line}")
    if rules := [choice for choice in choices(game) if choice.key in RULES]:
        say("House rules, with * at the usual value:")
    for rule in rules:
        say(f"  {rule.key}" if rule.options else f"  {rule.key}: {rule.label}. No limit, unless a number is given.")
        for value, meaning in rule.options:
            say(f"  {'*' if value == rule.value else ' '} {value}: {meaning}")
