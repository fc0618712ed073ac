"""What a link shows. Pages and the API take it only from here, and nothing here is about anyone else's money."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet, Sum

from tracker.ledger.models import Account, Kind, Posting
from tracker.ledger.queries import in_force
from tracker.mylink.access import actor_of
from tracker.mylink.models import PlayerLink
from tracker.schedule.presenter import Card, next_game_card
from tracker.settleup.dues import Dues, dues_of
from tracker.settleup.models import Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.presenter import PlanPanel, ShownPayment, alerts, shown_payments
from tracker.settleup.statements import Statement, StatementLine

_LATEST_PAYMENTS = 5


@dataclass(frozen=True)
class NightResult:
    date: date
    amount: int


class LinkView:
    def __init__(self, link: PlayerLink, page: str | None = None) -> None:
        """`page` is of the plan, where each night is settled on its own."""
        self.club, self._page = link.club, page
        self.permissions = PaymentPermissions(actor_of(link))
        self.player = self.permissions.roster[link.player_id]

    @cached_property
    def dues(self) -> Dues:
        return dues_of(self.permissions.planner, self.player)

    @cached_property
    def plan(self) -> PlanPanel:
        """Show only its `own_lines`."""
        return PlanPanel(self.permissions, page=self._page, own_tabs_only=True)

    @property
    def is_planning(self) -> bool:
        return not (self.dues.ready and self.plan.now.ready)

    @cached_property
    def alerts(self) -> list[ShownPayment]:
        return alerts(self.permissions)

    @cached_property
    def next_game(self) -> Card:
        """With its address only if the host shows that on links. An archived player is not invited."""
        return Card(None) if self.player.archived else next_game_card(self.club, self.player.pk)

    @cached_property
    def statement(self) -> list[StatementLine]:
        """Newest first."""
        return Statement(self.club, self.permissions.roster, self.player, with_notes=False).folded[::-1]

    @cached_property
    def results(self) -> list[NightResult]:
        """Newest first."""
        closings = in_force(self.club.entries.filter(kind=Kind.CLOSING))
        ids = self.permissions.roster.ids_of(self.player.pk)
        postings = Posting.objects.filter(entry__in=closings, account=Account.RESULT, player__in=ids)
        by_night = postings.values_list("entry__table__night__date", "entry__table").annotate(total=Sum("amount"))
        return [NightResult(day, int(total)) for day, _, total in sorted(by_night, reverse=True)]

    @property
    def total_result(self) -> int:
        return sum(each.amount for each in self.results)

    @property
    def nights_won(self) -> int:
        return sum(each.amount > 0 for each in self.results)

    @property
    def lines(self) -> QuerySet[Line]:
        """Every line that the link may name, of any plan."""
        own = self._own_ids
        return Line.objects.filter(Q(payer__in=own) | Q(payee__in=own), club=self.club)

    @property
    def payments(self) -> QuerySet[Payment]:
        """Every payment that the link may name, newest first."""
        return self.club.payments.filter(Q(entry__player__in=self._own_ids) | Q(entry__payee__in=self._own_ids))

    @cached_property
    def latest_payments(self) -> list[ShownPayment]:
        ids = list(self.payments.values_list("pk", flat=True)[:_LATEST_PAYMENTS])
        return shown_payments(self.payments.filter(pk__in=ids), self.permissions)

    def shown(self, payment: Payment) -> ShownPayment:
        return shown_payments(self.club.payments.filter(pk=payment.pk), self.permissions)[0]

    @cached_property
    def _own_ids(self) -> list[int]:
        return [pk for pk in self.permissions.roster.everyone if self.permissions.is_own(pk)]
