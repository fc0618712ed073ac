"""Released addresses whose pages have moved."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view


@club_view(get=Role.MEMBER)
def to_who_wins(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return redirect("who-wins", by.club.pk, night_of(by, night_id).pk)
