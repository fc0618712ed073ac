"""Costs, guests, forgiven debts, and statements."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from tests.story import api_of, browser_of
from tracker.clubs.errors import RefusedError
from tracker.clubs.services import change_player, merge, unmerge
from tracker.nights.services import closing, seating
from tracker.settleup.services import payments
from tracker.settleup.services.costs import add_expense, void_expense


def pizza(story, payer, amount, among="", night=None, **shares):
    set_amounts = {story.player(name): part for name, part in shares.items()}
    people = [story.player(name) for name in among.split()]
    return add_expense(story.by, "Pizza", story.player(payer), amount, people, set_amounts, night)


def test_pizza_for_three_leaves_results_alone(story):
    story.played(True, Ana=5, Ben=-5, Cy=0)
    entry = pizza(story, "Ana", 1000, "Ben Cy Ana")
    shown = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/expenses/").json()["results"][0]
    assert [share["amount"] for share in shown["shares"]] == ["3.34", "3.33", "3.33"]
    assert story.balances == {"Ana": "6.66", "Ben": "-3.33", "Cy": "-3.33"}
    assert story.results == {"Ana": 5, "Ben": -5, "Cy": 0}
    void_expense(story.by, entry)
    assert story.balances == {}


def test_20_shared_by_seven_is_paid_off_with_no_line_for_nothing(story):
    pizza(story, "Ana", 2000, "Ana Ben Cy Di Ed Fay Gus")
    assert sorted(story.plan.values()) == ["2.85"] * 2 + ["2.86"] * 4
    story.pay_all()
    assert (story.balances, story.plan) == ({}, {})


def test_set_amounts_come_first_and_must_fit(story):
    pizza(story, "Ana", 3000, "Ana Ben Cy", Cy=2000)
    assert story.balances == {"Ana": 25, "Ben": -5, "Cy": -20}
    for among, part in (("", 900), ("Ben", 1100)):
        with pytest.raises(RefusedError, match="set amounts come to"):
            pizza(story, "Ana", 1000, among, Cy=part)
    with pytest.raises(RefusedError, match="who shares"):
        pizza(story, "Ana", 1000)


def test_a_sponsor_takes_on_their_guests_night_and_pizza(story):
    night = story.start("Ana Ben Zed")
    seating.change_tab(story.by, story.seat("Zed"), story.player("Ben"), guest=True, ranked=False)
    with pytest.raises(RefusedError, match="someone else’s tab"):
        seating.change_tab(story.by, story.seat("Ana"), story.player("Zed"))
    pizza(story, "Ana", 900, "Ana Ben Zed", night)
    story.count(Ana=35, Ben=20, Zed=5)
    story.close()
    assert story.plan == {("Ben", "Ana"): 21}
    assert story.results == {"Ana": 15, "Ben": 0}
    assert story.statement("Ben") == [
        ("Pizza: a share", -3),
        ("Pizza: For Zed, as sponsor", -3),
        ("For Zed, as sponsor", -15),
    ]
    assert story.statement("Zed")[-2:] == [("Result", -15), ("Put on Ben’s tab", 15)]


def test_a_guest_settles_only_with_those_who_were_there(story):
    story.played(Ana=0, Ben=20, Zed=-20)
    story.played(day=date(2025, 3, 8), Ben=-20, Cy=20)
    assert story.plan == {("Zed", "Cy"): 20}
    change_player(story.by, story.player("Zed"), guest=True)
    assert story.plan == {("Zed", "Ben"): 20, ("Ben", "Cy"): 20}
    payments.pay_line(story.by, story.lines[1].line)
    assert (story.plan, story.club.plans.count()) == ({("Ben", "Cy"): 20}, 2)


def test_only_whoever_is_owed_forgives_and_results_stay(story):
    story.played(Ana=30, Ben=-10, Cy=-20)
    with pytest.raises(PermissionDenied):
        payments.forgive(story.account("Ben"), story.lines[0].line)
    forgiven = payments.forgive(story.by, story.lines[1].line, amount=500)
    assert story.plan == {("Ben", "Ana"): 10, ("Cy", "Ana"): 15}
    assert (story.results, forgiven.state) == ({"Ana": 30, "Ben": -10, "Cy": -20}, "forgiven")
    assert story.statement("Cy") == [("Result", -20), ("Was let off by Ana", 5)]
    with pytest.raises(RefusedError, match=r"limit here is \$15\.00"):
        payments.forgive(story.by, story.lines[1].line, amount=1501)


def test_a_night_corrected_after_it_was_paid(story):
    story.played(Ana=30, Ben=-30)
    story.pay_all()
    closing.reopen(story.by, story.night)
    story.count(Ana=120, Ben=80)
    story.close()
    assert story.plan == {("Ana", "Ben"): 10}
    why = "Result, corrected from +$30.00 to +$20.00"
    assert story.statement("Ana") == [("Result", 30), ("Was paid by Ben", -30), (why, -10)]
    assert why in browser_of(story.owner).get(story.url("line", story.lines[0].line.pk)).text


def test_a_chained_debt_shows_both_nights_and_not_what_is_settled(story):
    story.played(day=date(2025, 2, 1), Ana=5, Cy=-5)
    story.pay_all()
    first, second = story.played(Ana=-25, Ben=25), story.played(day=date(2025, 3, 8), Ben=-25, Cy=25)
    line = story.lines[0].line
    reasons = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/plan/lines/{line.pk}/").json()["reasons"]
    assert [[(item["night"], item["amount"]) for item in side["items"]] for side in reasons] == [
        [(first.pk, "-25.00")],
        [(second.pk, "25.00")],
    ]
    page = browser_of(story.owner).get(story.url("line", line.pk)).text
    assert [day in page for day in ("1 Feb 2025", "1 Mar 2025", "8 Mar 2025")] == [False, True, True]


def test_a_statement_tells_cash_the_box_a_merge_and_a_discarded_night(story):
    story.start("Ana Benny", cash="Benny")
    story.count(Ana=25, Benny=15)
    story.close()
    assert story.statement("Ana") == [("Result", 5), ("Kept what was in the cash box", -20)]
    story.played(Ana=-35, Ben=35)
    benny = merge(story.by, story.player("Benny"), story.player("Ben"))
    closing.discard(story.by, story.night)
    told = [("Result", -5), ("Paid at the table", 20), ("Result", 35), ("Undone: Result (Night discarded)", -35)]
    assert story.statement("Ben") == told
    unmerge(story.by, benny)
    assert story.statement("Ben") == told[2:]


def test_nights_can_be_settled_each_on_its_own(story):
    story.played(Ana=5, Di=-5)
    story.settle_by(nightly=True)
    first, second = story.played(Ana=-25, Ben=25), story.played(Ana=10, Ben=-35, Cy=25)
    pizza(story, "Ben", 400, "Ana", first)

    def lines():
        return [(each.night, str(each.line), each.left) for each in story.lines]

    assert lines() == [
        (None, "Di pays Ana", 500),
        (first, "Ana pays Ben", 2900),
        (second, "Ben pays Cy", 2500),
        (second, "Ben pays Ana", 1000),
    ]
    payments.pay(story.by, story.player("Ana"), story.player("Ben"), 3000)
    assert lines()[1] == (first, "Ben pays Ana", 100)
    with pytest.raises(RefusedError, match="more than one night"):
        payments.pay(story.by, story.player("Ben"), story.player("Ana"), 1100)
    story.settle_by(nightly=False)
    assert story.plan == {("Ben", "Cy"): 25, ("Ben", "Ana"): 11, ("Di", "Ana"): 5}
    story.pay_all()
    story.settle_by(nightly=True)
    assert lines() == []
