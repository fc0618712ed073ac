"""Settling up on two phones: a cost, a double tap, the chat message, and a payment that is disputed and undone."""

import re
from unittest import mock

from playwright.sync_api import expect

from tests.browser.checks import check_page
from tests.browser.thumb import double_tap, tap
from tests.story import run_jobs


def test_the_message_for_the_chat_waits_for_the_plan_and_then_has_it(story, host):
    with mock.patch("tests.live_site.run_jobs"):
        story.played(Ana=-30, Ben=30)
        host.goto(story.url("night", story.night.pk))
        expect(host.locator("#results-text")).to_have_value(re.compile("Who pays whom is still being worked out.$"))
    expect(host.locator("#results-text")).to_have_value(re.compile(r"Ana pays Ben \$30.00$"))
    tap(host, "Share")
    check_page(host)


def test_a_double_tap_books_one_payment_and_nothing_moves(story, host):
    story.played(Ana=-30, Ben=20, Cy=25, Di=-15)
    run_jobs()
    host.goto(story.url("settle-up"))
    rows = host.locator(".plan-line")
    places = [row.bounding_box() for row in rows.all()]
    for paid, gap_ms in enumerate((60, 250), 1):
        double_tap(host, "Mark paid", gap_ms)
        expect(host.get_by_text("Paid today")).to_have_count(paid)
        assert story.club.payments.count() == paid
        assert [row.bounding_box() for row in rows.all()] == places
    check_page(host)
    tap(host.locator("#status"), "Undo")
    expect(host.get_by_text("Paid today")).to_have_count(1)

    assert not host.evaluate("isSecureContext")
    host.evaluate("addEventListener('copy', () => { window.copied = document.activeElement.value; })")
    tap(host, "Share to the chat")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    assert host.evaluate("copied").splitlines()[:2] == ["Fridays", "To settle up:"]


def test_from_a_cost_to_a_confirmed_payment_and_its_undo(story, host, phone_of):
    night = story.played(Ana=15, Ben=-15, Cy=0)
    host.goto(story.url("night", night.pk))
    tap(host, "Add a cost")
    host.get_by_label("What for").fill("Pizza")
    host.get_by_label("How much").fill("12")
    host.get_by_role("checkbox", name="Cy").uncheck()
    tap(host, "Add it")
    expect(host.get_by_text("Added: Pizza, $12.00.")).to_be_visible()
    expect(host.locator("#own-lines")).to_contain_text("$21.00")
    tap(host.locator("#costs li a"))
    tap(host, "Change")
    host.get_by_label("How much").fill("7")
    check_page(host)
    tap(host, "Save")
    expect(host.locator("#shares li")).to_contain_text(["$3.50", "$3.50"])
    run_jobs()

    ben = phone_of(story.account("Ben").user, story.url("club-home"))
    for answer, then in (("It did not", "Ben owes the $18.50 again"), ("It arrived", "Ben paid Ana $18.50")):
        ben.goto(story.url("club-home"))
        expect(ben.locator("#dues")).to_contain_text("You owe Ana $18.50")
        tap(ben, "Settle up")
        tap(ben, "Mark paid: Ben pays Ana")
        expect(ben.locator("#own-lines")).to_contain_text("Sent today")
        host.goto(story.url("club-home"))
        tap(host, answer)
        expect(host.locator("#status")).to_contain_text(then)

    tap(ben.locator("#status"), "Undo")  # his page was drawn before Ana confirmed
    expect(ben.get_by_text("Ana has confirmed this")).to_be_visible()
    check_page(ben)
    tap(ben, "Undo it")
    host.reload()
    expect(host.get_by_text("Ben undid a payment of $18.50")).to_be_visible()
    check_page(host)
