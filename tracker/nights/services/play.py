"""Buy-ins, cash-outs and their undoing."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from tracker.clubs.errors import ConflictError, PossibleDuplicateError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Entry, Kind
from tracker.ledger.queries import in_force
from tracker.nights.counting import Count
from tracker.nights.feed import UNDOABLE
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import require_cash_game
from tracker.nights.sheet import NightSheet

MOMENTS = timedelta(seconds=45)


@writes(Role.SCORER)
def buy_in(by: Actor, seat: Seat, amount: int | None = None, cash: bool | None = None, is_new: bool = False) -> Entry:
    """A first buy-in, a rebuy, or coming back. Unless told, it is for the usual amount, paid the seat's way."""
    night = seat.night
    require_cash_game(night)
    amount = night.buy_in if amount is None else amount
    check_amount(amount, night.unit, "amount", most=MOST_BUY_INS * night.buy_in)
    if not is_new:
        _ask_if_just_logged(by, seat, amount)
    in_cash = seat.pays_cash if cash is None else cash
    return book.record(by, drafts.buy_in(night.table, seat.player_id, amount, amount if in_cash else 0))


def _ask_if_just_logged(by: Actor, seat: Seat, amount: int) -> None:
    at = by.at or timezone.now()
    same = seat.night.table.entries.filter(kind=Kind.BUY_IN, player=seat.player_id, amount=amount)
    if twin := in_force(same).filter(at__range=(at - MOMENTS, at + MOMENTS)).exclude(logged_by=by.user).last():
        what = f"{seat.player}’s buy-in of {seat.night.unit.show(amount)}"
        raise PossibleDuplicateError(
            f"{twin.logged_by or 'Someone else'} logged {what} at about the same time. Is this a new one?"
        )


def checked_worth(sheet: NightSheet, count: Count, field: str) -> int:
    night = sheet.night
    most = max(MOST_BUY_INS * night.buy_in, sheet.bought)
    if count.in_money:
        check_amount(count.number, night.unit, field, least=0, most=most)
    else:
        check_amount(count.number, night.chip_unit, field, least=0, most=int(most / night.worth(1)))
    check_amount(int(count.worth(night)), night.unit, field, least=0)
    return int(count.worth(night))


@writes(Role.SCORER)
def cash_out(by: Actor, seat: Seat, count: int, from_box: bool = False) -> Entry:
    """`count` is in the night's chip unit."""
    night = seat.night
    require_cash_game(night)
    sheet = NightSheet(night)
    if (row := sheet.row(seat)).state != "playing":
        raise ConflictError(f"{row.player} has {'already cashed out' if row.entries else 'not bought in'}.")
    amount = checked_worth(sheet, Count(count), "count")
    if from_box and amount > max(sheet.box, 0):
        message = f"The box holds only {night.unit.show(sheet.box)}. Untick this, and the plan will say who pays."
        raise RefusedError(message, "from_box")
    return book.record(by, drafts.cash_out(night.table, seat.player_id, amount, count, amount if from_box else 0))


def count_field(seat_id: int) -> str:
    return f"count_{seat_id}"


@writes(Role.SCORER)
def count_out(by: Actor, night: Night, counts: Mapping[int, Count]) -> Night:
    """Cash out these seats, by id. A new count for someone who is out replaces their last one."""
    require_cash_game(night)
    sheet = NightSheet(night)
    rows = {row.seat.pk: row for row in sheet.played}
    for seat_id, count in counts.items():
        if seat_id not in rows:
            raise RefusedError("That seat has not bought in to this night.", count_field(seat_id))
        row = rows[seat_id]
        amount, old = checked_worth(sheet, count, count_field(seat_id)), row.last_count
        if old and Count.of(old) == count:
            continue
        if old:
            book.void(by, old, "Recounted")
        # Cash that was handed over was handed over, whatever the count now says.
        number, cash = None if count.in_money else count.number, old.cash if old else 0
        draft = drafts.cash_out(night.table, row.seat.player_id, amount, number, cash, count.colours)
        book.record_all(by, [draft.dated(old.at if old else by.at or timezone.now())])  # they left when they left
    return night


@writes(Role.SCORER)
def settle_now(by: Actor, seat: Seat, other: Seat | None = None, seen_due: int | None = None) -> Entry:
    """Someone who has cashed out pays, or is paid, all that is due for tonight: by the box, or by another player."""
    night = seat.night
    require_cash_game(night)
    sheet, table, player_id = NightSheet(night), night.table, seat.player_id
    row = sheet.row(seat)
    if row.state != "out" or row.settled:
        raise ConflictError(f"{row.player} has {'already settled' if row.settled else 'not cashed out'}.")
    if seen_due not in (None, row.due):
        raise ConflictError(f"{row.player}’s figures have changed since you looked. Check them, and settle again.")
    if other and all(each.seat != other or each.player == row.player for each in sheet.played):
        raise RefusedError("Choose someone else who has played tonight.", "other")
    if other and row.due:
        payer, payee = (other.player_id, player_id) if row.due > 0 else (player_id, other.player_id)
        return book.record(by, drafts.handed_over(table, payer, payee, abs(row.due)))
    if row.due > max(sheet.box, 0):
        raise RefusedError(f"The box holds only {night.unit.show(sheet.box)}. Choose a player who pays.", "other")
    return book.record(by, (drafts.box_payout if row.due > 0 else drafts.box_pay_in)(table, player_id, abs(row.due)))


@writes(Role.SCORER)
def undo(by: Actor, night: Night, entry: Entry, reason: str = "") -> Entry:
    require_cash_game(night)
    if entry.table_id != night.table_id or entry.kind not in UNDOABLE:
        raise ConflictError("Only this night’s buy-ins, cash-outs and payments at the table can be undone.")
    return book.void(by, entry, reason)
