"""Applying one change to a night's entries. It runs inside `corrections`, which closes the night again afterwards."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player
from tracker.clubs.writes import Actor
from tracker.ledger import services as book
from tracker.ledger.details import CHANGEABLE, SETTLEMENTS, SIDE_MONEY, WITHDRAWALS, EntryDetails, Way
from tracker.ledger.models import Entry, Kind
from tracker.ledger.timeline import Direction
from tracker.nights import timing
from tracker.nights.changes import Add, AnyChange, Change, Fields, Remove, Restore
from tracker.nights.counting import Count
from tracker.nights.errors import HandedUnknownError
from tracker.nights.models import Night
from tracker.nights.services.play import check_money, checked_worth
from tracker.nights.services.seating import add_seat
from tracker.nights.services.side_money import require_debts_are_kept
from tracker.nights.sheet import NightSheet

_FAST_CLOCK = timedelta(minutes=5)
_BETWEEN_TWO = (Kind.CHIPS_BOUGHT, Kind.HANDED_OVER, *SIDE_MONEY)


def apply(by: Actor, night: Night, change: AnyChange) -> Entry | None:
    """The entry that the change adds, or None if no money or time changes."""
    sheet = NightSheet(night)
    if isinstance(change, Add):
        return _add(by, sheet, change)
    entry = next((each for each in sheet.entries if each.pk == change.entry.pk), None)
    if entry is None:
        raise RefusedError("That entry is not of this night.", "entry")
    if entry.kind != Kind.FUND_CHIPS or isinstance(change, Change):
        _require_changeable(night, entry.kind)
    if isinstance(change, Restore):
        return _restore(by, sheet, entry)
    if entry.voided:
        raise ConflictError("That entry has been changed or undone since you looked, so nothing was saved.")
    if isinstance(change, Remove):
        return book.void(by, entry, change.reason)
    return _change(by, sheet, entry, change)


def _require_changeable(night: Night, kind: str) -> None:
    if kind not in CHANGEABLE:
        raise ConflictError("Only buy-ins, cash-outs, loans, bets and payments at the table can be changed.")
    if kind in SIDE_MONEY:
        require_debts_are_kept(night)
    elif night.is_tournament:
        raise ConflictError("This night is a tournament, which has its own buy-ins, prizes and undo.")


def _change(by: Actor, sheet: NightSheet, entry: Entry, change: Change) -> Entry | None:
    old = EntryDetails.of(entry)
    new = old
    if change.player:
        new = replace(new, player_id=_player_id(by, sheet, change.player, old.player_id, old.kind not in SIDE_MONEY))
    new = _with_fields(by, sheet, new, change)
    corrected = None
    if new != old:
        corrected = book.replace_entry(by, entry, new.draft(sheet.night.table, sheet.night.box_holder_id))
    if change.note is not None:
        book.edit_note(by, corrected or entry, change.note, change.seen_note)
    return corrected


def _add(by: Actor, sheet: NightSheet, add: Add) -> Entry:
    night = sheet.night
    _require_changeable(night, add.kind)
    book.check_note(add.note or "")
    if add.amount is None and add.count is None:
        if add.kind != Kind.BUY_IN:
            raise RefusedError("Say how much it was.", "amount")
        add = replace(add, amount=night.buy_in)
    player_id = _player_id(by, sheet, add.player, None, add.kind not in SIDE_MONEY)
    row = sheet.row_of(player_id)
    way = Way.TAB
    if add.kind == Kind.HANDED_OVER or (add.kind == Kind.BUY_IN and add.other):
        way = Way.PAID
    elif add.kind in SETTLEMENTS or (add.kind == Kind.BUY_IN and row and row.seat.pays_cash):
        way = Way.CASH
    new = _with_fields(by, sheet, EntryDetails(Kind(add.kind), player_id, amount=-1, way=way), add)
    if new.at is None:
        new = replace(new, at=_likely_time(by, NightSheet(night), new))  # read again, for any seat just added
    draft = new.draft(night.table, night.box_holder_id)
    return book.record_all(by, [draft.dated(new.at, add.note or "")])[0]


def _likely_time(by: Actor, sheet: NightSheet, new: EntryDetails) -> datetime | None:
    involved = [new.player_id] if new.kind == Kind.BUY_IN else [new.player_id, new.other_id]
    rows = [row for pk in involved if pk and (row := sheet.row_of(pk))]
    if new.kind == Kind.CASH_OUT and rows[0].state == "out":
        raise RefusedError(f"{rows[0].player} has a cash-out already. Change it, or say when this one was.", "at")
    return timing.likely_time(by, sheet, new.kind, rows)


def _restore(by: Actor, sheet: NightSheet, entry: Entry) -> Entry:
    if any(each.first_version_id == entry.first_version_id and not each.voided for each in sheet.entries):
        raise ConflictError("That entry has been put back or replaced already.")
    if entry.kind not in SIDE_MONEY:
        for player_id in (entry.player_id, entry.payee_id if entry.kind == Kind.CHIPS_BOUGHT else None):
            if player_id and not any(row.seat.player_id == player_id for row in sheet.rows):
                add_seat(by, sheet.night, sheet.roster.everyone[player_id])
    if entry.kind == Kind.CASH_OUT:
        _require_not_cashed_out_again(sheet, entry)
    return book.replace_entry(by, entry, book.copy_of(entry))


def _require_not_cashed_out_again(sheet: NightSheet, undone: Entry) -> None:
    row = sheet.row_of(undone.player_id) if undone.player_id else None
    if row is None:
        return
    earlier = timing.moves_until(row, undone.at) if undone.at else []
    following = [move for move in row.moves[len(earlier) :] if move.direction != Direction.OFF]
    for move in [*earlier[-1:], *following[:1]]:
        if move.direction == Direction.OUT and move.entry.first_version_id > undone.voided_by.pk:
            raise ConflictError(f"{row.player} has been cashed out again since. Change that cash-out instead.")


def _player_id(by: Actor, sheet: NightSheet, player: Player, old_id: int | None, needs_seat: bool) -> int:
    """The id under which this person is booked at this night."""
    if player.pk not in sheet.roster.everyone:
        raise RefusedError("That player is not in this club.", "player")
    if old_id and sheet.roster[old_id] == sheet.roster[player.pk]:
        return old_id
    if row := sheet.row_of(player.pk):
        return row.seat.player_id
    if needs_seat:
        add_seat(by, sheet.night, sheet.roster[player.pk])
    return sheet.roster[player.pk].pk


def _with_fields(by: Actor, sheet: NightSheet, old: EntryDetails, fields: Fields) -> EntryDetails:
    new = _with_amount(sheet, old, fields)
    if fields.at and not _same_minute(fields.at, old.at):
        _check_time(sheet.night, fields.at)
        new = replace(new, at=fields.at)
    if old.kind in WITHDRAWALS:
        return _with_handed(sheet, old, new, fields)
    return _with_way(by, sheet, new, fields)


def _with_amount(sheet: NightSheet, old: EntryDetails, fields: Fields) -> EntryDetails:
    night, count = sheet.night, fields.count
    if count is None:
        if fields.amount is None or fields.amount == old.amount >= 0:
            return old
        if old.kind != Kind.CASH_OUT:
            check_money(night, fields.amount)
            return replace(old, amount=fields.amount)
        count = Count(fields.amount, in_money=bool(night.rate_chips))
    if old.kind != Kind.CASH_OUT:
        raise RefusedError("Only a cash-out has a count. Give an amount.", "count")
    amount = checked_worth(sheet, count, "count" if fields.count else "amount")
    if not count.colours and count.number == (old.amount if count.in_money else old.count):
        return old  # a plain number that agrees leaves a count by colour as it is
    return replace(old, amount=amount, count=None if count.in_money else count.number, colours=count.colours)


def _same_minute(typed: datetime, old: datetime | None) -> bool:
    """A form shows a time without its seconds."""
    return old is not None and typed in (old, old.replace(microsecond=0), old.replace(second=0, microsecond=0))


def _check_time(night: Night, at: datetime) -> None:
    if at > timezone.now() + _FAST_CLOCK:
        raise RefusedError("That time is still to come.", "at")
    if at.year < 1900 or (night.date - night.club.date_at(at)).days > 1:
        raise RefusedError(f"That time is before the night of {night}.", "at")


def _with_handed(sheet: NightSheet, old: EntryDetails, new: EntryDetails, fields: Fields) -> EntryDetails:
    if fields.way == Way.PAID:
        raise RefusedError("Chips are cashed from the box or onto the tab. Use Settle now to pay a player.", "way")
    handed = fields.handed
    if fields.way not in (None, old.way) and handed in (None, old.handed):
        handed = new.amount if fields.way == Way.CASH else 0
    if handed is None and old.handed and new.amount != old.amount:
        raise HandedUnknownError(sheet.roster[new.player_id].name, "handed")
    if handed is None or handed == old.handed:
        return new
    check_money(sheet.night, handed, "handed", least=0)
    return replace(new, handed=handed, way=Way.CASH if handed else Way.TAB)


def _with_way(by: Actor, sheet: NightSheet, new: EntryDetails, fields: Fields) -> EntryDetails:
    way = new.way if new.kind in SIDE_MONEY else fields.way or new.way
    if new.kind == Kind.CHIPS_BOUGHT and way == Way.CASH:
        raise RefusedError("Chips bought from a player go on the tab, or are paid to that player.", "way")
    if new.kind in SETTLEMENTS and way == Way.TAB:
        raise RefusedError("A payment goes through the box or to a player. If nothing was paid, remove it.", "way")
    if new.kind == Kind.HANDED_OVER and way == Way.CASH:
        return replace(new, kind=Kind.BOX_PAY_IN, way=way, other_id=None)
    if way != Way.PAID and new.kind not in _BETWEEN_TWO:
        return replace(new, way=way, other_id=None)

    other_id = new.other_id
    if fields.other:
        other_id = _player_id(by, sheet, fields.other, other_id, new.kind == Kind.CHIPS_BOUGHT)
    if other_id is None:
        raise RefusedError("Say who the other player was.", "other")
    if sheet.roster[other_id] == sheet.roster[new.player_id]:
        raise RefusedError("Choose two different players.", "other")
    if new.kind == Kind.BOX_PAYOUT:  # the other player paid them
        return replace(
            new, kind=Kind.HANDED_OVER, way=way, player_id=other_id, other_id=new.player_id, at_once=-new.at_once
        )
    return replace(new, kind=Kind.HANDED_OVER if new.kind == Kind.BOX_PAY_IN else new.kind, way=way, other_id=other_id)
