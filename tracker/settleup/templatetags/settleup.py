from typing import Any

from django import template

from tracker.clubs.models import Membership, Player
from tracker.clubs.writes import Actor
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.settleup.presenter import costs, dues, panel, shown_costs

register = template.Library()
register.simple_tag(panel, name="plan_for")
register.simple_tag(dues, name="dues_of")


@register.simple_tag
def dues_in(member: Membership) -> dict[str, Any] | None:
    return dues(Actor.of(member.user, member.club_id))


@register.simple_tag
def costs_of(night: Night) -> list[tuple[Entry, Player, dict[Player, int]]]:
    return shown_costs(costs(night.club, night), night.club)
