"""Steps that several browser tests take."""

from contextlib import nullcontext

from playwright.sync_api import expect


def tap(page, name):
    """Playwright's own tap does not wait for the next page, so a later step could land on the old one."""
    target = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first
    with page.expect_navigation() if target.get_attribute("href") else nullcontext():
        target.tap()


def start(page, guests):
    tap(page, "Start a night")
    page.get_by_label("Anyone new?").fill(guests)
    tap(page, "Start the night")


def buy(page, name, on_table):
    page.get_by_role("button", name=f"$20 for {name}").tap()
    expect(page.locator("#on-table")).to_have_text(on_table)


def unfold(page, name):
    seat = page.locator(".seat", has_text=name)
    seat.locator("summary").tap()
    return seat


def pick(page, whose, cards):
    tap(page, f"Pick {whose}")
    for card in cards.split():
        page.locator(f"#picker [value='{card}']").tap()
    if page.locator("#picker").is_visible():
        tap(page, "Done")
