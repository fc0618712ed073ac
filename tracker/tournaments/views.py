from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import is_unchanged, night_of, shared_night, tap
from tracker.tournaments import forms
from tracker.tournaments.models import Tournament
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.schedule import read_levels
from tracker.tournaments.services import ending, play, setup, timing
from tracker.tournaments.state import TournamentState
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page, render_shared_page


def _of(night: Night) -> Tournament:
    return get_object_or_404(Tournament, night=night)


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() and len(text) < 18 else None


def _players_left(field: TournamentState) -> list[Player]:
    return list(Player.objects.filter(pk__in=[entrant.player_id for entrant in field.left]))


@club_view(get=Role.SCORER, post=Role.SCORER)
def new(request: HttpRequest, by: Actor) -> HttpResponse:
    form = forms.SetUpForm(posted(request), by.club, by.player_id)
    if form.is_valid():
        with refusals_on(form):
            return redirect("night", by.club.pk, setup.set_up(by, form.terms(), **form.set_up()).night_id)
    return render_page(request, by, "tournaments/new.html", {"form": form})


@club_view(post=Role.SCORER)
def act(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """Every tap on the tournament's page."""
    tournament, seen = _of(night := night_of(by, night_id)), _number(request, "seen")
    seat, other = (
        None if name not in request.POST else get_object_or_404(night.seats, pk=_number(request, name) or 0)
        for name in ("seat", "by")
    )
    waiting = night.seats.exclude(player__in=tournament.steps.filter(undone=False).values("player"))
    acts: dict[str, Callable[[], object]] = {
        "enter": lambda: play.enter(by, tournament, [seat] if seat else list(waiting)),
        "draw": lambda: play.draw(by, tournament),
        "undo": lambda: play.undo(by, tournament, _number(request, "action") or 0),
        "finish": lambda: ending.finish(by, tournament, "pay_from_box" in request.POST),
    }
    if seat:
        acts["rebuy"] = lambda: play.rebuy(by, tournament, seat, seen)
        acts["add_on"] = lambda: play.add_on(by, tournament, seat)
        acts["out"] = lambda: play.knock_out(by, tournament, [play.Bust(seat.player, other.player if other else None)])
    move, _, seconds = request.POST.get("do", "").partition(" ")
    by_how_much = {"+": 60, "-": -60}.get(seconds, 0)
    return tap(
        request, by, night_id, acts.get(move, lambda: timing.move_clock(by, tournament, move, by_how_much, seen))
    )


@club_view(get=Role.SCORER, post=Role.SCORER)
def terms(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    tournament = _of(night := night_of(by, night_id))
    form = forms.ChangeTermsForm(posted(request), tournament)
    if form.is_valid():
        with refusals_on(form):
            setup.change_terms(by, tournament, form.terms())
            return redirect("night", by.club.pk, night_id)
    return render_page(request, by, "tournaments/terms.html", {"form": form, "night": night})


@club_view(get=Role.SCORER, post=Role.SCORER)
def levels(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    tournament = _of(night := night_of(by, night_id))
    if "forget" in request.POST:
        setup.forget_schedule(by, get_object_or_404(by.club.schedules, pk=_number(request, "forget") or 0))
        return redirect("levels", by.club.pk, night_id)
    form = forms.LevelsForm(posted(request), tournament)
    if form.is_valid():
        with refusals_on(form):
            setup.change_levels(by, tournament, read_levels(form.cleaned_data["levels"]), form.cleaned_data["keep_as"])
            return redirect("night", by.club.pk, night_id)
    return render_page(
        request, by, "tournaments/levels.html", {"form": form, "night": night, "kept": by.club.schedules.all()}
    )


@club_view(get=Role.SCORER, post=Role.SCORER)
def prizes(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    field, back = TournamentState(_of(night_of(by, night_id))), reverse("night", args=[by.club.pk, night_id])
    form = forms.PrizesForm(posted(request), field)
    if form.is_valid():
        with refusals_on(form):
            setup.change_prizes(by, field.tournament, **form.cleaned_data)
            return redirect(back)
    about = f"The pool is {by.club.unit.show(field.pool)}, and is now shared as {forms.percents(field.shares)}."
    return render_page(
        request,
        by,
        "forms/page.html",
        {"form": form, "title": "Prizes", "about": about, "button": "Save", "back": back},
    )


@club_view(get=Role.SCORER, post=Role.SCORER)
def busts(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    field = TournamentState(_of(night := night_of(by, night_id)))
    everyone = list(Player.objects.filter(pk__in=field.entrants))  # one may have gone out since the page was shown
    form = forms.BustsForm(posted(request), everyone if request.method == "POST" else _players_left(field))
    if form.is_valid():
        with refusals_on(form):
            play.knock_out(by, field.tournament, form.busts())
            return redirect("night", by.club.pk, night_id)
    return render_page(request, by, "tournaments/busts.html", {"form": form, "night": night})


@club_view(get=Role.SCORER, post=Role.SCORER)
def deal(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """It is shown first, and made only if it still comes to what was shown."""
    field = TournamentState(_of(night := night_of(by, night_id)))
    form, shown = forms.DealForm(posted(request), by.club, _players_left(field)), {}
    if form.is_valid():
        with refusals_on(form):
            amounts = ending.work_out(field, form.offer())
            shown = {"amounts": [(player, amounts[player.pk]) for player in form.players], "seen": str(amounts)}
            if request.POST.get("agree") == str(amounts):
                ending.make_deal(by, field.tournament, form.offer())
                return redirect("night", by.club.pk, night_id)
            if "agree" in request.POST:
                raise RefusedError("The figures have changed. Check the new ones.")
    context = {"form": form, "night": night, "left": sum(field.prizes[: len(field.left)]), **shown}
    return render_page(request, by, "tournaments/deal.html", context, status=422 if form.errors else 200)


def _clock(request: HttpRequest, by: Actor | None, night: Night) -> HttpResponse:
    _of(night)
    if is_unchanged(request, night.club):
        return HttpResponse(status=204)
    template = "tournaments/screen.html" if is_htmx(request) else "tournaments/tv.html"
    context = {"night": night, "shown": TournamentView(NightSheet(night))}
    response = (
        render_page(request, by, template, context)
        if by
        else render_shared_page(request, night.club, template, context)
    )
    response["X-Version"] = str(night.club.version)
    return response


@club_view(get=Role.MEMBER)
def clock(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return _clock(request, by, night_of(by, night_id))


@require_safe
def shared_clock(request: HttpRequest, token: str) -> HttpResponse:
    return _clock(request, None, shared_night(token))
