from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from tracker.money.fewest_payments import fewest_payments
from tracker.money.routing import avoiding, through
from tracker.money.sharing import rounded

balances = st.lists(st.integers(-12, 12), min_size=1, max_size=8).map(lambda some: dict(enumerate([*some, -sum(some)])))
feuds = st.sets(st.frozensets(st.integers(0, 8), min_size=2, max_size=2), max_size=12)


def but_for(*pairs):
    apart = set(map(frozenset, pairs))
    return lambda a, b: frozenset((a, b)) not in apart


def lines(plan):
    return {(each.payer, each.payee): each.amount for each in plan.transfers}


def cleared(plan):
    totals = Counter()
    for each in plan.transfers:
        assert each.amount > 0
        totals[each.payer] -= each.amount
        totals[each.payee] += each.amount
    return totals


def can_all_go_directly(owed, may_deal):
    """Hall's condition: no set of debtors owes more than those whom they may pay are owed."""
    debtors = [person for person in owed if owed[person] < 0]
    return all(
        sum(owed[a] for a in some) + sum(n for b, n in owed.items() if n > 0 and any(may_deal(a, b) for a in some)) >= 0
        for size in range(len(debtors))
        for some in combinations(debtors, size + 1)
    )


def test_two_who_cannot_pay_each_other_swap_with_two_who_can():
    plan = avoiding({"Ana": 20, "Ben": -20, "Cy": 20, "Di": -20}, but_for(("Ana", "Ben")))
    assert (lines(plan), plan.minimal) == ({("Ben", "Cy"): 20, ("Di", "Ana"): 20}, True)


def test_with_nobody_else_open_a_third_person_passes_it_on():
    plan = avoiding({"Ana": 20, "Ben": -20}, but_for(("Ana", "Ben"), ("Ana", "Cy")), ["Cy", "Di"])
    assert (lines(plan), plan.minimal) == ({("Ben", "Di"): 20, ("Di", "Ana"): 20}, False)


def test_with_no_way_round_the_debt_still_shows():
    assert lines(avoiding({"Ana": 20, "Ben": -20}, but_for(("Ana", "Ben")))) == {("Ben", "Ana"): 20}


def test_someone_who_cannot_pay_the_banker_goes_through_another():
    plan = through("Ana", {"Ben": -30, "Cy": 10, "Di": 20}, but_for(("Ana", "Ben")))
    assert lines(plan) == {("Ben", "Cy"): 30, ("Cy", "Ana"): 20, ("Ana", "Di"): 20}


@given(balances, feuds)
def test_any_plan_clears_everyone_and_keeps_feuds_apart(owed, apart):
    may_deal = but_for(*apart)
    plan = avoiding(owed, may_deal, ["friend"])
    for each in (plan, through(0, owed, may_deal, ["friend"])):
        assert cleared(each) == Counter(owed)
        assert all(may_deal(*pair) for pair in lines(each))
    if can_all_go_directly(owed, may_deal):
        assert all(owed[payer] < 0 < owed[payee] for payer, payee in lines(plan))
        assert len(plan.transfers) < len(owed)
    assert plan.minimal == (len(plan.transfers) == len(fewest_payments(owed).transfers))


@given(balances, st.integers(1, 7))
def test_rounding_sums_to_zero_and_leaves_nothing_more_to_pay(owed, step):
    paid = rounded(owed, step)
    assert sum(paid.values()) == 0
    assert all(paid[p] % step == 0 and abs(paid[p] - n) < step and paid[p] * n >= 0 for p, n in owed.items())
    assert not any(rounded({person: owed[person] - paid[person] for person in owed}, step).values())
