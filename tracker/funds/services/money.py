"""Paying into a fund and out of it, and correcting that."""

from django.db.models import Q, QuerySet

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.funds.high_hands import unpaid_hands
from tracker.funds.services.night_changes import changing, require_prizes_follow_the_pool
from tracker.ledger import funds
from tracker.ledger import services as book
from tracker.ledger.models import Entry, Fund, Kind
from tracker.nights.gaps import GapChoice
from tracker.nights.models import Night
from tracker.nights.services.play import check_fund_chips, require_active

BY_HAND = (*funds.WITH_A_PLAYER, *funds.WITH_THE_TABLE)
HAS_CHANGED = "That entry has been changed or removed since you looked, so nothing was saved."


def night_of(entry: Entry) -> Night | None:
    return Night.objects.filter(table=entry.table_id).first() if entry.table_id else None


def versions_of(entry: Entry) -> QuerySet[Entry]:
    """Oldest first. Only the last can be in force."""
    return Entry.objects.filter(Q(pk=entry.first_version_id) | Q(original=entry.first_version_id))


def _check(entry: Entry, fund: Fund, night: Night | None, note: str, old_amount: int = 0) -> None:
    """`old_amount` is that of the version that `entry` replaces."""
    unit = fund.club.unit
    book.check_note(note)
    if entry.kind in funds.PAID_OUT and entry.amount > (most := funds.holds(fund) + old_amount):
        raise RefusedError(f"{fund} has only {unit.show(most)} to pay out.", "amount")
    check_amount(entry.amount, unit, "amount", most=MOST_BUY_INS * fund.club.buy_in)
    if entry.kind in funds.WITH_A_PLAYER and entry.player_id is None:
        raise RefusedError("Choose the player.", "player")
    if entry.kind in funds.WITH_THE_TABLE and (entry.player_id or entry.paid):
        raise RefusedError("Chips and prize money are the whole table’s, and not one player’s.", "player")
    if entry.kind == Kind.FUND_COST and not note.strip():
        raise RefusedError("Say what it was for.", "note")
    if entry.kind == Kind.FUND_PRIZES:
        if night is None or not night.is_tournament:
            raise RefusedError("Choose a tournament.", "night")
        require_prizes_follow_the_pool(night)
    if entry.kind == Kind.FUND_CHIPS:
        if night is None or night.is_tournament:
            raise RefusedError("Choose a cash night. A tournament’s chips are not money.", "night")
        check_fund_chips(night, entry.amount)


def _booked_id(roster: Roster, night: Night | None, player: Player) -> int:
    """After a merge their seat may be under another id, and Settle now reads the seat's."""
    seat = night.seats.filter(player__in=roster.ids_of(player.pk)).first() if night else None
    return seat.player_id if seat else player.pk


@writes(Role.SCORER)
def add_entry(
    by: Actor,
    fund: Fund,
    kind: str,
    amount: int,
    player: Player | None = None,
    night: Night | None = None,
    paid: bool = False,
    note: str = "",
    seen: int | None = None,
    gap: GapChoice | None = None,
) -> Entry:
    """With `paid`, the cash has passed between the player and the holder already. Without it, the plan moves it.

    `seen` is what the form showed the fund to hold, so that two scorers do not both make the same payout.
    """
    require_active(fund)
    if kind not in BY_HAND:
        raise RefusedError("That kind of entry is booked automatically.", "kind")
    if kind in funds.PAID_OUT and seen not in (None, holds := funds.holds(fund)):
        amount_held = by.club.unit.show(holds)
        raise ConflictError(f"{fund} has changed since you looked, and holds {amount_held}. Nothing was paid out.")
    entry = Entry(kind=kind, fund=fund, payee_id=fund.holder_id, amount=amount, paid=amount if paid else 0)
    entry.table = night.table if night else None
    entry.player_id = _booked_id(Roster(by.club), night, player) if player else None
    _check(entry, fund, night, note)
    with changing(by, night, gap):
        book.record(by, funds.draft_of(entry), note)
    if kind == Kind.FUND_PAYOUT:
        unpaid_hands(fund).update(paid_by=entry)
    return entry


def _fund_of(entry: Entry) -> Fund:
    if entry.fund is None or entry.kind not in BY_HAND:
        raise ConflictError("That entry is booked automatically. Change the night’s amounts, or the fund’s holder.")
    require_active(entry.fund)
    return entry.fund


@writes(Role.SCORER)
def change_entry(
    by: Actor,
    entry: Entry,
    amount: int | None = None,
    player: Player | None = None,
    paid: bool | None = None,
    note: str | None = None,
    gap: GapChoice | None = None,
) -> Entry:
    """Gives its new version, or the entry itself if no money changes. What is not given stays."""
    fund, night, roster = _fund_of(entry), night_of(entry), Roster(by.club)
    if entry.voided:
        raise ConflictError(HAS_CHANGED)
    new = book.copy_of(entry).entry
    new.amount = entry.amount if amount is None else amount
    new.paid = new.amount if (entry.paid if paid is None else paid) else 0
    if player and entry.player_id not in roster.ids_of(player.pk):
        new.player_id = _booked_id(roster, night, player)
    note = entry.latest_note if note is None else note
    _check(new, fund, night, note, entry.amount)
    if (new.amount, new.paid, new.player_id) != (entry.amount, entry.paid, entry.player_id):
        with changing(by, night, gap):
            entry = book.replace_entry(by, entry, funds.draft_of(new))
    return book.edit_note(by, entry, note)


@writes(Role.SCORER)
def remove_entry(by: Actor, entry: Entry, gap: GapChoice | None = None) -> Entry:
    _fund_of(entry)
    if entry.voided:
        raise ConflictError(HAS_CHANGED)
    with changing(by, night_of(entry), gap):
        book.void(by, entry, "Logged by mistake")
    return entry


@writes(Role.SCORER)
def restore_entry(by: Actor, entry: Entry, gap: GapChoice | None = None) -> Entry:
    """Put back an entry that was removed."""
    fund, night = _fund_of(entry), night_of(entry)
    if not entry.voided or versions_of(entry).last() != entry:
        raise ConflictError("That entry has been put back or changed already.")
    _check(entry, fund, night, entry.latest_note)
    with changing(by, night, gap):
        return book.replace_entry(by, entry, book.copy_of(entry))
