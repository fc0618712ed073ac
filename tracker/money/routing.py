"""Payments that clear a set of balances when not everyone can deal with everyone."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from tracker.money.fewest_payments import Settlement, Transfer, fewest_payments

K = TypeVar("K")
MayDeal = Callable[[K, K], bool]


def breadth_first(starts: Iterable[K], neighbours: Callable[[K], Iterable[K]]) -> dict[K, K]:
    """Everyone who can be reached, nearest first, mapped to the person before them on the way."""
    came_from = {start: start for start in starts}
    waiting = deque(came_from)
    while waiting:
        here = waiting.popleft()
        for there in neighbours(here):
            if there not in came_from:
                came_from[there] = here
                waiting.append(there)
    return came_from


def path_to(came_from: Mapping[K, K], end: K) -> list[K]:
    path = [end]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]


class _Flows(Generic[K]):
    """Payments so far. `sent[a][b]` is below zero where it is b who pays."""

    def __init__(self, balances: Mapping[K, int]) -> None:
        self.left = dict(balances)
        self.sent: defaultdict[K, dict[K, int]] = defaultdict(dict)

    def _add(self, path: Sequence[K], amount: int) -> None:
        for payer, payee in pairwise(path):
            for a, b, change in ((payer, payee, amount), (payee, payer, -amount)):
                self.sent[a][b] = self.sent[a].get(b, 0) + change
                if not self.sent[a][b]:
                    del self.sent[a][b]

    def clear(self, neighbours: Callable[[K], Iterable[K]], limit_reversals: bool) -> bool:
        """Send money along shortest paths from debts to credits, and return whether all is cleared.

        With `limit_reversals`, a path against an existing payment can cancel it, but not turn it round.
        """
        while debtors := [person for person, amount in self.left.items() if amount < 0]:
            came_from = breadth_first(debtors, neighbours)
            end = next((person for person in came_from if self.left.get(person, 0) > 0), None)
            if end is None:
                return False
            path = path_to(came_from, end)
            back = [-self.sent[a][b] for a, b in pairwise(path) if limit_reversals and self.sent[a].get(b, 0) < 0]
            amount = min(-self.left[path[0]], self.left[end], *back)
            self._add(path, amount)
            self.left[path[0]] += amount
            self.left[end] -= amount
        return True

    def transfers(self) -> list[Transfer[K]]:
        """The payments, without cycles: sending money round a cycle changes no balance, and can cancel one payment."""
        kept = _Flows[K]({})
        for payer, payees in self.sent.items():
            for payee, amount in payees.items():
                if amount > 0:
                    came_from = breadth_first([payer], lambda person: kept.sent[person])
                    kept._add([payer, payee], amount)
                    if payee in came_from:
                        cycle = [*path_to(came_from, payee), payer]
                        kept._add(cycle, min(-kept.sent[a][b] for a, b in pairwise(cycle) if kept.sent[a][b] < 0))
        return [Transfer(a, b, amount) for a, payees in kept.sent.items() for b, amount in payees.items() if amount > 0]


def _direct(balances: Mapping[K, int], may_deal: MayDeal[K]) -> tuple[_Flows[K], bool]:
    """As much as can go straight from debtors to creditors, and whether that is all."""
    flows = _Flows(balances)
    creditors = [person for person, amount in balances.items() if amount > 0]
    payees = {a: [b for b in creditors if may_deal(a, b)] for a, amount in balances.items() if amount < 0}
    return flows, flows.clear(lambda person: payees.get(person, flows.sent[person]), limit_reversals=True)


def _groups(transfers: Sequence[Transfer[K]]) -> Iterator[list[Transfer[K]]]:
    neighbours = defaultdict(list)
    for each in transfers:
        neighbours[each.payer].append(each.payee)
        neighbours[each.payee].append(each.payer)
    while transfers:
        group = breadth_first([transfers[0].payer], neighbours.__getitem__)
        yield [each for each in transfers if each.payer in group]
        transfers = [each for each in transfers if each.payer not in group]


def avoiding(balances: Mapping[K, int], may_deal: MayDeal[K], others: Sequence[K] = ()) -> Settlement[K]:
    """Few payments, and only between those who may deal, unless there is no such way at all.

    Money is passed on by a third person, who may be one of `others`, only if it cannot all go directly.
    """
    best = fewest_payments(balances)

    def among(transfers: Iterable[Transfer[K]]) -> dict[K, int]:
        return {person: balances[person] for each in transfers for person in (each.payer, each.payee)}

    fine: list[list[Transfer[K]]] = []
    stuck: list[Transfer[K]] = []
    for group in _groups(best.transfers):
        if all(may_deal(each.payer, each.payee) for each in group):
            fine.append(group)
        elif (found := _direct(among(group), may_deal))[1]:
            fine.append(found[0].transfers())
        else:
            stuck += group

    everyone = list(dict.fromkeys([*balances, *others]))
    # Those who are stuck try among themselves, then with each other group, and then with everyone.
    for joined in ([], *([group] for group in fine), fine):
        flows, cleared = _direct(among([*stuck, *(each for group in joined for each in group)]), may_deal)
        if cleared:
            break
    else:
        if not flows.clear(lambda a: (b for b in everyone if may_deal(a, b)), limit_reversals=False):
            flows.clear(lambda _: everyone, limit_reversals=False)
    transfers = [each for group in fine if group not in joined for each in group] + flows.transfers()
    return Settlement(transfers, best.minimal and len(transfers) == len(best.transfers))


def through(banker: K, balances: Mapping[K, int], may_deal: MayDeal[K], others: Sequence[K] = ()) -> Settlement[K]:
    """Everyone settles with the banker, or, if they may not, with the nearest person who can."""
    everyone = list(dict.fromkeys([*balances, *others]))
    came_from = breadth_first([banker], lambda a: (b for b in everyone if may_deal(a, b)))
    came_from |= {person: banker for person in balances if person not in came_from}
    owed, transfers = defaultdict(int, balances), []
    for person, nearer in reversed(came_from.items()):
        if person != banker and (amount := owed[person]):
            transfers.append(Transfer(nearer, person, amount) if amount > 0 else Transfer(person, nearer, -amount))
            owed[nearer] += amount
    return Settlement(transfers, False)
