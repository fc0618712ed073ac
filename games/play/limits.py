"""How much may be bet."""

from dataclasses import dataclass
from typing import Literal, Self

from games.errors import IllegalError


@dataclass(frozen=True, slots=True)
class Limit:
    """Make one with `no_limit`, `pot`, `fixed` or `spread`."""

    kind: Literal["no-limit", "pot", "fixed", "spread"]
    small: int  # the least bet
    big: int = 0  # the bet from the third round on, if fixed; the most that a bet or raise adds, if spread
    cap: int | None = None  # bets and raises in a round, the big blind included

    def __post_init__(self) -> None:
        if self.kind not in ("no-limit", "pot", "fixed", "spread"):
            raise IllegalError("A limit is no-limit, pot, fixed or spread.", field="limit")
        if self.small < 1 or (self.kind in ("fixed", "spread") and self.big < self.small):
            raise IllegalError("The least bet must be above zero, and not above the largest.", field="limit")
        if self.cap is not None and self.cap < 1:
            raise IllegalError("The cap must allow a bet.", field="limit")

    @classmethod
    def no_limit(cls, least_bet: int) -> Self:
        return cls("no-limit", least_bet)

    @classmethod
    def pot(cls, least_bet: int) -> Self:
        return cls("pot", least_bet)

    @classmethod
    def fixed(cls, small_bet: int, big_bet: int, cap: int | None = 4) -> Self:
        return cls("fixed", small_bet, big_bet, cap)

    @classmethod
    def spread(cls, least: int, most: int, cap: int | None = None) -> Self:
        return cls("spread", least, most, cap)
