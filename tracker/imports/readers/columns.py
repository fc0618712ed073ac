"""A sheet's columns and what each seems to hold, as input for guessing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import mode
from typing import Literal

from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Column
from tracker.imports.readers.dates import is_date
from tracker.imports.readers.headers import decimal_marks_in, is_absent, likely_amount
from tracker.imports.readers.parts import SPREADSHEET_ERROR, Shape
from tracker.imports.readers.vocabulary import Words

ZERO = Decimal(0)
Figures = Sequence[Decimal | None]


@dataclass(frozen=True, eq=False)
class SheetColumn:
    place: int
    title: str
    cells: list[str]
    figures: Figures

    @cached_property
    def holds(self) -> Literal["amounts", "dates", "text", "nothing"]:
        amounts = sum(each is not None for each in self.figures)
        others = [c for c, each in zip(self.cells, self.figures, strict=True) if each is None and not is_absent(c)]
        if others and all(map(SPREADSHEET_ERROR.fullmatch, others)):
            return "amounts"  # so that the errors are reported, however many there are
        if amounts >= len(others):
            return "amounts" if amounts else "nothing"
        if vocabulary.PLAYER.occur_in(self.title):  # a name such as "Jan 2" reads as a date too
            return "text"
        return "dates" if 2 * sum(map(is_date, others[:40])) >= len(others[:40]) else "text"

    @cached_property
    def has_negatives(self) -> bool:
        return any(each < 0 for each in self.figures if each)

    @cached_property
    def values(self) -> list[Decimal]:
        return [each or ZERO for each in self.figures]

    @cached_property
    def carried_down(self) -> list[str]:
        cells = [""]
        for cell in self.cells:
            cells.append(cell or cells[-1])
        return cells[1:]

    def is_titled(self, *kinds: Words) -> bool:
        return any(kind.are(self.title) for kind in kinds)

    def mentions(self, *kinds: Words) -> bool:
        return any(kind.occur_in(self.title) for kind in kinds)


Roles = dict[SheetColumn, Column]


def columns_of(shape: Shape) -> list[SheetColumn]:
    rows = [cells for _, cells in shape.rows if cells != shape.header]
    marks = decimal_marks_in([cell for cells in rows[:200] for cell in cells])
    point = mode(marks) if marks else None
    return [
        SheetColumn(place, title, [row[place] for row in rows], [likely_amount(row[place], point) for row in rows])
        for place, title in enumerate(shape.header)
    ]


def columns_named(columns: Sequence[SheetColumn], *kinds: Words) -> list[SheetColumn]:
    """The columns whose title is one of the words, followed by those whose title contains one."""
    exact = [each for kind in kinds for each in columns if each.is_titled(kind)]
    plain = [each for each in columns if each.holds != "amounts" or not each.mentions(vocabulary.DERIVED)]
    return list(dict.fromkeys(exact + [each for kind in kinds for each in plain if each.mentions(kind)]))


def row_sums(columns: Iterable[SheetColumn], size: int) -> list[Decimal]:
    return [sum(row, ZERO) for row in zip([ZERO] * size, *(each.values for each in columns), strict=True)]


def net_results(cash_outs: Figures, buy_ins: Figures) -> Figures:
    """Each row's cash-out less its buy-in, or None if either is blank."""
    return [None if a is None or b is None else a - abs(b) for a, b in zip(cash_outs, buy_ins, strict=True)]


def holds_places(column: SheetColumn, nights: Sequence[object]) -> bool:
    """Whether each night's figures are its finishing places, such as 1, 2, 2, 4."""
    groups = defaultdict(list)
    for night, figure in zip(nights, column.figures, strict=True):
        if figure is not None:
            groups[night].append(figure)
    return any(len(set(group)) > 2 for group in groups.values()) and all(
        figure == 1 + group.index(figure) for group in map(sorted, groups.values()) for figure in set(group)
    )


def count_balanced_rows(nights: Iterable[object], nets: Figures) -> int:
    """How many rows are in nights that sum to zero."""
    groups = defaultdict(list)
    for night, net in zip(nights, nets, strict=True):
        if net:
            groups[night].append(net)
    return sum(len(group) for group in groups.values() if not sum(group))
