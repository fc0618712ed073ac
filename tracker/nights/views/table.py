"""The night's page. Each tap posts here, and is answered with the table as it then stands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from tracker.clubs.errors import PossibleDuplicateError, RefusedError
from tracker.clubs.house_rules import explained
from tracker.clubs.models import Club, Role
from tracker.clubs.writes import Actor
from tracker.ledger.models import Entry
from tracker.money.amounts import AmountError
from tracker.nights.feed import feed, words
from tracker.nights.models import NOT_DISCARDED, Night
from tracker.nights.seat_fields import seat_fields
from tracker.nights.services import dealing, play, seating
from tracker.nights.sheet import NightSheet, SeatRow
from tracker.nights.table_forms import BuyInForm, CashOutForm, GuestForm, SeatForm, SettleForm
from tracker.server.polls import note_unchanged
from tracker.web.forms import Form
from tracker.web.pages import club_view, is_htmx, refusals_on, render_page, render_shared_page

# For each kind of page: the whole page, and the answer to a poll or a tap.
_TEMPLATES = {
    "cash": ("nights/night.html", "nights/tapped.html"),
    "tournament": ("tournaments/night.html", "tournaments/night_update.html"),
    "closed": ("nights/closed.html", "nights/closed_update.html"),
}


def night_of(by: Actor, night_id: int) -> Night:
    return get_object_or_404(by.club.nights.filter(NOT_DISCARDED).select_related("table"), pk=night_id)


def _row_of(night: Night, pk: int) -> SeatRow:
    seat = get_object_or_404(night.seats, pk=pk)
    return NightSheet(night).row(seat)


def _context(night: Night, **extra: Any) -> dict[str, Any]:
    """`extra` may hold a bound `form`, the id of the seat that is `unfolded`, an `entry` just made, or a `refusal`."""
    sheet, bound = NightSheet(night), extra.get("form")
    unfolded = extra.get("unfolded")
    seats = [(row, seat_fields(night, row, bound if row.seat.pk == unfolded else None)) for row in sheet.rows]
    seated = {row.player for row in sheet.rows}
    context = {
        "night": night,
        "sheet": sheet,
        "seats": seats,
        "dealer": sheet.dealer,
        "feed": feed(sheet),
        "guest_form": bound if isinstance(bound, GuestForm) else GuestForm(),
        "absent": [player for player in sheet.roster.current if player not in seated],
        "said": words(extra["entry"], sheet) if extra.get("entry") else "",
    }
    return context | extra


def _page_name(night: Night) -> str:
    if not night.is_open:
        return "closed"
    return "tournament" if night.is_tournament else "cash"


def _template(request: HttpRequest, night: Night) -> str:
    page, update = _TEMPLATES[_page_name(night)]
    return update if is_htmx(request) else page


def _show(request: HttpRequest, by: Actor, night_id: int, status: int, **extra: Any) -> HttpResponse:
    if request.method == "POST":
        by.club.refresh_from_db(fields=["version"])
    night = night_of(by, night_id)
    response = render_page(request, by, _template(request, night), _context(night, **extra), status)
    response["X-Page"] = _page_name(night)
    response["X-Version"] = str(by.club.version)  # lets the page drop an answer that a later one has overtaken
    if status == 422:  # for a tap that waited on the phone, and has no form left to show its error
        form, refusal = extra.get("form"), extra.get("refusal")
        errors = [str(error) for errors in form.errors.values() for error in errors] if form else []
        response["X-Refusal"] = quote(str(refusal) if refusal else " ".join(errors))
        response["X-Ask"] = "is_new" if isinstance(refusal, PossibleDuplicateError) else ""
    return response


def is_unchanged(request: HttpRequest, club: Club) -> bool:
    unchanged = is_htmx(request) and request.GET.get("seen") == str(club.version)
    if unchanged:
        note_unchanged(request, club.pk, club.version)
    return unchanged


def tap(
    request: HttpRequest, by: Actor, night_id: int, act: Callable[[], object], form: Form | None = None, **extra: Any
) -> HttpResponse:
    """Act, and answer with the table. A refusal goes beside its field if it has one, or else in the toast."""
    try:
        if form is None or form.is_valid():
            done = act()
            if not is_htmx(request):
                return redirect("night", by.club.pk, night_id)
            extra = {"entry": done} if isinstance(done, Entry) else extra | {"done": done}
            return _show(request, by, night_id, 200, **extra)
    except RefusedError as refusal:
        if form is None or refusal.field not in form.fields:
            return _show(request, by, night_id, 422, form=form, refusal=refusal, **extra)
        with refusals_on(form):
            raise
    return _show(request, by, night_id, 422, form=form, **extra)


@club_view(get=Role.MEMBER)
def night(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    if is_unchanged(request, by.club):
        return HttpResponse(status=204)
    return _show(request, by, night_id, 200)


def shared_night(token: str) -> Night:
    return get_object_or_404(Night.objects.filter(NOT_DISCARDED).select_related("club"), Night.shared_by(token))


@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    night = shared_night(token)
    if is_unchanged(request, night.club):
        return HttpResponse(status=204)
    response = render_shared_page(
        request, night.club, _template(request, night), _context(night, rules=explained(night.house_rules))
    )
    response["X-Version"] = str(night.club.version)
    response["X-Page"] = _page_name(night)
    return response


@club_view(post=Role.SCORER)
def deal(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    acts: dict[str, Callable[[Actor, Night], Night]] = {"seats": dealing.draw_seats, "dealer": dealing.draw_dealer}
    return tap(request, by, night_id, lambda: acts.get(request.POST.get("draw", ""), dealing.pass_deal)(by, night))


@club_view(post=Role.SCORER)
def sit_down(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night, form = night_of(by, night_id), GuestForm(request.POST)
    return tap(request, by, night_id, lambda: seating.sit_down_by_name(by, night, form.cleaned_data["name"]), form)


@club_view(post=Role.SCORER)
def buy_in(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    seat = get_object_or_404(night.seats, pk=pk)
    buy = partial(play.buy_in, by, seat, is_new="is_new" in request.POST)
    if "amount" not in request.POST:
        with suppress(AmountError):  # the amount that was on the button, since the stakes may have changed
            buy = partial(buy, night.unit.parse(request.POST.get("usual", "")))
        return tap(request, by, night_id, buy)
    form = BuyInForm(request.POST, night, NightSheet(night).row(seat))
    return tap(request, by, night_id, lambda: buy(**form.cleaned_data), form, unfolded=pk)


@club_view(post=Role.SCORER)
def cash_out(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    row = _row_of(night, pk)
    form = CashOutForm(request.POST, night, row)
    return tap(request, by, night_id, lambda: play.cash_out(by, row.seat, **form.cleaned_data), form, unfolded=pk)


@club_view(post=Role.SCORER)
def settle_now(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    seat, form = get_object_or_404(night.seats, pk=pk), SettleForm(request.POST, NightSheet(night))

    def settle() -> Entry:
        if not form.is_valid():
            raise RefusedError("The table has changed since you looked. Check it, and settle again.")
        return play.settle_now(by, seat, **form.cleaned_data)

    return tap(request, by, night_id, settle, unfolded=pk)


@club_view(post=Role.SCORER)
def change_seat(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    seat, form = get_object_or_404(night_of(by, night_id).seats, pk=pk), SeatForm(request.POST)
    return tap(request, by, night_id, lambda: seating.change_seat(by, seat, **form.cleaned_data), form, unfolded=pk)


@club_view(post=Role.SCORER)
def leave(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    seat = get_object_or_404(night_of(by, night_id).seats, pk=pk)
    return tap(request, by, night_id, lambda: seating.leave(by, seat))


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    entry = get_object_or_404(night.table.entries, pk=pk)
    reason = "Came back with the same chips" if "back" in request.POST else "Logged by mistake"
    return tap(request, by, night_id, lambda: play.undo(by, night, entry, reason))
