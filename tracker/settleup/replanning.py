"""Choosing what replaces an outdated plan: the plan before it, an adjustment, or a fresh one. It saves nothing."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from tracker.clubs.models import Player
from tracker.ledger.details import CHANGEABLE
from tracker.ledger.models import Entry, Kind
from tracker.money.adjusting import Amounts, is_within_bound
from tracker.money.fewest_payments import Settlement
from tracker.settleup.models import Line, Payment, Plan
from tracker.settleup.planner import Planner, amounts_of
from tracker.settleup.tabs import Tab, holds, lines_of, players_in


@dataclass(frozen=True)
class Replacement:
    plan: Plan
    new_lines: list[Line]  # empty for an earlier plan that comes back


def replacement_for(tab: Tab, planner: Planner) -> Replacement:
    earlier = previous_if_it_holds(tab, planner)
    if tab.plan and earlier:
        # An undo always brings the plan back. A new count does so only if that changes few pairs.
        lines = {(line.payer, line.payee): left for line, left in lines_of([earlier])[earlier.pk] if left}
        if is_within_bound(tab.unpaid, lines) or not _was_counted_again(tab.plan):
            return Replacement(earlier, [])
    if tab.plan and _was_only_corrected(tab, tab.plan, planner):
        old = dict(Counter(tab.unpaid) + _owed_again(tab.plan, planner))
        return draft(tab, planner, planner.adjust(old, tab.balances, tab.table_id), list_changes=True)
    return draft(tab, planner, planner.plan(tab.balances, tab.table_id), list_changes=False)


def previous_if_it_holds(tab: Tab, planner: Planner) -> Plan | None:
    earlier = tab.plan.previous if tab.plan else None
    return earlier if earlier and holds(earlier, lines_of([earlier])[earlier.pk], tab.balances, planner) else None


def _entries_since(plan: Plan) -> QuerySet[Entry]:
    """The later entries that change balances on the plan's tab."""
    entries = Entry.objects.filter(club=plan.club_id, pk__gt=plan.last_entry_id).exclude(table__prepaid=True)
    if plan.table_id:
        return entries.filter(Q(towards=plan.table_id) | Q(towards__joins=plan.table_id))
    on_running_tab = Q(towards__joins=None, towards__apart=False) | Q(towards__joins__apart=False)
    return entries.filter(on_running_tab | Q(towards=None, table=None))


def _was_counted_again(plan: Plan) -> bool:
    """Whether a night was closed in a write of its own, as after reopening it. An undo closes it in the same write."""
    later = Entry.objects.filter(club=plan.club_id, pk__gt=plan.last_entry_id).exclude(written_in=None)
    undoing = later.filter(Q(original__isnull=False) | Q(voids__kind__in=CHANGEABLE)).values("written_in")
    return _entries_since(plan).filter(kind=Kind.CLOSING).exclude(written_in__in=undoing).exists()


def _was_only_corrected(tab: Tab, plan: Plan, planner: Planner) -> bool:
    """False after new debts, a payment outside the plan, a merge or new options, which all get a fresh plan."""
    lines = [each.line for each in tab.stored_lines]
    if plan.terms != planner.digest(players_in(lines)) or any(p.merged_into_id for pair in tab.unpaid for p in pair):
        return False
    entries = _entries_since(plan).exclude(pk__in=Payment.objects.filter(line__plan=plan).values("entry"))
    closed_before = planner.club.entries.filter(kind=Kind.CLOSING, pk__lte=plan.last_entry_id).values("table")
    first_versions = entries.filter(original=None).exclude(kind=Kind.VOID)
    news = first_versions.filter(Q(kind__in=[Kind.PAYMENT, Kind.FORGIVEN]) | ~Q(towards__in=closed_before))
    return entries.exists() and not news.exists()


def _owed_again(plan: Plan, planner: Planner) -> Counter[tuple[Player, Player]]:
    """Payments on an earlier plan's lines that have been undone since. Their lines should simply come back."""
    undone = Payment.objects.filter(entry__voided_by__in=_entries_since(plan), entry__pk__lte=plan.last_entry_id)
    found = Counter[tuple[Player, Player]]()
    for payment in undone.exclude(line=None).exclude(line__plan=plan).select_related("entry"):
        payer_id, payee_id = payment.sides
        found[planner.roster[payer_id], planner.roster[payee_id]] += payment.entry.amount
    return found


def draft(tab: Tab, planner: Planner, settlement: Settlement[Player], list_changes: bool) -> Replacement:
    plan = Plan(club=planner.club, table_id=tab.table_id, minimal=settlement.minimal, previous=tab.plan)
    rest, lines = Counter(tab.balances), []
    for each in sorted(settlement.transfers, key=lambda each: (each.payer.key, -each.amount)):
        rest[each.payer] += each.amount
        rest[each.payee] -= each.amount
        unwanted = not planner.may_deal(each.payer, each.payee)
        lines.append(Line(club=planner.club, plan=plan, unwanted=unwanted, **vars(each)))
    plan.rest = {player.pk: amount for player, amount in rest.items() if amount}
    plan.terms = planner.digest(players_in(lines))
    if list_changes:
        plan.changes = _changes(tab, amounts_of(settlement))
    return Replacement(plan, lines)


def _changes(tab: Tab, new_amounts: Amounts[Player]) -> list[tuple[int, int, int, int]]:
    """An earlier correction's changes stay listed until they are paid, since the chat may not have been told yet."""
    old, new = ({(a.pk, b.pk): amount for (a, b), amount in each.items()} for each in (tab.unpaid, new_amounts))
    earlier = tab.plan.changes if tab.plan else []
    changes = {(a, b): (before, after) for a, b, before, after in earlier if old.get((a, b), 0) == after}
    changes |= {pair: (old.get(pair, 0), new.get(pair, 0)) for pair in old | new if old.get(pair) != new.get(pair)}
    return [(*pair, *amounts) for pair, amounts in changes.items()]
