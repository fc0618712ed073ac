from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.count_forms import CloseForm, CountForm
from tracker.nights.counting import Counting
from tracker.nights.services import closing, play
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.forms import Form
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page


def _count_page(request: HttpRequest, by: Actor, sheet: NightSheet, **forms: Form) -> HttpResponse:
    blank = {"count_form": CountForm(None, sheet), "close_form": CloseForm(None, sheet)}
    context = {"night": sheet.night, "sheet": sheet, "counting": Counting(sheet, {})}
    return render_page(request, by, "nights/count.html", context | blank | forms)


def _so_far(request: HttpRequest, by: Actor, sheet: NightSheet, form: CountForm) -> HttpResponse:
    """What the counts come to as they are being typed. Nothing is saved."""
    counting = Counting(sheet, form.counts()) if form.is_valid() else None
    return render_page(request, by, "nights/so_far.html", {"sheet": sheet, "counting": counting}, status=200)


@club_view(get=Role.SCORER, post=Role.SCORER)
def count(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    form = CountForm(posted(request), sheet, request.GET.get("in", ""))
    if form.is_bound and is_htmx(request):
        return _so_far(request, by, sheet, form)
    if form.is_valid():
        with refusals_on(form):
            play.count_out(by, sheet.night, form.counts())
            return redirect("count", by.club.pk, night_id)
    if sheet.night.is_tournament or not (form.is_bound or sheet.night.is_open):
        return redirect("night", by.club.pk, night_id)
    return _count_page(request, by, sheet, count_form=form)


@club_view(post=Role.SCORER)
def close(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    form = CloseForm(request.POST, sheet)
    if not form.is_valid():
        return _count_page(request, by, sheet, close_form=form)
    try:
        closing.close(by, sheet.night, **form.choices())
    except RefusedError as refusal:  # things have changed, so the choices are offered afresh
        messages.error(request, str(refusal))
        return redirect("count", by.club.pk, night_id)
    return redirect("night", by.club.pk, night_id)
