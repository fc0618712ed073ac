"""A table's entries in the order in which things happened, which is not always the order in which they were logged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from tracker.ledger.models import Entry, Kind

_BEFORE_ANYTHING = datetime.min.replace(tzinfo=UTC)


class Direction(StrEnum):
    IN = "in"  # they get chips, and are playing
    OFF = "off"  # they give up some chips, and play on
    OUT = "out"  # they leave


_DIRECTIONS: dict[str, Direction] = {
    Kind.BUY_IN: Direction.IN,
    Kind.CHIPS_BOUGHT: Direction.IN,
    Kind.CHIPS_OFF: Direction.OFF,
    Kind.CASH_OUT: Direction.OUT,
    Kind.PRIZE: Direction.OUT,
}


@dataclass(frozen=True)
class ChipMove:
    """One player's side of an entry that moves chips. Chips bought from a player make two."""

    entry: Entry
    player_id: int
    direction: Direction

    @property
    def amount(self) -> int:
        return self.entry.amount

    @property
    def at(self) -> datetime | None:
        return self.entry.at


def as_they_happened(entries: Iterable[Entry]) -> list[Entry]:
    """Sort all of a table's entries, undone ones included, by time and then by when their first version was logged.

    A night from a sheet may have no times. Then chips were bought before anything else, and the rest happened after
    all that was logged before it.
    """
    keys: dict[int, tuple[datetime, int, int]] = {}
    logged = sorted(entries, key=lambda entry: entry.pk)
    latest = _BEFORE_ANYTHING
    for entry in logged:
        if entry.at:
            when = entry.at
        elif _DIRECTIONS.get(entry.kind) in (Direction.IN, Direction.OFF):
            when = _BEFORE_ANYTHING
        elif entry.first_version_id in keys:
            when = keys[entry.first_version_id][0]
        else:
            when = max(entry.logged_at, latest)
        latest = max(latest, when)
        keys[entry.pk] = when, entry.first_version_id, entry.pk
    return sorted(logged, key=lambda entry: keys[entry.pk])


def chip_moves(entries: Iterable[Entry], as_of: int | None = None) -> list[ChipMove]:
    """The moves that are in force, in the order in which they happened. `entries` are all of one table's.

    With `as_of`, the id of an entry such as a closing, they are the moves that were in force when it was logged.
    """
    known = [entry for entry in entries if as_of is None or entry.pk <= as_of]
    undone = {entry.voids_id for entry in known}
    moves = [move for entry in as_they_happened(known) if entry.pk not in undone for move in _moves_of(entry)]
    if closings := [entry.pk for entry in known if entry.kind == Kind.CLOSING]:
        _end_with_cash_outs(moves, min(closings))
    return moves


def _moves_of(entry: Entry) -> Iterator[ChipMove]:
    if entry.kind in _DIRECTIONS and entry.player_id:
        yield ChipMove(entry, entry.player_id, _DIRECTIONS[entry.kind])
    if entry.kind == Kind.CHIPS_BOUGHT and entry.payee_id:
        yield ChipMove(entry, entry.payee_id, Direction.OFF)


def _end_with_cash_outs(moves: list[ChipMove], closing_id: int) -> None:
    """Keep everyone out of a night that version 1 closed.

    It went by the order of logging, so a player's last cash-out may bear an earlier time than their last buy-in.
    """
    for own in by_player(moves).values():
        cash_outs = [move for move in own if move.direction == Direction.OUT]
        if not cash_outs or cash_outs[-1].entry.first_version_id > closing_id:
            continue
        last = cash_outs[-1]
        later = own[own.index(last) + 1 :]
        if later and all(move.entry.first_version_id < last.entry.first_version_id for move in later):
            moves.remove(last)
            moves.insert(moves.index(later[-1]) + 1, last)


def by_player(moves: Iterable[ChipMove]) -> defaultdict[int, list[ChipMove]]:
    grouped = defaultdict(list)
    for move in moves:
        grouped[move.player_id].append(move)
    return grouped


def state_after(moves: Sequence[ChipMove]) -> str:
    """Whether one player is `waiting`, `playing` or `out` after these moves."""
    for move in reversed(moves):
        if move.direction != Direction.OFF:
            return "playing" if move.direction == Direction.IN else "out"
    return "playing" if moves else "waiting"


def seconds_played(moves: Sequence[ChipMove]) -> int | None:
    """For one player, from each buy-in to its cash-out. None if they are still playing, or a time is not known.

    A ledger can have two sittings of one player that overlap. Then the later cash-out ends them both.
    """
    total, playing = timedelta(), False
    since: datetime | None = None
    for move in moves:
        if move.at is None:
            return None
        if move.direction == Direction.IN and not playing:
            since, playing = move.at, True
        elif move.direction == Direction.OUT and since:
            total += max(move.at - since, timedelta())
            since, playing = max(move.at, since), False
    return None if playing else int(total.total_seconds())
