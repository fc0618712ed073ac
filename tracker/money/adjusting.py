"""Adjusting a plan to new balances while changing few of its lines. Nobody both pays and receives.

The old amounts are the starting point of a flow. Whatever they leave uncleared is sent along the shortest path, which
raises and lowers lines by turns. That is tried with the old pairs alone, and with each one pair added.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, pairwise, product
from typing import TypeVar

from tracker.money.routing import MayDeal, avoiding, breadth_first, path_to

K = TypeVar("K")
Amounts = dict[tuple[K, K], int]  # by payer and payee

MOST_ADDED, MOST_REMOVED = 1, 2
SEARCHED_UP_TO = 40  # balances; with more, trying every added pair takes too long


def adjusted(old: Amounts[K], balances: Mapping[K, int], may_deal: MayDeal[K], step: int = 1) -> Amounts[K] | None:
    """New amounts that clear the balances, or None if that needs a third player to pass money on.

    If they can be cleared with at most one pair added and two removed, they are. `step` is the least that a line holds
    when it is kept only to stay within that bound.
    """
    debtors = [person for person, amount in balances.items() if amount < 0]
    creditors = [person for person, amount in balances.items() if amount > 0]

    def is_allowed(pair: tuple[K, K]) -> bool:
        return balances.get(pair[0], 0) < 0 < balances.get(pair[1], 0) and may_deal(*pair)

    kept = {pair: amount for pair, amount in old.items() if is_allowed(pair)}
    starts = [kept]
    if len(debtors) + len(creditors) <= SEARCHED_UP_TO:
        starts += [kept | {pair: 0} for pair in product(debtors, creditors) if pair not in old and is_allowed(pair)]
    solved = [(start, amounts) for start in starts if (amounts := _solve(start, balances)) is not None]
    found = [amounts for _, amounts in solved]
    if len(old) - len(kept) <= MOST_REMOVED and not any(is_within_bound(old, amounts) for amounts in found):
        found += [amounts for start, _ in solved for amounts in _keeping_more_pairs(old, start, balances, step)]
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


def _reroute(start: Amounts[K], balances: Mapping[K, int], floors: Amounts[K]) -> Amounts[K]:
    """Clear as much as these pairs can, with no line below its floor."""
    amounts = {pair: max(amount, floors.get(pair, 0)) for pair, amount in start.items()}
    left = _uncleared(amounts, balances)
    payees, payers = defaultdict(list), defaultdict(list)
    for payer, payee in amounts:
        payees[payer].append(payee)
        payers[payee].append(payer)

    def slack(payer: K, payee: K) -> int:
        return amounts[payer, payee] - floors.get((payer, payee), 0)

    def neighbours(person: K) -> list[K]:
        return payees[person] + [payer for payer in payers[person] if slack(payer, person)]

    while True:
        came_from = breadth_first([person for person, amount in left.items() if amount < 0], neighbours)
        end = next((person for person in came_from if left[person] > 0), None)
        if end is None:
            return {pair: amount for pair, amount in amounts.items() if amount}
        path = path_to(came_from, end)
        lowered = [(b, a) for a, b in pairwise(path) if (b, a) in amounts]
        moved = min(-left[path[0]], left[end], *(slack(*pair) for pair in lowered))
        for a, b in pairwise(path):
            if (b, a) in lowered:
                amounts[b, a] -= moved
            else:
                amounts[a, b] += moved
        left[path[0]] += moved
        left[end] -= moved


def _solve(
    start: Amounts[K], balances: Mapping[K, int], must_stay: Iterable[tuple[K, K]] = (), step: int = 1
) -> Amounts[K] | None:
    amounts = _reroute(start, balances, dict.fromkeys(must_stay, step))
    return None if any(_uncleared(amounts, balances).values()) else amounts


def _keeping_more_pairs(
    old: Amounts[K], start: Amounts[K], balances: Mapping[K, int], step: int
) -> Iterator[Amounts[K]]:
    """The shortest paths may empty lines that need not go. This yields a way that keeps enough, if there is one."""
    possible = [pair for pair in old if pair in start and _solve(start, balances, [pair], step) is not None]
    for spared in range(MOST_REMOVED - (len(old) - len(possible)) + 1):
        for may_go in combinations(possible, spared):
            amounts = _solve(start, balances, [pair for pair in possible if pair not in may_go], step)
            if amounts is not None:
                yield amounts
                return


def _with_rest_planned_afresh(kept: Amounts[K], balances: Mapping[K, int], may_deal: MayDeal[K]) -> Amounts[K]:
    """Use the old pairs as far as they go, and add the fewest payments for what is left."""
    amounts = _reroute(kept, balances, {})
    left = _uncleared(amounts, balances)
    for (payer, payee), amount in amounts.items():
        too_much = min(amount, max(left[payer], -left[payee], 0))
        amounts[payer, payee] -= too_much
        left[payer] -= too_much
        left[payee] += too_much
    for each in avoiding({person: amount for person, amount in left.items() if amount}, may_deal).transfers:
        amounts[each.payer, each.payee] = amounts.get((each.payer, each.payee), 0) + each.amount
    return {pair: amount for pair, amount in amounts.items() if amount}
