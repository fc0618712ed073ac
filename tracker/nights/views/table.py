"""A night's address. It serves one of three pages: an open cash table, an open tournament, or a closed night."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from tracker.clubs.errors import PossibleDuplicateError, RefusedError
from tracker.clubs.house_rules import explained
from tracker.clubs.models import Club, Role
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import Actor
from tracker.ledger.models import Entry
from tracker.nights.feed import action_words
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.services.closing import closing_warnings
from tracker.nights.services.seating import tonights_date
from tracker.nights.sheet import NightSheet
from tracker.nights.table_forms import CloseForm, GuestForm
from tracker.nights.table_state import table_state
from tracker.server.polls import note_unchanged
from tracker.web.forms import Form
from tracker.web.pages import club_view, is_htmx, refusals_on, render_page, render_shared_page

# For each kind of page: the whole page, and the answer to a poll or a tap.
_TEMPLATES = {
    "cash": ("nights/table/page.html", "nights/table/update.html"),
    "tournament": ("tournaments/night.html", "tournaments/night_update.html"),
    "closed": ("nights/closed.html", "nights/closed_update.html"),
}


def _night_in(club: Club, night_id: int) -> Night:
    return get_object_or_404(club.nights.filter(NOT_DISCARDED).select_related("table"), pk=night_id)


def night_of(by: Actor, night_id: int) -> Night:
    return _night_in(by.club, night_id)


def shared_night(token: str) -> Night:
    nights = Night.objects.filter(NOT_DISCARDED).select_related("club", "table")
    return get_object_or_404(nights, Night.shared_by(token))


def _page_name(night: Night) -> str:
    if not night.is_open:
        return "closed"
    return "tournament" if night.is_tournament else "cash"


def _is_poll(request: HttpRequest) -> bool:
    return request.method == "GET" and is_htmx(request) and "seen" in request.GET


def _template(request: HttpRequest, night: Night) -> str:
    if _page_name(night) == "cash" and request.GET.get("part") == "records":
        return "nights/table/records.html"
    page, update = _TEMPLATES[_page_name(night)]
    return update if is_htmx(request) else page


@lru_cache(maxsize=32)
def polled_sheet(club: Club, night_id: int, version: int) -> NightSheet:
    """Every phone at a table polls after each write, so they share one reading of the book for the club's version.

    The sheet knows nothing of its viewers, and each one's answer is rendered on its own.
    """
    return NightSheet(_night_in(club, night_id), with_feed=False)


def _sheet(request: HttpRequest, night: Night) -> NightSheet:
    if _template(request, night) != _TEMPLATES["cash"][1]:
        return NightSheet(night)
    if _is_poll(request):
        return polled_sheet(night.club, night.pk, night.club.version)
    return NightSheet(night, with_feed=False)


def _context(request: HttpRequest, night: Night, by: Actor | None, extra: dict[str, Any]) -> dict[str, Any]:
    """`extra` may hold a bound `form`, the `entry` or other row just `done`, or a `refusal`."""
    sheet, form, scores = _sheet(request, night), extra.get("form"), bool(by and by.scores)
    context = {"night": night, "sheet": sheet, "dealer": sheet.dealer}
    if entry := extra.get("entry"):
        context["said"] = action_words(entry, sheet)
    if _page_name(night) == "cash":
        context["state"] = table_state(sheet, night.club.version, scores)
        context["refusal"] = _form_errors(form)  # the page draws its own forms, so an error has no field to go beside
        context["is_tonight"] = night.date >= tonights_date(night.club)
        if scores and sheet.counted:
            context["warnings"] = closing_warnings(night)
            context["close_form"] = CloseForm(None, sheet)
    elif _page_name(night) == "tournament":
        seated = {row.player for row in sheet.rows}
        context["guest_form"] = form if isinstance(form, GuestForm) else GuestForm()
        context["absent"] = [player for player in sheet.roster.current if player not in seated]
    return context | extra


def _form_errors(form: Form | None) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors) if form else ""


def label_answer(response: HttpResponse, club: Club, refusal: RefusedError | str = "") -> HttpResponse:
    """Add the headers that live.js and queue.js read."""
    response["X-Version"] = str(club.version)  # lets the page drop an answer that a later one has overtaken
    if refusal:
        response["X-Refusal"] = quote(str(refusal))
        response["X-Ask"] = "is_new" if isinstance(refusal, PossibleDuplicateError) else ""
    return response


@snapshot()
def show_night(request: HttpRequest, by: Actor, night: Night, status: int = 200, **extra: Any) -> HttpResponse:
    response = render_page(request, by, _template(request, night), _context(request, night, by, extra), status)
    response["X-Page"] = _page_name(night)
    return label_answer(response, by.club, extra.get("refusal") or _form_errors(extra.get("form")))


def is_unchanged(request: HttpRequest, club: Club) -> bool:
    """Whether this is a poll that has nothing to learn. Either way, the poll's answer brings it up to date."""
    if _is_poll(request):
        note_unchanged(request, club.pk, club.version)
        return request.GET["seen"] == str(club.version)
    return False


def _is_from_another_page(request: HttpRequest, night: Night) -> bool:
    """A poll from the page that the night had before it was reopened, or from a table page of the first release."""
    return _is_poll(request) and _page_name(night) == "cash" and request.headers.get("X-Page") != "cash"


def tap(
    request: HttpRequest, by: Actor, night_id: int, act: Callable[[], object], form: Form | None = None, **extra: Any
) -> HttpResponse:
    """Act, and answer with the night. A refusal goes beside its field if it has one, or else in the status line."""
    status, extra = 422, {"form": form} | extra
    try:
        if form is None or form.is_valid():
            done = act()
            if not is_htmx(request):
                return redirect("night", by.club.pk, night_id)
            status, extra["form"] = 200, None
            extra["entry" if isinstance(done, Entry) else "done"] = done
    except RefusedError as refusal:
        if form is not None and refusal.field in form.fields:
            with refusals_on(form):
                raise
        else:
            extra["refusal"] = refusal
    by.club.refresh_from_db(fields=["version"])
    return show_night(request, by, night_of(by, night_id), status, **extra)


@club_view(get=Role.MEMBER)
def night(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    if is_unchanged(request, by.club):
        return HttpResponse(status=204)
    if _is_poll(request) and request.headers.get("X-Page") == "cash":
        return show_night(request, by, polled_sheet(by.club, night_id, by.club.version).night)
    night = night_of(by, night_id)
    if _is_from_another_page(request, night):
        return HttpResponseClientRedirect(request.path)
    return show_night(request, by, night)


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    night = shared_night(token)
    if is_unchanged(request, night.club):
        return HttpResponse(status=204)
    if _is_from_another_page(request, night):
        return HttpResponseClientRedirect(request.path)
    context = _context(request, night, None, {"rules": explained(night.house_rules)})
    response = render_shared_page(request, night.club, _template(request, night), context)
    response["X-Page"] = _page_name(night)
    return label_answer(response, night.club)
