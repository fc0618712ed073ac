"""Logging a hand by who won, or by its showdown."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games import OtherGame
from games.cards import DECK
from games.variants.catalogue import game_from
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.hands.faces import card_faces
from tracker.hands.filters import GAME_CHOICES
from tracker.hands.forms.showdown import ShowdownForm
from tracker.hands.forms.stored import WinnersForm
from tracker.hands.models import LISTED, Hand
from tracker.hands.presenter import HandView, present_hand, with_current_names
from tracker.hands.services import recording
from tracker.nights.sheet import NightSheet
from tracker.nights.views.table import night_of
from tracker.web.pages import club_view, posted, refusals_on, render_page

PICKER = card_faces(sorted(DECK, key=lambda card: ("shdc".index(card.suit), -card.rank)))


def chosen_game(request: HttpRequest, games: list[tuple[str, str]], usual: str) -> dict[str, Any]:
    wanted = [request.POST.get("game"), request.GET.get("game"), usual, "holdem"]
    return {"games": games, "key": next(key for key in wanted if key in dict(games))}


def _to_correct(request: HttpRequest, by: Actor, sheet: NightSheet, depth: str) -> HandView | None:
    pk = request.GET.get("hand", "")
    if not pk.isdecimal():
        return None
    hand = get_object_or_404(sheet.night.hands.filter(LISTED, record__has_key=depth), pk=pk[:18])
    return present_hand(hand, sheet.roster, by.club.locale)


@club_view(get=Role.SCORER, post=Role.SCORER)
def winners(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    old = _to_correct(request, by, sheet, "won")
    form = WinnersForm(posted(request), sheet, old)
    if form.is_valid():
        key, seats = form.cleaned_data["game"], form.cleaned_data["winners"]
        settings = sheet.night.game_settings.get(key, {})
        game = OtherGame({seats[0].player.name: 1}) if key == "other" else game_from(settings | {"game": key})
        with refusals_on(form):
            recording.log_winners(by, sheet.night, game, seats, form.cleaned_data["pot"], old.hand if old else None)
            return redirect("night", by.club.pk, night_id)
    return render_page(request, by, "forms/page.html", {"form": form, "title": "Who won", "button": "Keep the hand"})


def _showdown_page(request: HttpRequest, by: Actor, night_id: int, calculator: bool) -> HttpResponse:
    sheet = NightSheet(night_of(by, night_id))
    night, old, hand_view = sheet.night, None if calculator else _to_correct(request, by, sheet, "showdown"), None
    context = chosen_game(request, GAME_CHOICES, old.hand.game if old else night.game)
    form = ShowdownForm(posted(request), sheet, context["key"], old)
    if form.is_valid():
        with refusals_on(form):
            if not calculator:
                hand = recording.log_showdown(
                    by, night, **form.hand, dealer=form.cleaned_data["dealer"], replaces=old.hand if old else None
                )
                return redirect("hand", by.club.pk, night_id, hand.pk)
            record = with_current_names(recording.build_showdown(night, **form.hand), sheet.roster)
            hand_view = HandView(Hand(), record, record.judge(by.club.locale), record.unit(by.club.locale))
    context |= {
        "night": night,
        "form": form,
        "deck": PICKER,
        "calculator": calculator,
        "hand_view": hand_view,
        "old": old,
    }
    return render_page(request, by, "hands/showdown.html", context, status=200 if hand_view else None)


@club_view(get=Role.SCORER, post=Role.SCORER)
def showdown(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return _showdown_page(request, by, night_id, calculator=False)


@club_view(get=Role.MEMBER, post=Role.MEMBER)
def calculator(request: HttpRequest, by: Actor, night_id: int) -> HttpResponse:
    return _showdown_page(request, by, night_id, calculator=True)
