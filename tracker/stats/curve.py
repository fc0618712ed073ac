"""The geometry of the running-result curve at the head of a page. Positions are percentages of its box."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tracker.money.amounts import Unit

MAX_DATE_LABELS = 4


@dataclass(frozen=True)
class Curve:
    points: str  # as SVG writes them
    zero: str  # the height of zero
    end: str  # the height of the last point
    rules: list[tuple[str, str]]  # height and label
    dates: list[tuple[str, str]]  # distance from the left, and label


def curve_of(days: Sequence[str], values: Sequence[int], unit: Unit, *, is_balance: bool = False) -> Curve | None:
    """`values` has one amount for each day, and None comes back if there are no days.

    A running result starts from zero before the first day, and its labels are signed. A balance does neither.
    """
    if not days:
        return None
    low, high = min(0, *values), max(0, *values)

    def height(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}" if high > low else "50"

    def across(place: int) -> str:
        return f"{100 * place / len(days):.1f}"

    # A second rule is drawn only where its label keeps clear of zero's.
    extreme = _round_down(high) if high >= -low else -_round_down(-low)
    levels = [0, extreme] if 5 * abs(extreme) > high - low else [0]
    return Curve(
        points=" ".join(
            f"{across(place)},{height(value)}" for place, value in enumerate([values[0] if is_balance else 0, *values])
        ),
        zero=height(0),
        end=height(values[-1]),
        rules=[(height(level), unit.show(level, signed=not is_balance, brief=True)) for level in levels],
        dates=[(across(place + 1), label) for place, label in _date_labels(days)],
    )


def _round_down(amount: int) -> int:
    """The largest of 1, 2, 5, 10, 20, 50 and so on that is at most three quarters of the amount, or else 0."""
    steps = (digit * 10**power for power in range(len(str(amount))) for digit in (1, 2, 5))
    return max((step for step in steps if 4 * step <= 3 * amount), default=0)


def _date_labels(days: Sequence[str]) -> list[tuple[int, str]]:
    dates = [date.fromisoformat(day) for day in days]
    within_a_year = (dates[-1] - dates[0]).days < 365
    places = {-(-len(days) * step // MAX_DATE_LABELS) - 1 for step in range(1, MAX_DATE_LABELS + 1)}
    if len(days) < 3 * MAX_DATE_LABELS:
        places = {(len(days) - 1) // 2, len(days) - 1}
    return [
        (place, f"{dates[place].day} {dates[place]:%b}" if within_a_year else f"{dates[place]:%b %Y}")
        for place in sorted(places)
    ]
