"""A saved hand: its page, its links, and changing or removing it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands.forms.stored import NoteForm, PaidForm
from tracker.hands.models import LISTED, Hand, PutRight
from tracker.hands.payouts import with_paid
from tracker.hands.presenter import HandView, present_hand
from tracker.hands.records import Record
from tracker.hands.services import corrections, live, recording
from tracker.nights.views.table import night_of, shared_night
from tracker.web.pages import club_view, posted, refusals_on, render_page, render_shared_page


def _hand_of(by: Actor, night_id: int, pk: int) -> Hand:
    """Only a scorer, who can put it back, finds a removed hand."""
    hands = night_of(by, night_id).hands
    return get_object_or_404(hands.all() if by.scores else hands.filter(LISTED), pk=pk)


def _view(by: Actor, hand: Hand) -> HandView:
    return present_hand(hand, Roster(by.club), by.club.locale, by.player_id)


def _hand_page(request: HttpRequest, by: Actor, view: HandView, **bound: forms.Form) -> HttpResponse:
    hand = view.hand
    context: dict[str, Any] = {"night": hand.night, "hand_view": view, "form": PaidForm(None, view)}
    context["note_form"] = NoteForm(initial={"note": hand.note, "seen_note": hand.note})
    return render_page(request, by, "hands/hand.html", context | bound)


def _ask_first(
    request: HttpRequest, by: Actor, hand: Hand, moves: list[tuple[Player, int]], button: str
) -> HttpResponse | None:
    """A page that says whose money this request moves and sends it again, unless it comes from that page."""
    shown = " ".join(f"{player.pk}:{amount}" for player, amount in moves)
    if not moves or request.POST.get("agreed") == shown:
        return None
    fields = [item for item in request.POST.items() if item[0] not in ("key", "csrfmiddlewaretoken", "agreed")]
    context = {"hand": hand, "moves": moves, "fields": [*fields, ("agreed", shown)], "button": button}
    return render_page(request, by, "hands/ask_first.html", context, status=200)


@club_view(get=Role.MEMBER, post=Role.SCORER)
def hand(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    hand = _hand_of(by, night_id, pk)
    view = _view(by, hand)
    form = PaidForm(posted(request), view)
    if form.is_valid():
        with refusals_on(form):
            changed = with_paid(Record.from_json(hand.record), form.paid(), by.club.locale)
            if question := _ask_first(
                request, by, hand, corrections.money_moved_by(hand, changed), "Change what was paid"
            ):
                return question
            recording.note_paid(by, hand, form.paid(), form.cleaned_data["seen"] or None)
            return redirect("hand", by.club.pk, night_id, pk)
    return _hand_page(request, by, view, form=form)


def _for_a_link(request: HttpRequest, hand: Hand, **context: str) -> HttpResponse:
    view = present_hand(hand, Roster(hand.club), hand.club.locale)
    return render_shared_page(request, hand.club, "hands/hand.html", {"night": hand.night, "hand_view": view} | context)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return _for_a_link(request, get_object_or_404(Hand, LISTED, Hand.shared_by(token)))


@require_safe
def of_shared_night(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    return _for_a_link(request, get_object_or_404(shared_night(token).hands, LISTED, pk=pk), night_token=token)


def _save_note(request: HttpRequest, by: Actor, hand: Hand) -> HttpResponse:
    form = NoteForm(request.POST.copy())
    if form.is_valid():
        try:
            recording.annotate(by, hand, form.cleaned_data["note"], seen_note=request.POST.get("seen_note"))
            return redirect("hand", by.club.pk, hand.night_id, hand.pk)
        except RefusedError as refusal:
            form.add_error("note", str(refusal))
            form.data["seen_note"] = hand.note  # type: ignore[index]
    return _hand_page(request, by, _view(by, hand), note_form=form)


def _money_question(request: HttpRequest, by: Actor, hand: Hand, action: str) -> HttpResponse | None:
    if action == "take-back":
        return _ask_first(request, by, hand, corrections.money_moved_by(hand), "Undo the correction")
    if action == "book" and hand.put_right != PutRight.AT_TABLE and not hand.voided_at:
        return _ask_first(request, by, hand, corrections.money_moved_by_booking(hand), "Book the correction")
    if action == "restore" and hand.put_right == PutRight.BOOKED:
        return _ask_first(request, by, hand, corrections.money_moved_by_booking(hand), "Put the hand back")
    return None


@club_view(post=Role.SCORER)
def change(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    hand, action = _hand_of(by, night_id, pk), request.POST.get("do", "")
    actions: dict[str, Callable[[], object]] = {
        "star": lambda: recording.annotate(by, hand, starred=True),
        "unstar": lambda: recording.annotate(by, hand, starred=False),
        "share": lambda: recording.share(by, hand, True),
        "unshare": lambda: recording.share(by, hand, False),
        "at-table": lambda: corrections.mark_corrected_at_table(by, hand),
        "book": lambda: corrections.book_correction(by, hand),
        "take-back": lambda: corrections.undo_correction(by, hand),
        "restore": lambda: recording.restore(by, hand),
    }
    if action == "reopen":
        live.reopen(by, hand)
        return redirect("logger", by.club.pk, night_id)
    if action not in actions:
        return _save_note(request, by, hand)
    if question := _money_question(request, by, hand, action):
        return question
    actions[action]()
    if "to_night" in request.POST:
        return redirect("night", by.club.pk, night_id)
    return redirect("hand", by.club.pk, night_id, pk)


@club_view(post=Role.SCORER)
def void(request: HttpRequest, by: Actor, night_id: int, pk: int) -> HttpResponse:
    hand = _hand_of(by, night_id, pk)
    if question := _ask_first(request, by, hand, corrections.money_moved_by(hand), "Remove the hand"):
        return question
    if not hand.voided_at:
        recording.void(by, hand)
    return redirect("hand", by.club.pk, night_id, pk)
