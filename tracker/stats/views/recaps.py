from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.views.table import shared_night
from tracker.stats.recap import Recap
from tracker.stats.recap_picture import picture
from tracker.web.pages import club_view, is_htmx, render_page, render_shared_page


def _night(by: Actor, night_id: int) -> Night:
    """The night's table is not loaded, since a recap reads nothing from the book."""
    return get_object_or_404(by.club.nights.filter(NOT_DISCARDED), pk=night_id)


def _show(request: HttpRequest, by: Actor | None, night: Night) -> HttpResponse:
    recap = Recap(night)
    if is_htmx(request) and not recap.ready:
        return HttpResponse(status=204)
    template = "stats/filling.html" if is_htmx(request) else "stats/recap.html"
    context = {"night": night, "board": recap, "body": "stats/recap_body.html"}
    return (
        render_page(request, by, template, context)
        if by
        else render_shared_page(request, night.club, template, context)
    )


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
