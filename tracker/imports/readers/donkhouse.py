"""Donkhouse's ledger: a table's latest sessions, newest first, under one header. Each session is a night."""

import re
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import pairwise

from games.formats.errors import FileError
from games.formats.spreadsheets import Grid, HeadedRows, table_in
from tracker.clubs.names import name_key
from tracker.imports.readers.cells import read_amounts, read_times, unusable
from tracker.imports.readers.choices import Layout, QuestionError
from tracker.imports.readers.headers import likely_amount
from tracker.imports.readers.parts import Item, ParsedSheet, Sitting, name_in
from tracker.imports.readers.vocabulary import TOTAL, tokens

MAX_SESSIONS = 50
_AMOUNTS = ("In", "Out", "Net")
_CHIPS = "Chips in play"
_COLUMNS = {tokens(column): column for column in ("User", *_AMOUNTS, _CHIPS)}
_END_TIME = re.compile(r"end ?time ?:", re.IGNORECASE)
_NOT_A_PLAYER = re.compile(r"hands played\b.*:|most recent sessions as of", re.IGNORECASE)
_NIGHT_ENDS = timedelta(hours=6)  # a session that ends before 6 in the morning belongs to the evening before


@dataclass
class Session:
    rows: dict[int, dict[str, str]] = field(default_factory=dict)  # by line, and then by column
    end_time: tuple[int, str] | None = None  # its line and its text

    @property
    def is_running(self) -> bool:
        return any(row[_CHIPS] for row in self.rows.values())


def find_sessions(grid: Grid) -> list[Session]:
    """The sessions, if the sheet is a Donkhouse ledger."""
    table = table_in(grid, lambda cells: {"User", _CHIPS} <= set(_column_names(cells)))
    if table is None:
        return []
    columns = _column_names(table.header)
    if unclear := [column for column in _COLUMNS.values() if columns.count(column) != 1]:
        raise FileError(f"A Donkhouse ledger needs one column called {unclear[0]}.")
    sessions = [session for session in _split(table, columns) if session.rows]
    if not 1 <= len(sessions) <= MAX_SESSIONS:
        raise FileError(f"A Donkhouse ledger needs 1 to {MAX_SESSIONS} sessions, and it has {len(sessions)}.")
    return sessions


def _column_names(cells: list[str]) -> list[str]:
    return [_COLUMNS.get(tokens(cell), "") for cell in cells]


def _split(table: HeadedRows, columns: list[str]) -> list[Session]:
    """A session stops at its end time, or where the chips in play stop. In a file with no end times, at a blank row."""
    has_end_times = any(_END_TIME.match(cell) for _, cells in table.rows for cell in cells)
    lines = [line for line, _ in table.rows]
    spacing = min((below - above for above, below in pairwise(lines)), default=1)
    sessions = [Session()]
    for above, (line, cells) in zip([0, *lines], table.rows, strict=False):
        row, session = dict.fromkeys(_COLUMNS.values(), "") | dict(zip(columns, cells, strict=False)), sessions[-1]
        if _END_TIME.match(row["User"]):
            session.end_time = line, row["In"] or _END_TIME.sub("", row["User"]).strip()
            sessions.append(Session())
        elif not (_NOT_A_PLAYER.match(row["User"]) or _column_names(cells) == columns or _is_total(row, session)):
            if any(cells[len(columns) :]):
                raise FileError(f"Line {line} has more cells than the header.")
            if session.is_running != bool(row[_CHIPS]) if has_end_times else line - above > spacing:
                sessions.append(Session())
            sessions[-1].rows[line] = row
    return sessions


def _is_total(row: dict[str, str], session: Session) -> bool:
    """A host's own row of totals: with blanks in it, or the sum of the session above. A player may be called Total."""
    if not TOTAL.are(row["User"]):
        return False
    if not session.rows:
        return not all(row[column] for column in _AMOUNTS)
    return len(session.rows) > 1 and all(
        likely_amount(row[column]) in (None, sum(likely_amount(each[column]) or 0 for each in session.rows.values()))
        for column in _AMOUNTS
    )


def read_session(part: ParsedSheet, session: Session) -> None:
    """Fill in the part. The Contact column is private, and is never read."""
    part.layout = Layout.DONKHOUSE
    sittings = _sittings(session, part.choices.decimal_mark)
    if session.is_running:
        part.skipped = "The session is still running, so its results are not final."
        return
    if len(sittings) == 1:
        part.skipped = "The session has only one player."
        return
    if part.choices.cents:
        sittings = [replace(each, net=each.net / 100, buy_in=each.buy_in and each.buy_in / 100) for each in sittings]
    item = Item(part, sittings[0].line, "", sittings, part.choices.date)
    item.notes = [
        f"On line {each.line}, Net is not Out less In. Net is followed." for each in sittings if each.disagrees
    ]
    part.items = [item]
    if item.day is None and session.end_time and session.end_time[1]:
        place = session.end_time[0], "End time"
        try:
            item.day = (read_times({place: session.end_time[1]}, part.choices)[place] - _NIGHT_ENDS).date()
        except FileError as error:
            part.date_problem = error
    elif item.day is None:
        part.date_problem = QuestionError("The session has no end time. When was it played?", "date")


def _sittings(session: Session, decimal_mark: str | None) -> list[Sitting]:
    cells = {(line, column): row[column] for line, row in session.rows.items() for column in (*_AMOUNTS, _CHIPS)}
    amounts = read_amounts(cells, decimal_mark)
    sittings: dict[str, Sitting] = {}
    for line, row in session.rows.items():
        name = name_in(row["User"], f"Line {line}, User")
        for column in _AMOUNTS:
            if (line, column) not in amounts:
                raise FileError(f"Line {line}, {column}: it is blank.")
            negative = amounts[line, column] < 0 and column != "Net"
            if problem := "cannot be negative" if negative else unusable(amounts[line, column]):
                raise FileError(f"Line {line}, {column}: “{row[column]:.30}” {problem}.")
        if first := sittings.get(name_key(name)):
            raise FileError(f"{name} is on line {first.line} and on line {line}. Put a blank row between two sessions.")
        bought, cashed, net = (amounts[line, column] for column in _AMOUNTS)
        sittings[name_key(name)] = Sitting(line, name, net, bought, disagrees=net != cashed - bought)
    return list(sittings.values())
