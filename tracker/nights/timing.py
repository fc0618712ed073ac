"""The time at which an entry is booked, which decides its place in the night."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from tracker.clubs.writes import Actor
from tracker.ledger import timeline
from tracker.ledger.models import Entry, Kind
from tracker.ledger.timeline import ChipMove, Direction
from tracker.nights.sheet import NightSheet, SeatRow

JUST_BEFORE = timedelta(seconds=1)
_RETYPED_WITHIN = timedelta(minutes=10)
_LONG_GONE = timedelta(hours=3)
_OVERNIGHT = timedelta(hours=8)


def after_their_last_move(by: Actor, *rows: SeatRow) -> datetime:
    """The time of the tap, or of these players' last move if a fast clock has put that later."""
    return max([by.at or timezone.now(), *(move.at for row in rows for move in row.moves if move.at)])


def tapped_at(by: Actor, *rows: SeatRow) -> datetime:
    """A tap that has waited keeps its own time. One that is happening now comes after all else."""
    return by.at or after_their_last_move(by, *rows)


def moves_until(row: SeatRow, at: datetime) -> Sequence[ChipMove]:
    later = [move for move in row.moves if move.at and move.at > at]
    return row.moves[: row.moves.index(later[0])] if later else row.moves


def can_cash_out_at(row: SeatRow, at: datetime) -> bool:
    """They were playing then, and no cash-out already ends that sitting without a buy-in between."""
    earlier = moves_until(row, at)
    following = [move.direction for move in row.moves[len(earlier) :] if move.direction != Direction.OFF]
    return timeline.state_after(earlier) == "playing" and following[:1] != [Direction.OUT]


def time_of_leaving(sheet: NightSheet, now: datetime) -> datetime | None:
    """When someone who is being cashed out `now` left. That is now, unless the game ended hours ago.

    The book shows when it ended if no chips are left, or just one player. If a table that seems to be playing has been
    silent overnight, the time is not known.
    """
    last = max((move.at for move in sheet.moves if move.at), default=None)
    if last is None or now - last <= _LONG_GONE:
        return now
    left_at_a_known_time = any(row.last_count and row.last_count.at for row in sheet.rows)
    if left_at_a_known_time and (sheet.on_table <= 0 or len(sheet.playing) == 1):
        return last
    return None if now - last > _OVERNIGHT else now


def cash_out_being_retyped(by: Actor, sheet: NightSheet, row: SeatRow) -> Entry | None:
    """The undone cash-out that a new one for this seat corrects, and whose time it keeps, if there is one.

    It is not a correction if they played on after the undo. They cannot have if the night had been closed, if they had
    been gone for hours, or if the undo was only minutes ago.
    """
    in_force = {entry.first_version_id for entry in sheet.entries if not entry.voided}
    own = [
        entry
        for entry in timeline.as_they_happened(sheet.entries)
        if entry.player_id == row.seat.player_id and entry.kind in (Kind.BUY_IN, Kind.CHIPS_BOUGHT, Kind.CASH_OUT)
        if not entry.voided or (entry.kind == Kind.CASH_OUT and entry.first_version_id not in in_force)
    ]
    if not own or not own[-1].voided:
        return None
    undone = max((entry for entry in own if entry.first_version_id == own[-1].first_version_id), key=lambda e: e.pk)
    undone_at = undone.voided_by.at or undone.voided_by.logged_at
    long_gone = undone.at is None or undone_at - undone.at > _LONG_GONE
    if sheet.was_closed or long_gone or (by.at or timezone.now()) - undone_at < _RETYPED_WITHIN:
        return undone
    return None


def likely_time(by: Actor, sheet: NightSheet, kind: Kind, rows: Sequence[SeatRow]) -> datetime | None:
    """When a forgotten entry for these seats probably happened. None on a night that has no times."""
    times = [move.at for move in sheet.moves if move.at]
    is_over = sheet.was_closed or sheet.counted or not sheet.night.is_open
    first, last = min(times, default=None), max(times, default=None)
    if kind not in (Kind.BUY_IN, Kind.CHIPS_BOUGHT, Kind.CHIPS_OFF):
        return last if is_over and last else after_their_last_move(by, *rows)
    left = [row.last_count for row in rows if row.last_count]
    if kind == Kind.BUY_IN and not rows[0].buy_ins and (is_over or left):
        return first and first - JUST_BEFORE
    if left:
        left_at = min((entry.at for entry in left if entry.at), default=None)
        return left_at and left_at - JUST_BEFORE
    if is_over:
        return last and last - JUST_BEFORE
    return tapped_at(by, *rows)
