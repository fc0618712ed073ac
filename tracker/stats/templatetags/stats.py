"""Filters that prepare figures for the components in templates/components/stats/."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NotRequired, TypedDict

from django import template

from tracker.money.amounts import Unit
from tracker.stats import figures
from tracker.stats.figures import Bar, Kind

register = template.Library()
register.filter("counted", figures.counted)
register.filter("ordinal", figures.ordinal)
register.simple_tag(figures.shown, name="shown")


@register.filter
def unbroken(words: str) -> str:
    """Browsers would break a line between an amount's sign and its currency."""
    return words.replace("−", "−\u2060").replace("+", "+\u2060")


@dataclass(frozen=True)
class DrawnBar:
    row: Bar
    text: str
    tone: str
    start: int  # these three are percentages of the chart's width
    width: int
    axis: int


@register.simple_tag
def drawn_bars(rows: Sequence[Bar], kind: Kind, unit: Unit, of_counts: bool = False) -> list[DrawnBar]:
    """Scale the rows' values, or else their counts, to bars on both sides of a shared axis."""
    sizes = [Fraction(row.count if of_counts else row.value or 0) for row in rows]
    low, high = min([Fraction(), *sizes]), max([Fraction(), *sizes])
    span = (high - low) or 1
    axis = round(-100 * low / span)
    bars = []
    for row, size in zip(rows, sizes, strict=True):
        width = round(100 * abs(size) / span)
        start = axis - width if size < 0 else axis
        text, tone = figures.shown(row.value, kind, unit), figures.tone(row.value, kind)
        bars.append(DrawnBar(row, text, tone, start, width, axis))
    return bars


class DrawnCell(TypedDict):
    """A starting hand, for starting-hands.js. A template would be slow to draw 169 of them."""

    name: str
    count: int
    link: NotRequired[str]  # this and the rest are left out if the hand was never held
    tone: NotRequired[str]
    description: NotRequired[str]


@register.simple_tag
def drawn_grid(grid: Sequence[Sequence[Bar]], unit: Unit) -> list[list[DrawnCell]]:
    def draw(cell: Bar) -> DrawnCell:
        if not cell.count:
            return DrawnCell(name=cell.label, count=0)
        tone, won = figures.tone(cell.value, "blinds") or "even", figures.shown(cell.value, "blinds", unit)
        description = f"{cell.label}: {figures.counted(cell.count, 'hand')}, {won} bb"
        return DrawnCell(name=cell.label, count=cell.count, link=cell.link, tone=tone, description=description)

    return [[draw(cell) for cell in cells] for cells in grid]
