"""The chips in the middle of a night's table: a pot that carried, and what losers matched.

It is worked out from the saved hands, so removing or changing a hand puts it right.
"""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from tracker.hands.models import LISTED, Hand, MiddleShare
from tracker.nights.models import Night


def _touching_the_middle(night: Night) -> QuerySet[Hand]:
    return night.hands.filter(LISTED, Q(carried_in__gt=0) | Q(left_in_middle__gt=0), origin="")


def _left_by(hands: QuerySet[Hand], shares: QuerySet[MiddleShare]) -> int:
    latest_first = list(hands.order_by("-logged_at", "-pk").values_list("logged_at", "carried_in", "left_in_middle"))
    last_share = shares.order_by("at").last() if latest_first else None
    middle = 0
    for logged_at, carried_in, left in latest_first:
        if last_share and logged_at < last_share.at:
            break
        middle += left
        if carried_in:  # a hand that plays for the middle takes all of it
            break
    return middle


def in_middle(night: Night) -> int:
    """In the night's chip unit."""
    if not (night.pk and night.is_open):
        return 0
    return _left_by(_touching_the_middle(night), night.middle_shares.all())


def middle_before(night: Night, hand: Hand) -> int:
    """What the earlier hands, as they stand, left for this one."""
    earlier = Q(logged_at__lt=hand.logged_at) | Q(logged_at=hand.logged_at, pk__lt=hand.pk)
    return _left_by(_touching_the_middle(night).filter(earlier), night.middle_shares.filter(at__lt=hand.logged_at))


class BrokenCarry(NamedTuple):
    hand: Hand
    left_for_it: int


def first_broken_carry(night: Night, since: Hand) -> BrokenCarry | None:
    """This hand, or the next to play for the middle, if it took an amount that the hands before it did not leave."""
    takers = _touching_the_middle(night).filter(carried_in__gt=0, logged_at__gte=since.logged_at)
    for hand in takers.order_by("logged_at", "pk")[:2]:
        if (left := middle_before(night, hand)) != hand.carried_in:
            return BrokenCarry(hand, left)
        if hand != since:
            break
    return None


def middle_value(night: Night) -> int:
    """In minor units of money."""
    return 0 if night.is_tournament else round(night.worth(in_middle(night)))


def middle_warning(night: Night) -> str | None:
    if middle := in_middle(night):
        amount = night.chip_unit.show(middle, brief=True)
        return f"The middle still holds {amount}, which is in nobody’s stack. Play for it, or hand it out."
    return None


def half_logged_warning(night: Night) -> str | None:
    if night.hands_in_play.exists():
        return "A hand is half logged. It counts for nothing until it is finished, which can be done after closing."
    return None
