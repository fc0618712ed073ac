"""The key under which stats count a game, and that key's title."""

from collections.abc import Iterable

from games import Game
from games.variants.catalogue import CATALOGUE

MIXED, TOURNAMENT, UNLOGGED = "mixed", "tournament", "unlogged"
OWN = "own:"  # followed by the name of a club's own game
MAX_KEY = 100
_SLASH = "\N{DIVISION SLASH}"  # stands for "/", which separates the parts of a fact's name and of a scope's key
# Version 1 of the API gives these titles, in this order.
_API_TITLES = {
    "holdem": "Hold’em",
    "splits": "Splits",
    "omaha": "Omaha",
    "omaha-hilo": "Omaha hi-lo",
    "pineapple": "Pineapple",
    "five-card-draw": "Five-card draw",
    "stud": "Stud",
    "stud-hilo": "Stud hi-lo",
    "razz": "Razz",
    "other": "Another game",
}
_GAME_TITLES = _API_TITLES | {key: game.name for key, game in CATALOGUE.items() if key not in _API_TITLES}
_NIGHT_TITLES = {MIXED: "Mixed", TOURNAMENT: "Tournaments", UNLOGGED: "No hands logged"}
FIXED_KEYS = [*_GAME_TITLES, *_NIGHT_TITLES]


def game_key(game: Game) -> str:
    """A club's own game counts under the name stored with the hand, so renaming it later changes no history."""
    return (OWN + game.name.replace("/", _SLASH))[:MAX_KEY] if game.is_own else game.key


def is_game_key(key: str) -> bool:
    if key.startswith(OWN):
        return len(OWN) < len(key) <= MAX_KEY and "/" not in key and "\0" not in key
    return key in FIXED_KEYS


def game_title(key: str) -> str:
    if key.startswith(OWN):
        return key.removeprefix(OWN).replace(_SLASH, "/")
    return _GAME_TITLES.get(key) or _NIGHT_TITLES.get(key, "")


def game_titles(keys: Iterable[str]) -> dict[str, str]:
    """Titles by key: the catalogue's games, then the club's own, then the kinds of night that are no single game."""
    present = set(keys)
    own = sorted(key for key in present if key.startswith(OWN))
    return {key: game_title(key) for key in (*_GAME_TITLES, *own, *_NIGHT_TITLES) if key in present}
