"""The big clock, for a TV."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import is_unchanged, night_of, shared_night
from tracker.tournaments.models import Tournament
from tracker.tournaments.presenter import TournamentView
from tracker.web.pages import club_view, is_htmx, render_page, render_shared_page


def _clock(request: HttpRequest, by: Actor | None, night: Night) -> HttpResponse:
    get_object_or_404(Tournament, night=night)
    if is_unchanged(request, night.club):
        return HttpResponse(status=204)
    template = "tournaments/tv_update.html" if is_htmx(request) else "tournaments/tv.html"
    context = {"night": night, "shown": TournamentView(NightSheet(night))}
    if by:
        response = render_page(request, by, template, context)
    else:
        response = render_shared_page(request, night.club, template, context)
    response["X-Version"] = str(night.club.version)
    return response


@club_view(get=Role.MEMBER)
def clock(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return _clock(request, by, night_of(by, night_id))


@require_safe
def shared_clock(request: HttpRequest, token: str) -> HttpResponse:
    return _clock(request, None, shared_night(token))
