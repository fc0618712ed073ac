"""What is left of the stored plans, and whether they still hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Max, Q, Sum

from tracker.clubs.models import Club, Player
from tracker.ledger.queries import tabs
from tracker.nights.models import Night
from tracker.settleup.models import Line, Plan
from tracker.settleup.planner import Planner


@dataclass(frozen=True)
class OpenLine:
    line: Line
    left: int
    night: Night | None


@dataclass(frozen=True)
class Tab:
    """Balances that are settled together: those of one night on its own, or all the others."""

    night: Night | None
    balances: dict[Player, int]
    ready: bool = False  # its stored plan still holds; if not, a job is making a new one
    minimal: bool = False
    lines: list[OpenLine] = field(default_factory=list)

    @property
    def table_id(self) -> int | None:
        return self.night.table_id if self.night else None


@dataclass(frozen=True)
class Settling:
    terms: Planner
    tabs: list[Tab]

    @property
    def ready(self) -> bool:
        return all(tab.ready for tab in self.tabs)

    @property
    def minimal(self) -> bool:
        return all(tab.minimal for tab in self.tabs)

    @property
    def lines(self) -> list[OpenLine]:
        return [each for tab in self.tabs for each in tab.lines]

    @property
    def balances(self) -> dict[Player, int]:
        totals = self.terms.roster.add_up((p.pk, amount) for tab in self.tabs for p, amount in tab.balances.items())
        return {player: amount for player, amount in totals.items() if amount}

    @property
    def ranked(self) -> list[tuple[Player, int]]:
        return sorted(self.balances.items(), key=lambda item: -item[1])

    def open_line(self, line: Line) -> OpenLine | None:
        return next((each for each in self.lines if each.line == line), None)

    def of(self, night: Night) -> "Settling":
        """Only the tab that this night's debts are on."""
        return Settling(self.terms, [tab for tab in self.tabs if tab.table_id == night.table.tab])


def people_in(lines: Iterable[Line]) -> list[int]:
    return [pk for line in lines for pk in (line.payer_id, line.payee_id)]


def settling(club: Club) -> Settling:
    owed, terms = tabs(club), Planner(club)
    nights = {night.table_id: night for night in club.nights.filter(table__in=[pk for pk in owed if pk])}
    of_these = club.plans.filter(Q(table__in=nights) | Q(table=None))
    latest = of_these.order_by().values("table").annotate(latest=Max("pk")).values("latest")
    plans = {plan.table_id: plan for plan in Plan.objects.filter(pk__in=latest)}
    paid = Sum("payments__entry__amount", filter=Q(payments__entry__voided_by=None), default=0)
    stored: defaultdict[int, list[tuple[Line, int]]] = defaultdict(list)
    in_use = Line.objects.filter(plan__in=plans.values()).select_related("payer", "payee")
    for line in in_use.annotate(paid=paid).order_by("pk"):
        stored[line.plan_id].append((line, line.amount - int(line.paid)))

    found = []
    for table_id, balances in owed.items():
        night, plan = nights[table_id] if table_id else None, plans.get(table_id)
        if plan and _holds(plan, stored[plan.pk], balances, terms):
            lines = [OpenLine(line, left, night) for line, left in stored[plan.pk] if left]
            found.append(Tab(night, balances, True, plan.minimal, lines))
        else:
            found.append(Tab(night, balances))
    return Settling(terms, found)


def _holds(plan: Plan, lines: list[tuple[Line, int]], balances: dict[Player, int], terms: Planner) -> bool:
    cleared = Counter({int(pk): amount for pk, amount in plan.rest.items()})
    for line, left in lines:
        cleared[line.payer_id] -= left
        cleared[line.payee_id] += left
    return (
        cleared == Counter({player.pk: amount for player, amount in balances.items()})
        and not any(left and (line.payer.merged_into_id or line.payee.merged_into_id) for line, left in lines)
        and plan.terms == terms.digest(people_in(line for line, _ in lines))
    )
