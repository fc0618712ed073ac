"""What the logger shows of a hand in play: its seats, and its legal moves as buttons."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

import games
from games import HandError, History, Move, parse_partial_cards, questions, snapshots
from games.cards import UNKNOWN
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.hands import deals
from tracker.hands.faces import always_wild, card_faces
from tracker.hands.frames import seat_note
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.oval import Seat, seats_of, sides_of
from tracker.hands.payouts import is_same_hand, record_to_save
from tracker.hands.presenter import present_hand
from tracker.hands.records import Record
from tracker.hands.services import corrections

# A move's button is always in the same one of three columns. Any that is not named here is in the middle.
_COLUMNS = {"fold": 0, "muck": 0, "decline": 0, "low": 0, "raise": 2, "both": 2, "draw": 2}
_LARGE_CARDS = 2  # a seat has room for this many at full size
_UNLISTED_MOVES = {
    "hold": "Holds these cards, unshown",
    "fold": "Folded",
    "check": "Checked",
    "call": "Called",
    "raise": "Bet or raised",
    "show": "Showed these cards",
}


class Buttons(NamedTuple):
    columns: list[Move | None]  # always three
    extra: list[Move]  # those whose column is taken, for the row above


class LoggerScreen:
    """`in_play` is None for a deal that is only offered: nothing is stored until its first move."""

    def __init__(self, by: Actor, record: Record, in_play: HandInPlay | None) -> None:
        self.by, self.record, self.in_play = by, record, in_play
        self.hand_view = present_hand(Hand(record=record.as_json()), Roster(by.club), by.club.locale, by.player_id)
        self.game, self.unit = self.hand_view.game, self.hand_view.unit
        self._history = deals.history_of(self.hand_view.record)  # without the cards that this scorer may not see
        self.hand = games.Hand.resume(self._history)
        self.now, self.moves = self.hand.snapshot(), self.hand.moves()

    @cached_property
    def seats(self) -> list[Seat]:
        seats = seats_of(self.record, self._history)
        for seat, view in zip(seats, self.now.seats, strict=True):
            known = [card for card, face_up in view.cards if face_up or card != UNKNOWN]
            seat |= {
                "view": view,
                "acts": seat["place"] == self.now.actor,
                "stack": "" if view.stack is None else self.unit.show(view.stack, brief=True),
                "bet": self.unit.show(view.bet, brief=True) if view.bet else "",
                "note": seat_note(view),
                "cards": card_faces(known, game=self.game),
                "backs": range(0 if view.folded else len(view.cards) - len(known)),
            }
        return seats

    @property
    def sides(self) -> list[tuple[str, list[Seat]]]:
        return sides_of(self.seats, self.by.player_id)

    @property
    def has_many_cards(self) -> bool:
        return any(len(seat.cards) > _LARGE_CARDS for seat in self.now.seats)

    @property
    def boards(self) -> list[Any]:
        return [card_faces(board, game=self.game) for board in self.now.boards]

    @cached_property
    def steps(self) -> list[str]:
        """The moves so far in words, the latest first."""
        found = snapshots(self._history._replace(cut_short=True), partial(self.unit.show, brief=True))
        return [step.words for step in reversed(found) if step.action]

    @property
    def has_moves(self) -> bool:
        return bool(deals.split_actions(cast(History, self.record.hand))[1])

    @cached_property
    def card_move(self) -> Move | None:
        """The move that the keyboard makes, as soon as its last card is tapped."""
        return next((move for move in self.moves if move.cards_required), None)

    @cached_property
    def optional_cards(self) -> Move | None:
        """Of the moves whose cards can go unnamed, the one that takes the most."""
        return max((move for move in self.moves if move.cards), key=lambda move: move.cards, default=None)

    @cached_property
    def raising(self) -> Move | None:
        return next((move for move in self.moves if move.raise_to), None)

    @property
    def most_is_all_in(self) -> bool:
        if not (self.raising and self.raising.raise_to and self.now.actor is not None):
            return False
        seat = self.now.seats[self.now.actor]
        return self.raising.raise_to[1] - seat.bet == seat.stack

    @cached_property
    def buttons(self) -> Buttons:
        buttons = Buttons([None, None, None], [])
        for move in self.moves:
            column = _COLUMNS.get(move.key, 1)
            if buttons.columns[column]:
                buttons.extra.append(move)
            else:
                buttons.columns[column] = move
        return buttons

    @property
    def unlisted_moves(self) -> list[tuple[str, str]]:
        """For an action out of turn, or one that the rules do not allow."""
        listed = {move.key: move.label for move in self.moves if move.player and move.key != "deal"}
        return list((_UNLISTED_MOVES | listed | _UNLISTED_MOVES).items())

    @cached_property
    def keyboard(self) -> dict[str, str]:
        description = self.game.description
        offers = {
            "suits": questions(self.game).suits or self._history.bring_in,  # suits break a tie for the bring-in
            "ranks": True,
            "unknown": True,
            "joker": description.jokers,
            "short-deck": description.short_deck,
        }
        # A card that was noted in a hand is tapped again when it is shown or thrown away.
        hidden = {card for seat in self.now.seats for card, face_up in seat.cards if not face_up}
        return {
            "offers": " ".join(name for name, offered in offers.items() if offered),
            "used": " ".join(map(str, sorted(self.hand.cards_out - hidden))),
            "wild": " ".join(always_wild(self.game)),
        }

    def draw_odds(self, down: str) -> list[tuple[str, str, str]]:
        """Each target, with the chances that the next card hits it and comes nearer. `down` is not stored."""
        with suppress(HandError):
            odds = self.hand.draw_odds(parse_partial_cards(down)) or ()
            return [(each.target, f"{float(each.hits):.0%}", f"{float(each.nearer):.0%}") for each in odds]
        return []

    @cached_property
    def is_unchanged(self) -> bool:
        """Whether it is a saved hand that was reopened, and is as it was saved."""
        if not (self.in_play and self.in_play.replaces):
            return False
        old, history = Record.from_json(self.in_play.replaces.record), cast(History, self.record.hand)
        new = replace(self.record, hand=history._replace(result=None))
        return is_same_hand(old, record_to_save(new, old, self.by.club.locale))

    @property
    def money_moves(self) -> list[Any]:
        """What saving would do to a closed night's results, by voiding the hand's booked correction."""
        if not (self.in_play and self.in_play.replaces) or self.is_unchanged:
            return []
        return corrections.money_moved_by(self.in_play.replaces)
