"""A night's stacks, biggest pot, worst beat and comeback, accumulated hand by hand for its recap."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from games import History, Ruling, Showdown
from games.cards import JOKER
from games.rankings.high import describe, strength
from tracker.hands.records import Record
from tracker.ledger.timeline import ChipMove, Direction
from tracker.stats.facts import HandFacts, is_plain_holdem

MAX_POINTS = 80


class Highlights:
    """Amounts are in minor units, or in hundredths of a chip at a night whose chips are not money."""

    def __init__(self) -> None:
        self.stacks: dict[int, int] = {}
        self.points: list[dict[int, int]] = []  # the stacks before the first hand, and after each
        self.running, self.lowest = Counter[int](), Counter[int]()
        self.pot: dict[str, Any] | None = None
        self.beat: dict[str, Any] | None = None

    def add_move(self, move: ChipMove) -> None:
        pk, chips = move.player_id, 100 * move.entry.count if move.entry.count else move.amount
        if move.direction == Direction.IN:
            self.stacks[pk] = self.stacks.get(pk, 0) + chips
        elif move.direction == Direction.OUT:
            self.stacks.pop(pk, None)
        elif pk in self.stacks:
            self.stacks[pk] = max(self.stacks[pk] - move.amount, 0)

    def add_hand(self, hand_id: int, record: Record, ruling: Ruling, facts: HandFacts, worth: Fraction) -> None:
        ids, outcome = record.player_ids, ruling.outcome
        pot = round(record.pot(ruling) * worth)
        if pot > (self.pot["amount"] if self.pot else 0):
            names = {name for each in outcome.pots for a in each.awards for name in a.shares} if outcome else None
            winners = [pk for pk, name in zip(ids, record.names, strict=True) if names is None or name in names]
            self.pot = {"hand": hand_id, "amount": pot, "players": winners}
        if not facts.nets:
            return
        if isinstance(record.hand, History):
            self.stacks |= {
                pk: round(n * worth) for pk, n in zip(ids, record.hand.stacks, strict=True) if n is not None
            }
        if not self.points:
            self.points.append(dict(self.stacks))
        for pk, net in zip(ids, facts.nets, strict=True):
            if amount := net and round(net * worth):
                self.running[pk] += amount
                self.lowest[pk] = min(self.lowest[pk], self.running[pk])
                if pk in self.stacks:
                    self.stacks[pk] = max(self.stacks[pk] + amount, 0)
        self.points.append(dict(self.stacks))
        for seat, rank, detail in _bad_beats(record, ruling, facts):
            if not self.beat or rank > self.beat["rank"]:
                self.beat = {"hand": hand_id, "player": ids[seat], "amount": pot, "rank": rank, **detail}

    def recap(self, results: dict[int, int], buy_ins: dict[int, list[int]], all_logged: bool) -> dict[str, Any]:
        step = -(-len(self.points) // MAX_POINTS) or 1
        sampled = sorted({*range(0, len(self.points), step), len(self.points) - 1} - {-1})
        seen = dict.fromkeys(pk for point in self.points for pk in point)
        return {
            "hands": sampled,
            "stacks": [[pk, [self.points[place].get(pk) for place in sampled]] for pk in seen],
            "pot": self.pot,
            "beat": self.beat,
            "comeback": self._comeback(results, buy_ins, all_logged),
        }

    def _comeback(self, results: dict[int, int], buy_ins: dict[int, list[int]], all_logged: bool) -> Any:
        """The biggest recovery from a loss: measured by the hands if all were logged, and otherwise by rebuys."""
        if all_logged:
            climbs = [
                (self.running[pk] - low, pk, "low", low, self.running[pk]) for pk, low in self.lowest.items() if low
            ]
        else:
            rebought = {pk: sum(each) for pk, each in buy_ins.items() if len(each) > 1 and results.get(pk, 0) > 0}
            climbs = [(results[pk] + bought, pk, "bought", bought, results[pk]) for pk, bought in rebought.items()]
        if not climbs or max(climbs)[0] <= 0:
            return None
        _, pk, how, depth, end = max(climbs)
        return {"player": pk, how: depth, "end": end}


def _bad_beats(record: Record, ruling: Ruling, facts: HandFacts) -> Sequence[tuple[int, list[int], dict[str, Any]]]:
    """Bad beats as (seat, sort key, details): all-in favourites who won nothing, or else losing Hold'em hands."""
    outcome, hand = ruling.outcome, record.hand
    if not outcome:
        return ()
    lost = [outcome.payouts[name] == outcome.returned.get(name, 0) for name in record.names]
    chances = facts.all_in.chances if facts.all_in else {}
    percents = {seat: int(100 * chance) for seat, chance in chances.items() if lost[seat] and 2 * chance > 1}
    if percents or not is_plain_holdem(hand.game):
        return [(seat, [1, percent], {"chance": percent}) for seat, percent in percents.items()]
    if isinstance(hand, Showdown) and not hand.more_boards:
        shown = {seat: (*player.cards, *hand.board) for seat, player in enumerate(hand.players) if not player.folded}
    elif facts.table and len(facts.table.boards) == 1:
        shown = {seat: (*facts.table.shown.get(seat, ()), *facts.table.boards[0]) for seat in facts.table.live}
    else:
        return ()
    known = {seat: cards for seat, cards in shown.items() if len(cards) == 7 and max(cards) < JOKER}
    values = {seat: strength(cards) for seat, cards in known.items() if lost[seat]}
    return [(seat, [0, value], {"held": describe(value)}) for seat, value in values.items()]
