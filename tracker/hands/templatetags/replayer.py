from typing import Any

from django import template

from games import Act, History
from tracker.hands.faces import always_wild
from tracker.hands.frames import frames
from tracker.hands.presenter import HandView

register = template.Library()

_POSITIONS = {Act.SMALL_BLIND: "SB", Act.BIG_BLIND: "BB"}


@register.simple_tag(takes_context=True)
def replay_of(context: template.Context, hand_view: HandView) -> dict[str, Any]:
    """The frames for the script, and the seats for each side of the table. The viewer or the dealer is nearest."""
    record, steps = hand_view.record, frames(hand_view)
    if not (steps and isinstance(record.hand, History)):
        return {}
    positions = {action.seat: _POSITIONS[action.kind] for action in record.hand.actions if action.kind in _POSITIONS}
    seats = [
        {"place": place, "name": name, "player_id": pk, "position": positions.get(place, "")}
        for place, (name, pk) in enumerate(zip(record.names, record.player_ids, strict=True))
    ]
    seats[-1]["deals"] = True
    viewer = getattr(context.get("by"), "player_id", None)
    nearest = record.player_ids.index(viewer) if viewer in record.player_ids else len(seats) - 1
    near, *others = seats[nearest:] + seats[:nearest]
    side = (len(others) - 1) // 2
    far_end = len(others) - side
    streets: dict[str, int] = {}
    for number, step in enumerate(steps):
        streets.setdefault(step["street"], number)
    return {
        "script": {"frames": steps, "wild": always_wild(hand_view.game), "boardSize": hand_view.game.board_size},
        "sides": [
            ("near", [near]),
            ("left", others[:side]),
            ("far", others[side:far_end]),
            ("right", others[far_end:]),
        ],
        "streets": [(street, street.removesuffix(" street"), first) for street, first in streets.items()],
    }
