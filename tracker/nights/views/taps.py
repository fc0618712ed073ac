"""What is done at an open table."""

import json
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.nights.services import closing, corrections, dealing, play, seating
from tracker.nights.services.taps import book_tap
from tracker.nights.sheet import NightSheet
from tracker.nights.table_forms import CloseForm, GuestForm, SeatForm, TypedBuyInForm, TypedCashOutForm
from tracker.nights.views.table import label_answer, night_of, show_night, tap
from tracker.web.pages import club_view


@club_view(post=Role.SCORER)
def queued_tap(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """Every tap of the cash table's page. `do` names the action, and `values` holds its fields as JSON.

    The answer has only the club's version. The phone has drawn the tap already, and its next poll brings the table.
    """
    try:
        values = json.loads(request.POST.get("values", ""))
    except (ValueError, RecursionError):
        raise BadRequest("The tap's values are not JSON.") from None
    try:
        book_tap(by, night_id, request.POST["key"], request.POST.get("do", ""), values, "is_new" in request.POST)
    except RefusedError as refusal:
        return label_answer(HttpResponse(status=422), by.club, refusal)
    return label_answer(HttpResponse(), by.club)


@club_view(get=Role.SCORER)
def count(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    if night.is_tournament or not night.is_open:
        return redirect("night", by.club.pk, night_id)
    return show_night(request, by, night, counting=True)


@club_view(post=Role.SCORER)
def close(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    form = CloseForm(request.POST, NightSheet(night))
    return tap(request, by, night_id, lambda: closing.close(by, night, **form.choices()), form)


@club_view(post=Role.SCORER)
def deal(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    acts: dict[str, Callable[[Actor, Night], Night]] = {"seats": dealing.draw_seats, "dealer": dealing.draw_dealer}
    return tap(request, by, night_id, lambda: acts.get(request.POST.get("draw", ""), dealing.pass_deal)(by, night))


@club_view(post=Role.SCORER)
def undo(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    entry = get_object_or_404(night.table.entries, pk=pk)
    return tap(request, by, night_id, lambda: play.undo(by, night, entry, "Logged by mistake"))


@club_view(post=Role.SCORER)
def take_back(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    entry = get_object_or_404(night.table.entries, pk=pk)
    return tap(request, by, night_id, lambda: corrections.take_back(by, night, entry))


# A tournament's page seats its players through these.


@club_view(post=Role.SCORER)
def sit_down(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night, form = night_of(by, night_id), GuestForm(request.POST)
    return tap(request, by, night_id, lambda: seating.sit_down_by_name(by, night, form.cleaned_data["name"]), form)


@club_view(post=Role.SCORER)
def change_seat(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    seat, form = get_object_or_404(night_of(by, night_id).seats, pk=pk), SeatForm(request.POST)
    return tap(request, by, night_id, lambda: seating.change_seat(by, seat, **form.cleaned_data), form)


@club_view(post=Role.SCORER)
def leave(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    seat = get_object_or_404(night_of(by, night_id).seats, pk=pk)
    return tap(request, by, night_id, lambda: seating.leave(by, seat))


# Version 1 of the waiting taps is sent to these, with each amount as it was typed.


@club_view(post=Role.SCORER)
def buy_in(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    seat, form = get_object_or_404(night.seats, pk=pk), TypedBuyInForm(request.POST, night)
    is_new = "is_new" in request.POST
    return tap(request, by, night_id, lambda: play.buy_in(by, seat, form.amount(), is_new=is_new), form)


@club_view(post=Role.SCORER)
def cash_out(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    night = night_of(by, night_id)
    seat, form = get_object_or_404(night.seats, pk=pk), TypedCashOutForm(request.POST, night)
    return tap(request, by, night_id, lambda: play.cash_out(by, seat, **form.cleaned_data), form)
