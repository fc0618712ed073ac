"""Five-card draw: the five cards that are held at the end."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.cards import Card
from games.variants.contests import best_high
from games.variants.game import Contest, Game, Player


@dataclass(frozen=True)
class FiveCardDraw(Game):
    key = "five-card-draw"

    @property
    def title(self) -> str:
        return "Five-card draw"

    @property
    def hand_size(self) -> range:
        return range(5, 6)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_high(shown, lambda player: [player.cards])]
