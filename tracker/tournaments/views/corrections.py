"""A tournament's history, and changing, removing or adding one event of it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.sheet import NightSheet
from tracker.tournaments.changes import Add, Change, Correction, Refund, Remove, Restore
from tracker.tournaments.forms.corrections import ADDABLE, ConfirmForm, EventForm
from tracker.tournaments.history import events_of
from tracker.tournaments.models import StepKind
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.services import corrections
from tracker.tournaments.views.lookups import announce, back_to_night, tournament_of
from tracker.web.pages import club_view, posted, refusals_on, render_page

_NOT_RESENT = ("csrfmiddlewaretoken", "key", "seen")


def _shown(by: Actor, night_id: int) -> TournamentView:
    return TournamentView(NightSheet(tournament_of(by, night_id).night))


def _render(request: HttpRequest, by: Actor, template: str, shown: TournamentView, **context: Any) -> HttpResponse:
    context |= {"shown": shown, "sheet": shown.sheet, "night": shown.sheet.night}
    return render_page(request, by, template, context, 200 if "preview" in context else None)


@club_view(get=Role.MEMBER)
def history(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    shown = _shown(by, night_id)
    player = next((p for p in shown.roster.everyone.values() if str(p.pk) == request.GET.get("player")), None)
    lines = [line for line in shown.history if not player or player.pk in (line.event.player_id, *line.event.taker_ids)]
    return _render(request, by, "tournaments/history.html", shown, lines=lines, player=player, addable=ADDABLE.items())


def _save(request: HttpRequest, by: Actor, shown: TournamentView, correction: Correction) -> HttpResponse:
    """At a live table, save at once. After the finish, first show who gains and who loses."""
    tournament, confirm, is_stale = shown.tournament, ConfirmForm(request.POST), False
    seen = confirm.cleaned_data["seen"] if confirm.is_valid() else None
    if tournament.night.is_open or seen is not None:
        try:
            return announce(request, corrections.correct(by, tournament, [correction], seen))
        except ConflictError:
            if seen is None:
                raise
            is_stale = True
    preview = corrections.preview(by, tournament, [correction])
    if not preview.changes_anything:
        return back_to_night(tournament)
    resent = [(name, value) for name, values in request.POST.lists() if name not in _NOT_RESENT for value in values]
    return _render(request, by, "tournaments/preview.html", shown, preview=preview, resent=resent, is_stale=is_stale)


@club_view(get=Role.SCORER, post=Role.SCORER)
def change_event(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    shown = _shown(by, night_id)
    event = next((event for event in events_of(shown.state.history) if event.step.pk == pk), None)
    if event is None:
        raise Http404
    first_id = event.step.first_version_id
    current = next((each for each in shown.state.events if each.step.first_version_id == first_id), event)
    if request.method != "POST" and current.step.pk != pk:
        return redirect("tournament-event", by.club.pk, night_id, current.step.pk)
    buttons: dict[str, Correction] = {
        "remove": Remove(pk),
        "restore": Restore(pk),
        "refund": Refund(shown.roster.everyone[event.player_id]),
    }
    correction = buttons.get(request.POST.get("do", ""))
    form = EventForm(None if correction else posted(request), shown, event.kind, event)
    if correction:
        return _save(request, by, shown, correction)
    if form.is_valid():
        with refusals_on(form):
            return _save(request, by, shown, Change(pk, form.details()))
    line = shown.line_of(event, removed=current.step.undone)
    return _render(request, by, "tournaments/event.html", shown, form=form, line=line)


@club_view(get=Role.SCORER, post=Role.SCORER)
def add_event(request: HttpRequest, by: Actor, night_id: int, kind: str) -> HttpResponse:
    shown = _shown(by, night_id)
    if kind not in ADDABLE:
        raise Http404
    form = EventForm(posted(request), shown, StepKind(kind), None)
    form.initial["player"] = request.GET.get("player")
    if form.is_valid():
        with refusals_on(form):
            return _save(request, by, shown, Add(StepKind(kind), form.details()))
    return _render(request, by, "tournaments/event.html", shown, form=form, title=ADDABLE[kind])


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    revision = get_object_or_404(tournament_of(by, night_id).revisions, pk=pk)
    return announce(request, corrections.take_back(by, revision, only_if_open=not revision.was_closed))
