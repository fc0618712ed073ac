"""Logging a hand action by action."""

from contextlib import suppress
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import games
from games import HandError, History, Splits, next_card_odds
from games.cards import DECK
from games.play.replay import replay
from games.play.table import Table
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands import frames
from tracker.hands.card_input import SuitPicker, read_cards
from tracker.hands.faces import card_faces
from tracker.hands.filters import GAME_CHOICES
from tracker.hands.forms.logger import DealForm, MoveForm
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.presenter import HandView
from tracker.hands.records import Record
from tracker.hands.services import live
from tracker.hands.visibility import visible_record
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, is_htmx, posted, refusals_on, render_page

_PLAYED = [(key, title) for key, title in GAME_CHOICES if key in ("holdem", "splits", "omaha", "omaha-hilo")]
PICKER = card_faces(sorted(DECK, key=lambda card: ("shdc".index(card.suit), -card.rank)))


def chosen_game(request: HttpRequest, games: list[tuple[str, str]], usual: str) -> dict[str, Any]:
    wanted = [request.POST.get("game"), request.GET.get("game"), usual, "holdem"]
    return {"games": games, "key": next(key for key in wanted if key in dict(games))}


def _in_play(night: Night) -> HandInPlay | None:
    return HandInPlay.objects.filter(night=night).first()


def _odds(table: Table, game: Splits, seat: int, down: str) -> dict[str, Any]:
    """From the cards that are face up, and any that the asker types. Those are not kept."""
    seen = [card for other in range(len(table.names)) for card in table.cards.face_up(other) if other != seat]
    try:
        own = [
            *table.cards.face_up(seat),
            *SuitPicker([*seen, *table.cards.face_up(seat)]).cards(read_cards(down), "someone", False),
        ]
        return {
            "odds": [
                (each.target, f"{float(each.hits):.0%}", f"{float(each.nearer):.0%}")
                for each in next_card_odds(game, own, seen)
            ]
        }
    except HandError as error:
        return {"odds_error": str(error)}


def _state(request: HttpRequest, by: Actor, in_play: HandInPlay, form: MoveForm | None) -> dict[str, Any]:
    record = visible_record(Record.from_json(in_play.record), Roster(by.club), by.player_id)
    history = cast(History, record.hand)
    table, turn = replay(history), games.Hand.resume(history).turn
    unit, seat = record.unit(by.club.locale), record.names.index(turn.player) if turn.player else None
    hidden = 0 if seat is None else len(table.cards.hands[seat]) - len(table.shown.get(seat, ()))
    size = {"board": turn.cards, "show": hidden}.get(turn.step, 1)
    form = form or MoveForm(None, record, in_play.night.chip_unit)
    form.fields["cards"].widget.attrs["data-cards"] = size
    state = {
        "in_play": in_play,
        "game": history.game,
        "turn": turn,
        "chip_unit": in_play.night.chip_unit,
        "frame": frames.frame(table, record, unit, acted=seat),
        "steps": frames.steps(record, unit)[:0:-1],
        "form": form,
        "size": size,
        "players": list(zip(record.player_ids, record.names, strict=True)),
        "taken": " ".join(str(card) for card in table.cards.holders if card not in record.suitless),
        "opens": turn.step == "bet" and not table.price and max(table.acted_at) < 0,
        "facing": table.price > 0,
        "sizes": sorted(set(turn.raise_to or ())),
        "may_run": turn.step == "board" and len(table.boards) == 1 and sum(table.stacks[s] > 0 for s in table.live) < 2,
        "warnings": table.broken,
        "ranks": ["A", *map(str, range(2, 11)), "J", "Q", "K"],
    }
    if isinstance(table.game, Splits) and turn.step == "draw" and seat is not None:
        down = request.GET.get("down", "")
        state |= _odds(table, table.game, seat, down) | {"down": down, "unseen": table.game.rules.drawn_cards == "down"}
    if turn.step == "over":
        state["hand_view"] = HandView(Hand(), record, record.judge(by.club.locale), unit)
    return state


def _show(
    request: HttpRequest, by: Actor, in_play: HandInPlay, form: MoveForm | None = None, **extra: Any
) -> HttpResponse:
    context = _state(request, by, in_play, form) | {"night": in_play.night, "deck": PICKER} | extra
    template = "hands/in_play.html" if is_htmx(request) else "hands/logger.html"
    response = render_page(request, by, template, context, status=422 if form or extra else 200)
    response["X-Version"] = str(by.club.version)
    return response


@club_view(get=Role.SCORER, post=Role.SCORER)
def logger(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    if is_htmx(request) and request.GET.get("seen") == str(by.club.version):
        return HttpResponse(status=204)
    if request.method != "POST" and (in_play := _in_play(night)):
        return _show(request, by, in_play)
    if is_htmx(request):  # another scorer has finished the hand
        return redirect("night", by.club.pk, night_id)
    context = chosen_game(request, _PLAYED, night.game)
    form = DealForm(posted(request), NightSheet(night), context["key"])
    if form.is_valid():
        with refusals_on(form):
            live.begin(by, night, form.deal())
            return redirect("logger", by.club.pk, night_id)
    return render_page(request, by, "hands/deal.html", context | {"night": night, "form": form})


@club_view(post=Role.SCORER)
def move(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    night = night_of(by, night_id)
    if (in_play := _in_play(night)) is None:
        return redirect("night", by.club.pk, night_id)
    what, seen = request.POST.get("move"), -1
    with suppress(ValueError):
        seen = int(request.POST.get("seen", ""))
    form = MoveForm(request.POST, Record.from_json(in_play.record), night.chip_unit)
    try:
        if what == "give-up":
            live.give_up(by, in_play)
            return redirect("night", by.club.pk, night_id)
        if what in ("paid", "keep"):
            return redirect("hand", by.club.pk, night_id, live.finish(by, in_play, what == "paid", seen).pk)
        if what == "undo":
            live.undo(by, in_play, seen)
        elif form.is_valid():
            live.act(by, in_play, **form.cleaned_data)
        else:
            return _show(request, by, in_play, form)
    except RefusedError as refusal:
        if isinstance(refusal, ConflictError) or refusal.field not in form.fields or "irregular" in request.POST:
            return _show(request, by, in_play, refusal=refusal)
        form.add_error(refusal.field, str(refusal))
        return _show(request, by, in_play, form)
    return _show(request, by, in_play) if is_htmx(request) else redirect("logger", by.club.pk, night_id)
