"""PokerNow's ledger: a row for each sitting of one game."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal

from games.formats.errors import FileError
from games.formats.spreadsheets import Grid, HeadedRows, table_in
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers.cells import Place, read_amounts, read_times, unusable
from tracker.imports.readers.choices import Layout
from tracker.imports.readers.parts import Item, ParsedSheet, Sitting, name_in

_NICKNAME, _ID, _START, _END = "player_nickname", "player_id", "session_start_at", "session_end_at"
_AMOUNTS = ("buy_in", "buy_out", "stack", "nit_escrow", "net")
_COLUMNS = {column.replace("_", ""): column for column in (_NICKNAME, _ID, _START, _END, *_AMOUNTS)}
_GAME_ID = re.compile(r"ledger_(pg[\w-]{23}|[\w-]{25})(?: ?\(\d+\))?\.\w+", re.ASCII | re.IGNORECASE)
_BREAK = timedelta(hours=6)  # sittings that start further apart than this are on different evenings

Cells = dict[str, str]


def game_id_of(file_name: str) -> str:
    match = _GAME_ID.fullmatch(file_name)
    return match[1] if match else ""


def find_ledger(grid: Grid) -> HeadedRows | None:
    """Return the sheet's table if it is a PokerNow ledger."""
    table = table_in(grid, _is_header)
    if table is None:
        return None
    if "entry" in _words(table.header):
        raise FileError("It is a PokerNow log, not a ledger. Download the ledger of that game.")
    columns = _column_names(table.header)
    for column in _COLUMNS.values():
        if columns.count(column) > 1:
            raise FileError(f"It has two columns called {column}.")
        if column in (_NICKNAME, "net") and column not in columns:
            raise FileError(f"It has no {column} column, which a PokerNow ledger needs.")
    return table


def read_ledger(part: ParsedSheet, table: HeadedRows, game_id: str) -> None:
    """Fill in the part. Amounts are in the file's own unit, which the file does not name."""
    part.layout = Layout.LEDGER
    notes: list[str] = []
    rows = dict(_player_rows(table, notes))
    if not rows:
        raise FileError("It has a header but no rows.")
    amounts = read_amounts(_columns(rows, _AMOUNTS), part.choices.decimal_mark)
    try:
        times = read_times(_columns(rows, (_START, _END)), part.choices)
    except FileError as error:
        times, part.date_problem = {}, error
    sittings = [_sitting(line, cells, amounts, times) for line, cells in rows.items()]

    if lines := [str(sitting.line) for sitting in sittings if sitting.disagrees]:
        where = f"lines {', '.join(lines)}" if len(lines) > 1 else f"line {lines[0]}"
        notes.append(f"On {where}, net disagrees with the other columns. Net is followed.")
    if times and (span := max(times.values()) - min(times.values())) > timedelta(days=1):
        notes.append(f"Its rows span {span.days + 1} days. It is dated by most of them.")
    day = None if times else part.choices.date
    part.items = [Item(part, 1, "", sittings, day, began=_main_evening_start(sittings), game_id=game_id, notes=notes)]


def _main_evening_start(sittings: list[Sitting]) -> datetime | None:
    """The start of the evening that has the most rows."""
    evenings: list[list[datetime]] = []
    for moment in sorted(filter(None, (sitting.began or sitting.ended for sitting in sittings))):
        if not evenings or moment - evenings[-1][-1] > _BREAK:
            evenings.append([])
        evenings[-1].append(moment)
    return max(evenings, key=len)[0] if evenings else None


def _words(cells: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", name_key(cell[:100])) for cell in cells]


def _column_names(cells: list[str]) -> list[str]:
    return [_COLUMNS.get(word, "") for word in _words(cells)]


def _is_header(cells: list[str]) -> bool:
    """A host's own sheet may have a buy-in, a stack and a net too, so it takes one of PokerNow's own names."""
    named = set(_column_names(cells)) - {""}
    return (len(named) >= 2 and bool(named & {_NICKNAME, _START})) or {"entry", "order"} <= set(_words(cells))


def _player_rows(table: HeadedRows, notes: list[str]) -> Iterator[tuple[int, Cells]]:
    columns = _column_names(table.header)
    for line, row in table.rows:
        if _column_names(row) == columns:
            raise FileError(f"Line {line} is a second header. Give each game a file of its own.")
        if any(row[len(columns) :]):
            raise FileError(
                f"Line {line} has more cells than the header. Look for a separator inside a name or amount."
            )
        cells = {column: cell for column, cell in zip(columns, row, strict=False) if column}
        figures = "".join(cells.get(column, "") for column in _AMOUNTS)
        if sum(map(bool, row)) == 1 and not figures:
            notes.append(f"Line {line} has no amounts, and is left out.")
        elif not _is_total(cells):
            yield line, cells
        else:
            notes.append(f"Line {line} is taken for a total, and is left out.")


def _is_total(cells: Cells) -> bool:
    """A player may be called Total, but then has an id or a time."""
    labels = {word for word in _words([cells.get(column, "") for column in (_NICKNAME, _ID, _START, _END)]) if word}
    return bool(cells.keys() & {_ID, _START}) and labels <= {"total", "totals", "grandtotal", "sum"}


def _columns(rows: dict[int, Cells], columns: tuple[str, ...]) -> dict[Place, str]:
    return {(line, column): cells.get(column, "") for line, cells in rows.items() for column in columns}


def _sitting(line: int, cells: Cells, amounts: dict[Place, Decimal], times: dict[Place, datetime]) -> Sitting:
    nickname = name_in(cells.get(_NICKNAME, ""), f"Line {line}, {_NICKNAME}")
    player_id = tidy_name(cells.get(_ID, "")).lstrip("'=")
    if (line, "net") not in amounts:
        raise FileError(f"Line {line}, net: it is blank.")
    values = {column: amounts.get((line, column), Decimal(0)) for column in _AMOUNTS}
    for column, value in values.items():
        if problem := _problem(column, value):
            raise FileError(f"Line {line}, {column}: “{cells[column]}” {problem}.")
    rest = values["net"] - (values["buy_out"] + values["stack"] - values["buy_in"])
    return Sitting(
        line,
        nickname,
        values["net"],
        values["buy_in"],
        # A spreadsheet takes an id such as -x3 for a formula and leaves #NAME?, which is nobody's id.
        player_id if re.fullmatch(r"[\w-]{3,}", player_id) else "",
        times.get((line, _START)),
        times.get((line, _END)),
        disagrees=cells.keys() >= {"buy_in", "buy_out", "stack"} and abs(rest) not in (0, abs(values["nit_escrow"])),
    )


def _problem(column: str, value: Decimal) -> str | None:
    return "cannot be negative" if value < 0 and column in ("buy_in", "buy_out", "stack") else unusable(value)
