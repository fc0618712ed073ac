from unittest import mock

import pytest
from django.core.exceptions import PermissionDenied

from tests.story import api_of, browser_of, run_jobs
from tracker.clubs.errors import ConflictError
from tracker.money.routing import avoiding
from tracker.settleup import planner
from tracker.settleup.chat_summary import summary
from tracker.settleup.services import payments as services
from tracker.settleup.services import plans
from tracker.settleup.tabs import settling


def test_five_players_need_three_payments(story):
    story.played(Ana=40, Ben=30, Cy=-30, Di=-20, Ed=-20)
    assert story.plan == {("Cy", "Ben"): 30, ("Di", "Ana"): 20, ("Ed", "Ana"): 20}
    assert settling(story.club).minimal


def test_debts_chain_across_nights(story):
    story.played(Ana=-25, Ben=25)
    story.played(Ben=-25, Cy=25)
    assert story.plan == {("Ana", "Cy"): 25}


def test_a_part_payment_shrinks_its_line_and_moves_no_other(story):
    story.played(Ana=60, Ben=50, Cy=-70, Di=-40)
    assert story.plan == {("Cy", "Ana"): 60, ("Cy", "Ben"): 10, ("Di", "Ben"): 40}
    payment = services.pay(story.by, story.player("Cy"), story.player("Ana"), 2000)
    assert story.plan == {("Cy", "Ana"): 40, ("Cy", "Ben"): 10, ("Di", "Ben"): 40}
    services.void_payment(story.by, payment)
    assert story.plan["Cy", "Ana"] == 60
    assert story.club.plans.count() == 1


def test_a_payment_outside_the_plan_makes_a_new_one(story):
    story.played(Ana=30, Ben=-30)
    old = story.lines[0].line
    services.pay(story.by, story.player("Ben"), story.player("Ana"), 5000)
    assert story.plan == {("Ana", "Ben"): 20}
    with pytest.raises(ConflictError, match="plan has changed"):
        services.pay_line(story.by, old)


def test_deleting_a_player_archives_them_and_their_debt_still_shows(story):
    story.played(Ana=15, Di=-15)
    answer = api_of(story.owner).delete(
        f"/api/v1/clubs/{story.club.pk}/players/{story.club.players.get(name='Di').pk}/"
    )
    assert answer.json()["archived"]
    assert story.plan == {("Di", "Ana"): 15}
    assert "<b>Di</b> owes" in browser_of(story.owner).get(story.url("settle-up")).text


def test_a_member_marks_only_their_own_payments(story):
    story.played(Ana=30, Ben=-10, Cy=-20)
    ben, (own, other) = story.account("Ben"), story.lines
    with pytest.raises(PermissionDenied):
        services.pay_line(ben, other.line)
    with pytest.raises(PermissionDenied):
        services.void_payment(ben, services.pay_line(story.by, other.line))
    services.pay_line(ben, own.line)
    assert story.balances == {}


def test_past_24_balances_the_plan_is_not_called_minimal(story):
    story.played(
        Ana=-91, Ben="-0.91", **{f"Big{n}": n for n in range(1, 14)}, **{f"Small{n}": f"0.{n:02}" for n in range(1, 14)}
    )
    assert len(story.lines) < 28
    assert not settling(story.club).minimal
    assert "may be a shorter way" in browser_of(story.owner).get(story.url("settle-up")).text


def test_a_plan_for_balances_that_changed_meanwhile_is_dropped(story):
    story.played(Ana=30, Ben=-30)

    def search_while_a_night_closes(*question):
        story.played(Ana=-5, Ben=5)
        return avoiding(*question)

    with mock.patch.object(planner, "avoiding", search_while_a_night_closes):
        plans.refresh_plan(story.club)
    assert not story.club.plans.exists()
    assert story.plan == {("Ben", "Ana"): 25}


def test_the_page_fills_in_when_the_job_is_done(story):
    story.played(Ana=40, Ben=-40)
    phone, htmx = browser_of(story.owner), {"HX-Request": "true"}
    assert "Finding the fewest payments" in phone.get(story.url("night", story.night.pk)).text
    assert phone.get(story.url("plan"), headers=htmx).status_code == 204
    run_jobs()
    assert "Mark paid: Ben pays Ana $40.00" in phone.get(story.url("plan"), headers=htmx).text


def test_the_summary_for_the_chat(story):
    story.played(Ana=40, Ben=-40)
    run_jobs()
    assert summary(story.club, settling(story.club), story.night).splitlines() == [
        "Fridays, Sat 1 Mar 2025",
        "Ana +$40.00",
        "Ben −$40.00",
        "",
        "To settle up:",
        "Ben pays Ana $40.00",
    ]
