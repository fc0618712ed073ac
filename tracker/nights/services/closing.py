"""Closing, reopening and discarding a night, and booking a whole one at once."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from games.variants.game import listed
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.services import player_named
from tracker.clubs.validation import MAX_NOTE, MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, follow_up, writes
from tracker.ledger import drafts, funds
from tracker.ledger import services as book
from tracker.ledger.details import BOOKED_AT_CLOSING
from tracker.ledger.models import Kind, Sharing, Table
from tracker.money.sharing import share_in_steps
from tracker.nights.gaps import GapChoice, gap_shares
from tracker.nights.models import Night, Seat, State
from tracker.nights.services.seating import MAX_SEATS, check_date, require_cash_game
from tracker.nights.sheet import NightSheet

# Other apps add checks here. Each returns what a scorer should know before closing that night, or None.
CLOSING_CHECKS: list[Callable[[Night], str | None]] = []


def closing_warnings(night: Night) -> list[str]:
    """For a page to show before it closes a night. They never stop a closing."""
    return [warning for check in CLOSING_CHECKS if (warning := check(night))]


@writes(Role.SCORER)
def close(
    by: Actor,
    night: Night,
    gap_to: Seat | None = None,
    share_gap: Sharing | None = None,
    leave_out: Collection[Player] | None = None,
    pay_from_box: bool = False,
    seen_gap: int | None = None,
    step: int = 1,
) -> Night:
    """Unless `leave_out` says otherwise, a shared gap leaves out those who have settled. It is shared in
    multiples of `step`, such as whole dollars.

    `seen_gap` is the gap that the scorer was looking at, so that they never give away a different one.
    """
    require_cash_game(night)
    sheet = NightSheet(night)
    if sheet.playing:
        raise ConflictError(f"Still to be counted: {listed([row.player.name for row in sheet.playing])}.")
    if not sheet.played:
        raise ConflictError("Nobody has bought in. Discard the night instead.")
    if seen_gap not in (None, sheet.gap):
        raise ConflictError("The count has changed since you looked. Check it, and close again.")
    if sheet.gap:
        shares = gap_shares(sheet, GapChoice(gap_to, share_gap, leave_out, step))
        book.record(by, drafts.shared_out(night.table, Kind.GAP, shares, share_gap or "", step))
    if sheet.rounding:
        book.record(by, drafts.shared_out(night.table, Kind.ROUNDING, sheet.rounding))
    follow_up(by)
    # Nobody knows whose chips went to a fund, so everyone counts as having paid in the same.
    everyone = {row.player: row.seat.player_id for row in sheet.played}.values()
    chip = night.worth(night.smallest_chip)
    keep_funds_out_of_results(by, sheet, dict.fromkeys(everyone, 1), int(chip) if chip.denominator == 1 else 1)
    return close_at_zero(by, night, pay_from_box)


def keep_funds_out_of_results(by: Actor, sheet: NightSheet, weights: Mapping[int, int], step: int = 1) -> None:
    """Bring the results' sum back to zero, without changing what anyone owes. `weights` are by player id."""
    if sheet.to_funds:
        book.record(by, funds.kept_out_of_results(sheet.night.table, share_in_steps(sheet.to_funds, weights, step)))


def close_at_zero(by: Actor, night: Night, pay_from_box: bool) -> Night:
    """The last step of any night, once nothing is left on its table."""
    night.state = State.CLOSED
    night.save()
    sheet = NightSheet(night)
    if pay_from_box:
        _pay_from_box(by, sheet)
    book.close_table(by, night.table, night.box_holder_id, sheet.sponsors)
    return night


def _pay_from_box(by: Actor, sheet: NightSheet) -> None:
    if sheet.due_from_box and not sheet.box_can_pay:
        holds = sheet.night.unit.show(sheet.box)
        raise RefusedError(f"The box holds only {holds}. Untick this, and the plan will say who pays.", "pay_from_box")
    for row, owed in sheet.due_from_box:
        book.record(by, drafts.box_payout(sheet.night.table, row.seat.player_id, owed))


@writes(Role.SCORER)
def reopen(by: Actor, night: Night) -> Night:
    """The last closing stays in force until the next, so nobody's balance moves."""
    if night.state != State.CLOSED:
        raise ConflictError(f"This night is {night.state}, not closed.")
    if not night.table.entries.exists():
        raise ConflictError("This night holds only hands, so there is no count to correct.")
    book.void_all(by, night.table.entries.filter(kind__in=BOOKED_AT_CLOSING), "Reopened")
    night.state = State.OPEN
    night.save()
    return night


@writes(Role.SCORER)
def discard(by: Actor, night: Night, reason: str = "Night discarded") -> None:
    """Void everything at the table. Payments made afterwards stay, so they show as owed back."""
    book.void_all(by, night.table.entries.all(), reason)
    book.mark_changed(by, [night.table_id])
    night.state = State.DISCARDED
    night.save()


@dataclass(frozen=True)
class Sitting:
    player: Player
    buy_in: int
    cash_out: int
    began: datetime | None = None
    ended: datetime | None = None
    note: str = ""


@writes(Role.SCORER)
def book_night(
    by: Actor, day: date, sittings: Sequence[Sitting], paid: bool, note: str = "", buy_ins_known: bool = True
) -> Night:
    """Book a night that is over, in money. It is closed if it balances, and otherwise left open."""
    usual = Counter(sitting.buy_in for sitting in sittings if sitting.buy_in and buy_ins_known).most_common(1)
    night = _set_table(by, day, [sitting.player for sitting in sittings], paid, note, usual[0][0] if usual else None)
    night.buy_ins_known = buy_ins_known
    night.save()
    batch = []
    for each in sittings:
        batch.append(drafts.buy_in(night.table, each.player.pk, each.buy_in).dated(each.began))
        ended = max(each.ended, each.began) if each.ended and each.began else each.ended
        batch.append(drafts.cash_out(night.table, each.player.pk, each.cash_out, each.cash_out).dated(ended, each.note))
    book.record_all(by, batch)
    return night if sum(each.cash_out - each.buy_in for each in sittings) else close(by, night)


@writes(Role.SCORER)
def book_night_without_money(by: Actor, day: date, players: Sequence[Player], note: str) -> Night:
    """A place to keep hands. It has no closing, and so counts in nobody's results."""
    night = _set_table(by, day, players, True, note, None)
    night.state = State.CLOSED
    night.save()
    return night


def _set_table(by: Actor, day: date, seated: Sequence[Player], paid: bool, note: str, buy_in: int | None) -> Night:
    players = list(dict.fromkeys(seated))
    if not 1 <= len(players) <= MAX_SEATS:
        raise RefusedError(f"A night needs 1 to {MAX_SEATS} players.")
    table = Table.objects.create(club=by.club, prepaid=paid, apart=by.club.settles_nightly)
    book.mark_changed(by, [table.pk])
    night = Night.objects.create(
        club=by.club,
        table=table,
        date=day,
        note=note[:MAX_NOTE],
        buy_in=buy_in or by.club.buy_in,
        house_rules=by.club.house_rules,
        box_holder=players[0],
    )
    Seat.objects.bulk_create(Seat(club=by.club, night=night, player=p, position=i) for i, p in enumerate(players))
    return night


@dataclass(frozen=True)
class TypedRow:
    name: str
    buy_in: int
    cash_out: int
    place: str  # what the caller calls this row: a refusal's field is `<place>.<column>`


@writes(Role.SCORER)
def add_past_night(by: Actor, day: date, rows: Sequence[TypedRow], paid: bool) -> Night:
    check_date(by.club, day)
    sittings, most = [], MOST_BUY_INS * by.club.buy_in
    for row in rows:
        try:
            check_amount(row.buy_in, by.club.unit, "buy_in", most=most)
            check_amount(row.cash_out, by.club.unit, "cash_out", least=0, most=most)
            sittings.append(Sitting(player_named(by, row.name), row.buy_in, row.cash_out))
        except RefusedError as refusal:
            raise RefusedError(str(refusal), f"{row.place}.{refusal.field}") from None
    return book_night(by, day, sittings, paid)
