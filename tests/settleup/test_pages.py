"""The pages as a tired host uses them: twice, late, from a stale page, and wrongly."""

import html
import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.forms import form_values
from tests.settleup.pages import words
from tests.story import api_of, browser_of, run_jobs
from tracker.clubs.errors import ConflictError
from tracker.clubs.services import merge
from tracker.nights.services import play, side_money
from tracker.settleup.forms import ExpenseForm
from tracker.settleup.services import costs, options, payments


@pytest.mark.parametrize("nightly", [False, True])
def test_a_paid_line_stays_in_its_place_and_cannot_be_paid_again(story, nightly):
    story.settle_by(nightly=nightly)
    story.played(Ana=-30, Ben=20, Cy=10)
    phone, lines = browser_of(story.owner), story.lines
    assert "You owe Ben and Cy $30.00 Settle up" in words(phone.get(story.url("club-home")))
    for each in lines:
        answer = phone.send(story.url("pay-line", each.line.pk), {"left": each.left}, htmx=True)
        assert re.findall(r'id="line(\d+)"', answer.text) == [str(other.line.pk) for other in lines]
    assert "Pay Cy $10.00" in words(answer)
    assert words(answer).count("Paid today") == 2
    assert words(answer).endswith("Ana paid Cy $10.00 Undo")
    again = phone.send(story.url("pay-line", each.line.pk), {"left": each.left}, htmx=True)
    assert (again.status_code, story.club.payments.count()) == (422, 2)
    assert "Paid today" in words(phone.get(story.url("line", each.line.pk)))


@pytest.mark.parametrize("nightly", [False, True])
@pytest.mark.parametrize(("route", "htmx"), [("pay-line", True), ("pay-line", False), ("line", False)])
def test_a_payee_who_marks_a_line_that_has_just_been_sent_confirms_it(story, nightly, route, htmx):
    story.settle_by(nightly=nightly)
    story.played(Ana=30, Ben=-30)
    ben, anas, [seen] = story.account("Ben"), browser_of(story.owner), story.lines
    payments.pay_line(ben, seen.line)
    run_jobs()
    answer = anas.send(story.url(route, seen.line.pk), {"left": seen.left, "amount": "30"}, htmx=htmx)
    status = (answer if htmx else anas.get(answer.url)).text.rpartition('class="status"')[2]
    assert ("Ben paid Ana" in status, 'name="retract"' in status, "/void/" in status) == (True, True, False)
    assert (story.club.payments.get().state, story.balances) == ("confirmed", {})


def test_the_payer_is_asked_before_undoing_a_confirmed_payment_and_the_payee_is_told(story):
    story.played(Ana=30, Ben=-30)
    ben = story.account("Ben")
    bens, anas = browser_of(ben.user), browser_of(story.owner)
    payment = payments.answer(story.by, payments.pay_line(ben, story.lines[0].line), True)
    url = story.url("void-payment", payment.pk)
    assert (bens.send(url, htmx=True)["HX-Redirect"], bens.send(url).url, story.balances) == (url, url, {})
    assert "Ana has confirmed this, and will be told" in words(bens.get(url))
    bens.send(url, {"sure": "1"})
    assert story.plan == {("Ben", "Ana"): 30}
    assert "undone already" in words(bens.get(url))

    def told():
        return ["Ben undid a payment of $30.00" in words(anas.get(story.url(at))) for at in ("club-home", "settle-up")]

    assert told() == told() == [True, True]
    bens.send(story.url("restore-payment", payment.pk))
    assert (told(), story.club.payments.get().state, story.balances) == ([False, False], "confirmed", {})
    voided = api_of(ben.user).post(f"/api/v1/clubs/{story.club.pk}/payments/{payment.pk}/void/").json()
    assert (voided["state"], voided["undo_unseen"], told()) == ("undone", True, [True, True])
    anas.send(story.url("answer-payment", payment.pk), {"acknowledge": "1"}, htmx=True)
    assert told() == [False, False]
    assert payments.restore_payment(ben, payment).state == "sent"


def test_undoing_an_answer_leaves_the_payment_waiting_but_never_counts_it_twice(story):
    story.played(Ana=30, Ben=-30)
    ben, anas = story.account("Ben"), browser_of(story.owner)
    payment = payments.pay_line(ben, story.lines[0].line)
    url = story.url("answer-payment", payment.pk) + "?on=home"
    for answer in ({}, {"dispute": "1"}):
        assert f'id="payment{payment.pk}"' in anas.send(url, answer, htmx=True).text
        assert "It arrived It did not" in words(anas.send(url, {"retract": "1"}, htmx=True))
        assert (story.club.payments.get().state, story.balances) == ("sent", {})
    payments.answer(story.by, payment, False)
    payments.pay_line(ben, story.lines[0].line)
    with pytest.raises(ConflictError, match="marked since"):
        payments.retract_answer(story.by, payment)


def test_nobody_pays_themselves_after_a_merge(story):
    story.played(Tom=30, Tommy=-30)
    tom = story.account("Tom")
    payments.pay_line(story.by, story.lines[0].line)
    merge(story.by, story.player("Tommy"), story.player("Tom"))
    run_jobs()
    phone = browser_of(tom.user)
    assert "Tommy sent Tom $30.00" in words(phone.get(story.url("payments")))
    for url in (story.url("club-home"), story.url("settle-up"), story.url("statement", tom.player_id)):
        assert not re.search("It arrived|Tom to Tom|Pay Tom|From Tom|[Pp]aid (by )?Tom", words(phone.get(url)))
    assert ("Between Tommy and Tom, before they were merged", 30) in story.statement("Tom")


def test_a_statement_tells_the_table_and_whoever_settled_is_in_no_plan(story):
    night, by = story.start("Ana Ben Cy"), story.by
    ana, ben, cy = map(story.player, ("Ana", "Ben", "Cy"))
    play.buy_chips(by, story.seat("Ben"), story.seat("Ana"), 500)
    play.take_chips_off(by, story.seat("Ben"), 300)
    play.buy_in(by, story.seat("Ben"), is_new=True, paid_to=ana)
    side_money.lend(by, night, ana, ben, 400, "For the taxi")
    side_money.side_bet(by, night, cy, ben, 100)
    costs.add_expense(by, "Pizza", ana, 900, [ana, ben, cy], night=night)
    costs.void_expense(by, costs.add_expense(by, "Beer", ana, 600, [ben], night=night))
    play.cash_out(by, story.seat("Ben"), 3000)
    play.settle_now(by, story.seat("Ben"), story.seat("Ana"))
    assert story.plan == {("Cy", "Ana"): 4}
    assert not ExpenseForm(None, by, night)[f"in_{ben.pk}"].initial
    story.count(Ana=27, Cy=20)
    story.close()
    assert story.plan == {("Cy", "Ana"): 4}
    phone, url = browser_of(story.owner), story.url("statement", ben.pk)
    page = words(phone.get(url))
    for said in (
        "Bought $5.00 of Ana’s chips, on the tab",
        "Took $3.00 off the table, and played on",
        "Paid Ana $20.00 for a buy-in",
        "Borrowed from Ana",
        "For the taxi",
        "Won a side bet with Cy",
        "Settled at the table",
        "Ben is square",
    ):
        assert said in page
    assert ("Beer" in page, "Undone: Beer: a share" in words(phone.get(url + "?all"))) == (False, True)


def filled_in(response):
    return {field.html_name: field.value() for field in response.context["form"] if field.value()}


@pytest.mark.parametrize(("amount", "set_amount"), [(1000, None), (1001, 200), (1400, 401), (3, None)])
def test_a_cost_is_changed_where_it_is_shown(story, amount, set_amount):
    night, people = story.start("Ana Ben Cy Di"), [story.player(name) for name in ("Di", "Ben", "Cy")]
    fixed = {story.player("Ana"): set_amount} if set_amount else {}
    cost = costs.add_expense(story.by, "Pizza", people[1], amount, people, fixed, night)
    phone, url, before = browser_of(story.owner), story.url("expense", cost.pk), story.balances
    form, entries = filled_in(phone.get(url)), story.club.entries.count()
    phone.send(url, form)
    assert story.club.entries.count() == entries
    new_url = phone.send(url, form | {"amount": "30", "what": "Pizzas"}).url
    changed = story.balances
    assert changed != before
    stale = phone.send(url, form | {"amount": "40"})
    assert (stale.url, story.balances) == (new_url, changed)
    assert "since you looked" in phone.get(new_url).text
    assert words(phone.get(story.url("expenses"))).count("Pizza") == 1

    restored = phone.send(story.url("restore-expense", cost.pk)).url
    assert (story.balances, filled_in(phone.get(restored))) == (before, form)
    assert phone.send(story.url("restore-expense", cost.pk)).status_code == 409
    phone.send(restored + "undo/")
    assert (story.balances, "Put it back" in phone.get(restored).text) == ({}, True)
    phone.send(restored + "restore/")
    assert story.balances == before


def test_more_unpaid_nights_add_no_lines_or_queries_and_the_total_has_them_all(story):
    story.settle_by(nightly=True)
    phone, seen = browser_of(story.owner), []
    for nights in (5, 15):
        for week in range(story.club.nights.count(), nights):
            story.played(day=date(2025, 1, 3) + timedelta(weeks=week), Ana=-10, Ben=10)
        run_jobs()
        with CaptureQueriesContext(connection) as queries:
            page = words(phone.get(story.url("settle-up")))
        assert f"You owe Ben ${nights * 10}.00" in page
        seen.append((page.count("Pay Ben"), len(queries)))
    assert seen[0] == seen[1]
    assert "Fri 3 Jan" in words(phone.get(story.url("settle-up") + "?page=4"))


def test_options_saved_unchanged_keep_the_plan_and_a_removed_pair_can_be_put_back(story):
    story.played(Ana=30, Ben=-20, Cy=-10)
    story.settle_by(banker="Ben", round_to=5)
    pair = options.add_pair(story.by, story.player("Ana"), story.player("Cy"), "wallet")
    phone, url, before = browser_of(story.owner), story.url("plan-options"), story.lines
    assert phone.send(url, form_values(phone.get(url), "round_to")).status_code == 302
    assert story.lines == before
    phone.send(story.url("remove-pair", pair.pk))
    assert story.lines != before
    phone.send(html.unescape(re.search(r'action="(\S+/pairs/\?\S+)"', phone.get(url).text)[1]))
    assert story.lines == before
