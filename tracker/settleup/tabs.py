"""Each tab's balances and current plan, what is left of the plan's lines, and whether it still clears the balances.

A tab is named by the id of the table that is settled on its own, or by None for the running tab.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, Sum

from tracker.clubs.models import Club, Player
from tracker.ledger.models import Table
from tracker.ledger.queries import open_tabs, tabs
from tracker.money.adjusting import Amounts
from tracker.nights.models import Night
from tracker.settleup.models import Checkpoint, Line, Plan
from tracker.settleup.planner import Planner

PAID_ON_LINE = Sum("payments__entry__amount", filter=Q(payments__entry__voided_by=None), default=0)


@dataclass(frozen=True)
class LineState:
    line: Line
    left: int  # still to pay
    night: Night | None  # if the line is on that night's own tab


class LineChange(NamedTuple):
    payer: Player
    payee: Player
    before: int  # 0 for a new line
    after: int  # 0 for one that has gone
    night: Night | None


@dataclass(frozen=True)
class Tab:
    """Balances that are settled together: those of one night on its own, or all the others."""

    night: Night | None
    balances: dict[Player, int]
    plan: Plan | None
    ready: bool  # the plan clears the balances; if not, a job is about to replace it
    stored_lines: list[LineState] = field(default_factory=list)  # paid ones too, and even if the plan is outdated
    changes: list[LineChange] = field(default_factory=list)

    @property
    def table_id(self) -> int | None:
        return self.night.table_id if self.night else None

    @property
    def minimal(self) -> bool:
        return self.ready and (self.plan is None or self.plan.minimal)

    @property
    def lines(self) -> list[LineState]:
        """The lines that are still to be paid."""
        return [each for each in self.stored_lines if each.left] if self.ready else []

    @property
    def unpaid(self) -> Amounts[Player]:
        return {(each.line.payer, each.line.payee): each.left for each in self.stored_lines if each.left > 0}


@dataclass(frozen=True)
class Settling:
    planner: Planner
    tabs: list[Tab]

    @property
    def ready(self) -> bool:
        return all(tab.ready for tab in self.tabs)

    @property
    def minimal(self) -> bool:
        return all(tab.minimal for tab in self.tabs)

    @property
    def lines(self) -> list[LineState]:
        return [each for tab in self.tabs for each in tab.lines]

    @property
    def changes(self) -> list[LineChange]:
        return [change for tab in self.tabs for change in tab.changes]

    @property
    def balances(self) -> dict[Player, int]:
        totals = self.planner.roster.add_up((p.pk, amount) for tab in self.tabs for p, amount in tab.balances.items())
        return {player: amount for player, amount in totals.items() if amount}

    def of(self, night: Night) -> "Settling":
        """Only the tab that this night's debts are on."""
        return Settling(self.planner, [tab for tab in self.tabs if tab.table_id == night.table.tab])


def settling(club: Club) -> Settling:
    """Every tab on which something is owed. It grows with the unpaid nights, so pages use `read_tabs`."""
    owed = tabs(club)
    return _read(Planner(club), owed, list(owed))


def read_tabs(planner: Planner, tab_ids: Collection[int | None] | None) -> Settling:
    """These tabs, in this order, square or not. With None, every tab that has a balance or a plan."""
    owed = tabs(planner.club, tab_ids)
    if tab_ids is None:
        tab_ids = {*owed, *planner.club.plans.filter(current=True).values_list("table", flat=True)}
    return _read(planner, owed, tab_ids)


def state_of(planner: Planner, line: Line) -> LineState | None:
    """None if the line's plan has been replaced, or is about to be."""
    [tab] = read_tabs(planner, [line.plan.table_id]).tabs
    return next((each for each in tab.stored_lines if each.line == line and tab.ready), None)


def unchecked_tabs(planner: Planner) -> set[int | None] | None:
    """The tabs that have changed since the plan job last checked them, or None if all need checking."""
    checkpoint = Checkpoint.objects.filter(club=planner.club).first()
    if checkpoint is None or checkpoint.options_digest != planner.club_digest():
        return None
    entries = planner.club.entries.filter(pk__gt=checkpoint.last_entry_id).exclude(towards=None, table__isnull=False)
    towards = set(entries.order_by().values_list("towards", flat=True))
    found = {table.tab for table in Table.objects.filter(pk__in=towards - {None}).select_related("joins")}
    if None in towards:
        found.add(None)
    # Entries find the tabs that have become square. Balances find an import's, whose entries may have older ids.
    return found | set(open_tabs(planner.club, checkpoint.version))


def _read(planner: Planner, owed: Mapping[int | None, dict[Player, int]], tab_ids: Collection[int | None]) -> Settling:
    table_ids = [pk for pk in tab_ids if pk]
    nights = {night.table_id: night for night in planner.club.nights.filter(table__in=table_ids)}
    current = planner.club.plans.filter(Q(table__in=table_ids) | Q(table=None), current=True)
    plans = {plan.table_id: plan for plan in current if plan.table_id in tab_ids}
    lines = lines_of(plans.values())
    found = []
    for tab_id in tab_ids:
        night, plan, balances = nights[tab_id] if tab_id else None, plans.get(tab_id), owed.get(tab_id, {})
        if plan is None:
            found.append(Tab(night, balances, None, ready=not balances))
            continue
        ready = holds(plan, lines[plan.pk], balances, planner)
        states = [LineState(line, left, night) for line, left in lines[plan.pk]]
        found.append(Tab(night, balances, plan, ready, states, _changes(plan, planner, night) if ready else []))
    return Settling(planner, found)


def _changes(plan: Plan, planner: Planner, night: Night | None) -> list[LineChange]:
    players = planner.roster.everyone
    return [
        LineChange(players[payer], players[payee], before, after, night)
        for payer, payee, before, after in plan.changes
        if payer in players and payee in players
    ]


def lines_of(plans: Iterable[Plan]) -> defaultdict[int, list[tuple[Line, int]]]:
    """By plan id, each line with what is left of it."""
    by_id = {plan.pk: plan for plan in plans}
    found: defaultdict[int, list[tuple[Line, int]]] = defaultdict(list)
    lines = Line.objects.filter(plan__in=by_id).select_related("payer", "payee").annotate(paid=PAID_ON_LINE)
    for line in lines.order_by("pk"):
        line.plan = by_id[line.plan_id]
        found[line.plan_id].append((line, line.amount - int(line.paid)))
    return found


def players_in(lines: Iterable[Line]) -> list[int]:
    return [pk for line in lines for pk in (line.payer_id, line.payee_id)]


def holds(plan: Plan, lines: list[tuple[Line, int]], balances: dict[Player, int], planner: Planner) -> bool:
    """Whether paying what is left of the plan clears these balances, under the options as they are."""
    if not balances and not any(left for _, left in lines):
        return True
    cleared = Counter({int(pk): amount for pk, amount in plan.rest.items()})
    for line, left in lines:
        cleared[line.payer_id] -= left
        cleared[line.payee_id] += left
    return (
        cleared == Counter({player.pk: amount for player, amount in balances.items()})
        and not any(left and (line.payer.merged_into_id or line.payee.merged_into_id) for line, left in lines)
        and plan.terms == planner.digest(players_in(line for line, _ in lines))
    )
