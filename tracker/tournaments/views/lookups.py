"""Helpers that the views share."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.nights.views.table import night_of
from tracker.tournaments.models import Revision, Tournament
from tracker.tournaments.state import TournamentState
from tracker.tournaments.wording import revision_words


def tournament_of(by: Actor, night_id: int) -> Tournament:
    return get_object_or_404(Tournament.objects.select_related("night"), night=night_of(by, night_id))


def back_to_night(tournament: Tournament) -> HttpResponse:
    return redirect("night", tournament.club_id, tournament.night_id)


def announce(request: HttpRequest, revision: Revision) -> HttpResponse:
    """Go back to the night's page, which says what the write did and offers Undo."""
    tournament = revision.tournament
    if revision.added or revision.removed:
        words = revision_words(revision, TournamentState(tournament), Roster(tournament.club))
        undo_url = reverse("tournament-undo", args=[tournament.club_id, tournament.night_id, revision.pk])
        messages.success(request, words, extra_tags=undo_url)
    return back_to_night(tournament)
