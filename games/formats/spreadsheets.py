"""Finding the tables in a CSV file or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from games.formats.errors import FileError
from games.formats.text import decode
from games.formats.workbooks import WORKBOOK_MARKS, read_workbook

MAX_BYTES = 2 * 2**20
MAX_ROWS = 10_000
MAX_COLUMNS = 1000
MAX_FILLED = 150_000
HEADER_WITHIN = 50
_NUMBER_CELL = re.compile(r"[^\d,;\t|]{0,6}\d[\d.,'’\s]{0,30}[^\d,;\t|]{0,6}")
_PICTURE_OR_PDF = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp|%PDF-", re.DOTALL)

Row = tuple[int, list[str]]  # its line in the file, and its cells
HeaderTest = Callable[[list[str]], bool]


class Number(str):
    """A cell that a workbook holds as a number, so that its point is a decimal point whatever the text cells use."""


@dataclass(frozen=True)
class Grid:
    """A CSV file, or one sheet of a workbook."""

    name: str  # the sheet's name, or blank for a CSV file
    rows: list[Row]  # without the empty ones
    encoding: str | None = None  # None for a workbook


@dataclass(frozen=True)
class HeadedRows:
    header: list[str]
    rows: list[Row]  # without the empty ones


def check_file(data: bytes) -> None:
    if _PICTURE_OR_PDF.match(data):
        raise FileError("It is a picture or a PDF, and those are not read. Give CSV, .xlsx, .xls or .ods.")
    if len(data) > MAX_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not data.strip():
        raise FileError("It is empty.")


def grids_of(data: bytes, encoding: str | None = None) -> list[Grid]:
    check_file(data)
    if data.startswith(WORKBOOK_MARKS):
        grids = [
            Grid(name, _up_to_limit(_non_empty(enumerate(([_cell_text(cell) for cell in row] for row in sheet), 1))))
            for name, sheet in read_workbook(data)
        ]
    else:
        text, encoding = decode(data, encoding)
        separator = _guess_separator(text)
        grids = [Grid("", _up_to_limit(_non_empty(_csv_rows(text, separator))), encoding)]
        _check_quotes(grids[0].rows, separator)
    rows = [cells for grid in grids for _, cells in grid.rows]
    if len(rows) > MAX_ROWS:
        raise FileError(f"It has more than the limit of {MAX_ROWS:,} rows.")
    if any(len(cells) > MAX_COLUMNS for cells in rows):
        raise FileError(f"It has more than the limit of {MAX_COLUMNS:,} columns.")
    if sum(len(grid.rows) * max((len(cells) for _, cells in grid.rows), default=0) for grid in grids) > MAX_FILLED:
        raise FileError(f"Its rows have more than the limit of {MAX_FILLED:,} cells.")
    return grids


def _up_to_limit(rows: Iterable[Row]) -> list[Row]:
    """Stop one row past the limit, which is enough to tell that the file is too long."""
    return list(islice(rows, MAX_ROWS + 1))


def _cell_text(cell: object) -> str:
    return Number(str(cell).removesuffix(".0")) if type(cell) in (int, float) else str(cell)


def _non_empty(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if "".join(cells).replace("\x1a", "").strip():
            yield line, [cell if isinstance(cell, Number) else cell.strip() for cell in cells]


def _guess_separator(text: str, is_header: HeaderTest | None = None) -> str:
    """Choose the separator that reveals the expected header, if there is one, and then the most rows with a number.

    A decimal comma can make the comma fit as well as the real separator, but no better, so the comma loses ties.
    """

    def fit(separator: str) -> tuple[bool, int, int]:
        rows = []
        with suppress(FileError):
            for _, cells in islice(_non_empty(_csv_rows(text[:MAX_BYTES], separator)), 2 * HEADER_WITHIN):
                rows.append(cells)
        has_header = is_header is not None and any(map(is_header, rows[:HEADER_WITHIN]))
        split = [cells for cells in rows if len(cells) > 1]
        with_numbers = sum(any(map(_NUMBER_CELL.fullmatch, cells)) for cells in split)
        return has_header, with_numbers, 0 if with_numbers else len(split)

    return max(";\t|,", key=fit)


def _check_quotes(rows: list[Row], separator: str) -> None:
    """Refuse an unclosed quotation mark, which would swallow the rows below it into one cell."""
    width = max(Counter(len(cells) for _, cells in rows).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    for line, cells in rows:
        for below in (part for cell in cells if "\n" in cell for part in cell.split("\n")[1:]):
            parts = below.split(separator)
            if len(parts) >= max(width, 2) and any(map(_NUMBER_CELL.fullmatch, parts)):
                raise FileError(f"Line {line} has a quotation mark that is not closed, which hides the rows below.")


def table_in(grid: Grid, is_header: HeaderTest) -> HeadedRows | None:
    """Return the table under the first row that `is_header` accepts. Any title rows above it are skipped."""
    return _under_header(grid.rows, is_header, MAX_ROWS)


def table_in_csv(text: str, is_header: HeaderTest, max_rows: int) -> HeadedRows | None:
    """Like `table_in`, for CSV text that may be larger than a Grid allows."""
    return _under_header(_csv_rows(text, _guess_separator(text, is_header)), is_header, max_rows)


def _under_header(rows: Iterable[Row], is_header: HeaderTest, max_rows: int) -> HeadedRows | None:
    filled = _non_empty(rows)
    header = next((cells for _, cells in islice(filled, HEADER_WITHIN) if is_header(cells)), None)
    if header is None:
        return None
    body = list(islice(filled, max_rows + 1))
    if len(body) > max_rows:
        raise FileError(f"It has more than the limit of {max_rows:,} rows.")
    return HeadedRows(header, body)


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(f"Line {line} cannot be read as CSV. Look for a quotation mark that is not closed.") from None


def sheets_of(data: bytes) -> list[Iterator[Row]]:
    return [enumerate(([str(cell) for cell in row] for row in sheet), 1) for _, sheet in read_workbook(data)]
