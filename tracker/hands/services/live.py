"""Logging a hand in play, action by action."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, cast

from django.utils import timezone

import games
from games import Blinds, Card, Game, HandError, History, Limit, MalformedError
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.card_input import Rank, SuitPicker, TypedCards
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.records import Record
from tracker.hands.services import recording
from tracker.hands.services.corrections import night_of
from tracker.nights.models import Night, Seat
from tracker.nights.services import dealing, seating

MOVES = ("fold", "check", "call", "raise", "deal", "run", "hold", "draw", "pass", "low", "high", "both", "show", "muck")
LIMITS = {"no-limit": "No limit", "pot": "Pot limit", "fixed": "Fixed limit", "spread": "Spread limit"}


@dataclass(frozen=True)
class Deal:
    """How a hand begins. Amounts are in the night's chip unit."""

    game: Game
    stacks: Mapping[Seat, int]  # from the dealer's left, so that the dealer is last
    blinds: Blinds
    limit: str = "no-limit"
    least_bet: int | None = None  # the big blind or the ante, unless given
    most_bet: int | None = None  # the big bet, or the top of the spread
    boards: int = 1
    every_hand: bool | None = None  # whether every hand is being logged, if that has changed


def resume_hand(in_play: HandInPlay) -> tuple[Record, games.Hand]:
    record = Record.from_json(in_play.record)
    return record, games.Hand.resume(cast(History, record.hand))


def _require_none_in_play(night: Night) -> None:
    if HandInPlay.objects.filter(night=night).exists():
        raise ConflictError("A hand is already being logged. Finish it, or give it up.")


@writes(Role.SCORER)
def begin(by: Actor, night: Night, deal: Deal) -> HandInPlay:
    seating.require_open(night)
    _require_none_in_play(night)
    recording.require_seats(night, list(deal.stacks))
    blinds, chip = deal.blinds, night.smallest_chip
    amounts = {"small": blinds.small, "big": blinds.big, "ante": blinds.ante, "bomb_pot": blinds.bomb_pot}
    amounts |= {"least_bet": deal.least_bet or 0, "most_bet": deal.most_bet or 0}
    for field, amount in (
        amounts | {recording.seat_field(seat, "stack"): n for seat, n in deal.stacks.items()}
    ).items():
        seating.check_chips(night, amount, field)
    if not (blinds.big or blinds.ante or blinds.bomb_pot):
        raise RefusedError("A hand needs a big blind or an ante.", "ante" if deal.game.key == "splits" else "big")
    least = deal.least_bet or blinds.big or blinds.ante or blinds.bomb_pot
    most = deal.most_bet or least * (2 if deal.limit == "fixed" else 5)
    try:
        limit = Limit(
            cast(Any, deal.limit),
            least,
            most if deal.limit in ("fixed", "spread") else 0,
            4 if deal.limit == "fixed" else None,
        )
        stacks = {seat.player.name: stack for seat, stack in deal.stacks.items()}
        hand = games.Hand(deal.game, stacks, blinds, limit, boards=deal.boards, chip=chip)
    except HandError as error:
        raise RefusedError(str(error), error.field) from None

    settings = {"limit": deal.limit, "least_bet": deal.least_bet, "most_bet": deal.most_bet, "ante": blinds.ante}
    dealing.remember_game(by, night, deal.game.key, settings | {"boards": deal.boards})
    seating.change_night(by, night, every_hand=deal.every_hand)
    if blinds.big and not night.is_tournament:
        small = blinds.small or min(night.small_blind, blinds.big)  # a hand without one keeps the night's
        seating.change_night(by, night, small_blind=small, big_blind=blinds.big)
    unit = night.chip_unit
    history = hand.record()._replace(digits=unit.digits, played_at=timezone.now())
    record = Record(history, [seat.player_id for seat in deal.stacks], unit.currency, unit.digits)
    return HandInPlay.objects.create(club=by.club, night=night, record=record.as_json(), step=by.club.version)


@writes(Role.SCORER)
def reopen(by: Actor, hand: Hand) -> HandInPlay:
    """Put a saved hand back in play, so that its actions can be undone and it can be saved again."""
    night, record = night_of(hand), Record.from_json(hand.record)
    if hand.origin or not isinstance(record.hand, History):
        raise ConflictError("Only a hand that was logged here action by action can be stepped back through.")
    if night.hands_in_play.exclude(replaces=None).exists():
        raise ConflictError("Another hand is being corrected. Finish that, or give it up.")
    return HandInPlay.objects.create(
        club=by.club, night=night, record=record.as_json(), replaces=hand, step=by.club.version
    )


def _save(in_play: HandInPlay, record: Record, hand: games.Hand, suitless: list[Card], seen: int | None) -> HandInPlay:
    _require_current_step(in_play, seen)
    history = hand.record()
    out = {card for action in history.actions for card in action.cards}
    in_play.record = replace(record, hand=history, suitless=[card for card in suitless if card in out]).as_json()
    in_play.step += 1
    in_play.save()
    return in_play


def _require_current_step(in_play: HandInPlay, seen: int | None) -> None:
    if seen not in (None, in_play.step):
        raise ConflictError("The hand had moved on, so that tap was not taken.")


@writes(Role.SCORER)
def act(
    by: Actor,
    in_play: HandInPlay,
    move: str,
    amount: int | None = None,
    cards: TypedCards = (),
    player: int | None = None,
    irregular: bool = False,
    seen: int | None = None,
) -> HandInPlay:
    """Log a move by the player to act, or by the id in `player`. It is refused if `seen` is not the current step."""
    _require_current_step(in_play, seen)
    record, hand = resume_hand(in_play)
    if player is not None and player not in record.player_ids:
        raise RefusedError("That player is not in the hand.", "player")
    name = None if player is None else record.names[record.player_ids.index(player)]
    picker = SuitPicker((card for action in hand.record().actions for card in action.cards), record.suitless)
    if splits := record.hand.game.key == "splits":  # a suit that was picked for one card must not block a real one
        cards = [Rank(card.rank) if card in picker.suitless else card for card in cards]
    picker.taken |= {card for card in cards if isinstance(card, Card)}
    try:
        with hand.irregular() if irregular else nullcontext():
            suits_matter = not splits and (move != "show" or any(map(record.hand.game.suits_matter, hand.boards)))
            _make_move(hand, move, amount, picker.cards(cards, "someone", suits_matter), name)
    except HandError as error:
        raise RefusedError(str(error), "amount" if move == "raise" else "cards" if cards else None) from None
    return _save(in_play, record, hand, picker.suitless, seen)


def _make_move(hand: games.Hand, move: str, amount: int | None, cards: tuple[Card, ...], name: str | None) -> None:
    if move == "raise" and amount is None:
        raise MalformedError("Say to how much.")
    if move in ("deal", "show", "hold") and not cards:
        raise MalformedError("Say which cards.")
    moves: dict[str, Callable[[], object]] = {
        "fold": lambda: hand.fold(by=name),
        "check": lambda: hand.check(by=name),
        "call": lambda: hand.call(by=name),
        "raise": lambda: hand.raise_to(amount or 0, by=name),
        "deal": lambda: hand.deal(cards),
        "run": lambda: hand.run_it(2),
        "hold": lambda: hand.hold(name or hand.turn.player or "Nobody", cards),
        "draw": lambda: hand.draw(cards, by=name),
        "pass": lambda: hand.stand(by=name),
        "show": lambda: hand.show(cards, by=name),
        "muck": lambda: hand.muck(by=name),
    }
    moves.get(move, lambda: hand.declare(cast(Any, move), by=name))()


@writes(Role.SCORER)
def undo(by: Actor, in_play: HandInPlay, seen: int | None = None) -> HandInPlay:
    record, hand = resume_hand(in_play)
    try:
        hand.undo()
    except HandError as error:
        raise ConflictError(str(error)) from None
    return _save(in_play, record, hand, list(record.suitless), seen)


@writes(Role.SCORER)
def finish(by: Actor, in_play: HandInPlay, paid_as_shown: bool, seen: int | None = None) -> Hand:
    _require_current_step(in_play, seen)
    (record, hand), night = resume_hand(in_play), in_play.night
    try:
        payouts = hand.outcome().payouts
    except HandError as error:
        raise ConflictError(str(error)) from None
    history = hand.record(payouts) if paid_as_shown else hand.record()._replace(result=None)
    saved = recording.save_hand(by, night, replace(record, hand=history), in_play.replaces)
    if night.is_open and not in_play.replaces:
        dealing.pass_deal(by, night, night.seats.filter(player=record.player_ids[-1]).first())
    in_play.delete()
    return saved


@writes(Role.SCORER)
def give_up(by: Actor, in_play: HandInPlay) -> None:
    in_play.delete()
