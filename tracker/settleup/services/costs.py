"""Pizza, and the host's costs. They count in balances at once, and never in results."""

from collections.abc import Mapping, Sequence

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.names import tidy_name
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MAX_NOTE, MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Entry, Kind
from tracker.money.sharing import share
from tracker.nights.models import Night, State
from tracker.nights.sheet import NightSheet


@writes(Role.SCORER)
def add_expense(
    by: Actor,
    what: str,
    payer: Player,
    amount: int,
    among: Sequence[Player] = (),
    shares: Mapping[Player, int] | None = None,
    night: Night | None = None,
) -> Entry:
    """Those in `shares` bear set amounts, and those in `among` share the rest evenly. The payer gets the odd cent."""
    unit, roster, what = by.club.unit, Roster(by.club), tidy_name(what)
    if not 1 <= len(what) <= MAX_NOTE:
        raise RefusedError(f"Say what it was for, in at most {MAX_NOTE} characters.", "what")
    if night and night.state == State.DISCARDED:
        raise ConflictError("That night has been discarded.")
    check_amount(amount, unit, "amount", most=MOST_BUY_INS * by.club.buy_in)
    parts = {player.pk: part for player, part in (shares or {}).items()}
    for part in parts.values():
        check_amount(part, unit, "shares", least=0)
    fixed = {roster[pk] for pk in parts}
    evenly = {roster[player.pk]: player.pk for player in among if roster[player.pk] not in fixed}
    if not parts and not evenly:
        raise RefusedError("Choose who shares it.", "among")
    rest = amount - sum(parts.values())
    if rest < 0 or (rest and not evenly):
        raise RefusedError(
            f"The set amounts come to {unit.show(amount - rest)}, and not {unit.show(amount)}.", "shares"
        )
    if evenly:
        parts |= share(rest, {evenly[each]: 1 for each in sorted(evenly, key=lambda each: each != roster[payer.pk])})
    hosts = {row.player: row.seat.sponsor_id for row in NightSheet(night).rows} if night else {}
    sponsors = {pk: host for pk in (*parts, payer.pk) if (host := hosts.get(roster[pk]))}
    return book.record(by, drafts.expense(payer.pk, parts, night.table_id if night else None, sponsors), what)


@writes(Role.SCORER)
def void_expense(by: Actor, entry: Entry, reason: str = "") -> Entry:
    if entry.kind != Kind.EXPENSE:
        raise ConflictError("That is not an expense.")
    book.void(by, entry, reason)
    return entry
