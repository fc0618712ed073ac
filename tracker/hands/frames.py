"""A hand step by step, as the data from which replayer.js draws it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from games import Card, Game, HandError, History, SeatView, Snapshot, equity, snapshots
from games.cards import UNKNOWN
from games.odds.equity import has_odds
from tracker.hands.deals import history_of
from tracker.hands.presenter import HandView

Frame = dict[str, Any]
Show = Callable[[int], str]


def frames(hand_view: HandView) -> list[Frame]:
    """One for the deal, one for each action, and one for the result. They hold only cards that the viewer may see."""
    if not isinstance(hand_view.record.hand, History):
        return []
    show = partial(hand_view.unit.show, brief=True)
    steps = snapshots(history_of(hand_view.record), show)
    found = [_frame(step, show) for step in steps]
    shares_of = cache(partial(_pot_shares, hand_view.game))  # several steps have the same cards and stakes
    for step, frame in zip(steps, found, strict=True):
        if _is_all_in_and_shown(step, hand_view.game):
            _add_all_in(frame, step, shares_of)
    if len(steps) > 1 and steps[-1].action is None:
        matches = hand_view.ruling.outcome.matches if hand_view.ruling.outcome else {}
        _add_result(found[-1], steps[-1], matches, show)
    return found


def _frame(step: Snapshot, show: Show) -> Frame:
    return {
        "street": step.street,
        "words": f"{step.words}.",
        "actor": step.actor,
        "pot": show(step.pot),
        "pots": [show(amount) for amount in step.pots],
        "wild": step.wild,
        "boards": [[str(card) for card in board] for board in step.boards],
        "seats": [_seat(seat, show) for seat in step.seats],
    }


def _seat(seat: SeatView, show: Show) -> dict[str, Any]:
    """A card is a pair: its text, and whether everyone sees it. Keys with nothing to say are left out."""
    cards = [(card, face_up) for card, face_up in seat.cards if card != UNKNOWN or not seat.folded]
    view = {
        "stack": "" if seat.stack is None else show(seat.stack),
        "bet": show(seat.bet) if seat.bet else "",
        "cards": [[str(card), face_up] for card, face_up in cards],
        "folded": seat.folded,
        "allIn": seat.all_in,
        "note": seat_note(seat),
    }
    return {key: value for key, value in view.items() if value}


def seat_note(seat: SeatView) -> str:
    if seat.folded:
        return ""
    if seat.declared:
        return f"Goes {seat.declared}"
    return f"Shows {seat.showing}" if seat.showing else ""


def _is_all_in_and_shown(step: Snapshot, game: Game) -> bool:
    return step.betting_over and has_odds(game) and all(seat.folded or seat.shown_later for seat in step.seats)


def _add_all_in(frame: Frame, step: Snapshot, shares_of: Callable[..., list[float]]) -> None:
    """Turn up the hands that are shown in the end and, while cards are to come, give each its share of the pots."""
    live = [place for place, seat in enumerate(step.seats) if not seat.folded]
    hands = tuple(step.seats[place].shown_later for place in live)
    for place, hand in zip(live, hands, strict=True):
        frame["seats"][place]["cards"] = [[str(card), True] for card in hand]
    put_in = tuple(seat.put_in for seat in sorted(step.seats, key=lambda seat: seat.folded))
    if shares := shares_of(hands, step.boards or ((),), put_in):
        for place, share in zip(live, shares, strict=True):
            frame["seats"][place] |= {"equity": f"{share:.0%}", "leads": share == max(shares)}


def _pot_shares(
    game: Game, hands: Sequence[Sequence[Card]], boards: Sequence[Sequence[Card]], put_in: Sequence[int]
) -> list[float]:
    if min(map(len, boards)) == game.board_size:
        return []
    dealt = {card for board in boards for card in board}
    with suppress(HandError):  # a card or its suit is not known
        each = [equity(hands, b, game, put_in=put_in, dead_cards=list(dealt - set(b))).shares for b in boards]
        return [float(sum(shares) / len(shares)) for shares in zip(*each, strict=True)]
    return []


def _add_result(frame: Frame, step: Snapshot, matches: Mapping[str, int], show: Show) -> None:
    sentences = [f"{seat.name} wins {show(seat.won)}." for seat in step.seats if seat.won]
    for seat, view in zip(step.seats, frame["seats"], strict=True):
        if seat.won:
            view["won"] = f"+{show(seat.won)}"
        if match := matches.get(seat.name):
            sentences.append(f"{seat.name} matches {show(match)}.")
            view["bet"] = show(match)
            if seat.stack is not None:
                view["stack"] = show(max(seat.stack - match, 0))
    if step.pot:
        sentences.append(f"{show(step.pot)} stays in the middle.")
    left = step.pot + sum(matches.values())
    frame |= {"street": "Result", "words": " ".join(sentences) or "The hand is over."}
    frame |= {"pot": show(left) if left else ""}
