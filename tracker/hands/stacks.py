"""What each player should have in front of them, from the book and the hands that were logged."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from games import History
from tracker.hands.middle import middle_value
from tracker.hands.models import LISTED, Hand, PutRight
from tracker.hands.records import Record
from tracker.ledger import timeline
from tracker.ledger.models import Kind
from tracker.ledger.timeline import ChipMove, Direction
from tracker.nights.hints import Hint, hints
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class _HandResult(NamedTuple):
    at: datetime
    net: dict[int, int]  # by player id
    began_with: dict[int, int]  # only a hand with every action has the stacks


def likely_stacks(sheet: NightSheet, as_counted: bool = False) -> dict[int, int]:
    """By player id, in the night's chip unit. It is an estimate, since some hands may not have been logged.

    A stack is what the player's last fully logged hand began with, plus all that was won, lost and booked since that
    deal. With `as_counted`, someone who has cashed out is given the stack that they left with.
    """
    night, stacks = sheet.night, {row.seat.player_id: 0 for row in sheet.rows}
    since: dict[int, datetime] = {}  # how far back each stack is still to be traced
    for row in sheet.rows:
        moves = [move for move in row.moves if not (as_counted and move.entry == row.last_count)]
        if timeline.state_after(moves) == "playing":
            cash_outs = [move.at or move.entry.logged_at for move in moves if move.direction == Direction.OUT]
            since[row.seat.player_id] = max(cash_outs, default=_LONG_AGO)
            stacks[row.seat.player_id] = _chips_booked(night, moves)

    for result in _results_latest_first(night):
        since = {player_id: start for player_id, start in since.items() if start <= result.at}
        for player_id in since:
            stacks[player_id] += result.net.get(player_id, 0)
        if found := since.keys() & result.began_with.keys():
            booked_then = _moves_known_at(sheet, result.at)
            for player_id in found:
                stacks[player_id] += result.began_with[player_id] - _chips_booked(night, booked_then[player_id])
                del since[player_id]
        if not since:
            break
    return {player_id: max(stack, 0) for player_id, stack in stacks.items()}


def is_short_by_the_middle(sheet: NightSheet) -> bool:
    return sheet.gap < 0 and middle_value(sheet.night) == -sheet.gap


def count_hints(sheet: NightSheet) -> list[Hint]:
    if is_short_by_the_middle(sheet):
        return []
    # A hand that records only its winners does not say who lost, so it tells nothing about the stacks.
    detailed = sheet.night.hands.filter(LISTED, origin="").exclude(record__has_key="won")
    return hints(sheet, likely_stacks(sheet, as_counted=True) if sheet.gap and detailed.exists() else {})


def _chips_booked(night: Night, moves: Sequence[ChipMove]) -> int:
    """What one player has bought, less what they have taken off, since they last cashed out."""
    total = 0
    for move in moves:
        if move.entry.kind == Kind.BUY_IN and move.entry.count:
            total += move.entry.count
        elif move.direction == Direction.OUT:
            total = 0
        else:
            chips = int(move.amount / night.worth(night.smallest_chip)) * night.smallest_chip
            total += chips if move.direction == Direction.IN else -chips
    return total


def _moves_known_at(sheet: NightSheet, moment: datetime) -> dict[int, list[ChipMove]]:
    """As the book stood then. A rebuy that arrived late, or was corrected since, cannot be in that deal's stacks."""
    last_entry = max((entry.pk for entry in sheet.entries if entry.logged_at <= moment), default=0)
    return timeline.by_player(timeline.chip_moves(sheet.entries, as_of=last_entry))


def _results_latest_first(night: Night) -> Iterator[_HandResult]:
    """Lazily, since judging a hand is the slow part and the latest one often settles every stack."""
    shares = [_HandResult(each.at, {each.player_id: each.amount}, {}) for each in night.middle_shares.all()]
    events: list[Hand | _HandResult] = [*night.hands.filter(LISTED, origin="").order_by("-pk"), *shares]
    for event in sorted(events, key=lambda each: each.played_at if isinstance(each, Hand) else each.at, reverse=True):
        yield _result_of(event) if isinstance(event, Hand) else event


def _result_of(hand: Hand) -> _HandResult:
    record = Record.from_json(hand.record)
    ruling = record.judge("en_US")
    if not ruling.net:
        return _HandResult(hand.played_at, {}, {})
    underpaid = {} if hand.put_right == PutRight.AT_TABLE else ruling.owed
    matches = ruling.outcome.matches if ruling.outcome else {}
    net = {
        player_id: ruling.net[name] - underpaid.get(name, 0) - matches.get(name, 0)
        for player_id, name in zip(record.player_ids, record.names, strict=True)
    }
    stacks = zip(record.player_ids, record.hand.stacks, strict=True) if isinstance(record.hand, History) else ()
    return _HandResult(hand.played_at, net, {player_id: stack or 0 for player_id, stack in stacks})
