from playwright.sync_api import expect

from tests.browser import cash_table as table
from tests.browser import funds
from tests.browser.checks import check_page
from tests.browser.thumb import tap
from tracker.nights.services import seating


def test_a_jackpot_is_filled_with_no_signal_won_and_paid(story, host):
    host.goto(story.url("club"))
    tap(host.get_by_role("link", name="Funds"))
    tap(host.get_by_role("link", name="Start a fund"))
    host.get_by_label("Name", exact=True).fill("Jackpot")
    host.get_by_label("From each player").fill("2")
    host.get_by_label("It is a high-hand jackpot").check()
    check_page(host)
    tap(host, "Start it")
    expect(host.locator("#holds")).to_have_text("$0")

    night = story.start("Ana Ben")
    seating.sit_down_by_name(story.by, night, "Cy")
    host.goto(story.url("night", night.pk))
    total = host.locator("#fund-total .large")
    expect(total).to_have_text("$4")
    host.context.set_offline(True)
    table.buy(host, "Cy")
    funds.take_chips(host, "30")
    tap(host.locator("#status"), "Undo")
    funds.take_chips(host, "3")
    table.shows("$57", host)
    expect(total).to_have_text("$9")
    host.context.set_offline(False)
    table.all_sent(host)
    expect(total).to_have_text("$9")
    funds.open_funds(host)
    check_page(host)
    tap(table.sheet(host), "Close")

    funds.open_fund(host, "Jackpot")
    funds.type_high_hand(host, "Ben", "K K K K 9", check_page)
    check_page(host)
    funds.pay_jackpot(host, check_page)
    expect(host.locator("#hand-to-beat")).to_contain_text("No hand to beat yet")
    story.count(Ana=20, Ben=20, Cy=17)
    story.close()
    assert story.plan == {("Ana", "Ben"): 2, ("Cy", "Ben"): 5}

    tap(host.get_by_role("link", name="Ben gets $9.00 from Jackpot"))
    host.get_by_label("Amount").fill("8")
    check_page(host)
    tap(host, "Save")
    expect(host.locator("#effects")).to_contain_text("Ben")
    check_page(host)
    tap(host, "Save")
    expect(host.locator("#holds")).to_have_text("$1")
    host.goto(story.url("funds"))
    check_page(host)
