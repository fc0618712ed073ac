"""My bankroll on a phone: from nothing to a curve, with every page through axe in both themes."""

from urllib.parse import urlparse

from playwright.sync_api import expect

from tests.bankroll.made_up import export
from tests.browser.checks import check_page
from tests.browser.taps import buy, start, tap

PAGES = {f"bankroll{end}" for end in ("", "-lines", "-game", "-deposit", "-withdrawal", "-entry", "-limit", "-imports")}


def test_a_bankroll_from_nothing(host):
    page, seen = host, set()

    def check():
        seen.add(check_page(page))

    def send(link, **fields):
        tap(page, link)
        for name, text in fields.items():
            page.locator(f"[name={name}]").fill(text)
        check()
        with page.expect_navigation():
            tap(page, "Save")

    def shows(key, text):
        expect(page.locator(f"#stat-{key} .figure")).to_have_text(text)

    start(page, "Ben")
    buy(page, "Ana", "$20.00")
    night = page.url
    home = f"http://{urlparse(night).netloc}/bankroll/"
    page.goto(home)
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    check()
    send("Deposit", amount="500")
    send("Withdraw", amount="50")
    send("Add a game", place="Uncle Lou’s", buy_in="40", cash_out="10", minutes="3")
    shows("bankroll", "$420.00")
    shows("hourly", "−$10.00")
    send("Set one", amount="60")
    page.goto(night)
    expect(page.locator("#loss-limit")).to_contain_text("One more buy-in would pass your $60 loss limit")
    buy(page, "Ana", "$40.00")
    expect(page.locator("#loss-limit")).to_contain_text("You are past")
    check()

    buy(page, "Ben", "$60.00")
    tap(page, "Count out")
    for field, count in zip(page.locator("input[name^=count_]").all(), ("10", "50"), strict=True):
        field.fill(count)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    with page.expect_navigation():
        tap(page, "Close the night")
    page.goto(home)
    shows("result", "−$60.00")
    tap(page, "Check it")
    check()
    tap(page, "Same game")
    expect(page.get_by_text("Left out: your night at Fridays")).to_be_visible()
    check()

    page.goto(home)
    tap(page, "Import from Poker Bankroll Tracker")
    file = export({}, {"netprofit": -70}, {"currency": "EUR"})
    page.get_by_label("The export").set_input_files({"name": "made-up.csv", "mimeType": "text/csv", "buffer": file})
    tap(page, "Import")
    expect(page.get_by_text("Imported 3 games.")).to_be_visible()
    check()
    tap(page, "My bankroll")
    shows("result", "−$70.00")
    check()
    expect(page.locator(".chart-table tbody tr").last).to_contain_text("$380")
    with page.expect_navigation():
        page.locator("#stat-hourly a").tap()
    expect(page.locator("#sums")).to_contain_text("2 in USD")
    with page.expect_navigation():
        page.locator("#rows a").first.tap()
    check()
    page.goto(home + "?currency=QQQ")
    check()
    assert seen == PAGES | {"night"}
