"""Finding a game: by the key that files use for it, by family, or by any of its names."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from games.errors import MalformedError
from games.variants import draw, holdem, omaha, other, splits, stud  # noqa: F401 (they register their classes)
from games.variants.families import ENTRIES, FAMILIES
from games.variants.game import Game, game_with_options, listed

CATALOGUE = {key: Game.of(entry.description) for key, entry in ENTRIES.items()}


def game_from(options: Mapping[str, Any], most_cards: int = 0) -> Game:
    """The game that the key "game" names, set up from the other keys. It reads `Game.as_json` too."""
    name = options.get("game")
    if not isinstance(name, str):
        raise MalformedError("“game” must be the key of a game, such as holdem.", field="game")
    return game_with_options(game_named(name).key, options, most_cards)


def game_named(name: str) -> Game:
    """The game with this key, or with exactly this name."""
    if game := CATALOGUE.get(name):
        return game
    found = search_games(name)
    if found and _simplified(name) in map(_simplified, (found[0].key, *names_of(found[0]))):
        return found[0]
    close = f" Close to it: {listed([game.key for game in found[:4]])}." if found and name.strip() else ""
    raise MalformedError(f"“game” must be one of the catalogue’s, and “{name:.40}” is not.{close}", field="game")


def families() -> dict[str, list[Game]]:
    """Every game but `other`, under its family's title."""
    return {title: [CATALOGUE[entry.description.key] for entry in entries] for title, entries in FAMILIES.items()}


def names_of(game: Game) -> tuple[str, ...]:
    return (game.name,) if game.is_own else (game.name, *ENTRIES[game.key].other_names)


def search_games(text: str, own: Iterable[Game] = ()) -> list[Game]:
    """The games with a name that holds every word of the text, the closest first. `own` are searched too."""
    text = text[:100]
    whole, words = _simplified(text), [_simplified(word) for word in text.split()]
    found = []
    for game in (*own, *CATALOGUE.values()):
        names = [_simplified(name) for name in (*names_of(game), *([] if game.is_own else [game.key]))]
        matching = [name for name in names if all(word in name for word in words)]
        if matching:
            found.append((min((name != whole, not name.startswith(whole)) for name in matching), game))
    return [game for _, game in sorted(found, key=lambda pair: pair[0])]


def _simplified(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
