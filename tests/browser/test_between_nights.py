"""One story: a scheduled game, answers from three phones with no account, the night, a jackpot, and a debt settled."""

from playwright.sync_api import expect

from tests.browser import cash_table as table
from tests.browser import funds, my_link
from tests.browser.checks import check_page
from tests.browser.next_game import answer_button, from_plan_to_table, is_told
from tests.browser.thumb import tap
from tracker.settleup.services.options import change_handles


def test_from_a_scheduled_game_to_a_debt_settled_through_two_links(story, host, new_phone):
    start_a_jackpot(story, host)
    phones = from_plan_to_table(story, host, new_phone, check_page).phones
    assert story.night.seats.count() == 4
    answer_too_late(phones["Ben"])

    fill_the_jackpot_with_no_signal(host)
    cy = my_link.hand_out_at_table(host, "Cy", phones["Cy"], check_page)
    di = my_link.hand_out_at_table(host, "Di", phones["Di"])
    pay_the_jackpot_to_cy(host)

    story.settle_by(pay_links=True)
    change_handles(story.by, story.player("Cy"), {"venmo": "cy-made-up"})
    story.count(Ana=20, Cy=20, Di=17, Jo=20)
    story.close()
    assert story.plan == {("Ana", "Cy"): 2, ("Di", "Cy"): 5, ("Jo", "Cy"): 2}

    my_link.settle(di, cy, "$5.00", check_page)
    payment = story.club.payments.get()
    assert (str(payment.entry.logged_by), str(payment.answered_by)) == ("Di (via link)", "Cy (via link)")
    assert story.balances == {"Ana": -2, "Cy": 4, "Jo": -2}

    answer_next_week_and_make_an_account(di)
    correct_the_payout(host)
    for route in ("funds", "schedule", "plan-game"):
        host.goto(story.url(route))
        check_page(host)


def start_a_jackpot(story, host):
    host.goto(story.url("club"))
    tap(host.get_by_role("link", name="Funds"))
    tap(host.get_by_role("link", name="Start a fund"))
    host.get_by_label("Name", exact=True).fill("Jackpot")
    host.get_by_label("From each player").fill("2")
    host.get_by_label("It is a high-hand jackpot").check()
    check_page(host)
    tap(host, "Start it")
    expect(host.locator("#holds")).to_have_text("$0")


def answer_too_late(ben):
    tap(answer_button(ben, "In"))
    expect(ben.get_by_role("alert")).to_contain_text("has started, so nothing was changed")
    tap(ben, "Not you?")
    check_page(ben)


def fill_the_jackpot_with_no_signal(host):
    total = host.locator("#fund-total .large")
    for name in ("Ana", "Cy", "Di"):
        table.buy(host, name)
    table.all_sent(host)
    expect(total).to_have_text("$6")
    host.context.set_offline(True)
    table.buy(host, "Jo")
    funds.take_chips(host, "30")
    tap(host.locator("#status"), "Undo")
    funds.take_chips(host, "3")
    table.shows("$77", host)
    expect(total).to_have_text("$11")
    host.context.set_offline(False)
    table.all_sent(host)
    expect(total).to_have_text("$11")
    funds.open_funds(host)
    check_page(host)
    tap(table.sheet(host), "Close")


def pay_the_jackpot_to_cy(host):
    funds.open_fund(host, "Jackpot")
    funds.type_high_hand(host, "Cy", "K K K K 9", check_page)
    check_page(host)
    funds.pay_jackpot(host, check_page)
    expect(host.locator("#hand-to-beat")).to_contain_text("No hand to beat yet")


def answer_next_week_and_make_an_account(di):
    tap(answer_button(di, "In"))
    expect(di.locator(".next-game")).to_contain_text("1 of 4 seats")
    tap(di.get_by_role("link", name="Who is in?"))
    is_told(di, "Di has a seat")
    check_page(di)
    tap(di, "Back")
    tap(di.get_by_role("link", name="Get an account"))
    di.get_by_label("Username").fill("di")
    di.get_by_label("Password").fill("four-flush-river")
    check_page(di)
    tap(di, "Make my account")
    expect(di.get_by_role("link", name="Di: your account")).to_be_visible()


def correct_the_payout(host):
    tap(host.get_by_role("link", name="Cy gets $11.00 from Jackpot"))
    host.get_by_label("Amount").fill("10")
    check_page(host)
    tap(host, "Save")
    expect(host.locator("#effects")).to_contain_text("Cy")
    check_page(host)
    tap(host, "Save")
    expect(host.locator("#holds")).to_have_text("$1")
