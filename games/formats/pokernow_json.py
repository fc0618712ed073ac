"""PokerNow's JSON download: one object, whose list of hands is read a hand at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from games.cards import parse_cards
from games.errors import MalformedError, UndecidedError
from games.formats.amounts import ONE, from_number
from games.formats.builder import CENT, Cards, HistoryBuilder, Seat
from games.formats.errors import FileError
from games.formats.fields import take, take_list
from games.formats.found import Found, read_or_error
from games.formats.streams import MAX_HAND
from games.play.history import Act, History

Data = dict[str, Any]

_LIST_OF_HANDS = re.compile(r'"hands"\s*:\s*\[')
_BETWEEN_HANDS = re.compile(r"[\s,]*")
# The values of an event's `type`.
_POSTS = {2: Act.BIG_BLIND, 3: Act.SMALL_BLIND, 4: Act.POST, 5: Act.DEAD}
_PLAIN = {0: Act.CHECK, 11: Act.FOLD}
_CALL, _RAISE, _BOARD, _PAYOUT, _SHOW, _VOTE, _BETTING_ENDS, _UNCALLED, _BOUNTY = 7, 8, 9, 10, 12, 14, 15, 16, 18
_BOARD_CARDS_BEFORE = {1: 0, 2: 3, 3: 4}  # by `turn`
_UNKNOWN_SETTINGS = ("ante", "straddleSeat", "bombPot", "doubleBoard")


def read(blocks: Iterable[str]) -> Iterator[Found]:
    for line, data in _hands(iter(blocks)):
        number = str(data.get("number") or "") if type(data) is dict else ""
        yield read_or_error(line, number, partial(_build_history, data))


def _hands(blocks: Iterator[str]) -> Iterator[tuple[int, object]]:
    """Each item of “hands” with its line. Downloads that were joined end to end are read in turn."""
    decode, text, line, in_list = json.JSONDecoder().raw_decode, "", 1, False
    while True:
        if not in_list and (start := _LIST_OF_HANDS.search(text)):
            line, text, in_list = line + text.count("\n", 0, start.end()), text[start.end() :], True
        if in_list and (gap := _BETWEEN_HANDS.match(text)):
            line, text = line + gap[0].count("\n"), text[gap.end() :]
            if text.startswith("]"):
                in_list = False
                continue
            try:
                data, end = decode(text)
            except (ValueError, RecursionError):
                pass  # the rest of it may be in the next block
            else:
                yield line, data
                line, text = line + text.count("\n", 0, end), text[end:]
                continue
        if len(text) > MAX_HAND:
            raise FileError(f"From line {line}, it is not JSON, or a hand is over the limit of {MAX_HAND // 2**20} MB.")
        if (block := next(blocks, None)) is None:
            if in_list:
                raise FileError(f"From line {line}, it is not JSON, or it has been cut short.")
            return
        text += block


def _build_history(data: object) -> History:
    if type(data) is not dict:
        raise MalformedError("Each item of “hands” must be an object.")
    if (kind := take(data, "gameType", str)) != "th":
        raise UndecidedError(f"The game “{kind:.20}” is not checked from PokerNow’s JSON. Use the log.", field="game")
    if setting := next((key for key in _UNKNOWN_SETTINGS if data.get(key)), None):
        raise UndecidedError(f"A hand with “{setting}” is not checked from PokerNow’s JSON. Use the log.")
    hand = _HandParser(CENT if take(data, "cents", bool, False) else ONE)
    builder = hand.builder
    builder.big_blind = hand.amount(data.get("bigBlind") or 0)
    for player in take_list(data, "players", dict):
        number, stack = take(player, "seat", int), hand.amount(player.get("stack"))
        builder.sit(f"Seat {number}", Seat(number, take(player, "name", str), stack, take(player, "id", str)))
    for event in take_list(data, "events", dict):
        hand.apply(take(event, "payload", dict))
    return builder.history(
        builder.game(omaha=False, low=False),
        "no-limit",
        take(data, "dealerSeat", int, 0),
        hand.unit,
        "all" if hand.is_paid else None,
        played_at=_time(data.get("startedAt")),
    )


class _HandParser:
    def __init__(self, unit: int) -> None:
        self.builder, self.unit, self.is_paid = HistoryBuilder(), unit, False
        self.shown: set[tuple[int, Cards]] = set()

    def amount(self, value: object) -> int:
        if (amount := from_number(value)) < 0 or amount % ONE:
            raise MalformedError(f"{value} is not a whole amount.")
        return amount // ONE * self.unit

    def seat(self, number: object) -> Seat:
        return self.builder.seat(f"Seat {number!s:.20}")

    def apply(self, event: Data) -> None:
        builder, kind = self.builder, take(event, "type", int)
        if kind in _PLAIN:
            builder.act(_PLAIN[kind], self.seat(event.get("seat")))
        elif kind in (*_POSTS, _CALL, _RAISE, _PAYOUT, _UNCALLED):
            self._move_chips(kind, self.seat(event.get("seat")), event)
        elif kind == _BOARD:
            before = _BOARD_CARDS_BEFORE.get(take(event, "turn", int), -1)
            builder.board(take(event, "run", int, 1) - 1, before, _cards(event))
        elif kind == _SHOW:
            if not self.is_paid:  # a later show never changes the payout
                self._show(self.seat(event.get("seat")), _cards(event))
        elif kind == _BOUNTY:
            for key, sign in (("receivedBounties", 1), ("paidBounties", -1)):
                for pair in take_list(event, key, list, []):
                    if len(pair) != 2:
                        raise MalformedError(f"Each item of “{key}” must be a seat and an amount.")
                    self.seat(pair[0]).outside_pot += sign * self.amount(pair[1])
        elif kind not in (_VOTE, _BETTING_ENDS):
            raise UndecidedError(f"The hand has an event of type {kind}, which is not known. Use the log.")

    def _move_chips(self, kind: int, seat: Seat, event: Data) -> None:
        builder, amount = self.builder, self.amount(event.get("value"))
        if kind in _POSTS:  # a missed big blind from the small blind's seat is given as the total
            builder.post(_POSTS[kind], seat, amount - seat.bet if _POSTS[kind] is Act.POST else amount)
        elif kind in (_CALL, _RAISE):  # an opening bet of the minimum has the type of a call
            opens = builder.board_sizes[0] and not any(other.bet for other in builder.seats.values())
            builder.bet_to(Act.RAISE if kind == _RAISE or opens else Act.CALL, seat, amount)
        else:
            seat.got += amount
            self.is_paid = self.is_paid or kind == _PAYOUT
            self._show(seat, _cards(event))

    def _show(self, seat: Seat, cards: Cards) -> None:
        if cards and (seat.number, cards) not in self.shown:
            self.shown.add((seat.number, cards))
            self.builder.act(Act.SHOW, seat, 0, cards)


def _cards(event: Data) -> Cards:
    """A card that was not shown is null."""
    return parse_cards("".join(str(card) for card in take(event, "cards", list, []) if card is not None))


def _time(milliseconds: object) -> datetime | None:
    if type(milliseconds) is int:
        with suppress(OverflowError):
            return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)
    return None
