"""The chips in the middle of a night's table: a pot that carried, and what losers matched.

It is worked out from the saved hands, so removing or changing a hand puts it right.
"""

from django.db.models import Q

from tracker.hands.models import LISTED
from tracker.nights.models import Night


def in_middle(night: Night) -> int:
    """In the night's chip unit."""
    if not (night.pk and night.is_open):
        return 0
    touching = night.hands.filter(LISTED, Q(carried_in__gt=0) | Q(left_in_middle__gt=0), origin="")
    hands = list(touching.order_by("-logged_at", "-pk").values_list("logged_at", "carried_in", "left_in_middle"))
    last_share = night.middle_shares.order_by("at").last() if hands else None
    middle = 0
    for logged_at, carried_in, left in hands:
        if last_share and logged_at < last_share.at:
            break
        middle += left
        if carried_in:  # a hand that plays for the middle takes all of it
            break
    return middle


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
