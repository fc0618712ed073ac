"""What a scorer does on an open cash night's page."""

from playwright.sync_api import expect

from tests.browser.thumb import tap


def tile(page, name):
    return page.locator(".seat").filter(has=page.get_by_text(name, exact=True))


def seat_button(page, name):
    return tile(page, name).locator(".button")


def sheet(page):
    return page.locator("dialog[open]")


def shows(on_table, *pages):
    for page in pages:
        expect(page.locator("#on-table")).to_have_text(on_table)


def buy(page, name):
    tap(seat_button(page, name))


def open_seat(page, name):
    tap(tile(page, name).locator(".who"))
    return sheet(page)


def sit_down(page, name):
    tap(page, "Add a player")
    sheet(page).get_by_role("textbox").fill(name)
    tap(sheet(page), "Sit down")


def cash_out(page, name, stack):
    open_seat(page, name).get_by_role("textbox").fill(stack)
    tap(sheet(page), "Cash out")


def fill_in(page, name, action, amount=None, choice=None, other=None, note=None):
    """Fill in one of the actions of a seat's sheet, and return the button that books it."""
    tap(open_seat(page, name), action)
    form = page.locator("#money-form")
    if amount:
        form.get_by_label("How much?").fill(amount)
    if choice:
        form.get_by_label(choice, exact=True).check()
    if other:
        form.get_by_role("combobox").select_option(label=other)
    if note:
        form.get_by_label("What for?").fill(note)
    return form.locator(".primary")


def stack_field(page, name):
    return page.locator("#count").get_by_role("textbox", name=name, exact=True)


def count(page, **stacks):
    """Open the count if need be, type these stacks, and save them."""
    if not page.locator("#count").is_visible():
        tap(page, "Count out")
    for name, stack in stacks.items():
        stack_field(page, name).fill(str(stack))
    guard_has_lapsed(page)  # this button may have been tapped a moment ago, and have scrolled since
    tap(page, "Save the count")


def leave_a_gap(page):
    """Waiting taps are dated late by the delay of their requests, so another scorer must be clearly later."""
    page.wait_for_timeout(3000)


def guard_has_lapsed(page):
    until(page, "!(JSON.parse(sessionStorage.getItem('homegame.tap-guard'))?.until > Date.now())")


def all_sent(page):
    """Wait until no tap is stored on the phone."""
    until(page, "!Object.keys(localStorage).some((key) => key.startsWith('homegame.tap.'))")


def until(page, condition):
    """Wait for a JavaScript expression. Playwright's own way uses eval, which the content security policy forbids."""
    script = f"""async () => {{
        for (let tries = 0; tries < 1000; tries++) {{
            if ({condition}) return true;
            await new Promise((resolve) => setTimeout(resolve, 20));
        }}
    }}"""
    assert page.evaluate(script), (condition, page.locator("footer").inner_text())
