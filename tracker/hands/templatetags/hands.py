from typing import Any

from django import template
from django.urls import reverse

from games import Game, how_to_play, wild_words
from games.cards import ACE, card_of, suitless
from games.variants.catalogue import names_of
from tracker.hands.called_games import current_game, recent_games
from tracker.hands.faces import card_faces
from tracker.hands.middle import first_broken_carry, in_middle
from tracker.hands.models import LISTED, Hand
from tracker.hands.presenter import HandView, present_hand
from tracker.hands.services.middle import last_shares
from tracker.hands.stacks import count_hints, is_short_by_the_middle
from tracker.hands.verdicts import list_row, pots_of, short_words, summary
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet, once_per_sheet

register = template.Library()
for function in (count_hints, recent_games, last_shares, list_row, pots_of, summary):
    register.simple_tag(function)
register.simple_tag(first_broken_carry)
register.filter(is_short_by_the_middle)
register.filter(wild_words)
register.filter(short_words)
_LATEST_COUNT = 6


@register.filter
def other_names(game: Game) -> str:
    return ", ".join(names_of(game)[1:])


@register.filter
def rules_at(game: Game, night: Night) -> list[str]:
    return how_to_play(game, night.chip_unit.show)


@register.simple_tag
def hands_of(sheet: NightSheet) -> dict[str, Any]:
    hands = sheet.night.hands.filter(LISTED)
    return {
        "latest": [present_hand(hand, sheet.roster, sheet.night.club.locale) for hand in hands[:_LATEST_COUNT]],
        "count": hands.count(),
    }


@register.simple_tag
@once_per_sheet
def mispaid_at(sheet: NightSheet) -> list[HandView]:
    """The latest of those that have yet to be put right."""
    hands = sheet.night.hands.filter(LISTED, verdict="mispaid", put_right="")
    return [present_hand(hand, sheet.roster, sheet.night.club.locale) for hand in hands[:_LATEST_COUNT]]


@register.simple_tag
@once_per_sheet
def is_in_play(sheet: NightSheet) -> bool:
    return sheet.night.hands_in_play.exists()


@register.simple_tag
@once_per_sheet
def game_at(sheet: NightSheet) -> Game:
    return current_game(sheet.night)


@register.simple_tag
@once_per_sheet
def middle_at(sheet: NightSheet) -> int:
    return in_middle(sheet.night)


@register.simple_tag
def keyboard_keys() -> dict[str, Any]:
    deck = card_faces([card_of(rank, suit) for rank in range(ACE, 1, -1) for suit in "shcd"])
    return {"halves": [deck[:28], deck[28:]], "ranks": card_faces([suitless(rank) for rank in (ACE, *range(2, ACE))])}


@register.simple_tag(takes_context=True)
def hand_url(context: template.Context, hand: Hand) -> str:
    """On a night's link, it is the hand's address under that link."""
    if context.get("by"):
        return reverse("hand", args=[hand.club_id, hand.night_id, hand.pk])
    return reverse("watch-hand", args=[context["night"].token, hand.pk])
