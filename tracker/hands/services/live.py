"""Logging a hand in play, action by action."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import cast

from django.utils import timezone

import games
from games import Act, Card, HandError, History, UndecidedError, setup
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, writes
from tracker.hands import deals
from tracker.hands.deals import Deal
from tracker.hands.middle import in_middle
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.records import Record
from tracker.hands.services import recording
from tracker.hands.services.corrections import night_of
from tracker.hands.visibility import visible_record
from tracker.nights.models import Night
from tracker.nights.services import dealing, seating
from tracker.nights.sheet import NightSheet

__all__ = ["Deal"]

MOVED_ON = "The hand had moved on, so that tap was not taken."


def resume_hand(in_play: HandInPlay) -> tuple[Record, games.Hand]:
    record = Record.from_json(in_play.record)
    return record, games.Hand.resume(cast(History, record.hand))


def _require_current_step(in_play: HandInPlay, seen: int | None) -> None:
    if seen not in (None, in_play.step):
        raise ConflictError(MOVED_ON)


def _save(in_play: HandInPlay, record: Record) -> HandInPlay:
    in_play.record = record.as_json()
    in_play.step += 1
    in_play.save()
    return in_play


def _remember(by: Actor, night: Night, deal: Deal) -> None:
    dealing.remember_game(by, night, deal.game.key, deals.settings_to_remember(deal))
    seating.change_night(by, night, every_hand=deal.every_hand)
    blinds = deal.blinds
    if blinds.big and "big" in setup(deal.game).needed and not night.is_tournament:
        small = blinds.small or min(night.small_blind, blinds.big)  # a hand without one keeps the night's
        seating.change_night(by, night, small_blind=small, big_blind=blinds.big)


@writes(Role.SCORER)
def begin(by: Actor, night: Night, deal: Deal) -> HandInPlay:
    seating.require_open(night)
    if night.hands_in_play.exists():
        raise ConflictError("A hand is already being logged. Finish it, or give it up.")
    record = deals.opening_record(night, deal)
    _remember(by, night, deal)
    record = replace(record, hand=cast(History, record.hand)._replace(played_at=timezone.now()))
    return HandInPlay.objects.create(club=by.club, night=night, record=record.as_json(), step=by.club.version)


@writes(Role.SCORER)
def begin_with_move(
    by: Actor,
    night: Night,
    seen_deal: str,
    move: str,
    amount: int | None = None,
    cards: Sequence[Card] = (),
    player: int | None = None,
    irregular: bool = False,
) -> HandInPlay:
    """Make the night's usual deal and its first move. `seen_deal` is the `opening_digest` of what was shown."""
    seating.require_open(night)
    if night.hands_in_play.exists():
        raise ConflictError(MOVED_ON)
    deal = deals.usual_deal(NightSheet(night))
    if deals.opening_digest(night, deals.opening_record(night, deal)) != seen_deal:
        raise ConflictError("The deal had changed, so that tap was not taken. Check it, and tap again.")
    return act(by, begin(by, night, deal), move, amount, cards, player, irregular)


@writes(Role.SCORER)
def change_deal(by: Actor, in_play: HandInPlay, deal: Deal, seen: int | None = None) -> HandInPlay:
    """Give the hand other stacks, stakes or seats. Its moves stay, and it is refused if they no longer fit."""
    _require_current_step(in_play, seen)
    (old, old_hand), night = resume_hand(in_play), in_play.night
    new = deals.opening_record(night, deal)
    old_history, history = cast(History, old.hand), cast(History, new.hand)
    moves, player_ids = [], list(new.player_ids)
    for action in deals.split_actions(old_history)[1]:
        if action.kind in (Act.BOARD, Act.BOARDS):
            moves.append(action)
        elif (player_id := old.player_ids[action.seat]) in player_ids:
            moves.append(action._replace(seat=player_ids.index(player_id)))
        else:
            raise RefusedError(f"{old.names[action.seat]} has played in this hand. Undo those moves first.")
    history = history._replace(actions=(*history.actions, *moves), played_at=old_history.played_at)
    misfit = "The moves so far do not fit that deal. Undo them first."
    try:
        warnings = games.Hand.resume(history).warnings
    except HandError as error:
        raise RefusedError(f"{error} {misfit}") from None
    if len(warnings) > len(old_hand.warnings):
        raise RefusedError(f"{next(each for each in warnings if each not in old_hand.warnings)} {misfit}")
    if night.is_open and not in_play.replaces_id:
        _remember(by, night, deal)
    return _save(in_play, replace(new, hand=history, suitless=old.suitless))


@writes(Role.SCORER)
def reopen(by: Actor, hand: Hand) -> HandInPlay:
    """Put a saved hand back in play, on top of any other, so that its actions can be undone and logged again."""
    night, record = night_of(hand), Record.from_json(hand.record)
    if hand.origin or not isinstance(record.hand, History):
        raise ConflictError("Only a hand that was logged here action by action can be stepped back through.")
    stored = record.as_json()
    if unfinished := night.hands_in_play.filter(replaces=hand).first():
        stored = unfinished.record
        unfinished.delete()
    return HandInPlay.objects.create(club=by.club, night=night, record=stored, replaces=hand, step=by.club.version)


@writes(Role.SCORER)
def act(
    by: Actor,
    in_play: HandInPlay,
    move: str,
    amount: int | None = None,
    cards: Sequence[Card] = (),
    player: int | None = None,
    irregular: bool = False,
    seen: int | None = None,
) -> HandInPlay:
    """Log a move by the player to act, or by the id in `player`. It is refused if `seen` is not the current step."""
    _require_current_step(in_play, seen)
    record = Record.from_json(in_play.record)
    if player is not None and player not in record.player_ids:
        raise RefusedError("That player is not in the hand.", "player")
    if move == "show" and not cards:  # the engine would turn up any that were noted, which the scorer may not see
        raise RefusedError("Say which cards.")
    name = None if player is None else record.names[record.player_ids.index(player)]

    def after_the_move(before: Record) -> History:
        hand = games.Hand.resume(deals.history_of(before))
        with hand.irregular() if irregular else nullcontext():
            hand.play(move, amount, cards, name)
        return hand.record()

    try:
        return _save(in_play, replace(record, hand=after_the_move(record), suitless=()))
    except HandError:
        # The reason is taken from the hand as the scorer sees it, so that it names nobody's hidden card.
        reason = "That does not fit a card that was noted earlier and not shown. Check the cards."
        try:
            after_the_move(visible_record(record, Roster(by.club), by.player_id))
        except HandError as error:
            reason = str(error)
        raise RefusedError(reason, "amount" if move == "raise" else "cards" if cards else None) from None


@writes(Role.SCORER)
def undo(by: Actor, in_play: HandInPlay, seen: int | None = None) -> HandInPlay:
    _require_current_step(in_play, seen)
    record, hand = resume_hand(in_play)
    if not deals.split_actions(hand.record())[1]:
        raise ConflictError("There is nothing to undo.")
    hand.undo()
    history = hand.record()
    named = {card for action in history.actions for card in action.cards}
    return _save(in_play, replace(record, hand=history, suitless=[card for card in record.suitless if card in named]))


@writes(Role.SCORER)
def finish(by: Actor, in_play: HandInPlay, paid_as_shown: bool, seen: int | None = None) -> Hand:
    """Without `paid_as_shown`, a reopened hand that is unchanged keeps what was paid, and its correction."""
    _require_current_step(in_play, seen)
    (record, hand), night = resume_hand(in_play), in_play.night
    if hand.turn.step != "over":
        raise ConflictError("The hand is not over.")
    history = hand.record()._replace(result=None)
    try:
        with nullcontext() if paid_as_shown else suppress(UndecidedError):  # too few cards are known to judge it
            payouts = hand.outcome().payouts
    except HandError as error:
        raise ConflictError(str(error)) from None
    if paid_as_shown:
        history = hand.record(payouts)
    is_latest = night.is_open and not in_play.replaces
    if is_latest and history.carried_in not in (0, middle := in_middle(night)):
        now = night.chip_unit.show(middle, brief=True)
        raise ConflictError(f"Since the deal, the middle has changed to {now}. Save the stacks and stakes again first.")
    saved = recording.save_hand(by, night, replace(record, hand=history), in_play.replaces)
    if is_latest:
        dealing.pass_deal(by, night, night.seats.filter(player=record.player_ids[-1]).first())
    in_play.delete()
    return saved


@writes(Role.SCORER)
def give_up(by: Actor, in_play: HandInPlay, seen: int | None = None) -> None:
    _require_current_step(in_play, seen)
    in_play.delete()
