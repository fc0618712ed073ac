"""Sheets with a row for each player: many nights, one night, or opening balances."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import MONEY, Column, Kind, Layout
from tracker.imports.readers.cursor import SheetCursor, format_lines
from tracker.imports.readers.headers import date_heading, is_absent, is_unit, likely_amount
from tracker.imports.readers.parts import Item, Sitting, name_in


@dataclass
class _Group:
    label: str
    rows: list[Row] = field(default_factory=list)
    maybe_total: list[Row] = field(default_factory=list)  # they have no name, or one such as Total


def read_by_row(cursor: SheetCursor) -> list[Item]:
    if not cursor.columns(Column.PLAYER):
        raise FileError("It has no column of players’ names.")
    if not cursor.columns(Column.NET, Column.OWES) and not (
        cursor.columns(Column.BUY_IN) and cursor.columns(Column.CASH_OUT)
    ):
        raise FileError("It needs a column of results, or one of buy-ins and one of cash-outs.")
    groups = _group_by_night(cursor)
    all_rows = [row for group in groups.values() for row in group.rows]
    items: list[Item] = []
    for (day, _), group in groups.items():
        if not (sittings := _sittings(cursor, group, all_rows)):
            continue
        before = items[-1] if items and group.label and items[-1].label == group.label else None
        gap = sum(sitting.net for sitting in sittings)
        if (
            before and day and before.day == day - timedelta(1) and gap and before.gap == -gap
        ):  # one night that ran past midnight
            sittings, day = items.pop().sittings + sittings, before.day
        first = min(sitting.line for sitting in sittings)
        item = Item(cursor.part, first, f"line {first}" if len(groups) > 1 else "", sittings, day, label=group.label)
        if cursor.part.layout == Layout.OPENING:
            item.kind = Kind.OPENING
        if lines := [sitting.line for sitting in sittings if sitting.disagrees]:
            item.notes.append(
                f"On {format_lines(lines)}, the result is not cash-out less buy-in. The result is followed."
            )
        items.append(item)
    if len(items) > 1 and all(len({name_key(each.nickname) for each in item.sittings}) == 1 for item in items):
        raise FileError("Each of its nights has only one player, so it is one person’s record and not a club’s.")
    return items


def _group_by_night(cursor: SheetCursor) -> dict[tuple[date | None, str], _Group]:
    """Group the rows by night. A date or a night's name also applies to the rows below it, as in merged cells."""
    groups: dict[tuple[date | None, str], _Group] = {}
    money, many_nights = cursor.columns(*MONEY), cursor.part.layout == Layout.LONG
    date_line: int | None = None
    label = last_date = ""
    played: defaultdict[str, list[Row]] = defaultdict(list)  # by name
    under_totals = False  # under a heading such as Totals
    for row in cursor.rows():
        line, cells = row
        name, own_date = cursor.text(cells, Column.PLAYER), date_heading(cells) or cursor.text(cells, Column.DATE)
        figures = [cells[column] for column in money if cells[column]]
        maybe_total = not name or vocabulary.TOTAL.are(name) or (vocabulary.TOTAL.occur_in(name) and not own_date)
        maybe_total = maybe_total or vocabulary.TOTAL.are(own_date)
        if many_nights and own_date and not vocabulary.TOTAL.occur_in(own_date):
            date_line, label, last_date = line, label if own_date == last_date else "", own_date
        own_label = cursor.text(cells, Column.NIGHT)
        if many_nights and not (maybe_total and cursor.says_total([own_label])):
            label = tidy_name(own_label) or label or (own_date if line in cursor.calendar.numbered else "")
        is_totals_heading = not figures and any(
            kind.are(cell) for kind in (vocabulary.TOTAL, vocabulary.SUMMARY) for cell in cells if cell
        )
        under_totals = is_totals_heading or vocabulary.TOTAL.are(own_date) or (under_totals and not own_date)
        if all(map(is_absent, figures)) and len(figures) < 2:
            if not (many_nights and date_heading(cells)):
                cursor.leave_out(line, "no amounts" if name else "no name and no amounts")
        elif not name and not any(likely_amount(cell) for cell in figures):
            cursor.leave_out(line, "no name and no amounts")
        elif not groups and not any(likely_amount(cell) is not None for cell in cells) and all(map(is_unit, figures)):
            cursor.leave_out(line, "part of the header")
        elif under_totals and played[name_key(name)]:
            if not cursor.is_total_of(row, played[name_key(name)], money):
                raise FileError(f"Line {line} is under a heading for totals, and is not the total of {name:.60}.")
            cursor.leave_out(line, "a total")
        else:
            if many_nights and not own_date and not maybe_total and cursor.columns(Column.DATE):
                if date_line is None:
                    raise FileError(f"{cursor.where(line, cursor.columns(Column.DATE)[0])}: it is blank.")
                cursor.remark(line, "Dated as the row above")
            day = cursor.day_of(date_line) if date_line else cursor.day
            group = groups.setdefault((day, name_key(label).removesuffix(".0")), _Group(label[:60]))
            (group.maybe_total if maybe_total else group.rows).append(row)
            if not maybe_total:
                played[name_key(name)].append(row)
    return groups


def _sittings(cursor: SheetCursor, group: _Group, all_rows: list[Row]) -> list[Sitting]:
    rows, money = group.rows, cursor.columns(*MONEY)
    staked = cursor.columns(Column.BUY_IN) and cursor.columns(Column.CASH_OUT) and len(rows) > 3
    if staked and not cursor.text(rows[-1][1], Column.DATE) and cursor.is_total_of(rows[-1], rows[:-1], money):
        cursor.leave_out(rows.pop()[0], "a total")  # it sums the rows above, whatever it is called
    sittings = _without_stakes(cursor, [_sitting(cursor, row) for row in rows])
    gap = sum(sitting.net for sitting in sittings)
    for row in group.maybe_total:
        line, cells = row
        if name := cursor.text(cells, Column.PLAYER):
            with suppress(FileError):
                sitting = _sitting(cursor, row)
                # Someone may be called Total, or Suma. They are a player if the night needs them, or they bought in.
                bought = sitting.buy_in and cursor.text(cells, Column.DATE) and vocabulary.TOTAL.are(name)
                summed = sitting.buy_in in (sum(each.buy_in or 0 for each in sittings), None)
                if (gap and sitting.net == -gap) or (
                    bought and not summed and not cursor.is_total_of(row, all_rows, money)
                ):
                    cursor.remark(line, "Taken for a player, and not a total")
                    sittings.append(sitting)
                    gap += sitting.net
                    continue
        elif not (
            cursor.says_total(cells) or cursor.is_total_of(row, rows, money) or cursor.is_total_of(row, all_rows, money)
        ):
            raise FileError(f"Line {line} has amounts but no name, and is not the total of the rows above.")
        cursor.leave_out(line, "a total")
    return sittings


def _without_stakes(cursor: SheetCursor, sittings: list[Sitting]) -> list[Sitting]:
    """Leave out rows such as "Big blind", if the night balances without them. Otherwise BB is somebody's initials."""
    stakes = [each for each in sittings if each.net > 0 and vocabulary.NIGHT_FACTS.are(each.nickname)]
    players = [each for each in sittings if each not in stakes]
    if not players or sum(each.net for each in players) != 0:
        return sittings
    for each in stakes:
        cursor.leave_out(each.line, "not a player")
    return players


def _sitting(cursor: SheetCursor, row: Row) -> Sitting:
    line, cells = row

    def total(role: Column) -> Decimal | None:
        amounts = [amount for column in cursor.columns(role) if (amount := cursor.amount(row, column)) is not None]
        if role in (Column.BUY_IN, Column.REBUYS):
            amounts = [abs(amount) for amount in amounts]  # some hosts write money in below zero
        return sum(amounts, Decimal(0)) if amounts else None

    name = name_in(cursor.text(cells, Column.PLAYER), cursor.where(line, cursor.columns(Column.PLAYER)[0]))
    buy_in, cash_out, net, owes = map(total, (Column.BUY_IN, Column.CASH_OUT, Column.NET, Column.OWES))
    if cash_out and cash_out < 0:
        raise FileError(f"{cursor.where(line, cursor.columns(Column.CASH_OUT)[0])}: a cash-out cannot be negative.")
    if buy_in and (rebuys := total(Column.REBUYS)):
        count = rebuys.scaleb(2) if cursor.part.choices.cents else rebuys  # it was read as an amount
        buy_in *= 1 + count
    if owes is not None:
        net = (net or 0) - (abs(owes) if cursor.columns(Column.NET) else owes)
    counted = None if buy_in is None or cash_out is None else cash_out - buy_in
    if net is None:
        if counted is None:
            needed = cursor.columns(Column.NET, Column.OWES) or cursor.columns(
                Column.CASH_OUT if buy_in else Column.BUY_IN
            )
            raise FileError(f"{cursor.where(line, needed[0])}: it is blank. If that means nothing, type 0.")
        net = counted
    if buy_in is None and cash_out is not None and cash_out >= net:
        buy_in = cash_out - net
    return Sitting(line, name, net, buy_in, cursor.player_id(cells), disagrees=counted not in (None, net))
