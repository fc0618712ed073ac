from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.views.table import shared_night
from tracker.stats.figures import Bar
from tracker.stats.recap import Recap
from tracker.stats.recap_picture import picture
from tracker.stats.views.rendering import render_report
from tracker.web.pages import club_view


def _night(by: Actor, night_id: int) -> Night:
    """The night's table is not loaded, since a recap reads nothing from the book."""
    return get_object_or_404(by.club.nights.filter(NOT_DISCARDED), pk=night_id)


def _show(request: HttpRequest, by: Actor | None, night: Night) -> HttpResponse:
    recap = Recap(night)
    bars = [
        Bar(player.name, 1, result, reverse("player-stats", args=[by.club.pk, player.pk]) if by else "", player=player)
        for player, result in recap.results
    ]
    return render_report(request, by, "recap", recap, {"night": night, "result_bars": bars})


@club_view(get=Role.MEMBER)
def recap(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return _show(request, by, _night(by, night_id))


@club_view(get=Role.MEMBER)
def recap_picture(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return picture(Recap(_night(by, night_id)))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return _show(request, None, shared_night(token))


@require_safe
def shared_picture(request: HttpRequest, token: str) -> HttpResponse:
    return picture(Recap(shared_night(token)))
