"""A hand that is kept, and the list of them."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands.filters import HandFilter, as_phh
from tracker.hands.forms.stored import NoteForm, PaidForm
from tracker.hands.frames import frames
from tracker.hands.models import LISTED, Hand
from tracker.hands.presenter import HandView, present_hand
from tracker.hands.services import corrections, live, recording
from tracker.nights.models import NOT_DISCARDED
from tracker.nights.views.table import night_of, shared_night
from tracker.web.pages import club_view, posted, refusals_on, render_page, render_shared_page


def _hand_of(by: Actor, night_id: int, pk: int) -> Hand:
    return get_object_or_404(night_of(by, night_id).hands, LISTED, pk=pk)


def _context(hand_view: HandView) -> dict[str, Any]:
    return {"night": hand_view.hand.night, "hand_view": hand_view, "frames": frames(hand_view)}


def _hand_page(request: HttpRequest, by: Actor, hand_view: HandView, **bound: forms.Form) -> HttpResponse:
    blank = {"form": PaidForm(None, hand_view), "note_form": NoteForm(initial={"note": hand_view.hand.note})}
    return render_page(request, by, "hands/hand.html", _context(hand_view) | blank | bound)


@club_view(get=Role.MEMBER, post=Role.SCORER)
def hand(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    hand_view = present_hand(_hand_of(by, night_id, pk), Roster(by.club), by.club.locale, by.player_id)
    form = PaidForm(posted(request), hand_view)
    if form.is_valid():
        with refusals_on(form):
            recording.note_paid(by, hand_view.hand, form.paid())
            return redirect("hand", by.club.pk, night_id, pk)
    return _hand_page(request, by, hand_view, form=form)


def _for_a_guest(request: HttpRequest, hand: Hand, **context: str) -> HttpResponse:
    hand_view = present_hand(hand, Roster(hand.club), hand.club.locale)
    return render_shared_page(request, hand.club, "hands/hand.html", _context(hand_view) | context)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return _for_a_guest(request, get_object_or_404(Hand, LISTED, Hand.shared_by(token)))


@require_safe
def of_shared_night(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    return _for_a_guest(request, get_object_or_404(shared_night(token).hands, LISTED, pk=pk), night_token=token)


@club_view(post=Role.SCORER)
def change(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    hand, what = _hand_of(by, night_id, pk), request.POST.get("do", "")
    acts: dict[str, Callable[[], object]] = {
        "star": lambda: recording.annotate(by, hand, starred=True),
        "unstar": lambda: recording.annotate(by, hand, starred=False),
        "share": lambda: recording.share(by, hand, True),
        "unshare": lambda: recording.share(by, hand, False),
        "at-table": lambda: corrections.mark_corrected_at_table(by, hand),
        "book": lambda: corrections.book_correction(by, hand),
        "take-back": lambda: corrections.undo_correction(by, hand),
    }
    if what == "reopen":
        live.reopen(by, hand)
        return redirect("logger", by.club.pk, night_id)
    if what in acts:
        acts[what]()
    elif (form := NoteForm(request.POST)).is_valid():
        recording.annotate(by, hand, form.cleaned_data["note"])
    else:
        return _hand_page(
            request, by, present_hand(hand, Roster(by.club), by.club.locale, by.player_id), note_form=form
        )
    return (
        redirect("night", by.club.pk, night_id)
        if "to_night" in request.POST
        else redirect("hand", by.club.pk, night_id, pk)
    )


@club_view(post=Role.SCORER)
def void(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    recording.void(by, _hand_of(by, night_id, pk))
    messages.success(request, "The hand is removed.")
    return redirect("night", by.club.pk, night_id)


def _chosen(request: HttpRequest, by: Actor) -> HandFilter:
    return HandFilter(request.GET, by.club.hands.filter(LISTED).select_related("night"))


@club_view(get=Role.MEMBER)
def hands(request: HttpRequest, by: Actor) -> HttpResponse:
    chosen, roster = _chosen(request, by), Roster(by.club)
    nights = by.club.nights.filter(NOT_DISCARDED, pk__in=by.club.hands.values("night"))
    fields = chosen.form.fields
    fields["night"].widget = forms.Select(choices=[("", "Any night"), *((night.pk, str(night)) for night in nights)])
    fields["player"].widget = forms.Select(
        choices=[("", "Anyone"), *((player.pk, player.name) for player in roster.current)]
    )
    fields["starred"].widget = forms.Select(choices=[("", "Starred or not"), ("true", "Starred")])
    for name in ("night", "player", "game", "verdict", "starred"):
        fields[name].label = name.capitalize()
    pages = Paginator(chosen.qs if chosen.is_valid() else chosen.qs.none(), 25).get_page(request.GET.get("page"))
    context = {
        "form": chosen.form,
        "pages": pages,
        "hands": [present_hand(each, roster, by.club.locale) for each in pages],
    }
    return render_page(request, by, "hands/browse.html", context)


def phh_download(chosen: HandFilter, by: Actor) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="hands.phhs"'}
    return StreamingHttpResponse(as_phh(chosen.qs, by), "application/toml; charset=utf-8", headers=headers)


@club_view(get=Role.MEMBER)
def export(request: HttpRequest, by: Actor) -> Any:
    chosen = _chosen(request, by)
    return phh_download(chosen, by) if chosen.is_valid() else redirect(f"../?{request.GET.urlencode()}")
