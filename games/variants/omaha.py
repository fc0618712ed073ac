"""The classes that make Omaha, with four or five hole cards."""

from dataclasses import dataclass

from games.variants.families import ENTRIES
from games.variants.game import Game
from games.variants.options import read_options


@dataclass(init=False, eq=False)
class Omaha(Game):
    key = "omaha"
    hole: int

    def __init__(self, hole: int = 4) -> None:
        self._describe(read_options(ENTRIES[self.key], {"hole": hole})[0])

    def _own_fields(self) -> dict[str, object]:
        return {"hole": self.description.steps[0].cards}


class OmahaHiLo(Omaha):
    key = "omaha-hilo"
