"""The tags with which other apps' pages include the plan, a player's dues and a night's costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django import template
from django.urls import reverse
from django.utils import timezone

from games.variants.game import listed
from tracker.clubs.models import Membership, Player
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.settleup.dues import Dues, dues_of
from tracker.settleup.permissions import PaymentPermissions
from tracker.settleup.planner import Planner
from tracker.settleup.presenter import PlanPanel, ShownCost, ShownPayment, alerts, costs, shown_costs

register = template.Library()
_MOST_LETTERS = 24  # of a list of names, so that a headline keeps to one line on a phone


@dataclass(frozen=True)
class HomeDues:
    own: Dues | None  # None for a member who is no player
    alerts: list[ShownPayment]

    @property
    def balance(self) -> int:
        return self.own.balance if self.own else 0

    @property
    def matters(self) -> bool:
        return bool(self.alerts or (self.own and (self.own.balance or self.own.owes or self.own.owed)))


@register.simple_tag(name="dues_of")
def home_dues(by: Actor) -> HomeDues:
    permissions = PaymentPermissions(by)
    return HomeDues(dues_of(permissions.planner, permissions.own) if permissions.own else None, alerts(permissions))


@register.simple_tag
def dues_in(member: Membership) -> Dues | None:
    return dues_of(Planner(member.club), member.player) if member.player else None


@register.simple_tag
def plan_for(by: Actor, night: Night) -> PlanPanel:
    return PlanPanel(PaymentPermissions(by), night)


@register.simple_tag
def costs_of(night: Night) -> list[ShownCost]:
    in_force = costs(night.club).filter(towards=night.table_id, voided_by=None)
    return shown_costs(in_force.order_by("at", "pk"), night.club)


@register.simple_tag(takes_context=True)
def payment_url(context: template.Context, route: str, pk: int) -> str:
    """The address of an action on a line or a payment: under the club or, on a player's link, under that link."""
    if token := context.get("link_token"):
        return reverse(f"my-link-{route}", args=[token, pk])
    return reverse(route, args=[context["club"].pk, pk])


@register.filter
def names(players: Sequence[Player]) -> str:
    text = listed([player.name for player in players])
    return text if len(players) == 1 or len(text) <= _MOST_LETTERS else f"{len(players)} players"


@register.filter
def recent_day(moment: datetime | None) -> str:
    """`today`, `yesterday`, `Sunday` within a week, and otherwise the date."""
    if moment is None:
        return ""
    day, today = timezone.localdate(moment), timezone.localdate()
    match (today - day).days:
        case 0:
            return "today"
        case 1:
            return "yesterday"
        case 2 | 3 | 4 | 5 | 6:
            return f"{day:%A}"
    return f"{day.day} {day:%b}" if day.year == today.year else f"{day.day} {day:%b %Y}"


@register.filter
def keep_minus_signs(text: str) -> str:
    """Browsers may break a line between a minus and a currency sign, which makes a loss read as a gain."""
    return text.replace("−", "−\N{WORD JOINER}")
