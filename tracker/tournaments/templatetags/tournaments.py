from typing import Any

from django import template
from django.urls import reverse

from tracker.nights.sheet import NightSheet
from tracker.tournaments.models import Revision
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.wording import revision_words

register = template.Library()


@register.simple_tag(takes_context=True)
def tournament_of(context: template.Context, sheet: NightSheet) -> TournamentView:
    """Each block of a page asks for it, and they share one."""
    shared: dict[Any, Any] = context.render_context.dicts[0]
    if "tournament_view" not in shared:
        shared["tournament_view"] = TournamentView(sheet)
    view: TournamentView = shared["tournament_view"]
    return view


@register.simple_tag(takes_context=True)
def clock_url(context: template.Context) -> str:
    night, by = context["night"], context.get("by")
    return reverse("clock", args=[night.club_id, night.pk]) if by else reverse("watch-clock", args=[night.token])


@register.simple_tag
def words_for(done: object, shown: TournamentView) -> str:
    """What a tap did, for the status line. Blank unless it changed the tournament's steps."""
    return revision_words(done, shown.state, shown.roster) if isinstance(done, Revision) else ""
