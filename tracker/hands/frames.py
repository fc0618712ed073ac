"""A hand step by step, for the replayer and the logger."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from games import Act, Action, Card, HandError, History, equity
from games.play.history import FORCED
from games.play.replay import replay
from games.play.snapshots import total_showing
from games.play.table import Table
from tracker.hands.faces import card_faces
from tracker.hands.presenter import HandView
from tracker.hands.records import Record
from tracker.money.amounts import Unit

_STREETS = {3: "flop", 4: "turn", 5: "river"}
_SIMPLE_VERBS = {Act.FOLD: "folds", Act.PASS: "passes", Act.MUCK: "mucks", Act.CHECK: "checks"}
_SIMPLE_VERBS |= {kind: f"declares {kind}" for kind in (Act.LOW, Act.HIGH, Act.BOTH)}
Frame = dict[str, Any]


def _describe(action: Action, table: Table, show: Callable[[int], str], suitless: Sequence[Card]) -> str:
    """Call it before the action is applied to `table`."""
    kind, seat, amount, _ = action
    name, cards = table.names[seat], " ".join(face.rank + face.sign for face in card_faces(action.cards, suitless))
    if kind is Act.BOARD:
        street = _STREETS.get(sum(map(len, table.boards[amount : amount + 1])) + len(action.cards))
        if len(table.boards) > 1:
            return f"The {street} of board {amount + 1}: {cards}"
        return f"The {street}: {cards}"
    if kind is Act.BOARDS:
        return f"There are {amount} boards"
    if kind in (Act.CALL, Act.RAISE, Act.BRING_IN):
        cost = amount - table.bets[seat] if amount else table.to_call(seat)
        verb = f"calls {show(cost)}" if kind is Act.CALL else f"{'raises to' if table.price else 'bets'} {show(amount)}"
        if not cost:
            return f"{name} checks"
        return f"{name} {verb}, all in" if cost == table.stacks[seat] else f"{name} {verb}"
    verbs = {Act.SHOW: "shows", Act.DRAW: "draws", Act.UP_CARD: "gets", Act.DEAL: "is dealt", Act.DISCARD: "draws"}
    return (
        f"{name} {_SIMPLE_VERBS[kind]}"
        if kind in _SIMPLE_VERBS
        else f"{name} {verbs.get(kind, kind)} {cards or 'a card'}"
    )


def frame(table: Table, record: Record, unit: Unit, words: str = "", acted: int | None = None) -> Frame:
    seats = []
    for seat, name in enumerate(table.names):
        known, live = table.known.get(seat, ()), seat in table.live
        held = len(table.cards.hands[seat])
        seats.append(
            {
                "name": name,
                "stack": "" if table.history.stacks[seat] is None else unit.show(table.stacks[seat], brief=True),
                "bet": unit.show(table.bets[seat], brief=True) if table.bets[seat] else "",
                "cards": card_faces(known, record.suitless),
                "backs": range(held - len(known) if live else 0),
                "folded": not live,
                "all_in": live and not table.stacks[seat],
                "showing": total_showing(table, seat)
                if table.game.key == "splits" and table.cards.face_up(seat)
                else "",
                "marked": seat == acted,
            }
        )
    pots = (
        [unit.show(pot.amount, brief=True) for pot in table.pots()[0]]
        if not table.waiting and 0 in table.stacks
        else []
    )
    return {
        "words": words,
        "seats": seats,
        "boards": [card_faces(board) for board in table.boards if board],
        "pot": unit.show(sum(table.put_in()), brief=True),
        "pots": pots if len(pots) > 1 else [],
    }


def _reveal_all_in(shown: Frame, table: Table, ever_shown: dict[int, tuple[Card, ...]]) -> None:
    """At an all-in where every hand was shown, add the cards to the frame and, before the river, their equities."""
    live, boards = table.live, table.boards
    if table.history.game.dealing != "board" or table.waiting or len(live) < 2:
        return
    if sum(table.stacks[seat] > 0 for seat in live) > 1 or any(
        len(ever_shown.get(s, ())) != table.game.hand_size.start for s in live
    ):
        return
    for seat in live:
        shown["seats"][seat] |= {"cards": card_faces(ever_shown[seat]), "backs": ()}
    if min(map(len, boards)) == 5:
        return
    folded = [amount for seat, amount in enumerate(table.put_in()) if seat not in live]
    put_in, out = [table.put_in()[seat] for seat in live] + folded, {card for board in boards for card in board}
    with suppress(HandError):
        hands = [ever_shown[seat] for seat in live]
        each = [
            equity(hands, b, table.history.game, put_in=put_in, dead_cards=list(out - set(b))).shares for b in boards
        ]
        for seat, shares in zip(live, zip(*each, strict=True), strict=True):
            shown["seats"][seat]["equity"] = f"{float(sum(shares) / len(shares)):.0%}"


def steps(record: Record, unit: Unit) -> list[str]:
    return [each["words"] for each in _frames(record, unit, with_equities=False)]


def _frames(record: Record, unit: Unit, with_equities: bool) -> list[Frame]:
    history = record.hand
    assert isinstance(history, History)
    show = partial(unit.show, brief=True)
    opening = next((i for i, a in enumerate(history.actions) if a.kind not in FORCED and a.kind is not Act.DEAL), None)
    opening = len(history.actions) if opening is None else opening
    result: list[Frame] = []
    with suppress(HandError):  # an illegal hand is shown up to its first illegal action
        table = replay(history._replace(actions=history.actions[:opening]))
        result.append(frame(table, record, unit, "The forced bets are in, and the cards are dealt"))
        ever_shown = {}
        with suppress(HandError):
            ever_shown = replay(history).shown
        for action in history.actions[opening:]:
            words = _describe(action, table, show, record.suitless) if 0 <= action.seat < len(table.names) else ""
            table.go_on([action])
            result.append(
                frame(table, record, unit, words, None if action.kind in (Act.BOARD, Act.BOARDS) else action.seat)
            )
            if with_equities:
                _reveal_all_in(result[-1], table, ever_shown)
    return result


def frames(hand_view: HandView) -> list[Frame]:
    if not isinstance(hand_view.record.hand, History):
        return []
    result, outcome = _frames(hand_view.record, hand_view.unit, with_equities=True), hand_view.ruling.outcome
    if result and outcome:
        won = {name: amount - outcome.returned.get(name, 0) for name, amount in outcome.payouts.items()}
        seats = [
            seat
            | {
                "bet": "",
                "marked": False,
                "won": hand_view.unit.show(won[seat["name"]], brief=True) if won[seat["name"]] else "",
            }
            for seat in result[-1]["seats"]
        ]
        why = " ".join(f"{pot['name']}: {' '.join(award['why'] for award in pot['awards'])}" for pot in hand_view.pots)
        result.append(result[-1] | {"words": why or "The hand is over", "seats": seats})
    return result
