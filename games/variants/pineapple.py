"""Pineapple: Hold'em with three cards dealt and one thrown away. Whoever still holds three plays at most two."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.cards import Card
from games.variants.contests import best_high
from games.variants.game import Contest, Game, Player


@dataclass(frozen=True)
class Pineapple(Game):
    key = "pineapple"
    board_size = 5

    @property
    def title(self) -> str:
        return "Pineapple"

    @property
    def hand_size(self) -> range:
        return range(2, 4)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_high(shown, lambda player: [(*two, *board) for two in combinations(player.cards, 2)], board)]
