"""Starting a tournament, and its terms, blinds and prizes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import State
from tracker.tournaments.forms.setup import ChangeTermsForm, ForgetForm, LevelsForm, PrizesForm, SetUpForm, percents
from tracker.tournaments.schedule import level_number, read_levels
from tracker.tournaments.services import setup
from tracker.tournaments.state import TournamentState
from tracker.tournaments.views.lookups import back_to_night, tournament_of
from tracker.tournaments.wording import ordinal
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.SCORER, post=Role.SCORER)
def new(request: HttpRequest, by: Actor) -> HttpResponse:
    form = SetUpForm(posted(request), by.club, by.player_id)
    if form.is_valid():
        with refusals_on(form):
            return redirect("night", by.club.pk, setup.set_up(by, form.terms(), **form.set_up()).night_id)
    open_nights = by.club.nights.filter(state=State.OPEN)[:3]
    return render_page(request, by, "tournaments/new.html", {"form": form, "open_nights": open_nights})


@club_view(get=Role.SCORER, post=Role.SCORER)
def terms(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    tournament = tournament_of(by, night_id)
    form = ChangeTermsForm(posted(request), tournament)
    if form.is_valid():
        with refusals_on(form):
            setup.change_terms(by, tournament, form.terms())
            return back_to_night(tournament)
    return render_page(request, by, "tournaments/terms.html", {"form": form, "night": tournament.night})


@club_view(get=Role.SCORER, post=Role.SCORER)
def levels(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    tournament = tournament_of(by, night_id)
    if (forget := ForgetForm(request.POST)).is_valid():
        setup.forget_schedule(by, get_object_or_404(by.club.schedules, pk=forget.cleaned_data["forget"]))
        return redirect("levels", by.club.pk, night_id)
    form = LevelsForm(posted(request), tournament)
    if form.is_valid():
        with refusals_on(form):
            setup.change_levels(by, tournament, read_levels(form.cleaned_data["levels"]), form.cleaned_data["keep_as"])
            return back_to_night(tournament)
    state = TournamentState(tournament)
    rows = [(level_number(state.levels, index), level) for index, level in enumerate(state.levels)]
    context = {"form": form, "night": tournament.night, "state": state, "rows": rows, "kept": by.club.schedules.all()}
    return render_page(request, by, "tournaments/levels.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def prizes(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    tournament = tournament_of(by, night_id)
    form = PrizesForm(posted(request), tournament)
    if form.is_valid():
        with refusals_on(form):
            setup.change_prizes(by, tournament, form.cleaned_data["shares"], form.cleaned_data["note"])
            return back_to_night(tournament)
    state = TournamentState(tournament)
    rows = [
        (ordinal(place), percents([share]), prize)
        for place, (share, prize) in enumerate(zip(state.shares, state.prizes, strict=True), 1)
    ]
    context = {"form": form, "night": tournament.night, "state": state, "rows": rows}
    return render_page(request, by, "tournaments/prizes.html", context)
