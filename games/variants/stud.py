"""The seven-card stud games: any five of a player's own seven."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.cards import Card
from games.variants.contests import best_high, best_low, high_and_low
from games.variants.game import Contest, Game, Player


@dataclass(frozen=True)
class Stud(Game):
    key = "stud"
    dealing = "stud"

    @property
    def title(self) -> str:
        return "Seven-card stud"

    @property
    def hand_size(self) -> range:
        return range(7, 8)

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_high(shown, lambda player: [player.cards])]


class StudHiLo(Stud):
    key = "stud-hilo"

    @property
    def title(self) -> str:
        return "Stud hi-lo"

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        low = best_low(shown, lambda player: combinations(player.cards, 5), eight_or_better=True)
        return high_and_low(super().contests(shown, board)[0], low)


class Razz(Stud):
    key = "razz"

    @property
    def title(self) -> str:
        return "Razz"

    def suits_matter(self, board: Sequence[Card]) -> bool:
        return False

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        return [best_low(shown, lambda player: combinations(player.cards, 5), eight_or_better=False)]
