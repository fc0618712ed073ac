"""Sheets that are a grid of results: a column for each player, as Splitwise has too, or a column for each night."""

import re
from collections import Counter

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Column, Kind, Layout
from tracker.imports.readers.cursor import SheetCursor
from tracker.imports.readers.dates import is_date
from tracker.imports.readers.headers import is_absent, is_unit, likely_amount
from tracker.imports.readers.parts import Item, Sitting, column_letters, name_in

_MAX_TOTAL_ROWS = 20


def read_by_player(cursor: SheetCursor) -> list[Item]:
    columns, splitwise = cursor.columns(Column.NET), cursor.part.layout == Layout.SPLITWISE
    if len(columns) < 2 or not cursor.shape.header_line:
        raise FileError("It needs a column of results for each player, with the player’s name at its top.")
    header = cursor.shape.header_line
    names = {
        column: name_in(cursor.shape.header[column], f"Line {header}, column {column_letters(column)}")
        for column in columns
    }
    (key, count), *_ = Counter(map(name_key, names.values())).most_common()
    if count > 1:
        twice = next(name for name in names.values() if name_key(name) == key)
        raise FileError(f"It has two columns called {twice}. Give each player one column, with a name of their own.")

    keys = {name_key(name) for name in names.values() if likely_amount(name) is None}
    items: list[Item] = []
    kept: list[Row] = []
    rows = list(cursor.rows())
    for row in rows:
        line, cells = row
        written, label = cursor.text(cells, Column.DATE), tidy_name(cursor.text(cells, Column.NIGHT))[:60]
        if name_key(written or "-") == name_key(cursor.text(cursor.shape.header, Column.DATE)) or (
            sum(name_key(cells[column][:100]) in keys for column in columns) > 1
        ):
            raise FileError(f"Line {line} is a second header, with other columns. Give each table its own sheet.")
        if not any(likely_amount(cells[column]) is not None for column in columns) and (
            not is_date(written) or all(is_absent(cells[column]) for column in columns)
        ):
            cursor.leave_out(line, "no amounts")
            continue
        if _is_total(cursor, row, kept, row is rows[-1]):
            agrees = cursor.is_total_of(row, kept, columns) or not splitwise
            cursor.leave_out(line, "a total" if agrees else "a total, which the rows above do not add up to")
            continue
        nets = {column: cursor.result(row, column) for column in columns}
        if not any(nets.values()):
            cursor.leave_out(line, "nothing but zeros")
            continue
        # Splitwise writes 0.00 for everyone who was not there.
        sittings = [Sitting(line, names[c], net) for c, net in nets.items() if net or (net == 0 and not splitwise)]
        item = Item(cursor.part, line, f"line {line}", sittings, cursor.day, label=label)
        if any(vocabulary.OPENING.occur_in(text) for text in (written, label)) and not items:
            item.kind = Kind.OPENING
        elif splitwise:
            item.kind = _splitwise_kind(item, cursor.text(cells, Column.CATEGORY))
        if cursor.columns(Column.DATE) and (item.kind != Kind.OPENING or is_date(written)):
            if not written:
                raise FileError(f"{cursor.where(line, cursor.columns(Column.DATE)[0])}: it is blank.")
            item.day = cursor.calendar[line]
        items.append(item)
        kept.append(row)
    if len(items) > 1 and not any(sitting.net < 0 for item in items for sitting in item.sittings):
        raise FileError("Nobody in it ever lost. Each player’s column must hold results, with a loss below zero.")
    return items


def _is_total(cursor: SheetCursor, row: Row, above: list[Row], last: bool) -> bool:
    cells, columns = row[1], cursor.columns(Column.NET)
    texts = [cell for place, cell in enumerate(cells) if place not in columns]
    if is_date(cursor.text(cells, Column.DATE)):
        if any(vocabulary.TOTAL.are(text) for text in texts):
            return True
        # Splitwise dates its total, in any language, and gives it no category.
        closes = last and cursor.part.layout == Layout.SPLITWISE and not cursor.text(cells, Column.CATEGORY)
        return closes and cursor.is_total_of(row, above, columns)
    if cursor.says_total(texts):
        return True
    return (bool(cursor.columns(Column.DATE)) or (last and len(above) > 1)) and cursor.is_total_of(row, above, columns)


def _splitwise_kind(item: Item, category: str) -> Kind:
    """Tell a payment, an expense and a night apart. Several people being owed suggests a night."""
    owed = [each.net for each in item.sittings if each.net > 0]
    paid = len(item.sittings) == 2 and re.search(r"\S paid \S", item.label)
    if vocabulary.PAYMENT.are(category) or vocabulary.PAYMENT.are(item.label) or paid:
        return Kind.PAYMENT
    supplies, poker = vocabulary.SUPPLIES.occur_in(item.label), vocabulary.POKER.occur_in(item.label)
    if len(owed) > 1:
        return Kind.EXPENSE if (supplies or vocabulary.SUPPLIES.occur_in(category)) and not poker else Kind.NIGHT
    return Kind.EXPENSE if supplies or (category and not poker and not vocabulary.GENERAL.are(category)) else Kind.NIGHT


def read_by_night(cursor: SheetCursor) -> list[Item]:
    columns = cursor.columns(Column.NET)
    if not cursor.columns(Column.PLAYER) or not columns:
        raise FileError("It needs a column of players’ names, and a column of results for each night.")
    nights: dict[int, list[Sitting]] = {column: [] for column in columns}
    first_lines: dict[str, int] = {}
    for row in _player_rows(cursor, columns):
        line, cells = row
        name = name_in(cursor.text(cells, Column.PLAYER), cursor.where(line, cursor.columns(Column.PLAYER)[0]))
        if (first := first_lines.setdefault(name_key(name), line)) != line:
            raise FileError(f"{name} is on line {first} and on line {line}. Give each player one row.")
        for column, sittings in nights.items():
            if (net := cursor.result(row, column)) is not None:
                sittings.append(Sitting(line, name, net))

    items = []
    some_dated = any(is_date(cursor.shape.header[column]) for column in columns)
    for column, sittings in nights.items():
        title = tidy_name(cursor.shape.header[column])[:60]
        item = Item(cursor.part, column + 1, f"column {column_letters(column)}", sittings, cursor.day)
        if not any(sitting.net for sitting in sittings):
            cursor.empty_columns.append(column)
            continue
        if vocabulary.OPENING.occur_in(title):
            item.kind = Kind.OPENING
        elif some_dated:
            item.day = cursor.calendar[column]
        else:
            item.label = title
        items.append(item)
    return items


def _player_rows(cursor: SheetCursor, columns: list[int]) -> list[Row]:
    rows: list[Row] = []
    maybe_total: list[Row] = []
    for row in cursor.rows():
        line, cells = row
        name = cursor.text(cells, Column.PLAYER)
        if all(is_absent(cells[column]) or is_unit(cells[column]) for column in columns):
            cursor.leave_out(line, "no amounts")
        elif not name and not any(likely_amount(cells[column]) for column in columns):
            cursor.leave_out(line, "no name and no amounts")
        else:
            (rows if name and not vocabulary.TOTAL.occur_in(name) else maybe_total).append(row)

    def gaps(rows: list[Row]) -> int:
        return sum(
            bool(sum(likely_amount(cells[column], cursor.point) or 0 for _, cells in rows)) for column in columns
        )

    full = len(rows) > 2 and len(columns) > 1 and all(rows[-1][1][column] for column in columns)
    if full and not maybe_total and cursor.is_total_of(rows[-1], rows[:-1], columns):
        cursor.leave_out(rows.pop()[0], "a total")  # it sums the rows above, whatever it is called
    if len(maybe_total) > _MAX_TOTAL_ROWS:
        raise FileError(
            f"From line {maybe_total[0][0]}, more than {_MAX_TOTAL_ROWS} rows have amounts and no player’s name."
        )
    for row in maybe_total:
        line, cells = row
        if cursor.text(cells, Column.PLAYER) and gaps([*rows, row]) < gaps(rows):
            cursor.remark(line, "Taken for a player, and not a total")
            rows.append(row)
        elif cursor.says_total(cells) or cursor.is_total_of(row, rows, columns):
            cursor.leave_out(line, "a total")
        else:
            raise FileError(f"Line {line} has amounts but no name, and is not the total of the rows above.")
    return rows
