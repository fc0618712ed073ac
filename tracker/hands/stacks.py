"""What each player should have in front of them, from the buy-ins and the hands that were logged."""

from games import History
from tracker.hands.models import LISTED, Hand, PutRight
from tracker.hands.records import Record
from tracker.ledger.models import Entry, Kind
from tracker.nights.hints import Hint, hints
from tracker.nights.sheet import NightSheet


def likely_stacks(sheet: NightSheet, as_counted: bool = False) -> dict[int, int]:
    """By player id, in the night's chip unit. It is an estimate, since some hands may not have been logged.

    With `as_counted`, someone who has cashed out is given the stack that they left with.
    """
    night, stacks = sheet.night, {row.seat.player_id: 0 for row in sheet.rows}
    hands = night.hands.filter(LISTED, origin="")
    entries = [entry for row in sheet.rows for entry in row.entries if not (as_counted and entry == row.last_count)]
    events: list[Entry | Hand] = [*entries, *hands]
    for event in sorted(events, key=lambda event: event.logged_at):
        if isinstance(event, Hand):
            _apply_hand(event, stacks)
        elif event.player_id:
            bought = event.count or int(event.amount / night.worth(night.smallest_chip)) * night.smallest_chip
            stacks[event.player_id] = stacks[event.player_id] + bought if event.kind == Kind.BUY_IN else 0
    return {player_id: max(stack, 0) for player_id, stack in stacks.items()}


def count_hints(sheet: NightSheet) -> list[Hint]:
    # A hand that records only its winners does not say who lost, so it tells nothing about the stacks.
    detailed = sheet.night.hands.filter(LISTED, origin="").exclude(record__has_key="won")
    return hints(sheet, likely_stacks(sheet, as_counted=True) if sheet.gap and detailed.exists() else {})


def _apply_hand(hand: Hand, stacks: dict[int, int]) -> None:
    record = Record.from_json(hand.record)
    ruling = record.judge("en_US")
    if not ruling.net:
        return
    moved = [net - ruling.owed.get(name, 0) for name, net in ruling.net.items()]
    if isinstance(record.hand, History):
        stacks.update({pk: stack or 0 for pk, stack in zip(record.player_ids, record.hand.stacks, strict=True)})
    for player_id, chips, net in zip(record.player_ids, moved, ruling.net.values(), strict=True):
        stacks[player_id] = stacks.get(player_id, 0) + (net if hand.put_right == PutRight.AT_TABLE else chips)
