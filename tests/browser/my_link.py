"""Handing out a player's link at the table, and settling a debt through two of them."""

from playwright.sync_api import expect

from tests.browser.cash_table import open_seat
from tests.browser.thumb import double_tap, tap


def hand_out_at_table(host, name, phone, check=lambda page: None):
    """The player's `phone` opens the link, and `host` is back at the table."""
    open_seat(host, name)
    tap(host, "Their own link…")
    tap(host, "Make a link")
    expect(host.get_by_alt_text("A QR code of the link")).to_be_visible()
    check(host)
    phone.goto(host.get_by_label("The link, for a private message").input_value())
    expect(phone.locator("h1")).to_have_text(name)
    tap(host, "Back")
    return phone


def settle(payer, payee, amount, check=lambda page: None):
    """Both pages are left open, and follow each other. `amount` is all that the payer owes, such as "$5.00"."""
    expect(payer.locator("#dues")).to_contain_text(amount, timeout=20_000)
    check(payer)
    tap(payer, "Ways to pay")
    expect(payer.get_by_role("link", name="Open Venmo")).to_have_attribute("rel", "noreferrer")
    check(payer)
    tap(payer.locator("dialog[open]"), "Close")

    tap(payer, "Only a part")
    payer.get_by_label("How much did you send?").fill("999")
    tap(payer, "Mark that much")
    expect(payer.get_by_role("alert")).to_contain_text(f"the limit here is {amount}")
    tap(payer.locator("dialog[open]"), "Close")

    double_tap(payer, "Sent:")
    expect(payer.locator(".my-line")).to_contain_text("Sent today")
    expect(payer.locator("#dues")).to_contain_text("All square")
    expect(payee.get_by_text(f"sent you {amount}")).to_be_visible()
    check(payee)
    double_tap(payee, f"It arrived: {amount}")
    expect(payer.locator(".my-line")).to_contain_text("Paid today")
