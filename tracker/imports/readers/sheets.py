"""Reads a host's own sheet: guesses its layout, decides its date order and decimal mark, and extracts its nights."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import date
from statistics import mode

from games.formats.errors import FileError
from games.formats.spreadsheets import Grid
from tracker.imports.readers import vocabulary
from tracker.imports.readers.by_row import read_by_row
from tracker.imports.readers.cells import amount_in
from tracker.imports.readers.choices import COLUMNS, MONEY, Column, Kind, Layout, QuestionError
from tracker.imports.readers.cursor import SheetCursor
from tracker.imports.readers.dates import NO_YEAR, Calendar, day_in, is_date, is_full_date, month_in, orders_of, year_in
from tracker.imports.readers.grids import read_by_night, read_by_player, series_of
from tracker.imports.readers.guessing import LayoutGuess
from tracker.imports.readers.headers import date_heading, decimal_marks_in, likely_amount, shape_of, shows_day_first
from tracker.imports.readers.parts import Item, ParsedSheet, Shape, column_letters
from tracker.imports.readers.running_totals import read_running_totals

_READERS = dict.fromkeys((Layout.BY_PLAYER, Layout.SPLITWISE, Layout.SPLIIT), read_by_player) | {
    Layout.BY_NIGHT: read_by_night
}
_SINGLE_COLUMN_ROLES = (Column.DATE, Column.NIGHT, Column.CATEGORY, Column.CURRENCY, Column.PLAYER_ID)
_OUR_EXPORT = ["Night", "Date", "Player", "Buy-in", "Cash-out", "Result"]
_UNDATED = 0  # no line has this number


def refuse_personal_records(grid: Grid) -> None:
    for _, cells in grid.rows[:5]:
        titles = {"".join(vocabulary.tokens(cell)) for cell in cells}
        if "pbtbankrollexport" in titles or {"playingminutes", "netprofit"} <= titles:
            raise FileError(
                "It is a Poker Bankroll Tracker export, which is one person’s record and not a club’s: "
                "it does not say who else played."
            )


def read_sheet(part: ParsedSheet, grid: Grid, names: Sequence[str], usual_orders: list[str]) -> None:
    """Fill in the part. `names` are the sheet's and the file's, and `usual_orders` fit the names of the other files."""
    choices = part.choices
    part.shape = shape = shape_of(grid, choices.header_line)
    guess = LayoutGuess(shape, names)
    part.layout = layout = choices.layout or guess.layout()
    part.columns = list(choices.columns or guess.columns(layout))
    if guess.by_figures and (described := _describe_money_columns(part, shape)):
        part.notes.append(f"Its header is not understood, so it was read by its figures: {described}. Check that.")
    if layout == Layout.OPENING:
        part.notes.append("It is read as opening balances, in which above zero means being owed.")
    try:
        _check_columns(part, shape)
        part.currency = _currency(part, shape)
        calendar, day = _calendar(part, shape, names, usual_orders)
        part.date_order, part.date_problem = calendar.order, calendar.question
        cursor = _read_items(part, shape, calendar, day)
        read_running_totals(part, shape, names, cursor.zero_places)
    except FileError as error:
        part.items, part.money_problem = [], error
        return
    if calendar.has_months:
        part.notes.append("Where it gives only a month, the night is dated the first of that month.")
    titles = [title for title, role in zip(shape.header, part.columns, strict=True) if role == Column.NET]
    if (
        layout != Layout.OPENING
        and not choices.layout
        and len(part.items) == 1
        and any(map(vocabulary.BALANCE.are, titles))
    ):
        part.notes.append("Its balances are read as one night’s results. If they are opening balances, say so.")
    if not part.date_problem and any(item.day is None and item.kind != Kind.OPENING for item in part.items):
        part.date_problem = QuestionError("There is no date in it or in its name. When was it played?", "date")


def _describe_money_columns(part: ParsedSheet, shape: Shape) -> str:
    roles = [(place, role) for place, role in enumerate(part.columns) if role in MONEY]
    return ", ".join(f"{shape.title(place)} as {COLUMNS[role].lower()}" for place, role in roles)


def _check_columns(part: ParsedSheet, shape: Shape) -> None:
    if len(part.columns) != len(shape.header):
        raise FileError(f"It has {len(shape.header)} columns, and {len(part.columns)} were described.")
    by_row = part.layout not in _READERS
    for role in (*_SINGLE_COLUMN_ROLES, Column.NET, Column.OWES) if by_row else _SINGLE_COLUMN_ROLES:
        if part.columns.count(role) > 1:
            raise FileError(f"Only one column can be “{COLUMNS[role]}”.")
    if by_row and not part.choices.columns:
        # Tables side by side, of which only the first would be read.
        titles = Counter(vocabulary.tokens(title) for title in shape.header if title)
        for title, role in zip(shape.header, part.columns, strict=True):
            if role in (Column.PLAYER, Column.CASH_OUT, Column.NET) and titles[vocabulary.tokens(title)] > 1:
                raise FileError(f"It has two columns called {title:.40}, so it is not clear which to read.")


def _currency(part: ParsedSheet, shape: Shape) -> str | None:
    money = [place for place, role in enumerate(part.columns) if role in MONEY]
    cells = {cells[place] for _, cells in shape.rows for place in money}
    if len(signs := {char for cell in cells for char in cell[:60] if unicodedata.category(char) == "Sc"}) > 1:
        part.notes.append(f"Its amounts have the signs {' and '.join(sorted(signs))}, and are read as one currency.")
    if Column.CURRENCY not in part.columns:
        return None
    place, first = part.columns.index(Column.CURRENCY), dict[str, int]()
    for line, row in shape.rows:
        if re.fullmatch("[A-Za-z]{3}", row[place]) and any(likely_amount(row[column]) for column in money):
            first.setdefault(row[place].upper(), line)
    if len(first) > 1:
        found = " and ".join(f"{code} (line {line})" for code, line in first.items())
        raise FileError(f"It has amounts in {found}. A club keeps one currency: convert the others, or remove them.")
    return next(iter(first), None)


def _calendar(part: ParsedSheet, shape: Shape, names: Sequence[str], usual: list[str]) -> tuple[Calendar, date | None]:
    """The dates in the sheet, and the date of any night that has none of its own."""
    cells: dict[int, tuple[str, str]] = {}
    if part.layout == Layout.BY_NIGHT:
        nights = {each.place: each.title for each in series_of(shape.header, part.columns)}
        if any(map(is_date, nights.values())):
            cells = {c: (f"Line {shape.header_line}, column {column_letters(c)}", nights[c]) for c in nights}
    elif part.layout not in (Layout.ONE_NIGHT, Layout.OPENING):
        for line, row in shape.rows:
            if text := date_heading(row):
                cells[line] = (f"Line {line}", text)
            elif Column.DATE in part.columns and row[place := part.columns.index(Column.DATE)]:
                text = row[place]
                if vocabulary.MONTH.are(shape.header[place]):  # where Jan-23 is not the 23rd
                    text = re.sub(r"^([^\W\d_]+)[-. ]+(\d\d)$", r"\1 '\2", text)
                cells[line] = (f"Line {line}, {shape.title(place)}", text)

    titles = [(f"Line {line}", cell) for line, row in reversed(shape.above) for cell in row if is_full_date(cell)]
    named = [("Its name", name) for name in names if is_full_date(name)]
    if not cells:  # a name with no year, such as "14 March", is the last resort
        vague = [name for name in names if is_date(name) and likely_amount(name) is None]
        named += titles + [("Its name", name) for name in vague if name == part.tab or not month_in(name)]
    own = part.layout == Layout.BY_NIGHT or Column.DATE in part.columns
    found = [] if part.choices.date or (own and cells) else titles if cells else named
    if part.layout == Layout.OPENING:
        found = []  # its date makes no difference, so it is not worth a question
    if found:
        cells = {_UNDATED: found[0]} | cells
        if found[0] in titles:
            part.notes.append(f"Its date is taken from {found[0][0].lower()}.")

    texts = [text for _, text in cells.values()]
    orders = [part.choices.date_order] if part.choices.date_order else orders_of(texts)
    if len(orders) > 1 and found and found[0][0] == "Its name" and len(usual) == 1 and usual[0] in orders:
        orders = usual
    elif len(orders) > 1 and shows_day_first(texts, shape.rows):
        orders = ["dmy"]
    calendar = Calendar(cells, orders, part.choices.date, year_in([*names, *(c for _, r in shape.above for c in r)]))
    if found and not day_in(found[0][1], orders[0]):
        raise QuestionError(f"{found[0][0]}: “{found[0][1]:.60}” is no date when read that way.", "date_order")
    day = calendar[_UNDATED] if found else None if cells and own else part.choices.date
    return calendar, day if day is None or day.year != NO_YEAR else None


def _read_items(part: ParsedSheet, shape: Shape, calendar: Calendar, day: date | None) -> SheetCursor:
    """1,200 is decided by the other amounts, then by any other figure, then by which way the nights balance."""
    money = [place for place, role in enumerate(part.columns) if role in MONEY]
    cells = [(line, place, row[place]) for line, row in shape.rows for place in money if row[place]]
    ambiguous = next((cell for cell in cells if amount_in(cell[2], ".") != amount_in(cell[2], ",")), None)
    others = [place for place, role in enumerate(part.columns) if role == Column.IGNORED]
    if part.choices.decimal_mark or not ambiguous:
        points = [part.choices.decimal_mark or "."]
    elif shown := decimal_marks_in([text for _, _, text in cells]):
        points = [mode(shown)]
    elif shape.header == _OUR_EXPORT and not any("," in text for _, _, text in cells):
        points = ["."]  # in dinars, every amount is like 1.200
    else:
        shown = decimal_marks_in([row[place] for _, row in shape.rows for place in others if not is_date(row[place])])
        points = shown[:1] if len(shown) > 2 and len(set(shown)) == 1 else [".", ","]

    readings: list[tuple[SheetCursor, list[Item]]] = []
    for point in points:
        cursor = SheetCursor(part, shape, point, calendar, day)
        try:
            readings.append((cursor, _READERS.get(part.layout or Layout.LONG, read_by_row)(cursor)))
        except FileError:
            if not readings and point == points[-1]:
                raise
    if len(readings) > 1 and ambiguous and _nets(readings[0][1]) != _nets(readings[1][1]):
        if _count_inconsistencies(readings[0][1]) == _count_inconsistencies(readings[1][1]):
            line, place, text = ambiguous
            message = f"“{text:.30}” could have a decimal mark or a mark for thousands."
            raise QuestionError(f"{readings[0][0].where(line, place)}: {message}", "decimal_mark")
        readings.sort(key=lambda reading: _count_inconsistencies(reading[1]))
    cursor, part.items = readings[0]
    part.decimal_mark = cursor.point if ambiguous else None
    part.notes += cursor.notes()
    if not part.items:
        raise FileError("It has no rows with a player and an amount.")
    for item in part.items:
        item.kind = part.choices.kinds.get(item.place, item.kind)
    return cursor


def _nets(items: list[Item]) -> list[object]:
    return [(sitting.net, sitting.buy_in) for item in items for sitting in item.sittings]


def _count_inconsistencies(items: list[Item]) -> int:
    return sum(bool(item.gap) + sum(sitting.disagrees for sitting in item.sittings) for item in items)
