"""The small forms that a night's page leads to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.ledger.services import edit_note
from tracker.nights.feed import words
from tracker.nights.forms import NoteForm, TabForm
from tracker.nights.services import seating
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page


@club_view(get=Role.SCORER, post=Role.SCORER)
def guest(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    sheet, back = NightSheet(night_of(by, night_id)), reverse("night", args=[by.club.pk, night_id])
    row = sheet.row(get_object_or_404(sheet.night.seats, pk=pk))
    form = TabForm(posted(request), sheet, row)
    if form.is_valid():
        with refusals_on(form):
            seating.change_tab(by, row.seat, **form.cleaned_data)
            return redirect(back)
    context = {"form": form, "title": f"{row.player} as a guest", "button": "Save", "back": back}
    return render_page(request, by, "forms/page.html", context)


@club_view(get=Role.SCORER, post=Role.SCORER)
def note(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night, back = night_of(by, night_id), reverse("night", args=[by.club.pk, night_id])
    entry = get_object_or_404(night.table.entries, pk=pk)
    form = NoteForm(posted(request), initial={"note": entry.latest_note})
    if form.is_valid():
        with refusals_on(form):
            edit_note(by, entry, form.cleaned_data["note"])
            return redirect(back)
    context = {
        "form": form,
        "title": "A note",
        "about": words(entry, NightSheet(night)),
        "button": "Save",
        "back": back,
    }
    return render_page(request, by, "forms/page.html", context)
