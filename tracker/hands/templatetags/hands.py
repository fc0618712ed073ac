from typing import Any

from django import template

from games.cards import ACE, card_of, suitless
from tracker.hands.faces import card_faces
from tracker.hands.models import LISTED, HandInPlay
from tracker.hands.presenter import HandView, present_hand
from tracker.hands.stacks import count_hints
from tracker.nights.sheet import NightSheet

register = template.Library()
register.simple_tag(count_hints)
_LATEST_COUNT = 6


@register.simple_tag
def hands_of(sheet: NightSheet) -> dict[str, Any]:
    hands = sheet.night.hands.filter(LISTED)
    return {
        "latest": [present_hand(hand, sheet.roster, sheet.night.club.locale) for hand in hands[:_LATEST_COUNT]],
        "count": hands.count(),
    }


@register.simple_tag
def mispaid_at(sheet: NightSheet) -> list[HandView]:
    hands = sheet.night.hands.filter(LISTED, verdict="mispaid", put_right="")
    return [present_hand(hand, sheet.roster, sheet.night.club.locale) for hand in hands[:_LATEST_COUNT]]


@register.simple_tag
def is_in_play(sheet: NightSheet) -> bool:
    return HandInPlay.objects.filter(night=sheet.night).exists()


@register.simple_tag
def keyboard_keys() -> dict[str, Any]:
    ranks = range(ACE, 1, -1)
    deck = card_faces([card_of(rank, suit) for rank in ranks for suit in "shcd"])
    return {"halves": [deck[:28], deck[28:]], "ranks": card_faces([suitless(rank) for rank in (ACE, *range(2, ACE))])}
