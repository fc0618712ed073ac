from typing import Any

from django import template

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
