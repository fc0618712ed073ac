"""The chance of ever losing a whole bankroll, if results go on as they have."""

from dataclasses import dataclass
from math import ceil, exp, log
from typing import Literal

from tracker.stats.confidence import t_95

LEAST_RESULTS = 20
SAFE_PERCENT = 5

Verdict = Literal["too_few", "losing", "no_bankroll", "no_spread", "unsure", "estimated"]


@dataclass(frozen=True)
class Risk:
    verdict: Verdict
    percent: int | None = None
    at_worst: int | None = None  # if the true average is at the low end of its 95% interval
    needed: int | None = None  # the bankroll at which the risk is SAFE_PERCENT


def risk_of_ruin(bankroll: int, count: int, total: int, squares: int) -> Risk:
    """exp(−2 × mean × bankroll ÷ variance), from the count, the sum and the sum of squares of the results."""
    if count < LEAST_RESULTS:
        return Risk("too_few")
    if total <= 0:
        return Risk("losing", 100, 100)
    mean, variance = total / count, (count * squares - total**2) / (count * (count - 1))
    if not variance:
        return Risk("no_spread")
    needed = ceil(variance * log(100 / SAFE_PERCENT) / (2 * mean))
    if bankroll <= 0:
        return Risk("no_bankroll", needed=needed)

    def percent(average: float) -> int:
        """Rounded up, so that a risk is never shown as 0%."""
        return max(1, ceil(100 * exp(-2 * max(average, 0) * bankroll / variance)))

    low = mean - t_95(count - 1) * (variance / count) ** 0.5
    return Risk("estimated" if low > 0 else "unsure", percent(mean), percent(low), needed)
