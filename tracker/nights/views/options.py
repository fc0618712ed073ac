"""A night's options, its shared link, and discarding it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.forms import NightForm
from tracker.nights.services import closing, seating
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.SCORER, post=Role.SCORER)
def options(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    sheet = NightSheet(night)
    form = NightForm(posted(request), sheet)
    if form.is_valid():
        with refusals_on(form):
            seating.change_night(by, night, **form.cleaned_data)
            return redirect("night", by.club.pk, night_id)
    return render_page(request, by, "nights/options.html", {"night": night, "sheet": sheet, "form": form})


@club_view(post=Role.SCORER)
def discard(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    closing.discard(by, night)
    messages.success(request, f"The night of {night} is discarded.")
    return redirect("nights", by.club.pk)


@club_view(get=Role.SCORER, post=Role.SCORER)
def share(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    if request.method == "POST":
        seating.share(by, night, "revoke" not in request.POST)
        return redirect("share-night", by.club.pk, night_id)
    return render_page(request, by, "nights/share.html", {"night": night})
