import random
from collections import Counter

import pytest

from tests.money.brute_force import fewest_by_brute_force
from tracker.money.fewest_payments import fewest_payments


def settle(amounts):
    balances = dict(enumerate(amounts))
    plan = fewest_payments(balances)
    left = Counter(balances)
    for transfer in plan.transfers:
        assert transfer.amount > 0
        assert balances[transfer.payer] < 0 < balances[transfer.payee]
        left[transfer.payer] += transfer.amount
        left[transfer.payee] -= transfer.amount
    assert not any(left.values())
    return plan


def table(rng, size, spread):
    amounts = [rng.randint(-spread, spread) for _ in range(size - 1)]
    return [*amounts, -sum(amounts)]


def hidden_triples(count):
    """Each triple has a scale of its own, so no two balances cancel."""
    amounts = [part * 100**scale for scale in range(count) for part in (3, 4, -7)]
    random.Random(count).shuffle(amounts)
    return amounts


def test_three_payments_not_four():
    assert len(settle([40, 30, -30, -20, -20]).transfers) == 3


def test_nothing_to_settle():
    plan = settle([0, 0])
    assert (plan.transfers, plan.minimal) == ([], True)


def test_balances_must_sum_to_zero():
    with pytest.raises(ValueError, match="sum to 5"):
        fewest_payments({"ana": 10, "ben": -5})


@pytest.mark.parametrize("people_a_block", [4, 18])  # with 4, tables this small fill many blocks
def test_the_plan_is_as_short_as_brute_force(people_a_block, monkeypatch):
    monkeypatch.setattr("tracker.money.fewest_payments._PEOPLE_A_BLOCK", people_a_block)
    rng = random.Random(1)
    for _ in range(600):
        amounts = table(rng, rng.randint(2, 11), rng.choice([4, 12, 40, 5000]))
        plan = settle(amounts)
        assert plan.minimal
        assert len(plan.transfers) == fewest_by_brute_force(amounts), amounts


def test_24_balances_are_proven():
    plan = settle(hidden_triples(8))
    assert (len(plan.transfers), plan.minimal) == (16, True)


def test_past_24_the_plan_is_good_but_not_called_minimal():
    plan = settle(hidden_triples(12))
    assert (len(plan.transfers), plan.minimal) == (24, False)


@pytest.mark.parametrize(("size", "spread"), [(30, 10**6), (200, 5000), (3000, 10**6)])
def test_large_clubs_are_cleared(size, spread):
    plan = settle(table(random.Random(size), size, spread))
    assert not plan.minimal
    assert len(plan.transfers) < size
