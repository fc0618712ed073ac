from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.stats.league import FORMULAS
from tracker.stats.services import seasons as services
from tracker.web.forms import DateField, Form, NameField
from tracker.web.pages import club_view, posted, refusals_on, render_page


class SeasonForm(Form):
    name = NameField()
    start = DateField(label="First day")
    end = DateField(label="Last day", required=False, help_text="Blank while it is running.")
    formula = forms.ChoiceField(
        label="League points for a tournament", choices=[(key, f.words) for key, f in FORMULAS.items()]
    )
    best = forms.IntegerField(
        label="Count each player’s best", required=False, help_text="Blank for all their tournaments."
    )


@club_view(get=Role.MEMBER, post=Role.OWNER)
def seasons(request: HttpRequest, by: Actor) -> HttpResponse:
    form = SeasonForm(posted(request), initial={"start": by.club.date_at(timezone.now())})
    if form.is_valid():
        with refusals_on(form):
            services.add_season(by, **form.cleaned_data)
            return redirect("seasons", by.club.pk)
    return render_page(request, by, "stats/seasons.html", {"form": form, "seasons": by.club.seasons.all()})


@club_view(get=Role.OWNER, post=Role.OWNER)
def season(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    season = get_object_or_404(by.club.seasons, pk=pk)
    if "remove" in request.POST:
        services.remove_season(by, season)
        return redirect("seasons", by.club.pk)
    form = SeasonForm(posted(request), initial=vars(season))
    if form.is_valid():
        with refusals_on(form):
            services.change_season(by, season, **form.cleaned_data)
            return redirect("seasons", by.club.pk)
    return render_page(request, by, "stats/season.html", {"form": form, "season": season})


@club_view(post=Role.OWNER)
def end(request: HttpRequest, by: Actor, pk: int) -> HttpResponse:
    services.end_season(by, get_object_or_404(by.club.seasons, pk=pk))
    return redirect(f"{reverse('standings', args=[by.club.pk])}?season={pk}")
