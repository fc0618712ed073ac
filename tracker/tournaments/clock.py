"""The clock's position, worked out from its last tick."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from tracker.tournaments.models import Tick
from tracker.tournaments.schedule import Level

MINUTE = 60_000


class Position(NamedTuple):
    level: int  # an index into the schedule
    left: int  # milliseconds
    running: bool


def position(levels: Sequence[Level], tick: Tick | None, now: datetime) -> Position:
    """After the schedule has run out, the clock stays on the last level, at zero."""
    if tick is None:
        return Position(0, levels[0].minutes * MINUTE, False)
    level, left = min(tick.level, len(levels) - 1), tick.left
    if tick.running:
        left -= max(now - tick.at, timedelta()) // timedelta(milliseconds=1)
    while left <= 0 and level + 1 < len(levels):
        level += 1
        left += levels[level].minutes * MINUTE
    return Position(level, max(left, 0), tick.running)


def format_time(left: int) -> str:
    minutes, seconds = divmod(-(-left // 1000), 60)
    return f"{minutes}:{seconds:02}"
