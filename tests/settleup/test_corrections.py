"""A correction adjusts the plan, and every undo brings back what was there."""

import random

import pytest

from tests.money.test_adjusting import check_adjustment
from tests.settleup.pages import words
from tests.story import Story, api_of, browser_of, cents, run_jobs
from tracker.clubs.errors import ConflictError
from tracker.clubs.services import merge, unmerge
from tracker.ledger.models import Kind
from tracker.ledger.queries import balances, in_force
from tracker.money.adjusting import adjusted
from tracker.money.fewest_payments import fewest_payments
from tracker.nights.changes import Change
from tracker.nights.counting import Count
from tracker.nights.services import closing, corrections
from tracker.settleup import audit
from tracker.settleup.services import costs, options, payments
from tracker.settleup.tabs import settling

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]


def pairs(story):
    return {(each.line.payer.name, each.line.payee.name): each.left for each in story.lines}


def cash_out(story, name):
    return in_force(story.night.table.entries).get(kind=Kind.CASH_OUT, player__name=name)


def correct(story, **moved):
    changes = [Change(e := cash_out(story, name), count=Count(e.amount + cents(n))) for name, n in moved.items()]
    return corrections.correct(story.by, story.night, changes)


def recount(story, **moved):
    """Through the first release's routes, with the jobs running after each."""
    api, night = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/nights/{story.night.pk}/"
    counts = [
        {"seat": story.seat(name).pk, "count": str(cash_out(story, name).amount // 100 + n)}
        for name, n in moved.items()
    ]
    for step, data in (("reopen", {}), ("count", {"counts": counts}), ("close", {})):
        answer = api.post(f"{night}{step}/", data)
        assert answer.status_code == 200, answer.json()
        run_jobs()


def plan_answer(story):
    run_jobs()
    return api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/plan/").json()


@pytest.mark.slow
@pytest.mark.parametrize("move", [correct, recount])
def test_moving_chips_changes_few_pairs_and_the_plan_is_minimal_only_if_it_is(db, move):
    rng, called_minimal = random.Random(move.__name__), set()
    for nightly in (False, True, False):
        story = Story()
        story.settle_by(nightly=nightly)
        results = [rng.randint(-8, 8) for _ in NAMES[1:]]
        story.played(**dict(zip(NAMES, [*results, -sum(results)], strict=True)))
        for _ in range(3):
            old, (giver, taker), amount = pairs(story), rng.sample(NAMES, 2), rng.randint(1, 9)
            move(story, **{giver: -amount, taker: amount})
            new, owed = pairs(story), dict.fromkeys(NAMES, 0) | {p.name: n for p, n in balances(story.club).items()}
            check_adjustment(old, new, owed)
            minimal = settling(story.club).minimal
            assert minimal == (len(new) == len(fewest_payments(owed).transfers))
            called_minimal.add(minimal)
        assert [*audit.club_faults(story.club), *audit.rebuild_faults(story.club)] == []
    assert called_minimal == {True, False}


def test_a_found_chip_changes_a_line_or_two_and_one_tap_plans_afresh(story):
    night = story.start(" ".join(NAMES))
    story.count(Ana=51, Ben=43, Cy=29, Di=1, Ed=3, Fay=7, Gus=9, Hal=12)
    story.close(gap_to=story.seat("Ana"))
    before = pairs(story)
    correct(story, Ed=5)
    after = pairs(story)
    assert 1 <= sum(before.get(pair) != after.get(pair) for pair in before | after) <= 2
    told = plan_answer(story)["changes_summary"].splitlines()
    assert (told[:2], told[-1]) == (["Fridays", "The plan has changed:"], "Any other payment stays as it was.")
    for url in (story.url("night", night.pk), story.url("settle-up")):
        assert " ".join(told) in words(browser_of(story.owner).get(url))


def test_planning_afresh_and_undoing_it(story):
    story.played(Ana=30, Ben=20, Cy=-25, Di=-25)
    assert story.plan == {("Cy", "Ana"): 25, ("Di", "Ben"): 20, ("Di", "Ana"): 5}
    correct(story, Cy=5, Di=-5)
    before = plan_answer(story)
    assert (len(before["lines"]), before["minimal"]) == (3, False)
    phone, url = browser_of(story.owner), story.url("plan-afresh", story.lines[0].line.plan_id)
    assert "Plan afresh" in phone.get(story.url("settle-up")).text
    assert "New: Cy pays Ben $20.00" in phone.send(url, htmx=True).text
    assert (story.plan, plan_answer(story)["minimal"]) == ({("Cy", "Ben"): 20, ("Di", "Ana"): 30}, True)
    assert "changed since you looked" in phone.send(url, htmx=True).text
    api, path = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/plan/afresh/"
    assert api.post(path + "undo/").json() == before
    assert api.post(path).json() == api.post(path).json() != before


def test_every_undo_brings_back_the_same_plan_and_statement(story):
    story.played(Ana=30, Ben=20, Cy=-25, Di=-25)
    by, (ana, ben, cy, di) = story.by, map(story.player, NAMES[:4])
    assert story.lines
    correct(story, Cy=5, Di=-5)  # so that a fresh plan would differ

    def seen():
        statement = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/players/{cy.pk}/statement/?fold=true")
        return plan_answer(story), [(item["words"], item["balance"]) for item in statement.json()["items"]]

    before = seen()
    for act, undo in [
        (lambda: correct(story, Cy=40, Ana=-40), lambda made: corrections.take_back(by, story.night, made)),
        (lambda: payments.pay_line(by, story.lines[0].line), lambda made: payments.void_payment(by, made)),
        (lambda: payments.pay(by, cy, di, 700), lambda made: payments.void_payment(by, made)),
        (lambda: costs.add_expense(by, "Pizza", cy, 900, [ana, ben]), lambda made: costs.void_expense(by, made)),
        (lambda: options.add_pair(by, ana, cy, "apart"), lambda made: options.remove_pair(by, made)),
        (lambda: story.settle_by(banker="Ben"), lambda _: story.settle_by()),
        (lambda: merge(by, di, cy), lambda made: unmerge(by, made)),
        (lambda: story.played(Ben=9, Cy=-9), lambda made: closing.discard(by, made)),
    ]:
        made = act()
        assert seen() != before
        undo(made)
        assert seen() == before


def test_undoing_a_payment_of_an_earlier_plan_brings_back_only_its_line(story):
    story.played(Ana=30, Ben=20, Cy=-25, Di=-25)
    paid = payments.pay_line(story.by, story.lines[0].line)
    story.played(Ed=7, Ben=-3, Di=-4)
    before = story.plan
    payments.void_payment(story.by, paid)
    assert story.plan == before | {("Cy", "Ana"): 25}


def test_a_correction_that_squares_everyone_says_so(story):
    story.played(Ana=5, Ben=-5)
    stale = story.lines[0].line
    correct(story, Ana=-5, Ben=5)
    run_jobs()
    page = words(browser_of(story.owner).get(story.url("settle-up")))
    assert ("All square" in page, "Ben no longer pays Ana $5.00" in page) == (True, True)
    with pytest.raises(ConflictError, match="plan has changed"):
        payments.pay_line(story.by, stale)


def test_counting_back_to_the_first_figures_keeps_the_bound_and_an_undo_restores_the_plan(story):
    story.played(Ana=10, Ben=8, Cy=5, Di=-11, Ed=-9, Fay=-3)
    first, rng = pairs(story), random.Random(1)
    for _ in range(40):  # look for a move that removes two pairs, so that going back would add two
        (giver, taker), amount = rng.sample(NAMES[:6], 2), rng.randint(1, 6)
        owed = {player.name: balance for player, balance in balances(story.club).items()}
        moved = owed | {giver: owed[giver] - amount * 100, taker: owed[taker] + amount * 100}
        if len(first.keys() - adjusted(first, moved, lambda a, b: True).keys()) == 2:
            break
    made = correct(story, **{giver: -amount, taker: amount})
    second = pairs(story)
    assert len(first.keys() - second.keys()) == 2
    corrections.take_back(story.by, story.night, made)
    assert pairs(story) == first
    correct(story, **{giver: -amount, taker: amount})
    assert pairs(story) == second
    recount(story, **{giver: amount, taker: -amount})
    assert check_adjustment(second, pairs(story), owed)
