"""Adjusting a plan, beside a brute-force check of whether the bound can be met."""

import random
from itertools import chain, combinations, product

from tracker.money.adjusting import adjusted
from tracker.money.fewest_payments import fewest_payments


def subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def can_use_exactly(pairs, balances):
    """Hall's condition, after giving each pair one unit: no set of debtors owes more than their payees are owed."""
    left = dict(balances)
    for payer, payee in pairs:
        if not balances[payer] < 0 < balances[payee]:
            return False
        left[payer] += 1
        left[payee] -= 1
    debtors = [person for person in balances if balances[person] < 0]
    return all(left[person] * balances[person] >= 0 for person in balances) and all(
        -sum(left[payer] for payer in some) <= sum(left[payee] for payee in {b for a, b in pairs if a in some})
        for some in subsets(debtors)
    )


def bound_can_be_met(old, balances):
    additions = [[], *([pair] for pair in product(balances, repeat=2) if balances[pair[0]] < 0 < balances[pair[1]])]
    return any(
        can_use_exactly({*old, *added} - set(removed), balances)
        for size in range(3)
        for removed in combinations(old, size)
        for added in additions
    )


def check_adjustment(old, new, balances):
    """Returns whether the bound was met."""
    left = dict(balances)
    for (payer, payee), amount in new.items():
        assert amount > 0
        assert balances[payer] < 0 < balances[payee]
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())
    met = len(old.keys() - new.keys()) <= 2 and len(new.keys() - old.keys()) <= 1
    assert met or not bound_can_be_met(old, balances), (old, new, balances)
    return met


def test_moving_chips_removes_at_most_two_pairs_and_adds_at_most_one_wherever_it_can():
    rng, met = random.Random(13), []
    for _ in range(250):
        size, step = rng.randint(3, 9), rng.choice([1, 1, 5, 100])
        amounts = [step * rng.randint(-9, 9) for _ in range(size - 1)]
        balances = dict(enumerate([*amounts, -sum(amounts)]))
        plan = {(each.payer, each.payee): each.amount for each in fewest_payments(balances).transfers}
        for _ in range(4):
            (giver, taker), moved = rng.sample(range(size), 2), step * rng.randint(1, 14)
            balances[giver] -= moved
            balances[taker] += moved
            new = adjusted(plan, balances, lambda a, b: True)
            met.append(check_adjustment(plan, new, balances))
            plan = new
    assert set(met) == {True, False}


def test_no_pair_is_added_between_two_who_may_not_deal():
    def may_deal(a, b):
        return {a, b} != {"cy", "ben"}

    old = {("cy", "ana"): 10, ("di", "ben"): 10}
    new = adjusted(old, {"ana": 15, "ben": 5, "cy": -10, "di": -10}, may_deal)
    assert new == {("cy", "ana"): 10, ("di", "ben"): 5, ("di", "ana"): 5}
    assert adjusted(old, {"ana": 5, "ben": 15, "cy": -10, "di": -10}, may_deal) is None
