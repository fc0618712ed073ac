"""What a hand's record says was paid at the table, and what becomes of that when the hand is changed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from games import HandError, History, Result, Showdown, UndecidedError
from games.play.replay import replay
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.hands.presenter import with_names
from tracker.hands.records import Record, WinnersOnly
from tracker.hands.showdowns import check_unjudged_payout


def with_paid(record: Record, paid: Mapping[int, int], locale: str) -> Record:
    """`paid` is by player id."""
    hand = record.hand
    if paid.keys() - set(record.player_ids):
        raise RefusedError("Someone who is not in the hand is given as paid.", "paid")
    if isinstance(hand, WinnersOnly):
        raise ConflictError("Only who won was recorded, so there is nothing to check the payout against.")
    amounts = [paid.get(pk, 0) for pk in record.player_ids]
    try:
        if isinstance(hand, Showdown):
            record = replace(record, hand=replace(hand, paid=dict(zip(record.names, amounts, strict=True))))
        else:
            nets = tuple(got - put_in for got, put_in in zip(amounts, replay(hand).put_in(), strict=True))
            record = replace(record, hand=hand._replace(result=Result("net", nets)))
        error = record.judge(locale).error
        if isinstance(error, UndecidedError) and isinstance(hand, Showdown):
            check_unjudged_payout(record, locale)
        elif error:
            raise error
    except HandError as error:
        raise RefusedError(str(error), "paid") from None
    return record


def paid_by_player(record: Record) -> dict[int, int]:
    """Of a showdown, by player id. Those who got nothing are left out."""
    paid = (record.hand.paid if isinstance(record.hand, Showdown) else None) or {}
    return {pk: paid[name] for pk, name in zip(record.player_ids, record.names, strict=True) if paid.get(name)}


def owed_by_player(record: Record, locale: str) -> dict[int, int]:
    """By player id: above zero for the underpaid, and below for the overpaid."""
    owed = record.judge(locale).owed
    return {pk: owed[name] for pk, name in zip(record.player_ids, record.names, strict=True) if name in owed}


def _without_payout(record: Record) -> Record:
    hand = record.hand
    if isinstance(hand, Showdown):
        return replace(record, hand=replace(hand, paid=None))
    return replace(record, hand=hand._replace(result=None)) if isinstance(hand, History) else record


def is_same_hand(old: Record, new: Record) -> bool:
    """Its players may have been renamed since."""
    return list(old.player_ids) == list(new.player_ids) and with_names(old, new.names).as_json() == new.as_json()


def record_to_save(new: Record, old: Record | None, locale: str, paid_as_judged: bool = False) -> Record:
    """A new record that says nothing of what was paid takes that from the `old` one that it replaces.

    It does so if nothing else has changed, or if the old hand was not paid as judged and its payouts still add up.
    """
    if new != _without_payout(new):
        return new
    if old and is_same_hand(_without_payout(old), new):
        return old
    if isinstance(new.hand, Showdown):
        outcome = new.judge(locale).outcome
        if old and (paid := paid_by_player(old)) and not (outcome and old.judge(locale).verdict == "verified"):
            with suppress(RefusedError):
                return with_paid(new, paid, locale)
        if paid_as_judged and outcome:
            return replace(new, hand=replace(new.hand, paid=outcome.payouts))
    return new
