"""Where a sheet's header is, and what its cells look like."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from games.formats.spreadsheets import HEADER_WITHIN, Grid, Row
from tracker.imports.readers import vocabulary
from tracker.imports.readers.cells import amount_in, without_currency
from tracker.imports.readers.dates import is_date, is_full_date
from tracker.imports.readers.pairs import merge_header_rows
from tracker.imports.readers.parts import Shape

_KEY_COLUMN_WORDS = (vocabulary.PLAYER, vocabulary.DATE, vocabulary.NIGHT)
_HEADER_WORDS = (
    *_KEY_COLUMN_WORDS,
    vocabulary.BUY_IN,
    vocabulary.CASH_OUT,
    vocabulary.NET,
    vocabulary.WON,
    vocabulary.BALANCE,
    vocabulary.AMOUNT,
    vocabulary.CURRENCY,
)


def is_absent(cell: str) -> bool:
    """Blank, or a mark for someone who was not there."""
    return not cell or (
        len(cell) < 12 and (without_currency(cell) in ("-", "--", ".", "/") or vocabulary.ABSENT.are(cell))
    )


def is_unit(cell: str) -> bool:
    """Whether the cell is only a unit, such as (EUR) under a column's title."""
    return len(cell) < 12 and not without_currency(cell).strip("()[]-")


def date_heading(cells: list[str]) -> str | None:
    """Return the row's date if that is its only cell, as in a heading above one night's rows."""
    filled = [cell for cell in cells if cell]
    return filled[0] if len(filled) == 1 and likely_amount(filled[0]) is None and is_full_date(filled[0]) else None


@lru_cache(2**16, typed=True)
def likely_amount(cell: str, point: str | None = None) -> Decimal | None:
    """A cell's likely amount, for guessing only: read with `point` if possible, or else the larger reading."""
    if not any(map(str.isdigit, cell[:60])):
        return None
    if point and (amount := amount_in(cell, point)) is not None:
        return amount
    return max((amount for each in ".," if (amount := amount_in(cell, each)) is not None), key=abs, default=None)


def decimal_marks_in(cells: list[str]) -> list[str]:
    """The decimal mark of each cell that is an amount with only one of the two marks."""
    fitting = ([point for point in ".," if amount_in(cell, point) is not None] for cell in cells if cell)
    return [points[0] for points in fitting if len(points) == 1]


def shows_day_first(dates: Iterable[str], rows: list[Row]) -> bool:
    """Whoever writes 12,50 and 3.4.2025 means April."""
    if not all(re.match(r"\d+\.", text) for text in dates if is_date(text)):
        return False
    return set(decimal_marks_in([cell for _, row in rows for cell in row if not is_date(cell) or "," in cell])) == {","}


def has_table(grid: Grid) -> bool:
    wide = [cells for _, cells in grid.rows if sum(map(bool, cells)) >= 2]
    return len(wide) >= 2 and any(likely_amount(cell) is not None for cells in wide for cell in cells)


def shape_of(grid: Grid, header_line: int | None) -> Shape:
    line = _header_line(grid.rows) if header_line is None else header_line
    width = max(len(cells) for _, cells in grid.rows)
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in grid.rows]
    if merged := _two_row_header(rows, line):
        upper, line, header = merged
        return Shape(
            [row for row in rows if row[0] < upper], line, header, [row for row in rows if row[0] > line], [], upper
        )
    written = dict(grid.rows).get(line, [""] * width)
    named = max((place + 1 for place, cell in enumerate(written) if cell), default=width)
    return Shape(
        [row for row in rows if row[0] < line],
        line,
        dict(rows).get(line, [""] * width),
        [row for row in rows if row[0] > line],
        [number for number, cells in grid.rows if number > line and len(cells) > len(written) and any(cells[named:])],
    )


def _two_row_header(rows: list[Row], line: int) -> tuple[int, int, list[str]] | None:
    """If the header on this line is one of two rows: both their lines, and the joined titles."""
    for (upper, above), (lower, below) in pairwise(rows[:HEADER_WITHIN]):
        if line in (upper, lower) and (titles := merge_header_rows(above, below)):
            return upper, lower, titles
    return None


def _header_line(rows: list[Row]) -> int:
    """The row with the most of a header's words, or else the fullest that is above the figures. 0 if there is none."""
    scores: dict[int, tuple[int, bool, int]] = {}
    data_above = 0
    for line, cells in rows[:-1][:HEADER_WITHIN]:
        filled = [cell for cell in cells if cell]
        amounts = [cell for cell in filled if likely_amount(cell) is not None]
        known = sum(any(each.occur_in(cell) for cell in filled) for each in _HEADER_WORDS)
        # "Date, 1 June 2025" is a line about the export.
        has_key_column = any(each.are(cell) for each in _KEY_COLUMN_WORDS for cell in filled) and (
            len(filled) > 2 or not amounts
        )
        has_key_column = has_key_column and not (
            len(filled) == 2 and vocabulary.DATE.are(filled[0]) and is_date(filled[1])
        )
        serial_dates = len(amounts) > 1 and all(len(cell) == 5 and is_date(cell) for cell in amounts)
        wide = len(filled) >= 2 or (len(cells) == 2 and not cells[0])
        if amounts and (data_above or not (has_key_column or serial_dates)):
            if len(filled) > 2:
                data_above += 1
        elif wide and (has_key_column or known > 1 or (data_above < 2 and not is_absent(filled[-1]))):
            scores[line] = (known if known > 1 else 0, has_key_column, 0 if data_above else len(set(filled)))
    return max(scores, key=lambda line: scores[line], default=0)
