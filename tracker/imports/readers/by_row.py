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
from tracker.imports.readers.cursor import Cursor, spans
from tracker.imports.readers.headers import figure, heading, is_absent, is_unit
from tracker.imports.readers.parts import Item, Sitting, name_in


@dataclass
class _Group:
    label: str
    rows: list[Row] = field(default_factory=list)
    doubtful: list[Row] = field(default_factory=list)  # they have no name, or one such as Total


def read_by_row(at: Cursor) -> list[Item]:
    if not at.columns(Column.PLAYER):
        raise FileError("It has no column of players’ names.")
    if not at.columns(Column.NET, Column.OWES) and not (at.columns(Column.BUY_IN) and at.columns(Column.CASH_OUT)):
        raise FileError("It needs a column of results, or one of buy-ins and one of cash-outs.")
    groups = _groups(at)
    everyone = [row for group in groups.values() for row in group.rows]
    items: list[Item] = []
    for (day, _), group in groups.items():
        if not (sittings := _sittings(at, group, everyone)):
            continue
        before = items[-1] if items and group.label and items[-1].label == group.label else None
        gap = sum(sitting.net for sitting in sittings)
        if before and day and before.day == day - timedelta(1) and gap and before.gap == -gap:  # it went past midnight
            sittings, day = items.pop().sittings + sittings, before.day
        first = min(sitting.line for sitting in sittings)
        item = Item(at.part, first, f"line {first}" if len(groups) > 1 else "", sittings, day, label=group.label)
        if at.part.layout == Layout.OPENING:
            item.kind = Kind.OPENING
        if lines := [sitting.line for sitting in sittings if sitting.disagrees]:
            item.notes.append(f"On {spans(lines)}, the result is not cash-out less buy-in. The result is followed.")
        items.append(item)
    if len(items) > 1 and all(len({name_key(each.nickname) for each in item.sittings}) == 1 for item in items):
        raise FileError("Each of its nights has only one player, so it is one person’s record and not a club’s.")
    return items


def _groups(at: Cursor) -> dict[tuple[date | None, str], _Group]:
    """A date or a night's name holds for the rows below it, as merged cells do."""
    groups: dict[tuple[date | None, str], _Group] = {}
    money, many = at.columns(*MONEY), at.part.layout == Layout.LONG
    dated_at: int | None = None
    label = written = ""
    played: defaultdict[str, list[Row]] = defaultdict(list)  # by name
    summing = False  # under a heading such as Totals
    for row in at.rows():
        line, cells = row
        name, own_date = at.text(cells, Column.PLAYER), heading(cells) or at.text(cells, Column.DATE)
        figures = [cells[column] for column in money if cells[column]]
        doubtful = not name or vocabulary.TOTAL.are(name) or (vocabulary.TOTAL.occur_in(name) and not own_date)
        doubtful = doubtful or vocabulary.TOTAL.are(own_date)
        if many and own_date and not vocabulary.TOTAL.occur_in(own_date):
            dated_at, label, written = line, label if own_date == written else "", own_date
        if many and not at.says_total([own_label := at.text(cells, Column.NIGHT)] * doubtful):
            label = tidy_name(own_label) or label
        titled = not figures and any(
            kind.are(cell) for kind in (vocabulary.TOTAL, vocabulary.SUMMARY) for cell in cells if cell
        )
        summing = titled or vocabulary.TOTAL.are(own_date) or (summing and not own_date)
        if all(map(is_absent, figures)) and len(figures) < 2:
            if not (many and heading(cells)):
                at.leave_out(line, "no amounts" if name else "no name and no amounts")
        elif not name and not any(figure(cell) for cell in figures):
            at.leave_out(line, "no name and no amounts")
        elif not groups and not any(figure(cell) is not None for cell in cells) and all(map(is_unit, figures)):
            at.leave_out(line, "part of the header")
        elif summing and played[name_key(name)]:
            if not at.sums_up(row, played[name_key(name)], money):
                raise FileError(f"Line {line} is under a heading for totals, and is not the total of {name:.60}.")
            at.leave_out(line, "a total")
        else:
            if many and not own_date and not doubtful and at.columns(Column.DATE):
                if dated_at is None:
                    raise FileError(f"{at.where(line, at.columns(Column.DATE)[0])}: it is blank.")
                at.remark(line, "Dated as the row above")
            day = at.calendar[dated_at] if dated_at else at.day
            group = groups.setdefault((day, name_key(label).removesuffix(".0")), _Group(label[:60]))
            (group.doubtful if doubtful else group.rows).append(row)
            played[name_key(name)] += [row] * (not doubtful)
    return groups


def _sittings(at: Cursor, group: _Group, everyone: list[Row]) -> list[Sitting]:
    rows, money = group.rows, at.columns(*MONEY)
    staked = at.columns(Column.BUY_IN) and at.columns(Column.CASH_OUT) and len(rows) > 3
    if staked and not at.text(rows[-1][1], Column.DATE) and at.sums_up(rows[-1], rows[:-1], money):
        at.leave_out(rows.pop()[0], "a total")  # by whatever name
    sittings = [_sitting(at, row) for row in rows]
    gap = sum(sitting.net for sitting in sittings)
    for row in group.doubtful:
        line, cells = row
        if name := at.text(cells, Column.PLAYER):
            with suppress(FileError):
                sitting = _sitting(at, row)
                # Someone may be called Total, or Suma. They are a player if the night needs them, or they bought in.
                bought = sitting.buy_in and at.text(cells, Column.DATE) and vocabulary.TOTAL.are(name)
                summed = sitting.buy_in in (sum(each.buy_in or 0 for each in sittings), None)
                if (gap and sitting.net == -gap) or (bought and not summed and not at.sums_up(row, everyone, money)):
                    at.remark(line, "Taken for a player, and not a total")
                    sittings.append(sitting)
                    gap += sitting.net
                    continue
        elif not (at.says_total(cells) or at.sums_up(row, rows, money) or at.sums_up(row, everyone, money)):
            raise FileError(f"Line {line} has amounts but no name, and is not the total of the rows above.")
        at.leave_out(line, "a total")
    return sittings


def _sitting(at: Cursor, row: Row) -> Sitting:
    line, cells = row

    def total(role: Column) -> Decimal | None:
        amounts = [amount for column in at.columns(role) if (amount := at.amount(row, column)) is not None]
        if role in (Column.BUY_IN, Column.REBUYS):
            amounts = [abs(amount) for amount in amounts]  # some hosts write money in below zero
        return sum(amounts, Decimal(0)) if amounts else None

    name = name_in(at.text(cells, Column.PLAYER), at.where(line, at.columns(Column.PLAYER)[0]))
    buy_in, cash_out, net, owes = map(total, (Column.BUY_IN, Column.CASH_OUT, Column.NET, Column.OWES))
    if cash_out and cash_out < 0:
        raise FileError(f"{at.where(line, at.columns(Column.CASH_OUT)[0])}: a cash-out cannot be negative.")
    if buy_in and (rebuys := total(Column.REBUYS)):
        buy_in *= 1 + rebuys.scaleb(2 * at.part.choices.cents)
    if owes is not None:
        net = (net or 0) - (abs(owes) if at.columns(Column.NET) else owes)
    counted = None if buy_in is None or cash_out is None else cash_out - buy_in
    if net is None:
        if counted is None:
            needed = at.columns(Column.NET, Column.OWES) or at.columns(Column.CASH_OUT if buy_in else Column.BUY_IN)
            raise FileError(f"{at.where(line, needed[0])}: it is blank. If that means nothing, type 0.")
        net = counted
    if buy_in is None and cash_out is not None and cash_out >= net:
        buy_in = cash_out - net
    return Sitting(line, name, net, buy_in, disagrees=counted not in (None, net))
