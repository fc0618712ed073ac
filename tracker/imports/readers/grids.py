"""Sheets that are a grid of results: a column for each player, as Splitwise has too, or a column for each night.

In place of a column of results, each may have one of buy-ins and one of cash-outs.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import MONEY, Column, Kind, Layout
from tracker.imports.readers.columns import ZERO
from tracker.imports.readers.cursor import SheetCursor
from tracker.imports.readers.dates import is_date, month_in
from tracker.imports.readers.headers import is_absent, is_unit, likely_amount
from tracker.imports.readers.pairs import split_title
from tracker.imports.readers.parts import SPREADSHEET_ERROR, Item, Sitting, column_letters, name_in
from tracker.imports.readers.spliit import SpliitRows

_MAX_TOTAL_ROWS = 20
_MIN_NIGHTS_FOR_UNNAMED_FACTS = 3


@dataclass
class Series:
    """The columns of one player, or of one night."""

    title: str
    place: int  # its first column, which holds the results unless there are buy-ins and cash-outs
    buy_ins: list[int] = field(default_factory=list)
    cash_outs: list[int] = field(default_factory=list)

    def read(self, cursor: SheetCursor, row: Row, name: str) -> Sitting | None:
        """None if the player was absent."""
        if not (self.buy_ins or self.cash_outs):
            net = cursor.result(row, self.place)
            return None if net is None else Sitting(row[0], name, net)
        if not (self.buy_ins and self.cash_outs):
            raise FileError(f"{self.title:.40} needs both a column of buy-ins and one of cash-outs.")
        if not any(cursor.result(row, column) for column in self.buy_ins + self.cash_outs):
            return None
        for columns in (self.buy_ins, self.cash_outs):
            if not any(row[1][column] for column in columns):
                raise FileError(f"{cursor.where(row[0], columns[0])}: it is blank. If that means nothing, type 0.")
        bought = sum((abs(cursor.amount(row, column) or ZERO) for column in self.buy_ins), ZERO)
        cashed = sum((cursor.amount(row, column) or ZERO for column in self.cash_outs), ZERO)
        if cashed < 0:
            raise FileError(f"{cursor.where(row[0], self.cash_outs[0])}: a cash-out cannot be negative.")
        return Sitting(row[0], name, cashed - bought, bought)


def series_of(header: list[str], roles: list[Column]) -> list[Series]:
    if Column.NET in roles:
        return [
            Series(_without_running(header[place]), place) for place, role in enumerate(roles) if role == Column.NET
        ]
    found: dict[str, Series] = {}
    title = ""
    for place, role in enumerate(roles):
        if role in (Column.BUY_IN, Column.CASH_OUT):
            title = split[0] if (split := split_title(header[place])) else header[place] or title
            series = found.setdefault(title.casefold(), Series(title, place))
            if role == Column.CASH_OUT and series.cash_outs:
                raise FileError(f"It has two columns of cash-outs for {title:.40}.")
            (series.buy_ins if role == Column.BUY_IN else series.cash_outs).append(place)
    return list(found.values())


def _without_running(title: str) -> str:
    """ "Ana (running total)" is Ana's column."""
    gaps = re.finditer(r"[\s(:-]+", title[:100])
    return next(
        (title[: gap.start()] for gap in gaps if gap.start() and vocabulary.RUNNING.are(title[gap.end() :])), title
    )


def _money_columns(cursor: SheetCursor) -> list[int]:
    return cursor.columns(Column.NET) or cursor.columns(*MONEY)


def read_by_player(cursor: SheetCursor) -> list[Item]:
    columns, players = _money_columns(cursor), series_of(cursor.shape.header, cursor.part.columns)
    splitwise = cursor.part.layout in (Layout.SPLITWISE, Layout.SPLIIT)
    spliit = SpliitRows(cursor) if cursor.part.layout == Layout.SPLIIT else None
    if len(players) < 2 or not cursor.shape.header_line:
        raise FileError("It needs a column of results for each player, with the player’s name at its top.")
    header = cursor.shape.header_line
    names = {each.place: name_in(each.title, f"Line {header}, column {column_letters(each.place)}") for each in players}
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
        if not any(_is_figure(cells[column]) for column in columns) and (
            not is_date(written) or all(is_absent(cells[column]) for column in columns)
        ):
            cursor.leave_out(line, "no amounts")
            continue
        if _is_total(cursor, row, kept, row is rows[-1]):
            agrees = cursor.is_total_of(row, kept, columns) or not splitwise
            cursor.leave_out(line, "a total" if agrees else "a total, which the rows above do not add up to")
            continue
        read = {each.place: sitting for each in players if (sitting := each.read(cursor, row, names[each.place]))}
        if spliit:
            nets = spliit.nets(row, {place: read[place].net if place in read else Decimal(0) for place in names})
            read = {place: Sitting(line, names[place], nets[place]) for place in names}
        if not any(each.net or each.buy_in for each in read.values()):
            cursor.leave_out(line, "nothing but zeros")
            cursor.zero_places.append(line)
            continue
        # Splitwise writes 0.00 for everyone who was not there.
        sittings = [each for each in read.values() if each.net or not splitwise]
        item = Item(cursor.part, line, f"line {line}", sittings, cursor.day, label=label)
        if any(vocabulary.OPENING.occur_in(text) for text in (written, label)) and not items:
            item.kind = Kind.OPENING
        elif spliit and spliit.is_reimbursement(cells):
            item.kind = Kind.PAYMENT
        elif spliit and spliit.is_split_evenly(cells):
            item.kind = Kind.EXPENSE
        elif splitwise:
            item.kind = _splitwise_kind(item, cursor.text(cells, Column.CATEGORY))
        if cursor.columns(Column.DATE) and (item.kind != Kind.OPENING or is_date(written)):
            if not written:
                raise FileError(f"{cursor.where(line, cursor.columns(Column.DATE)[0])}: it is blank.")
            item.day = cursor.day_of(line)
            if line in cursor.calendar.numbered:
                item.label = label or written
        items.append(item)
        kept.append(row)
    _check_somebody_lost(items)
    return items


def _is_figure(cell: str) -> bool:
    """An amount, or the error of a formula that should have given one."""
    return likely_amount(cell) is not None or bool(SPREADSHEET_ERROR.fullmatch(cell))


def _check_somebody_lost(items: list[Item]) -> None:
    if len(items) > 1 and not any(sitting.net < 0 for item in items for sitting in item.sittings):
        raise FileError("Nobody in it ever lost. Its columns must hold results, with a loss below zero.")


def _is_total(cursor: SheetCursor, row: Row, above: list[Row], last: bool) -> bool:
    cells, columns = row[1], _money_columns(cursor)
    texts = [cell for place, cell in enumerate(cells) if place not in columns]
    written = cursor.text(cells, Column.DATE)
    if is_date(written) and (row[0] in cursor.calendar or not month_in(written)):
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
    nights = series_of(cursor.shape.header, cursor.part.columns)
    if not cursor.columns(Column.PLAYER) or not nights:
        raise FileError("It needs a column of players’ names, and a column of results for each night.")
    played: dict[int, list[Sitting]] = {night.place: [] for night in nights}
    first_lines: dict[str, int] = {}
    for row in _player_rows(cursor, _money_columns(cursor)):
        line, cells = row
        name = name_in(cursor.text(cells, Column.PLAYER), cursor.where(line, cursor.columns(Column.PLAYER)[0]))
        if (first := first_lines.setdefault(name_key(name), line)) != line:
            raise FileError(f"{name} is on line {first} and on line {line}. Give each player one row.")
        for night in nights:
            if sitting := night.read(cursor, row, name):
                played[night.place].append(replace(sitting, player_id=cursor.player_id(cells)))

    items = []
    some_dated = any(is_date(night.title) for night in nights)
    for night in nights:
        column, title, sittings = night.place, tidy_name(night.title)[:60], played[night.place]
        item = Item(cursor.part, column + 1, f"column {column_letters(column)}", sittings, cursor.day)
        if not any(sitting.net or sitting.buy_in for sitting in sittings):
            cursor.empty_columns.append(column)
            if sittings:
                cursor.zero_places.append(item.place)
            continue
        if vocabulary.OPENING.occur_in(title):
            item.kind = Kind.OPENING
        elif some_dated:
            item.day, item.label = cursor.day_of(column), title if column in cursor.calendar.numbered else ""
        else:
            item.label = title
        items.append(item)
    _check_somebody_lost(items)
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

    rows = _without_night_facts(cursor, rows, columns)
    full = len(rows) > 2 and len(columns) > 1 and all(rows[-1][1][column] for column in columns)
    if full and not maybe_total and cursor.is_total_of(rows[-1], rows[:-1], columns):
        cursor.leave_out(rows.pop()[0], "a total")  # it sums the rows above, whatever it is called
    if len(maybe_total) > _MAX_TOTAL_ROWS:
        raise FileError(
            f"From line {maybe_total[0][0]}, more than {_MAX_TOTAL_ROWS} rows have amounts and no player’s name."
        )
    for row in maybe_total:
        line, cells = row
        if cursor.text(cells, Column.PLAYER) and _count_gaps(cursor, [*rows, row]) < _count_gaps(cursor, rows):
            cursor.remark(line, "Taken for a player, and not a total")
            rows.append(row)
        elif cursor.says_total(cells) or cursor.is_total_of(row, rows, columns):
            cursor.leave_out(line, "a total")
        else:
            raise FileError(f"Line {line} has amounts but no name, and is not the total of the rows above.")
    return rows


def _count_gaps(cursor: SheetCursor, rows: list[Row]) -> int:
    """How many nights would not balance with these rows as their players."""

    def total(columns: list[int]) -> Decimal:
        return sum((likely_amount(row[place], cursor.point) or ZERO for _, row in rows for place in columns), ZERO)

    return sum(
        bool(total(night.cash_outs or [night.place]) - abs(total(night.buy_ins)))
        for night in series_of(cursor.shape.header, cursor.part.columns)
    )


def _without_night_facts(cursor: SheetCursor, rows: list[Row], columns: list[int]) -> list[Row]:
    """Leave out rows such as each night's big blind. They never go below zero, and the nights balance without them."""
    never_lost = [row for row in rows if all((likely_amount(row[1][column]) or 0) >= 0 for column in columns)]
    named = [row for row in never_lost if vocabulary.NIGHT_FACTS.are(cursor.text(row[1], Column.PLAYER))]
    # Words, or stakes such as 1/2, are nobody's results.
    worded = [row for row in named if not any(_is_figure(row[1][column]) for column in columns)]
    facts, gaps = worded, _count_gaps(cursor, rows)

    def without(left_out: list[Row]) -> list[Row]:
        lines = {line for line, _ in left_out}
        return [row for row in rows if row[0] not in lines]

    if named and _count_gaps(cursor, without(named)) < gaps:
        facts = named
    elif gaps >= _MIN_NIGHTS_FOR_UNNAMED_FACTS and cursor.columns(Column.NET):
        filled = [row for row in never_lost if all(likely_amount(row[1][column]) for column in columns)]
        if filled and len(rows) > len(filled) + 1 and not _count_gaps(cursor, without(filled)):
            facts = worded + filled
    for line, _ in facts:
        cursor.leave_out(line, "not a player")
    return without(facts)
