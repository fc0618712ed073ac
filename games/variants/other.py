"""The class that makes any other game: the scorer names the winners and their shares, and the engine does the pots."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.variants.families import OTHER
from games.variants.game import Game
from games.variants.options import Places, read_winners


@dataclass(init=False, eq=False)
class OtherGame(Game):
    """`OtherGame({"Ann": 2, "Bob": 1}, {"Cal": 1})`: Ann and Bob share two to one. Cal has any pot without them."""

    key = "other"
    places: Places
    name: str

    def __init__(self, *places: Mapping[str, int], name: str = "Another game") -> None:
        self._describe(OTHER.description._replace(name=name), read_winners(list(places)))
