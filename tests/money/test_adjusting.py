"""Adjusting a plan, beside a brute-force check of whether the bound can be met."""

import random
from collections import Counter
from itertools import chain, combinations, product

import pytest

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


def meets_the_bound(old, new, balances):
    left = dict(balances)
    for (payer, payee), amount in new.items():
        assert amount > 0
        assert balances[payer] < 0 < balances[payee]
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())
    return len(old.keys() - new.keys()) <= 2 and len(new.keys() - old.keys()) <= 1


def check_adjustment(old, new, balances):
    """Returns whether the bound was met."""
    met = meets_the_bound(old, new, balances)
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


def balances_of(plan):
    balances = Counter()
    for (payer, payee), amount in plan.items():
        balances[payer] -= amount
        balances[payee] += amount
    return balances


def test_the_bound_is_met_in_a_plan_with_cycles_where_every_cent_counts():
    rng, met = random.Random(13), []
    for _ in range(300):
        plan = {(rng.choice("abcd"), rng.choice("WXYZ")): rng.randint(1, 2) for _ in range(rng.randint(3, 9))}
        balances = balances_of(plan)
        (giver, taker), moved = rng.sample(list(balances), 2), rng.randint(1, 4)
        balances.update({giver: -moved, taker: moved})
        met.append(check_adjustment(plan, adjusted(plan, balances, lambda a, b: True), balances))
    assert set(met) == {True, False}


def test_the_bound_is_met_among_a_thousand_players_when_an_answer_is_planted():
    """Money is taken off the lines at both ends of a new pair, so one way to meet the bound is known."""
    rng = random.Random(13)
    amounts = [100 * rng.randint(-300, 300) for _ in range(999)]
    balances = dict(enumerate([*amounts, -sum(amounts)]))
    plan = {(each.payer, each.payee): each.amount for each in fewest_payments(balances).transfers}
    for _ in range(10):
        first, second = rng.sample(list(plan), 2)
        moved = min(plan[first], plan[second])
        balances = balances_of(plan)
        balances.update({first[1]: -moved, second[0]: moved})
        new = adjusted(plan, balances, lambda a, b: True)
        assert meets_the_bound(plan, new, balances)
        plan = new


@pytest.mark.parametrize("moved", [900, 901])
def test_the_one_pair_that_will_do_is_found_among_a_million(moved):
    """Ana is paid by a thousand players, and Ben pays a thousand. Only one of each deals in as much as $9."""
    plan = {(f"payer {n}", "Ana"): 900 if n == 700 else 100 for n in range(1000)}
    plan |= {("Ben", f"payee {n}"): 900 if n == 300 else 100 for n in range(1000)}
    balances = balances_of(plan)
    balances.update({"Ana": -moved, "Ben": moved})
    new = adjusted(plan, balances, lambda a, b: True)
    assert meets_the_bound(plan, new, balances) == (moved == 900)
    assert moved > 900 or new.keys() - plan.keys() == {("payer 700", "payee 300")}


def test_no_pair_is_added_between_two_who_may_not_deal():
    def may_deal(a, b):
        return {a, b} != {"cy", "ben"}

    old = {("cy", "ana"): 10, ("di", "ben"): 10}
    new = adjusted(old, {"ana": 15, "ben": 5, "cy": -10, "di": -10}, may_deal)
    assert new == {("cy", "ana"): 10, ("di", "ben"): 5, ("di", "ana"): 5}
    assert adjusted(old, {"ana": 5, "ben": 15, "cy": -10, "di": -10}, may_deal) is None
