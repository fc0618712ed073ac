"""Correcting a night."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.services import closing
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view


@club_view(post=Role.SCORER)
def reopen(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    closing.reopen(by, night_of(by, night_id))
    return redirect("night", by.club.pk, night_id)
