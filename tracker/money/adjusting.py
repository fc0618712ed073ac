"""Adjusting a plan to new balances while changing few of its lines. Nobody both pays and receives.

The old amounts are the starting point of a flow, and whatever they leave uncleared is sent along paths that raise and
lower lines by turns. Emptying a line has a cost, so a minimum-cost flow keeps as many old pairs as can be kept.

The pair to add is not found by trying them all. Its payer must be able to collect all that is uncleared, whoever the
payee is, and its payee to spread it, whoever the payer is. So each end is found by itself, nearest the change first.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from itertools import islice, zip_longest
from math import gcd
from typing import Generic, TypeVar

from tracker.money.routing import MayDeal, avoiding, breadth_first

K = TypeVar("K")
Amounts = dict[tuple[K, K], int]  # by payer and payee

MOST_ADDED, MOST_REMOVED = 1, 2
_PAIRS_COMPARED = 9  # of the added pairs that meet the bound, the one that changes fewest lines is chosen from so many


def adjusted(old: Amounts[K], balances: Mapping[K, int], may_deal: MayDeal[K], step: int = 1) -> Amounts[K] | None:
    """New amounts that clear the balances, or None if that needs a third player to pass money on.

    If they can be cleared with at most one pair added and two removed, they are. Every balance is a multiple of `step`,
    and so is every new amount.
    """

    def is_allowed(pair: tuple[K, K]) -> bool:
        return balances.get(pair[0], 0) < 0 < balances.get(pair[1], 0) and may_deal(*pair)

    kept = {pair: max(amount - amount % step, step) for pair, amount in old.items() if is_allowed(pair)}
    may_empty = max(MOST_REMOVED - (len(old) - len(kept)), 0)
    payers = _possible_payers(kept, balances, step, may_empty)
    # A payee is a payer of the plan in which all money goes the other way.
    mirrored = {(payee, payer): amount for (payer, payee), amount in kept.items()}
    payees = _possible_payers(mirrored, {person: -amount for person, amount in balances.items()}, step, may_empty)
    pairs = filter(is_allowed, _nearest_pairs(payers, payees))
    with_a_pair = (_solve({pair: 0} | kept, balances, step, may_empty) for pair in pairs)
    found = list(islice((amounts for amounts in with_a_pair if amounts is not None), _PAIRS_COMPARED))
    if (with_no_pair := _solve(kept, balances, step, may_empty)) is not None:
        found.insert(0, with_no_pair)
    patched = _with_rest_planned_afresh(kept, balances, may_deal)
    if all(map(is_allowed, patched)):
        found.append(patched)
    return min(found, key=lambda amounts: disruption(old, amounts), default=None)


def disruption(old: Amounts[K], new: Amounts[K]) -> tuple[int, int, int]:
    """A sort key, least first: the pairs added and removed beyond the bound, the lines that differ, and the length."""
    added, removed = len(new.keys() - old.keys()), len(old.keys() - new.keys())
    beyond = max(added - MOST_ADDED, 0) + max(removed - MOST_REMOVED, 0)
    return beyond, sum(old.get(pair) != new.get(pair) for pair in old | new), len(new)


def is_within_bound(old: Amounts[K], new: Amounts[K]) -> bool:
    return disruption(old, new)[0] == 0


def _uncleared(amounts: Amounts[K], balances: Mapping[K, int]) -> dict[K, int]:
    left = dict(balances)
    for (payer, payee), amount in amounts.items():
        left[payer] += amount
        left[payee] -= amount
    return left


class _Flow(Generic[K]):
    """Clears as much as the pairs of `start` can, by successive shortest paths.

    With a `floor`, it empties as few lines as it can. Every amount and balance must then be a multiple of the floor.
    """

    def __init__(self, start: Amounts[K], balances: Mapping[K, int], floor: int = 0) -> None:
        self._start, self._floor = start, floor
        self._amounts, self.left = dict(start), _uncleared(start, balances)
        self._pairs_of: defaultdict[K, list[tuple[K, K]]] = defaultdict(list)
        for pair in start:
            for person in pair:
                self._pairs_of[person].append(pair)
        self.reached: Collection[K] = ()  # everyone to whom the debts that are left could still be passed
        while path := self._cheapest_path():
            self._send(path)

    @property
    def amounts(self) -> Amounts[K]:
        return {pair: amount for pair, amount in self._amounts.items() if amount}

    @property
    def is_cleared(self) -> bool:
        return not any(self.left.values())

    @property
    def emptied(self) -> int:
        return sum(1 for pair, amount in self._start.items() if amount and not self._amounts[pair])

    def _arc(self, person: K, pair: tuple[K, K]) -> tuple[int, int | None]:
        """The cost of passing a debt from this person to the other of the pair, and its limit, if it has one."""
        amount, floor = self._amounts[pair], self._floor if self._start[pair] else 0
        if person == pair[0]:
            return (-1, floor) if amount < floor else (0, None)
        return (0, amount - floor) if amount > floor else (1, amount)

    def _cheapest_path(self) -> list[tuple[K, tuple[K, K]]]:
        """From a debt to a credit, as each person and the pair by which they pass it on (Bellman-Ford with a queue)."""
        best = {person: (0, 0) for person, amount in self.left.items() if amount < 0}  # cost, and then length
        came_by: dict[K, tuple[K, tuple[K, K]]] = {}
        waiting = deque(best)
        while waiting:
            here = waiting.popleft()
            for pair in self._pairs_of[here]:
                cost, limit = self._arc(here, pair)
                there, label = _other(here, pair), (best[here][0] + cost, best[here][1] + 1)
                if limit != 0 and (there not in best or label < best[there]):
                    best[there], came_by[there] = label, (here, pair)
                    waiting.append(there)
        self.reached = best
        end = min((person for person in best if self.left[person] > 0), key=best.__getitem__, default=None)
        path = []
        while end in came_by:
            path.append(came_by[end])
            end = path[-1][0]
        return path[::-1]

    def _send(self, path: list[tuple[K, tuple[K, K]]]) -> None:
        first, last = path[0][0], _other(*path[-1])
        limits = [limit for person, pair in path if (limit := self._arc(person, pair)[1])]
        moved = min(-self.left[first], self.left[last], *limits)
        for person, pair in path:
            self._amounts[pair] += moved if person == pair[0] else -moved
        self.left[first] += moved
        self.left[last] -= moved


def _other(person: K, pair: tuple[K, K]) -> K:
    return pair[1] if person == pair[0] else pair[0]


def _solve(start: Amounts[K], balances: Mapping[K, int], step: int, may_empty: int) -> Amounts[K] | None:
    """A line is kept just to meet the bound only if it must be, and then for a round amount if it can be."""
    for floor in dict.fromkeys([0, gcd(*start.values(), *balances.values()), step]):
        flow = _Flow(start, balances, floor)
        if not flow.is_cleared:
            return None
        if flow.emptied <= may_empty:
            return flow.amounts
    return None


def _possible_payers(kept: Amounts[K], balances: Mapping[K, int], step: int, may_empty: int) -> Iterator[K]:
    """The debtors with whom the bound could be met if they could pay anyone, nearest to the uncleared debts first."""
    left = _uncleared(kept, balances)
    neighbours = defaultdict(list)
    for payer, payee in kept:
        neighbours[payer].append(payee)
        neighbours[payee].append(payer)
    nearest_first = breadth_first([person for person in left if left[person] < 0], neighbours.__getitem__)
    least_carried = sum(amount for amount in _Flow(kept, balances).left.values() if amount > 0)
    hopeful = {person for person in nearest_first if -balances[person] >= max(least_carried, 1)}
    for payer in nearest_first:
        if payer in hopeful:
            to_anyone = {(payer, person): 0 for person in left if left[person] > 0 and person != payer}
            flow = _Flow(to_anyone | kept, balances, step)
            if not flow.is_cleared:
                hopeful.intersection_update(flow.reached)  # the same bottleneck stops everyone else beyond it
            elif flow.emptied <= may_empty:
                yield payer


def _nearest_pairs(payers: Iterator[K], payees: Iterator[K]) -> Iterator[tuple[K, K]]:
    """Every payer with every payee, drawing on each iterator no sooner than is needed."""
    earlier_payers: list[K] = []
    earlier_payees: list[K] = []
    for payer, payee in zip_longest(payers, payees):
        if payer is not None:
            earlier_payers.append(payer)
            yield from ((payer, each) for each in earlier_payees)
        if payee is not None:
            earlier_payees.append(payee)
            yield from ((each, payee) for each in earlier_payers)
        if not (earlier_payers and earlier_payees):
            return


def _with_rest_planned_afresh(kept: Amounts[K], balances: Mapping[K, int], may_deal: MayDeal[K]) -> Amounts[K]:
    """Use the old pairs as far as they go, and add the fewest payments for what is left."""
    flow = _Flow(kept, balances)
    amounts, left = flow.amounts, flow.left
    for (payer, payee), amount in amounts.items():
        too_much = min(amount, max(left[payer], -left[payee], 0))
        amounts[payer, payee] -= too_much
        left[payer] -= too_much
        left[payee] += too_much
    for each in avoiding({person: amount for person, amount in left.items() if amount}, may_deal).transfers:
        amounts[each.payer, each.payee] = amounts.get((each.payer, each.payee), 0) + each.amount
    return {pair: amount for pair, amount in amounts.items() if amount}
