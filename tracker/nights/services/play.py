"""Chips coming to and leaving a cash table, and settling up at it."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from tracker.clubs.errors import ConflictError, PossibleDuplicateError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts, funds, timeline
from tracker.ledger import services as book
from tracker.ledger.details import REVERSIBLE, SIDE_MONEY, WITHDRAWALS
from tracker.ledger.drafts import Draft
from tracker.ledger.models import Entry, Fund, Kind
from tracker.ledger.queries import in_force
from tracker.nights import timing
from tracker.nights.counting import Count
from tracker.nights.errors import HandedUnknownError, StaleCountError
from tracker.nights.models import Night, Seat
from tracker.nights.services.seating import require_cash_game, require_open
from tracker.nights.sheet import NightSheet, SeatRow

DUPLICATE_WINDOW = timedelta(seconds=45)


def _record(by: Actor, draft: Draft, at: datetime | None) -> Entry:
    return book.record_all(by, [draft.dated(at)])[0]


def check_money(night: Night, amount: int, field: str = "amount", least: int = 1) -> None:
    check_amount(amount, night.unit, field, least=least, most=MOST_BUY_INS * night.buy_in)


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
def buy_in(
    by: Actor,
    seat: Seat,
    amount: int | None = None,
    cash: bool | None = None,
    is_new: bool = False,
    paid_to: Player | None = None,
    forgotten: bool = False,
) -> Entry:
    """A first buy-in, a rebuy, or coming back. Unless told, it is for the usual amount, paid the seat's way.

    `paid_to` was paid for it on the spot. One that was `forgotten` goes before the seat's cash-out, so they stay out.
    """
    night = seat.night
    require_cash_game(night)
    amount = night.buy_in if amount is None else amount
    check_money(night, amount)
    at: datetime | None = by.at or _after_latest_entry(seat)
    payee_id = None
    if paid_to or forgotten:  # an ordinary rebuy is the commonest write of all, and does without the sheet
        sheet = NightSheet(night)
        if paid_to:
            payee_id = _payee_id(sheet, seat, paid_to, cash)
        if forgotten:
            at = timing.likely_time(by, sheet, Kind.BUY_IN, [sheet.row(seat)])
    if at and not is_new:
        _ask_if_just_logged(by, seat, amount, at)
    in_cash = seat.pays_cash and not paid_to if cash is None else cash
    return _record(by, drafts.buy_in(night.table, seat.player_id, amount, amount if in_cash else 0, None, payee_id), at)


def _after_latest_entry(seat: Seat) -> datetime:
    now = timezone.now()
    ahead = seat.night.table.entries.filter(player=seat.player_id, at__gt=now).order_by("at").last()
    return ahead.at if ahead and ahead.at else now


def _payee_id(sheet: NightSheet, seat: Seat, paid_to: Player, cash: bool | None) -> int:
    if cash:
        raise RefusedError("A buy-in is paid in cash or to a player, not both.", "paid_to")
    if sheet.roster[paid_to.pk] == sheet.row(seat).player:
        raise RefusedError("Choose someone else as the one who was paid.", "paid_to")
    row = sheet.row_of(paid_to.pk)
    return row.seat.player_id if row else paid_to.pk


def _ask_if_just_logged(by: Actor, seat: Seat, amount: int, at: datetime) -> None:
    same = seat.night.table.entries.filter(kind=Kind.BUY_IN, player=seat.player_id, amount=amount)
    near = in_force(same).filter(at__range=(at - DUPLICATE_WINDOW, at + DUPLICATE_WINDOW))
    if twin := near.exclude(logged_by=by.user).last():
        what = f"{seat.player}’s buy-in of {seat.night.unit.show(amount)}"
        raise PossibleDuplicateError(
            f"{twin.logged_by or 'Someone else'} logged {what} at about the same time. Is this a new one?"
        )


@writes(Role.SCORER)
def buy_everyone_in(by: Actor, night: Night, amount: int | None = None, seats: Sequence[Seat] | None = None) -> Entry:
    """Buy in all who have not yet, or those of `seats` who have not, each paying their own way. Gives the first."""
    require_cash_game(night)
    amount = night.buy_in if amount is None else amount
    check_money(night, amount)
    waiting = [row.seat for row in NightSheet(night).waiting if seats is None or row.seat in seats]
    if not waiting:
        raise ConflictError("Everyone has bought in already.")
    at = by.at or timezone.now()
    batch = [drafts.buy_in(night.table, seat.player_id, amount, amount if seat.pays_cash else 0) for seat in waiting]
    return book.record_all(by, [draft.dated(at) for draft in batch])[0]


def _not_playing(row: SeatRow) -> ConflictError:
    if row.moves:
        return ConflictError(f"{row.player} has already cashed out.")
    return ConflictError(f"{row.player} has not bought in.")


def _time_while_playing(by: Actor, row: SeatRow) -> datetime:
    """The time of a tap that needs this player to have chips. Refuse it if they had none then."""
    at = timing.tapped_at(by, row)
    earlier = timing.moves_until(row, at)
    if timeline.state_after(earlier) == "playing":
        return at
    if not earlier and row.state == "playing":  # two clocks disagree, or the buy-in was itself logged late
        return timing.after_their_last_move(by, row)
    raise _not_playing(row)


def _check_the_box(sheet: NightSheet, amount: int) -> None:
    if amount > max(sheet.box, 0):
        holds = sheet.night.unit.show(sheet.box)
        raise RefusedError(f"The box holds only {holds}. Untick this, and the plan will say who pays.", "from_box")


def _check_on_table(sheet: NightSheet, amount: int, at: datetime) -> None:
    """A tap that has waited may move chips that others have taken away since."""
    later = [move.entry for move in sheet.moves if move.at and move.at > at]
    held = sheet.on_table + sum(entry.amount for entry in later if entry.kind in WITHDRAWALS)
    if amount > held:
        shown = sheet.night.unit.show(max(held, 0))
        raise RefusedError(f"The table holds only {shown}. If a buy-in is missing, log that first.", "amount")


@writes(Role.SCORER)
def buy_chips(by: Actor, buyer: Seat, seller: Seat, amount: int, paid: bool = False) -> Entry:
    """Both play on, and the total on the table stays. Unless it is `paid` on the spot, it goes on the tab."""
    night = buyer.night
    require_cash_game(night)
    check_money(night, amount)
    sheet = NightSheet(night)
    if seller.night_id != night.pk or sheet.row(seller).player == sheet.row(buyer).player:
        raise RefusedError("Choose someone else at this table as the seller.", "seller")
    at = max(_time_while_playing(by, sheet.row(seller)), timing.tapped_at(by, sheet.row(buyer)))
    _check_on_table(sheet, amount, at)
    return _record(by, drafts.chips_bought(night.table, buyer.player_id, seller.player_id, amount, paid), at)


@writes(Role.SCORER)
def take_chips_off(by: Actor, seat: Seat, amount: int, from_box: bool = False) -> Entry:
    """They play on. `amount` is in money."""
    night = seat.night
    require_cash_game(night)
    check_money(night, amount)
    sheet = NightSheet(night)
    at = _time_while_playing(by, sheet.row(seat))
    _check_on_table(sheet, amount, at)
    if from_box:
        _check_the_box(sheet, amount)
    return _record(by, drafts.chips_off(night.table, seat.player_id, amount, amount if from_box else 0), at)


@writes(Role.SCORER)
def chips_to_fund(by: Actor, night: Night, fund: Fund, amount: int, note: str = "") -> Entry:
    """Chips that were taken from the pots and have left play. `amount` is in money."""
    require_cash_game(night)
    require_active(fund)
    check_fund_chips(night, amount)
    book.check_note(note)
    entry = Entry(table=night.table, kind=Kind.FUND_CHIPS, fund=fund, payee_id=fund.holder_id, amount=amount)
    return book.record(by, funds.draft_of(entry), note)


def require_active(fund: Fund) -> None:
    if fund.retired:
        raise ConflictError(f"{fund} has been retired, so nothing was changed.")


def check_fund_chips(night: Night, amount: int) -> None:
    check_money(night, amount)
    if amount > (bought := NightSheet(night).bought):
        raise RefusedError(f"Only {night.unit.show(bought)} of chips have been bought at this night.", "amount")


@writes(Role.SCORER)
def cash_out(by: Actor, seat: Seat, count: int, from_box: bool = False) -> Entry:
    """`count` is in the night's chip unit."""
    night = seat.night
    require_cash_game(night)
    sheet = NightSheet(night)
    row = sheet.row(seat)
    at = _time_while_playing(by, row)
    if not timing.can_cash_out_at(row, at):
        raise _not_playing(row)
    amount = checked_worth(sheet, Count(count), "count")
    if from_box:
        _check_the_box(sheet, amount)
    draft = drafts.cash_out(night.table, seat.player_id, amount, count, amount if from_box else 0)
    retyped = timing.cash_out_being_retyped(by, sheet, row)
    if retyped and timing.moves_until(row, at) == row.moves and (retyped.at is None or retyped.at <= at):
        return book.replace_entry(by, retyped, draft)
    return _record(by, draft, timing.time_of_leaving(sheet, at))


def count_field(seat_id: int) -> str:
    return f"count_{seat_id}"


def handed_field(seat_id: int) -> str:
    return f"handed_{seat_id}"


@writes(Role.SCORER)
def count_out(
    by: Actor,
    night: Night,
    counts: Mapping[int, Count],
    seen: Mapping[int, int | None] | None = None,
    handed: Mapping[int, int] | None = None,
) -> Night:
    """Cash out these seats, by id. A new count for someone who is out replaces their last one.

    `seen` has the id of the cash-out that the form showed for each seat, or None if it showed none. `handed` has what
    was handed from the box, for a seat whose cash-out was paid from it and now changes. If `handed` is not given at
    all, nothing is asked, and that cash stays as it was.
    """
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
        if seen is not None and seen.get(seat_id) != (old.pk if old else None):
            raise _stale_count(night, row)
        number, cash = None if count.in_money else count.number, _cash_handed(night, row, amount, handed)
        draft = drafts.cash_out(night.table, row.seat.player_id, amount, number, cash, count.colours)
        if old := old or timing.cash_out_being_retyped(by, sheet, row):
            book.replace_entry(by, old, draft, "Recounted")
        else:
            at = timing.after_their_last_move(by, row)
            _record(by, draft, timing.time_of_leaving(sheet, at))
    return night


def _stale_count(night: Night, row: SeatRow) -> StaleCountError:
    field = count_field(row.seat.pk)
    if row.last_count:
        amount = night.unit.show(row.last_count.amount)
        return StaleCountError(f"{row.player} was cashed out for {amount} while you were counting.", field)
    return StaleCountError(f"{row.player} has come back to the table while you were counting.", field)


def _cash_handed(night: Night, row: SeatRow, amount: int, handed: Mapping[int, int] | None) -> int:
    old, field = row.last_count, handed_field(row.seat.pk)
    if old is None or not old.cash:
        return 0
    if handed is None or amount == old.amount:
        return old.cash
    if row.seat.pk not in handed:
        raise HandedUnknownError(row.player.name, field)
    check_money(night, handed[row.seat.pk], field, least=0)
    return handed[row.seat.pk]


@writes(Role.SCORER)
def settle_now(by: Actor, seat: Seat, other: Seat | None = None, seen_due: int | None = None) -> Entry:
    """Someone who has cashed out pays, or is paid, all that is due for tonight: by the box, or by another player.

    That is their poker, their loans and bets, their part in the night's costs, and their guests' poker.
    """
    night = seat.night
    require_cash_game(night)
    sheet, table, player_id = NightSheet(night), night.table, seat.player_id
    row = sheet.row(seat)
    if row.settled:
        raise ConflictError(f"{row.player} has already settled.")
    if row.state != "out":
        raise ConflictError(f"{row.player} has not cashed out.")
    if seen_due not in (None, row.due):
        raise ConflictError(f"{row.player}’s figures have changed since you looked. Check them, and settle again.")
    if other and all(each.seat != other or each.player == row.player for each in sheet.played):
        raise RefusedError("Choose someone else who has played tonight.", "other")
    if other and row.due:
        payer, payee = (other.player_id, player_id) if row.due > 0 else (player_id, other.player_id)
        draft = drafts.handed_over(table, payer, payee, abs(row.due))
    elif row.due > max(sheet.box, 0):
        raise RefusedError(f"The box holds only {night.unit.show(sheet.box)}. Choose a player who pays.", "other")
    else:
        draft = (drafts.box_payout if row.due > 0 else drafts.box_pay_in)(table, player_id, abs(row.due))
    if other_side := (other.player_id if other and row.due else night.box_holder_id):
        drafts.paid_at_once(draft, player_id, other_side, -row.side)
    return _record(by, draft, timing.after_their_last_move(by, row))


@writes(Role.SCORER)
def undo(by: Actor, night: Night, entry: Entry, reason: str = "") -> Entry:
    if entry.kind in SIDE_MONEY:
        require_open(night)
    else:
        require_cash_game(night)
    if entry.table_id != night.table_id or entry.kind not in REVERSIBLE:
        raise ConflictError("Only this night’s buy-ins, cash-outs and payments at the table can be undone.")
    return book.void(by, entry, reason)
