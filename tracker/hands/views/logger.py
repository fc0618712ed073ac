"""Logging a hand action by action.

Every form carries `hand`, the id of the hand in play, and `seen`, its step. Before the first move nothing is stored:
`hand` is then blank, and `seen` is a digest of the deal that was offered.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import Actor
from tracker.hands import deals
from tracker.hands.deals import Deal
from tracker.hands.forms.logger import DealForm, MoveForm
from tracker.hands.logger_screen import LoggerScreen
from tracker.hands.middle import in_middle
from tracker.hands.models import HandInPlay
from tracker.hands.records import Record
from tracker.hands.services import live
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, is_htmx, refusals_on, render_page

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")


def _current_deal(sheet: NightSheet, in_play: HandInPlay | None) -> Deal:
    return deals.deal_of(Record.from_json(in_play.record), sheet) if in_play else deals.usual_deal(sheet)


def _middle(night: Night, in_play: HandInPlay | None, deal: Deal) -> int:
    """A hand that is finished late, or corrected, keeps the middle that it was dealt with."""
    return deal.carried_in if in_play and (in_play.replaces_id or not night.is_open) else in_middle(night)


@snapshot()
def _show(
    request: HttpRequest, by: Actor, night: Night, form: DealForm | None = None, refusal: str = ""
) -> HttpResponse:
    in_play = night.hands_in_play.first()
    if not (in_play or night.is_open):
        return redirect("night", by.club.pk, night.pk)
    sheet = NightSheet(night)
    deal = _current_deal(sheet, in_play)
    context: dict[str, Any] = {"night": night, "game": deal.game, "in_play": in_play, "refusal": refusal}
    context["form"] = form or DealForm(None, sheet, deal, _middle(night, in_play, deal))
    try:
        record = Record.from_json(in_play.record) if in_play else deals.opening_record(night, deal)
    except RefusedError as problem:
        if is_htmx(request):
            return redirect("logger", by.club.pk, night.pk)
        context |= {"problem": problem, "deal": deal}
        return render_page(request, by, "hands/logger/ask.html", context)

    screen, down = LoggerScreen(by, record, in_play), request.GET.get("down", "")
    context |= {
        "screen": screen,
        "seen": in_play.step if in_play else deals.opening_digest(night, record),
        "left_out": [] if screen.has_moves else [row.player for row in sheet.playing if row.seat not in deal.stacks],
        "odds": {"rows": screen.draw_odds(down), "down": down, "ranks": _RANKS},
    }
    template = "hands/logger/update.html" if is_htmx(request) else "hands/logger/page.html"
    response = render_page(request, by, template, context, status=422 if form or refusal else 200)
    response["X-Version"] = str(by.club.version)
    return response


def _done(request: HttpRequest, by: Actor, night: Night) -> HttpResponse:
    return _show(request, by, night) if is_htmx(request) else redirect("logger", by.club.pk, night.pk)


def _hand_seen(request: HttpRequest, night: Night) -> tuple[HandInPlay, int]:
    """The hand and the step that the form showed."""
    in_play, seen = night.hands_in_play.first(), request.POST.get("seen", "")
    if in_play is None:
        raise ConflictError("That hand has been saved or given up already.")
    if request.POST.get("hand") != str(in_play.pk) or seen != str(in_play.step):
        raise ConflictError(live.MOVED_ON)
    return in_play, in_play.step


@club_view(get=Role.SCORER, post=Role.SCORER)
def logger(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    """The hand in play, or the next one. A POST sets its stacks and stakes."""
    night = night_of(by, night_id)
    if is_htmx(request) and request.GET.get("seen") == str(by.club.version):
        return HttpResponse(status=204)
    if request.method != "POST":
        return _show(request, by, night)
    sheet, in_play = NightSheet(night), night.hands_in_play.first()
    deal = _current_deal(sheet, in_play)
    form = DealForm(request.POST, sheet, deal, _middle(night, in_play, deal))
    if request.POST.get("hand", "") != (str(in_play.pk) if in_play else ""):
        return _show(request, by, night, refusal="Another hand is being logged, so nothing was changed.")
    if request.POST.get("game", deal.game.title) != deal.game.title:
        return _show(request, by, night, refusal=f"The game has changed to {deal.game.title}, so nothing was dealt.")
    if form.is_valid():
        with refusals_on(form):
            if in_play:
                live.change_deal(by, in_play, form.deal(), _hand_seen(request, night)[1])
            else:
                live.begin(by, night, form.deal())
            return _done(request, by, night)
    return _show(request, by, night, form)


@club_view(post=Role.SCORER)
def move(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night, what = night_of(by, night_id), request.POST.get("move")
    try:
        if what in ("paid", "keep"):
            return _finish(request, by, night, paid_as_shown=what == "paid")
        if what in ("give-up", "change-game"):
            live.give_up(by, *_hand_seen(request, night))
            if what == "give-up":
                return redirect("night", by.club.pk, night_id)
            return redirect(reverse("call-game", args=[by.club.pk, night_id], query={"next": "logger"}))
        if what == "undo":
            live.undo(by, *_hand_seen(request, night))
        else:
            _act(request, by, night)
    except RefusedError as refusal:
        return _show(request, by, night, refusal=str(refusal))
    return _done(request, by, night)


def _act(request: HttpRequest, by: Actor, night: Night) -> None:
    form = MoveForm(request.POST, night.chip_unit)
    if not form.is_valid():
        raise RefusedError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    if request.POST.get("hand"):
        in_play, seen = _hand_seen(request, night)
        live.act(by, in_play, seen=seen, **form.cleaned_data)
    else:
        live.begin_with_move(by, night, request.POST.get("seen", ""), **form.cleaned_data)


def _finish(request: HttpRequest, by: Actor, night: Night, paid_as_shown: bool) -> HttpResponse:
    in_play, seen = _hand_seen(request, night)
    hand = live.finish(by, in_play, paid_as_shown, seen)
    if paid_as_shown and night.every_hand and night.is_open and not in_play.replaces_id:
        messages.success(request, f"Hand {hand.number} is saved.")
        return redirect("logger", by.club.pk, night.pk)
    return redirect(reverse("hand", args=[by.club.pk, night.pk, hand.pk], query={"saved": 1}))
