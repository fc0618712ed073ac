"""My bankroll on a phone: from nothing to a curve, with every page through axe in both themes."""

from playwright.sync_api import expect

from tests.bankroll.made_up import export
from tests.browser.checks import check_page
from tests.browser.thumb import tap
from tracker.nights.services import play

ENDS = ("", "-lines", "-game", "-deposit", "-withdrawal", "-entry", "-limit", "-imports", "-removed")


def test_a_bankroll_from_nothing(story, host):
    page, seen = host, set()

    def check():
        seen.add(check_page(page))

    def open_more(title):
        tap(page, "More")
        tap(page.locator("#more a", has_text=title))

    def save(**fields):
        for name, text in fields.items():
            page.locator(f"[name={name}]").fill(text)
        check()
        tap(page, "Save")

    def shows(key, text):
        expect(page.locator(f"#stat-{key} .figure")).to_have_text(text)

    night = story.url("night", story.start("Ana Ben").pk)
    page.goto("/bankroll/")
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    check()
    open_more("Deposit")
    save(amount="500")
    open_more("Withdraw")
    save(amount="50")
    tap(page, "Add a game")
    save(place="Uncle Lou’s", buy_in="40", cash_out="10", minutes="3")
    shows("bankroll", "$420.00")
    shows("hourly", "−$10.00")
    tap(page, "Set one")
    save(amount="60")
    page.goto(night)
    tap(page, "Near your loss limit")
    expect(page.locator("#loss-limit")).to_contain_text("One more buy-in would pass your $60 loss limit")
    play.buy_in(story.by, story.seat("Ana"), is_new=True)
    expect(page.locator("#loss-limit")).to_contain_text("You are past", timeout=10_000)
    check()

    story.count(Ana=10, Ben=50)
    story.close()
    page.goto("/bankroll/")
    shows("result", "−$60.00")
    tap(page, "Check it")
    tap(page, "Same game")
    expect(page.get_by_text("Left out: your night at Fridays")).to_be_visible()
    check()

    page.goto("/bankroll/")
    open_more("Import your history")
    file = export({}, {"netprofit": -70}, {"currency": "EUR"})
    page.get_by_label("The export").set_input_files({"name": "made-up.csv", "mimeType": "text/csv", "buffer": file})
    tap(page, "Import")
    expect(page.get_by_text("Imported 3 games.")).to_be_visible()
    check()
    tap(page, "Undo made-up.csv")
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    tap(page, "Put back made-up.csv")
    tap(page, "My bankroll")
    shows("result", "−$70.00")
    check()
    expect(page.locator(".chart-table tbody tr").last).to_contain_text("$380")
    tap(page.locator("#stat-hourly a"))
    expect(page.get_by_role("heading", name="An hour")).to_be_visible()
    expect(page.locator("#sums")).to_contain_text("2 in USD")
    tap(page.locator("#rows a").first)
    check()
    tap(page, "Remove this game")
    shows("result", "$0.00")
    open_more("Recently removed")
    check()
    tap(page, "Put back")
    shows("result", "−$70.00")
    page.goto("/bankroll/?currency=QQQ")
    check()
    assert seen == {f"bankroll{end}" for end in ENDS} | {"night"}
