"""What a host does with a jackpot. `check` is called with the page on each screen on the way."""

from playwright.sync_api import expect

from tests.browser.cash_table import sheet
from tests.browser.thumb import tap


def _no_check(page):
    pass


def open_funds(page):
    """From a cash table's header."""
    tap(page.locator("#fund-total"))
    return sheet(page)


def take_chips(page, amount):
    open_funds(page).get_by_role("textbox").fill(amount)
    tap(page.locator("#fund-chips .primary"))


def open_fund(page, name):
    """From a cash table."""
    tap(open_funds(page).get_by_role("link", name=name))
    expect(page.locator("h1")).to_have_text(name)


def type_high_hand(page, name, cards, check=_no_check):
    """On the fund's page."""
    tap(page, "Type a hand")
    page.get_by_label("Whose hand?").select_option(label=name)
    page.get_by_label("The five cards that play").fill(cards)
    check(page)
    tap(sheet(page), "Save the hand")
    expect(page.locator("#hand-to-beat")).to_contain_text(f"{name} has")


def pay_jackpot(page, check=_no_check):
    """On the fund's page: all of it goes to whoever has the hand to beat."""
    tap(page.locator("#dock"), "Pay out")
    check(page)
    tap(sheet(page).get_by_role("link", name="To a player"))
    expect(page.get_by_label("Who gets it?")).to_be_visible()
    check(page)
    tap(page.locator("main form .primary"))
    expect(page.locator("#holds")).to_have_text("$0")
