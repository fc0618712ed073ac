"""Plans, payments and costs as one viewer sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.jobs.services import is_failing
from tracker.ledger.models import Entry, Kind
from tracker.ledger.queries import open_tabs
from tracker.money.pay_links import PROVIDERS, PayLink, pay_link
from tracker.nights.models import Night
from tracker.settleup.chat_summary import change_words, changes_summary, summary
from tracker.settleup.models import AWAITED, Answer, Line, Payment
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.services.plans import JOB
from tracker.settleup.shares import shares_of
from tracker.settleup.statements import Statement, StatementLine
from tracker.settleup.tabs import LineState, Tab, read_tabs

TABS_A_PAGE = 4
_MOST_ALERTS = 20
_DISPUTE_SHOWN = timedelta(days=14)
_KEPT_IN_PLACE = timedelta(minutes=15)  # what has just been dealt with stays, so that nothing slides under a finger


@dataclass(frozen=True)
class ShownPayment:
    payment: Payment
    payer: Player
    payee: Player
    is_to_viewer: bool
    was_marked_by_viewer: bool
    may_answer: bool
    may_undo: bool
    may_acknowledge: bool


def shown_payments(payments: QuerySet[Payment], permissions: PaymentPermissions) -> list[ShownPayment]:
    shown, roster = [], permissions.roster
    for payment in payments.select_related("entry__logged_by", "entry__voided_by", "answered_by"):
        payer_id, payee_id = payment.sides
        payer, payee = roster[payer_id], roster[payee_id]
        if payer == payee:  # they have been merged since, so it keeps the names that it was written with
            payer, payee = roster.everyone[payer_id], roster.everyone[payee_id]
        as_payee = permissions.acts_for(payee_id) and roster[payer_id] != roster[payee_id]
        shown.append(
            ShownPayment(
                payment,
                payer,
                payee,
                is_to_viewer=roster[payee_id] == permissions.own,
                was_marked_by_viewer=payment.entry.logged_by == permissions.by.user,
                may_answer=as_payee and payment.state == "sent",
                may_undo=not payment.entry.voided and permissions.acts_for(payer_id, payee_id),
                may_acknowledge=as_payee and payment.undo_unseen,
            )
        )
    return shown


def alerts(permissions: PaymentPermissions) -> list[ShownPayment]:
    """Payments that the viewer must answer or hear about, oldest first."""
    now, roster = timezone.now(), permissions.roster
    as_payee = [pk for pk in roster.everyone if permissions.acts_for(pk)]
    own = [pk for pk in roster.everyone if permissions.is_own(pk)]
    payments = permissions.by.club.payments
    just_answered = Q(answered_at__gt=now - _KEPT_IN_PLACE) & ~Q(entry__player__in=as_payee)
    paid_again = Payment.objects.filter(
        pk__gt=OuterRef("pk"), entry__player=OuterRef("entry__player"), entry__payee=OuterRef("entry__payee")
    ).filter(entry__voided_by=None, entry__logged_at__lt=now - _KEPT_IN_PLACE)
    disputed = Q(answer=Answer.DISPUTED, answered_at__gt=now - _DISPUTE_SHOWN, entry__player__in=own)
    found = payments.filter(
        Q(AWAITED | Q(undo_unseen=True) | just_answered, entry__payee__in=as_payee) | (disputed & ~Exists(paid_again))
    )
    shown = shown_payments(found.order_by("pk"), permissions)
    return [each for each in shown if _is_alert(each, roster)][:_MOST_ALERTS]


def _is_alert(shown: ShownPayment, roster: Roster) -> bool:
    payment = shown.payment
    if roster[shown.payer.pk] == roster[shown.payee.pk]:
        return False
    if payment.undo_unseen or payment.state in ("sent", "disputed"):
        return True
    return payment.state == "confirmed" and payment.answered_by != payment.entry.logged_by


@dataclass(frozen=True)
class ShownLine:
    state: LineState
    permissions: PaymentPermissions
    last_payment: Payment | None = None

    @property
    def may_mark(self) -> bool:
        return self.permissions.acts_for(self.state.line.payer_id, self.state.line.payee_id)

    @property
    def may_forgive(self) -> bool:
        return self.permissions.acts_for(self.state.line.payee_id)

    @property
    def viewer_pays(self) -> bool:
        return self.permissions.is_own(self.state.line.payer_id)

    @property
    def is_own(self) -> bool:
        return self.viewer_pays or self.permissions.is_own(self.state.line.payee_id)

    @property
    def amount(self) -> int:
        """What is left or, once it is all paid, what it was for."""
        return self.state.left or self.state.line.amount

    @property
    def wallets(self) -> list[tuple[Player, list[Player]]]:
        """Each side that also stands for partners."""
        sides, planner = (self.state.line.payer, self.state.line.payee), self.permissions.planner
        return [(side, partners) for side in sides if (partners := planner.partners(side))]

    def reasons(self, fold: bool = True) -> list[tuple[Player, list[StatementLine]]]:
        line, planner = self.state.line, self.permissions.planner
        players = [player for side in (line.payer, line.payee) for player in (side, *planner.partners(side))]
        statements = [Statement(planner.club, planner.roster, player, line.plan.table_id) for player in players]
        return [(each.player, each.reasons(self.state.night, fold)) for each in statements]

    @cached_property
    def links(self) -> list[PayLink]:
        planner, payee, left = self.permissions.planner, self.state.line.payee, self.state.left
        if not (planner.options.pay_links and self.may_mark and left):
            return []
        found = (
            pay_link(PROVIDERS[each.provider], each.handle, each.holder or payee.name, left, planner.club.unit)
            for each in payee.handles.all()
        )
        return [link for link in found if link]


@dataclass(frozen=True)
class ShownTab:
    tab: Tab
    lines: list[ShownLine]  # paid ones too

    @property
    def others(self) -> list[ShownLine]:
        return [each for each in self.lines if not each.is_own]

    @property
    def others_paid(self) -> int:
        return sum(not each.state.left for each in self.others)


class PlanPanel:
    """The plan of one night's tab, or of one page of the club's tabs."""

    def __init__(
        self,
        permissions: PaymentPermissions,
        night: Night | None = None,
        page: str | None = None,
        own_tabs_only: bool = False,
    ) -> None:
        self.club, self.night, self.permissions = permissions.by.club, night, permissions
        tab_ids = [night.table.tab] if night else _listed_tabs(self.club)
        if own_tabs_only:
            own_tabs = _tabs_with_lines_of(permissions.own_wallet)
            tab_ids = [tab_id for tab_id in tab_ids if tab_id in own_tabs]
        self.page: Page[int | None] = Paginator(tab_ids, TABS_A_PAGE).get_page(page)
        self.now = read_tabs(permissions.planner, list(self.page))
        self.failing = not self.now.ready and is_failing(JOB, str(self.club.pk))

    @cached_property
    def tabs(self) -> list[ShownTab]:
        ready = [tab for tab in self.now.tabs if tab.ready and tab.stored_lines]
        payments = Payment.objects.filter(line__plan__in=[tab.plan for tab in ready], entry__voided_by=None)
        last = {each.line_id: each for each in payments.select_related("entry__voided_by").order_by("pk")}
        roster, shown = self.permissions.roster, []
        for tab in ready:
            # A paid line between two players who have since been merged would read as paying oneself.
            states = [each for each in tab.stored_lines if roster[each.line.payer_id] != roster[each.line.payee_id]]
            if states:
                shown.append(ShownTab(tab, [ShownLine(s, self.permissions, last.get(s.line.pk)) for s in states]))
        return shown

    @property
    def own_lines(self) -> list[ShownLine]:
        return [line for tab in self.tabs for line in tab.lines if line.is_own]

    @property
    def changes(self) -> list[str]:
        return [change_words(change, self.club.unit) for change in self.now.changes]

    @property
    def changes_summary(self) -> str:
        return changes_summary(self.club, self.now)

    @cached_property
    def summary(self) -> str:
        return summary(self.club, self.now, self.night)


def _tabs_with_lines_of(wallet: frozenset[Player]) -> set[int | None]:
    lines = Line.objects.filter(Q(payer__in=wallet) | Q(payee__in=wallet), plan__current=True)
    return set(lines.values_list("plan__table", flat=True))


def _listed_tabs(club: Club) -> list[int | None]:
    """The running tab, then the nights that are unpaid or have only just been paid, newest first."""
    recent = timezone.now() - _KEPT_IN_PLACE
    latest = club.payments.values_list("line__plan__table", "entry__logged_at")[:50]
    just_paid = [tab for tab, logged_at in latest if logged_at > recent and club.settles_nightly]
    tab_ids = {*open_tabs(club), *just_paid}
    nights = sorted((pk for pk in tab_ids if pk), reverse=True)
    return [None, *nights] if None in tab_ids or not club.settles_nightly else [*nights]


@dataclass(frozen=True)
class ShownCost:
    entry: Entry
    payer: Player
    shares: dict[Player, int]


def costs(club: Club) -> QuerySet[Entry]:
    """Every version of every cost, newest first."""
    entries = club.entries.filter(kind=Kind.EXPENSE).select_related("voided_by", "towards__night")
    return entries.order_by("-pk").prefetch_related("postings")


def latest_costs(club: Club) -> QuerySet[Entry]:
    """Each cost as it stands, removed or not, newest first."""
    later = Entry.objects.filter(Q(original=OuterRef("pk")) | Q(original=OuterRef("original")), pk__gt=OuterRef("pk"))
    return costs(club).exclude(Exists(later)).order_by("-at", "-pk")


def shown_costs(entries: Iterable[Entry], club: Club) -> list[ShownCost]:
    if not (entries := list(entries)):
        return []
    roster = Roster(club)
    return [ShownCost(each, roster[each.player_id], shares_of(each, roster)) for each in entries if each.player_id]
