"""What follows for the funds from any write, such as a buy-in, a correction or a discarded night."""

from collections import Counter

from tracker.clubs.errors import ConflictError
from tracker.clubs.writes import Actor
from tracker.funds.levies import amounts_due
from tracker.ledger import funds
from tracker.ledger import services as book
from tracker.ledger.models import Entry, Fund, Kind
from tracker.nights.models import Night


def keep_funds_in_step(by: Actor) -> None:
    by_id = {fund.pk: fund for fund in by.club.funds.all()}
    if not by_id:
        return
    changed = by.club.nights.filter(table__club=by.club, table__changed=by.club.version + 1)
    for night in changed.filter(table__levies__isnull=False).select_related("table").distinct():
        _book_levies(by, night)
    for fund_id, held in funds.holdings(by.club).items():
        _require_not_overdrawn(by, by_id[fund_id], held.total())
        _gather_at_holder(by, by_id[fund_id], held)


def _book_levies(by: Actor, night: Night) -> None:
    """A levy has one entry of each kind, which gets a new version when its payers or its amount change."""
    booked = night.table.entries.filter(kind__in=funds.LEVIED).select_related("voided_by")
    latest = {(entry.fund_id, entry.kind): entry for entry in booked}
    for levy, kind, parts in amounts_due(night):
        old = latest.get((levy.fund_id, kind))
        standing = old if old and not old.voided else None
        if parts == (funds.parts_of(standing) if standing else {}):
            continue
        holder_id = (old and old.payee_id) or levy.fund.holder_id
        draft = funds.levied(kind, night.table, levy.fund_id, holder_id, parts)
        if old is None:
            book.record(by, draft)
        elif parts:
            book.replace_entry(by, old, draft)
        else:
            book.void(by, old, "Nobody pays it")


def _require_not_overdrawn(by: Actor, fund: Fund, holds: int) -> None:
    if holds < 0:
        raise ConflictError(
            f"That would take {fund} {by.club.unit.show(-holds)} below zero, since the money has been paid out. "
            "Nothing was changed. Lower or remove the payout first."
        )


def _gather_at_holder(by: Actor, fund: Fund, held: Counter[int]) -> None:
    """After a change of holder, or a correction to an entry from an earlier holder's time."""
    for player_id, amount in held.items():
        if amount and player_id != fund.holder_id:
            giver, taker = (player_id, fund.holder_id) if amount > 0 else (fund.holder_id, player_id)
            entry = Entry(kind=Kind.FUND_HANDOVER, fund=fund, player_id=giver, payee_id=taker, amount=abs(amount))
            book.record(by, funds.draft_of(entry))
