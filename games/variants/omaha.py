"""Omaha: exactly two of four or five hole cards, and three of the board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from games.cards import Card
from games.errors import IllegalError
from games.rankings.lows import eight_or_under
from games.variants.contests import best_high, best_low, high_and_low
from games.variants.game import Contest, Game, Player


def _fives(hole: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))


@dataclass(frozen=True)
class Omaha(Game):
    key = "omaha"
    dealing = "board"
    board_size = 5
    hole: int = 4

    def __post_init__(self) -> None:
        if type(self.hole) is not int or self.hole not in (4, 5):
            raise IllegalError("Omaha is played with 4 or 5 hole cards.", field="hole")

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        return cls(options.get("hole", 5 if most_cards == 5 else 4))

    def options(self) -> dict[str, Any]:
        return {"hole": self.hole}

    @property
    def title(self) -> str:
        return "Omaha" if self.hole == 4 else "Five-card Omaha"

    @property
    def hand_size(self) -> range:
        return range(self.hole, self.hole + 1)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_high(shown, lambda player: _fives(player.cards, board))]


class OmahaHiLo(Omaha):
    key = "omaha-hilo"

    @property
    def title(self) -> str:
        return f"{super().title} hi-lo"

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        small = eight_or_under(board)
        low = best_low(shown, lambda player: _fives(eight_or_under(player.cards), small), eight_or_better=True)
        return high_and_low(super().contests(shown, board)[0], low)
