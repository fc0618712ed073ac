from typing import Any

from django import template

from games import History
from tracker.hands.faces import always_wild
from tracker.hands.frames import frames
from tracker.hands.oval import seats_of, sides_of
from tracker.hands.presenter import HandView

register = template.Library()


@register.simple_tag(takes_context=True)
def replay_of(context: template.Context, hand_view: HandView) -> dict[str, Any]:
    """The frames for the script, and the seats for each side of the table."""
    record, steps = hand_view.record, frames(hand_view)
    if not (steps and isinstance(record.hand, History)):
        return {}
    streets: dict[str, int] = {}
    for number, step in enumerate(steps):
        streets.setdefault(step["street"], number)
    return {
        "script": {"frames": steps, "wild": always_wild(hand_view.game), "boardSize": hand_view.game.board_size},
        "sides": sides_of(seats_of(record, record.hand), getattr(context.get("by"), "player_id", None)),
        "streets": [(street, street.removesuffix(" street"), first) for street, first in streets.items()],
    }
