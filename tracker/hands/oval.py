"""Where each player sits on the table that the logger and the replayer draw."""

from typing import Any

from games import Act, History
from tracker.hands.records import Record

Seat = dict[str, Any]

_POSITIONS = {Act.SMALL_BLIND: "SB", Act.BIG_BLIND: "BB"}


def seats_of(record: Record, history: History) -> list[Seat]:
    """What stays the same about each seat through a hand, in the order of the deal."""
    positions = {action.seat: _POSITIONS[action.kind] for action in history.actions if action.kind in _POSITIONS}
    seats: list[Seat] = [
        {"place": place, "name": name, "player_id": pk, "position": positions.get(place, "")}
        for place, (name, pk) in enumerate(zip(record.names, record.player_ids, strict=True))
    ]
    seats[-1]["deals"] = True
    return seats


def sides_of(seats: list[Seat], viewer_id: int | None) -> list[tuple[str, list[Seat]]]:
    """The seats of each side, clockwise from the nearest: the viewer's, or else the dealer's."""
    nearest = next((seat["place"] for seat in seats if viewer_id and seat["player_id"] == viewer_id), len(seats) - 1)
    near, *others = seats[nearest:] + seats[:nearest]
    side = (len(others) - 1) // 2
    far_end = len(others) - side
    return [("near", [near]), ("left", others[:side]), ("far", others[side:far_end]), ("right", others[far_end:])]
