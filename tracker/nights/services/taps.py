"""Booking a tap from the table's page. It may have waited on the phone, and may arrive more than once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.http import Http404

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Receipt, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, IdempotencyKey, digest_of, writes
from tracker.ledger.details import Way
from tracker.ledger.models import Entry
from tracker.nights import tap_serializers as fields
from tracker.nights.counting import Count
from tracker.nights.models import NOT_DISCARDED, Night, Seat
from tracker.nights.services import corrections, play, seating, side_money
from tracker.nights.sheet import NightSheet

_BY_NAME = "name:"


def book_tap(by: Actor, night_id: int, key: str, action: str, values: object, is_new: bool = False) -> None:
    """`key` is the phone's name for the tap. The receipt is kept under it, so that a later tap can undo this one."""
    receipt = IdempotencyKey(_receipt_key(key), digest_of(night_id, action, values))
    _book(replace(by, key=receipt), night_id, action, values, is_new)


def _receipt_key(tap_key: str) -> str:
    return digest_of("tap", tap_key)


@writes(Role.SCORER)
def _book(by: Actor, night_id: int, action: str, values: object, is_new: bool) -> Entry | None:
    """Seats are looked up inside the write, so that a repeated tap is answered from its receipt even if one is gone."""
    night = by.club.nights.filter(NOT_DISCARDED).select_related("table").filter(pk=night_id).first()
    if night is None:
        raise Http404
    seating.require_cash_game(night)
    if action not in _ACTIONS:
        raise RefusedError("The server does not know this kind of tap. Reload the page, and log it again.")
    serializer, act = _ACTIONS[action]
    given = fields.checked(serializer, values)
    for name in ("seat", "other"):
        if given.get(name):
            given[name] = _seat(night, given[name])
    if action == "buy_in":
        given["is_new"] = is_new
    done = act(by, night, **given)
    return done if isinstance(done, Entry) else None


def _find_seat(night: Night, reference: str) -> Seat | None:
    if reference.isascii() and reference.isdigit() and len(reference) < 18:
        return night.seats.filter(pk=reference).first()
    roster = Roster(night.club)
    player = roster.named(reference.removeprefix(_BY_NAME))
    return night.seats.filter(player__in=roster.ids_of(player.pk)).first() if player else None


def _seat(night: Night, reference: str) -> Seat:
    seat = _find_seat(night, reference)
    if seat is None:
        raise ConflictError("That player has no seat at this table.")
    return seat


def _seats(night: Night, references: list[str]) -> list[Seat]:
    """Those that another phone has not removed since."""
    return list(dict.fromkeys(seat for each in references if (seat := _find_seat(night, each))))


def _sit_down(by: Actor, night: Night, name: str) -> None:
    if _find_seat(night, _BY_NAME + name) is None:  # if another phone has seated them, that is the seat that was meant
        seating.sit_down_by_name(by, night, name)


def _leave(by: Actor, night: Night, seat: Seat) -> None:
    seating.leave(by, seat)


def _order(by: Actor, night: Night, seats: list[str]) -> None:
    seating.order_seats(by, night, _seats(night, seats))


def _pays_cash(by: Actor, night: Night, seat: Seat, cash: bool) -> None:
    seating.change_seat(by, seat, pays_cash=cash)


def _buy_in(
    by: Actor,
    night: Night,
    seat: Seat,
    amount: int,
    way: str | None,
    paid_to: str | None,
    forgotten: bool,
    is_new: bool,
) -> Entry:
    payee = _payee(night, paid_to or "") if way == Way.PAID else None
    return play.buy_in(by, seat, amount, None if way is None else way == Way.CASH, is_new, payee, forgotten)


def _payee(night: Night, reference: str) -> Player:
    seat = _find_seat(night, reference)
    player = seat.player if seat else Roster(night.club).named(reference.removeprefix(_BY_NAME))
    if player is None:
        raise RefusedError("Choose who was paid.")
    return player


def _buy_everyone_in(by: Actor, night: Night, seats: list[str], amount: int) -> Entry:
    return play.buy_everyone_in(by, night, amount, _seats(night, seats))


def _buy_chips(by: Actor, night: Night, seat: Seat, other: Seat, amount: int, paid: bool) -> Entry:
    return play.buy_chips(by, seat, other, amount, paid)


def _lend(by: Actor, night: Night, seat: Seat, other: Seat, amount: int, note: str) -> Entry:
    return side_money.lend(by, night, seat.player, other.player, amount, note)


def _side_bet(by: Actor, night: Night, seat: Seat, other: Seat, amount: int, note: str) -> Entry:
    return side_money.side_bet(by, night, seat.player, other.player, amount, note)


def _chips_off(by: Actor, night: Night, seat: Seat, amount: int, from_box: bool) -> Entry:
    return play.take_chips_off(by, seat, amount, from_box)


def _fund_chips(by: Actor, night: Night, fund: int, amount: int) -> Entry:
    found = by.club.funds.filter(pk=fund).first()
    if found is None:
        raise RefusedError("The club has no such fund. Reload the page, and log it again.")
    return play.chips_to_fund(by, night, found, amount)


def _cash_out(by: Actor, night: Night, seat: Seat, amount: int, from_box: bool) -> Entry:
    return play.cash_out(by, seat, amount, from_box)


def _come_back(by: Actor, night: Night, seat: Seat, seen: int) -> Entry:
    row = NightSheet(night).row(seat)
    if row.last_count is None:
        raise ConflictError(f"{row.player} is playing already.")
    if row.last_count.amount != seen:
        raise ConflictError(f"{row.player}’s cash-out has changed to {night.unit.show(row.last_count.amount)}.")
    if row.settled_up:
        raise ConflictError(f"{row.player} has been paid or has paid, and so buys in afresh.")
    return play.undo(by, night, row.last_count, "Came back with the same chips")


def _settle(by: Actor, night: Night, seat: Seat, other: Seat | None, seen: int) -> Entry:
    return play.settle_now(by, seat, other, seen)


def _count_out(by: Actor, night: Night, stacks: list[dict[str, Any]]) -> None:
    sheet = NightSheet(night)
    counts, seen, handed = {}, {}, {}
    for stack in stacks:
        seat = _seat(night, stack["seat"])
        if stack["colours"]:
            counts[seat.pk] = Count.by_colour(night, stack["colours"], play.count_field(seat.pk))
        else:
            counts[seat.pk] = Count(stack["number"], stack["in_money"])
        # The phone knows the amount that it showed, but not the id of a cash-out that was itself still waiting.
        last = sheet.row(seat).last_count
        if stack["seen"] is not None:
            seen[seat.pk] = last.pk if last and last.amount == stack["seen"] else 0
        if stack["handed"] is not None:
            handed[seat.pk] = stack["handed"]
    play.count_out(by, night, counts, seen, handed)


def _undo(by: Actor, night: Night, key: str) -> Entry | None:
    """A tap that was refused has no receipt, and leaves nothing to undo."""
    receipt = Receipt.objects.filter(user=by.user, key=_receipt_key(key), answer_model=Entry._meta.label).first()
    entry = night.table.entries.filter(pk=receipt.answer_id).first() if receipt and receipt.answer_id else None
    return corrections.take_back(by, night, entry) if entry else None


_ACTIONS: dict[str, tuple[type[fields.Serializer], Callable[..., object]]] = {
    "sit_down": (fields.SitDown, _sit_down),
    "leave": (fields.OnSeat, _leave),
    "order": (fields.OnSeats, _order),
    "pays_cash": (fields.PaysCash, _pays_cash),
    "buy_in": (fields.BuyIn, _buy_in),
    "buy_everyone_in": (fields.BuyEveryoneIn, _buy_everyone_in),
    "buy_chips": (fields.BuyChips, _buy_chips),
    "lend": (fields.SideMoney, _lend),
    "side_bet": (fields.SideMoney, _side_bet),
    "chips_off": (fields.ChipsLeaving, _chips_off),
    "fund_chips": (fields.FundChips, _fund_chips),
    "cash_out": (fields.ChipsLeaving, _cash_out),
    "come_back": (fields.ComeBack, _come_back),
    "settle": (fields.Settle, _settle),
    "count_out": (fields.CountOut, _count_out),
    "undo": (fields.Undo, _undo),
}
