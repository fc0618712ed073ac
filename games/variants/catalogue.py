"""Every game that the engine knows, by the key that files use for it."""

from collections.abc import Mapping
from typing import Any

from games.errors import MalformedError
from games.variants.draw import FiveCardDraw
from games.variants.game import Game
from games.variants.holdem import Holdem
from games.variants.omaha import Omaha, OmahaHiLo
from games.variants.other import OtherGame
from games.variants.pineapple import Pineapple
from games.variants.splits import Splits
from games.variants.stud import Razz, Stud, StudHiLo

_ALL: list[type[Game]] = [
    Holdem,
    Splits,
    Omaha,
    OmahaHiLo,
    Pineapple,
    FiveCardDraw,
    Stud,
    StudHiLo,
    Razz,
    OtherGame,
]
GAMES = {game.key: game for game in _ALL}


def game_from(options: Mapping[str, Any], most_cards: int = 0) -> Game:
    """The game that the key "game" names, set up from the other keys."""
    key = options.get("game")
    game = GAMES.get(key.strip().lower()) if isinstance(key, str) else None
    if game is None:
        raise MalformedError(f"“game” must be one of: {', '.join(GAMES)}.", field="game")
    return game.from_options(options, most_cards)
