"""The plan's options, confirming a payment, and pay links."""

import pytest
from django.core.exceptions import PermissionDenied
from segno import helpers

from tests.settleup.pages import words
from tests.story import Story, api_of, browser_of, run_jobs
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.money import pay_links
from tracker.money.amounts import Unit
from tracker.settleup.services import payments
from tracker.settleup.services.options import add_pair, change_handles, remove_pair
from tracker.settleup.tabs import settling


def pair(story, first, second, bond):
    return add_pair(story.by, story.player(first), story.player(second), bond)


def test_a_couple_is_one_wallet(story):
    story.played(Ana=40, Ben=-55, Cy=15)
    wallet = pair(story, "Ana", "Ben", "wallet")
    assert story.plan == {("Ben", "Cy"): 15}
    for user, partner in ((story.owner, "Ben"), (story.account("Ben").user, "Ana")):
        page = words(browser_of(user).get(story.url("settle-up")))
        assert f"You and {partner} owe Cy $15.00 Pay Cy $15.00 Mark paid" in page
    story.account("Cy")
    assert payments.pay_line(story.by, story.lines[0].line).state == "sent"
    assert (story.plan, story.results) == ({}, {"Ana": 40, "Ben": -55, "Cy": 15})
    remove_pair(story.by, wallet)
    assert story.plan == {("Ben", "Ana"): 40}


def test_everything_through_a_banker_who_did_not_play(story):
    story.played(Ben=30, Cy=-10, Di=-20)
    story.settle_by(banker="Ana")
    assert story.plan == {("Cy", "Ana"): 10, ("Di", "Ana"): 20, ("Ana", "Ben"): 30}
    assert not settling(story.club).minimal
    payments.pay_line(story.by, story.lines[0].line)
    assert story.plan == {("Cy", "Ana"): 10, ("Di", "Ana"): 20}


def test_two_who_cannot_pay_each_other(story):
    story.played(Ana=20, Ben=-20)
    pair(story, "Ben", "Ana", "apart")
    assert [each.line.unwanted for each in story.lines] == [True]
    with pytest.raises(RefusedError, match="cannot pay each other already"):
        pair(story, "Ana", "Ben", "wallet")
    story.played(Cy=5, Di=-5)
    assert ("Ben", "Ana") not in story.plan
    story.pay_all()
    assert story.balances == {}


def test_rounding_leaves_the_rest_on_the_tab_for_next_time(story):
    story.settle_by(round_to=5)
    story.played(Ana="21.50", Ben="-13.25", Cy="-8.25")
    assert story.plan == {("Ben", "Ana"): 10, ("Cy", "Ana"): 10}
    story.pay_all()
    assert (story.plan, story.balances) == ({}, {"Ana": "1.50", "Ben": "-3.25", "Cy": "1.75"})
    story.played(Ana="3.50", Ben="-1.75", Cy="-1.75")
    assert story.plan == {("Ben", "Ana"): 5}


def test_the_payer_sends_and_the_payee_confirms_or_disputes(story):
    story.played(Ben=-30, Cy=30)
    ben, cy = story.account("Ben"), story.account("Cy")
    with pytest.raises(PermissionDenied, match="Only Ben or Cy"):
        payments.pay_line(story.by, story.lines[0].line)
    sent = payments.pay_line(ben, story.lines[0].line)
    assert (sent.state, story.balances) == ("sent", {})
    for other in (ben, story.by):
        with pytest.raises(PermissionDenied):
            payments.answer(other, sent, True)
    assert "It arrived" in browser_of(cy.user).get(story.url("club-home")).text

    browser_of(cy.user).send(story.url("answer-payment", sent.pk), {"dispute": "1"})
    assert story.plan == {("Ben", "Cy"): 30}
    first_page = words(browser_of(ben.user).get(story.url("club-home")))
    assert ("You owe Cy $30.00" in first_page, "Cy says that it did not arrive" in first_page) == (True, True)
    with pytest.raises(ConflictError, match="already disputed"):
        payments.answer(cy, sent, True)

    entries = story.club.entries.count() + 1
    again = payments.answer(cy, payments.pay_line(ben, story.lines[0].line), True)
    assert (again.state, story.balances, story.club.entries.count()) == ("confirmed", {}, entries)


def test_a_scorer_stands_in_for_whoever_has_no_account(story):
    story.played(Ben=-30, Cy=-5, Di=35)
    ben, sam = story.account("Ben"), story.account("Sam", Role.SCORER)
    sent, for_both = payments.pay_line(ben, story.lines[0].line), payments.pay_line(sam, story.lines[0].line)
    assert (sent.state, for_both.state) == ("sent", "confirmed")
    assert payments.answer(sam, sent, True).state == "confirmed"


def test_someone_in_two_clubs_sees_both_debts_first(story):
    other = Story(owner="Olga", currency="EUR", name="Sundays")
    other.club.memberships.create(user=story.owner, role=Role.MEMBER, player=other.player("Ana"))
    story.played(Ana=12, Ben=-12)
    other.played(Ana=-7, Olga=7)
    run_jobs()
    page = browser_of(story.owner).get("/").text
    assert ("You are owed $12.00" in page, "You owe €7.00" in page) == (True, True)


def links(story):
    line = story.lines[0].line
    return api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/plan/lines/{line.pk}/").json()["links"]


@pytest.mark.parametrize(
    ("currency", "provider", "typed", "link"),
    [
        ("USD", "venmo", " @Ben-Made-Up ", "https://venmo.com/Ben-Made-Up?txn=pay&amount=12.50"),
        ("USD", "cashapp", "https://cash.app/$madeup", "https://cash.app/$madeup/12.50"),
        (
            "USD",
            "venmo",
            "https://venmo.com/u/Made-Up?utm_source=x#y",
            "https://venmo.com/Made-Up?txn=pay&amount=12.50",
        ),
        ("TWD", "paypal", "https://paypal.me/madeup?country.x=TW&locale.x=zh_TW", "https://paypal.me/madeup"),
        ("GBP", "paypal", "www.paypal.me/madeup/", "https://paypal.me/madeup/12.50GBP"),
        ("INR", "upi", "made.up@bank", "upi://pay?pa=made.up@bank&pn=Ben%20%26%20Co&am=12.50&cu=INR"),
    ],
)
def test_pay_links_are_off_until_the_owner_turns_them_on(db, currency, provider, typed, link):
    story = Story(currency=currency)
    story.played(**{"Ana": "-12.50", "Ben & Co": "12.50"})
    with pytest.raises(ConflictError, match="are off"):
        change_handles(story.by, story.player("Ben & Co"), {provider: typed})
    assert ("may forbid gambling" in browser_of(story.owner).get(story.url("plan-options")).text) is True
    story.settle_by(pay_links=True)
    change_handles(story.by, story.player("Ben & Co"), {provider: typed})
    assert [each["link"] for each in links(story)] == [link]
    story.settle_by(pay_links=False)
    assert links(story) == []


@pytest.mark.parametrize(("currency", "digits"), [("TWD", 2), ("HUF", 2), ("HUF", 0), ("JPY", 0)])
def test_paypal_gets_no_decimals_where_it_takes_none(currency, digits):
    link = pay_links.pay_link(
        pay_links.PROVIDERS["paypal"], "madeup", "", 500 * 10**digits, Unit(currency, "en_US", digits)
    )
    assert link.link == f"https://paypal.me/madeup/500{currency}"


def test_a_sepa_code_holds_the_name_the_iban_and_the_amount(db, monkeypatch):
    story, made = Story(currency="EUR"), []
    story.played(Ana="-12.50", Ben="12.50")
    story.settle_by(pay_links=True)
    with pytest.raises(RefusedError, match="fails its check"):
        change_handles(story.by, story.player("Ben"), {"sepa": "DE89 3704 0044 0532 0130 01"}, "Ben")
    with pytest.raises(RefusedError, match="outside SEPA"):
        change_handles(story.by, story.player("Ben"), {"sepa": "AE07 0331 2345 6789 0123 456"}, "Ben")
    change_handles(story.by, story.player("Ben"), {"sepa": "de89 3704 0044 0532 0130 00"}, "Ben Müller 山")
    make = helpers.segno.make_qr
    monkeypatch.setattr(helpers.segno, "make_qr", lambda text, **more: made.append(text) or make(text, **more))
    assert links(story)[0]["qr"].startswith("data:image/svg+xml")
    assert made[0].decode().split("\n")[5:8] == ["Ben Müller 山", "DE89370400440532013000", "EUR12.5"]


@pytest.mark.parametrize("provider", pay_links.PROVIDERS.values())
@pytest.mark.parametrize("typed", ["javascript:alert(1)", "example.test/name", "name?amount=999", "a b\nc"])
def test_a_handle_cannot_bend_its_link(provider, typed):
    with pytest.raises(pay_links.HandleError):
        provider.tidy(typed)


def test_nobody_else_sets_the_handle_of_someone_with_an_account(story):
    story.settle_by(pay_links=True)
    story.account("Ben")
    with pytest.raises(PermissionDenied):
        change_handles(story.by, story.player("Ben"), {"venmo": "not-ben"})
    with pytest.raises(RefusedError, match="does not take USD"):
        change_handles(story.by, story.player("Ana"), {"upi": "ana@bank"})
