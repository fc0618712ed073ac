from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.variants.game import listed
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.stats.club_board import format_day
from tracker.stats.forms import AwardForm, EndSeasonForm, SeasonForm
from tracker.stats.models import DecidedBy, Season
from tracker.stats.season_board import SeasonBoard
from tracker.stats.season_picture import season_picture
from tracker.stats.services import seasons as services
from tracker.stats.views.rendering import render_report
from tracker.web.pages import club_view, posted, refusals_on, render_page


def _warn_of_overlap(request: HttpRequest, season: Season) -> None:
    if others := services.overlapping(season):
        names = listed([other.name for other in others])
        messages.warning(request, f"{season} has days in common with {names}. A night on such a day counts in each.")


@club_view(get=Role.MEMBER, post=Role.OWNER)
def seasons(request: HttpRequest, by: Actor) -> HttpResponse:
    every = list(by.club.seasons.all())
    last = every[0] if every else Season(decided_by=DecidedBy.MONEY)
    initial = {name: getattr(last, name) for name in ("decided_by", "formula", "best")}
    form = SeasonForm(posted(request), initial=initial | {"start": services.next_first_day(by.club)})
    if form.is_valid():
        with refusals_on(form):
            _warn_of_overlap(request, services.add_season(by, **form.cleaned_data))
            return redirect("seasons", by.club.pk)
    context = {"form": form, "seasons": every, "start_next": "next" in request.GET}
    return render_page(request, by, "stats/seasons.html", context)


@club_view(get=Role.OWNER, post=Role.OWNER)
def season(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    if "remove" in request.POST:
        if found := by.club.seasons.filter(pk=pk).first():
            services.remove_season(by, found)
        return redirect("seasons", by.club.pk)
    season = get_object_or_404(by.club.seasons, pk=pk)
    form = SeasonForm(posted(request), initial=vars(season))
    if form.is_valid():
        with refusals_on(form):
            changed = services.change_season(by, season, **form.cleaned_data)
            if {"start", "end"} & set(form.changed_data):
                _warn_of_overlap(request, changed)
            return redirect("seasons", by.club.pk)
    return render_page(request, by, "stats/change_season.html", {"form": form, "season": season})


@club_view(get=Role.OWNER, post=Role.OWNER)
def end(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    season = get_object_or_404(by.club.seasons, pk=pk)
    if season.end:
        messages.info(request, f"{season} has already ended, on {format_day(season.end.isoformat())}.")
        return redirect("season-final", by.club.pk, pk)
    initial = {"end": services.likely_last_day(season), "decided_by": season.decided_by}
    form = EndSeasonForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            services.end_season(by, season, **form.cleaned_data)
            messages.success(request, f"{season} has ended.", reverse("reopen-season", args=[by.club.pk, pk]))
            _warn_of_overlap(request, season)
            return redirect("season-final", by.club.pk, pk)
    context = {
        "form": form,
        "title": f"End {season}",
        "about": "You get a page and a picture of its champion, table and records, and can add awards. "
        "You can reopen it.",
        "button": "End the season",
        "back": reverse("seasons", args=[by.club.pk]),
    }
    return render_page(request, by, "forms/page.html", context)


@club_view(post=Role.OWNER)
def reopen(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    season = get_object_or_404(by.club.seasons, pk=pk)
    if last_day := season.end:
        services.reopen_season(by, season)
        messages.success(request, f"{season} is running again. Its last day was {format_day(last_day.isoformat())}.")
        _warn_of_overlap(request, season)
    return redirect("seasons", by.club.pk)


@club_view(get=Role.MEMBER, post=Role.OWNER)
def final(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    """A POST adds an award."""
    season = get_object_or_404(by.club.seasons, pk=pk)
    board = SeasonBoard(season)
    form = AwardForm(posted(request), board.roster)
    if form.is_valid():
        with refusals_on(form):
            services.add_award(by, season, **form.cleaned_data)
            return redirect("season-final", by.club.pk, pk)
    is_latest = not by.club.seasons.filter(start__gt=season.start).exists()
    context = {"season": season, "form": form, "is_latest": is_latest, "sharing": "share" in request.GET}
    return render_report(request, by, "season", board, context)


@club_view(post=Role.OWNER)
def remove_award(request: HttpRequest, by: Actor, pk: int, award_id: int) -> HttpResponse:
    if award := get_object_or_404(by.club.seasons, pk=pk).awards.filter(pk=award_id).first():
        services.remove_award(by, award)
        messages.success(request, f"Removed: {award.title}, which went to {award.player}.")
    return redirect("season-final", by.club.pk, pk)


@club_view(post=Role.OWNER)
def share(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    shared = "revoke" not in request.POST
    services.share_season(by, get_object_or_404(by.club.seasons, pk=pk), shared)
    if not shared:
        messages.success(request, "The link no longer works.")
    url = reverse("season-final", args=[by.club.pk, pk])
    return redirect(f"{url}?share" if shared else url)


@club_view(get=Role.MEMBER)
def picture(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    return season_picture(SeasonBoard(get_object_or_404(by.club.seasons, pk=pk)))


def _shared_season(token: str) -> Season:
    return get_object_or_404(Season.objects.select_related("club"), Season.shared_by(token))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    season = _shared_season(token)
    return render_report(request, None, "season", SeasonBoard(season), {"season": season, "is_shared": True})


@require_safe
def shared_picture(request: HttpRequest, token: str) -> HttpResponse:
    return season_picture(SeasonBoard(_shared_season(token)))
