"""Pizza, and the host's costs. They count in balances at once, and never in results."""

from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.names import tidy_name
from tracker.clubs.roster import Roster
from tracker.clubs.validation import MAX_NOTE, MOST_BUY_INS, check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.drafts import Draft
from tracker.ledger.models import Entry, Kind
from tracker.nights.models import Night, State
from tracker.nights.sheet import NightSheet
from tracker.settleup.shares import even_shares, shares_of

COST_HAS_CHANGED = "That cost has been changed or removed since you looked, so nothing was saved."


def versions_of(cost: Entry) -> QuerySet[Entry]:
    """Oldest first. Only the last can be in force."""
    return Entry.objects.filter(Q(pk=cost.first_version_id) | Q(original=cost.first_version_id))


def _checked_what(what: str) -> str:
    what = tidy_name(what)
    if not 1 <= len(what) <= MAX_NOTE:
        raise RefusedError(f"Say what it was for, in at most {MAX_NOTE} characters.", "what")
    return what


def _split(
    club: Club, roster: Roster, payer: Player, amount: int, among: Sequence[Player], shares: Mapping[Player, int]
) -> dict[int, int]:
    """Everyone's part, by the id that was given, so that undoing a merge gives it back to the right player."""
    unit = club.unit
    check_amount(amount, unit, "amount", most=MOST_BUY_INS * club.buy_in)
    parts = {player.pk: part for player, part in shares.items()}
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
        parts |= {evenly[player]: part for player, part in even_shares(rest, list(evenly), roster[payer.pk]).items()}
    return parts


def _draft(roster: Roster, payer: Player, parts: dict[int, int], night: Night | None) -> Draft:
    if night and night.state == State.DISCARDED:
        raise ConflictError("That night has been discarded.")
    sponsor_of = {row.player: row.seat.sponsor_id for row in NightSheet(night).rows} if night else {}
    sponsors = {pk: sponsor for pk in (*parts, payer.pk) if (sponsor := sponsor_of.get(roster[pk]))}
    return drafts.expense(payer.pk, parts, night.table_id if night else None, sponsors)


def _require_cost(entry: Entry) -> None:
    if entry.kind != Kind.EXPENSE:
        raise ConflictError("That is not an expense.")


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
    roster, what = Roster(by.club), _checked_what(what)
    parts = _split(by.club, roster, payer, amount, among, shares or {})
    return book.record(by, _draft(roster, payer, parts, night), what)


@writes(Role.SCORER)
def change_expense(
    by: Actor,
    entry: Entry,
    what: str,
    payer: Player,
    amount: int,
    among: Sequence[Player] = (),
    shares: Mapping[Player, int] | None = None,
) -> Entry:
    """Replace a cost by a new version with the same time and night. If nothing differs, it stays as it is."""
    _require_cost(entry)
    if entry.voided:
        raise ConflictError(COST_HAS_CHANGED)
    roster, what = Roster(by.club), _checked_what(what)
    parts = _split(by.club, roster, payer, amount, among, shares or {})
    same_money = roster.add_up((pk, part) for pk, part in parts.items() if part) == shares_of(entry, roster)
    if same_money and entry.player_id in roster.ids_of(payer.pk):
        if what == entry.note:
            return entry
        draft = book.copy_of(entry)
    else:
        night = entry.towards.night if entry.towards else None
        draft = _draft(roster, payer, parts, night if night and night.state != State.DISCARDED else None)
        draft.entry.towards_id = entry.towards_id
    return book.replace_entry(by, entry, draft.dated(None, what))


@writes(Role.SCORER)
def void_expense(by: Actor, entry: Entry, reason: str = "") -> Entry:
    _require_cost(entry)
    book.void(by, entry, reason)
    return entry


@writes(Role.SCORER)
def restore_expense(by: Actor, entry: Entry) -> Entry:
    """Undo the last thing done to a cost: `entry` is one that was removed, or the version before the last change."""
    _require_cost(entry)
    versions = list(versions_of(entry))
    latest = versions[-1]
    if [entry] != (versions[-1:] if latest.voided else versions[-2:-1]):
        raise ConflictError("That cost has been changed or put back since you looked, so nothing was saved.")
    return book.replace_entry(by, latest, book.copy_of(entry).dated(None, entry.note))
