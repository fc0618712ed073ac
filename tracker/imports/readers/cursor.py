"""Reads a sheet's cells with a given decimal mark, and records every row that is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.imports.readers import vocabulary
from tracker.imports.readers.cells import amount_in, unusable
from tracker.imports.readers.choices import Column
from tracker.imports.readers.dates import Calendar
from tracker.imports.readers.headers import is_absent, likely_amount
from tracker.imports.readers.parts import ParsedSheet, Shape, column_letters, id_in


def format_lines(numbers: Iterable[int]) -> str:
    """Format line numbers for a message, such as "lines 3, 7–9"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    listed = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"lines {listed}" if sum(map(len, runs)) > 1 else f"line {listed}"


class SheetCursor:
    def __init__(self, part: ParsedSheet, shape: Shape, point: str, calendar: Calendar, day: date | None) -> None:
        """`day` is for nights that have no date of their own."""
        self.part, self.shape, self.point, self.calendar, self.day = part, shape, point, calendar, day
        self._remarks: defaultdict[str, list[int]] = defaultdict(list)
        self._columns: dict[tuple[Column, ...], list[int]] = {}
        self.empty_columns: list[int] = []
        self.zero_places: list[int] = []  # the rows or columns of a grid in which every amount is 0
        for line, _ in shape.above:
            self.leave_out(line, "above the header")
        if shape.upper_header_line:
            self.leave_out(shape.upper_header_line, "part of the header")

    def columns(self, *roles: Column) -> list[int]:
        if roles not in self._columns:
            self._columns[roles] = [place for place, role in enumerate(self.part.columns) if role in roles]
        return self._columns[roles]

    def text(self, cells: list[str], role: Column) -> str:
        """Join the row's cells that have this role, since a first name and a surname may have a column each."""
        return " ".join(filter(None, (cells[place] for place in self.columns(role))))

    def rows(self) -> Iterator[Row]:
        if self.shape.overlong:
            raise FileError(
                f"Line {self.shape.overlong[0]} has more cells than the header. "
                "Look for a separator inside a name or amount."
            )
        for line, cells in self.shape.rows:
            if cells == self.shape.header:
                self.leave_out(line, "the header again")
            else:
                yield line, cells

    def where(self, line: int, column: int) -> str:
        return f"Line {line}, {self.shape.title(column)}"

    def amount(self, row: Row, column: int) -> Decimal | None:
        """None if the cell is blank."""
        line, cells = row
        if not (cell := cells[column]):
            return None
        value = amount_in(cell, self.point)
        if value is None:
            problem = "is not an amount" if likely_amount(cell) is None else "is not written like the other amounts"
        elif not (problem := unusable(value) or ""):
            return value.scaleb(-2) if self.part.choices.cents else value
        raise FileError(f"{self.where(line, column)}: “{cell:.30}” {problem}.")

    def result(self, row: Row, column: int) -> Decimal | None:
        """Like `amount`, for a grid of results: a dash or an x means that the player was absent, and gives None."""
        return None if is_absent(row[1][column]) else self.amount(row, column)

    def player_id(self, cells: list[str]) -> str:
        return id_in(self.text(cells, Column.PLAYER_ID))

    def day_of(self, key: int) -> date | None:
        """The date of a line or a column. One that has a game's number in its place takes the host's answer."""
        return self.part.choices.date if key in self.calendar.numbered else self.calendar[key]

    def is_total_of(self, row: Row, others: Sequence[Row], columns: Sequence[int]) -> bool:
        """Whether a row is the total of these others."""
        own = {column: value for column in columns if (value := likely_amount(row[1][column], self.point)) is not None}
        return bool(own) and all(
            value == sum(likely_amount(cells[column], self.point) or 0 for _, cells in others)
            for column, value in own.items()
        )

    def says_total(self, cells: list[str]) -> bool:
        return any(vocabulary.TOTAL.occur_in(cell) for cell in cells if cell)

    def leave_out(self, line: int, why: str) -> None:
        self.remark(line, f"Left out ({why})")

    def remark(self, line: int, what: str) -> None:
        self._remarks[what].append(line)

    def notes(self) -> list[str]:
        unused = [
            f"{column_letters(place)} ({self.shape.title(place)})"
            if self.shape.header[place]
            else column_letters(place)
            for place in self.columns(Column.IGNORED)
            if any(likely_amount(cells[place]) is not None for _, cells in self.shape.rows)
        ]
        notes = [f"{what}: {format_lines(lines)}." for what, lines in self._remarks.items()]
        if self.empty_columns:
            notes.append(f"Left out (no results): column {', '.join(map(column_letters, self.empty_columns))}.")
        if unused:
            notes.append(f"Columns with figures that are not used: {', '.join(unused)}.")
        return notes
