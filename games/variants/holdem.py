"""Texas Hold'em: the best five of two hole cards and the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.cards import Card
from games.variants.contests import best_high
from games.variants.game import Contest, Game, Player


@dataclass(frozen=True)
class Holdem(Game):
    key = "holdem"
    dealing = "board"
    board_size = 5

    @property
    def title(self) -> str:
        return "Texas Hold’em"

    @property
    def hand_size(self) -> range:
        return range(2, 3)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_high(shown, lambda player: [(*player.cards, *board)], board)]
