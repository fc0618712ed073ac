"""Every page, at phone width, in both themes, through axe."""

from playwright.sync_api import expect

from tests.browser.checks import check_page
from tests.browser.taps import tap
from tests.formats.reading import edited
from tests.story import ledger

PAGES = {
    *("sign-in", "join", "account", "password", "new-club", "club", "club-settings", "member", "house-rules"),
    *("players", "player", "nights", "start-night", "past-night", "night", "count", "night-options", "share-night"),
    *("watch", "watch-hand", "shared-hand", "winners", "showdown", "calculator", "logger", "hand", "hands"),
    *("settle-up", "standings", "imports", "import", "hand-imports", "hand-import"),
    *("chips", "guest", "note", "night-expense", "expenses", "new-expense", "plan-options", "line", "statement"),
    *("handles", "email", "bring-club", "player-stats", "nights-behind", "hands-behind", "seasons", "season", "recap"),
    *("forgot-password", "delete-account"),
}


def test_no_page_has_an_axe_violation_or_scrolls_sideways(new_phone, demo):
    page, guest, seen = new_phone(), new_phone(), set()

    def check(page=page):
        page.wait_for_load_state()
        expect(page.get_by_text("Taking in the latest")).to_have_count(0)
        seen.add(check_page(page))

    def visit(url, page=page):
        page.goto(url)
        check(page)

    def upload(label, text):
        page.get_by_label(label).set_input_files({"name": "a", "mimeType": "text/plain", "buffer": text})

    page.goto(demo.link)
    club = page.url
    night = demo.url + page.locator("a.felt").first.get_attribute("href")
    plain = ["", "nights/new/", "nights/past/", "nights/52/", "players/", "players/1/", "settle-up/", "standings/"]
    for path in [*plain, "settings/", "members/1/", "rules/", "hands/", "../new/", "../../account/password/"]:
        visit(club + path)
    page.goto(club + "settle-up/options/")
    page.get_by_label("Show pay links").check()
    check()
    tap(page, "Save")
    page.wait_for_url("**/settle-up/")
    visit(demo.url + page.locator("#plan a").first.get_attribute("href"))
    money = ["settle-up/expenses/", "settle-up/expenses/new/", "players/1/statement/", "players/1/handles/"]
    stats = ["players/1/", "players/1/nights/", "players/1/hands/?fact=holdem/vpip", "seasons/", "seasons/1/"]
    for path in ("?season=1", "?since=never", "../nights/52/recap/", *stats):
        visit(f"{club}standings/{path}")
    for path in [*money, "chips/", "../import/", "../../account/email/"]:
        visit(club + path)
    page.goto(night)
    for link in [page.locator(f"a[href$='/{end}/']").first.get_attribute("href") for end in ("guest", "note")]:
        visit(demo.url + link)
    kinds = ["count/?in=colours", "expense/", "count/", "options/", "won/", "calculator/"]
    for path in [*kinds, "showdown/?game=other", "showdown/?game=splits"]:
        visit(night + path)
    tap(page, "Pick Ana’s cards")
    check()
    visit(f"{demo.url}/account/")
    visit(f"{demo.url}/account/delete/")
    visit(f"{demo.url}/sign-in/", guest)
    visit(f"{demo.url}/forgot/", guest)
    visit(club + "nights/999/")

    page.goto(club + "about/")
    tap(page, "Make a link")
    visit(page.get_by_role("textbox", name="Member").input_value(), guest)
    check()
    page.goto(night + "share/")
    tap(page, "Make a link")
    visit(page.get_by_label("The night’s link").input_value(), guest)
    check()
    guest.locator("#hands a").first.tap()
    expect(guest.locator("#replayer")).to_be_visible()
    check(guest)
    page.goto(night)
    tap(page, "Draw dealer")
    page.get_by_role("button", name="$20 for Ana").tap()
    expect(page.locator("#toast")).to_contain_text("Undo")
    check()
    page.locator("#hands a").first.tap()
    tap(page, "Share")
    visit(page.get_by_label("Anyone with this link").input_value(), guest)
    tap(page, "Last step")
    check()

    visit(night + "log/")
    tap(page, "Deal")
    expect(page.locator("#turn")).to_be_visible()
    check()
    tap(page, "Give it up")
    page.wait_for_url(night)
    page.goto(night + "log/?game=splits")
    page.get_by_label("Ante").fill("1")
    tap(page, "Deal")
    expect(page.locator("#ranks")).to_be_visible()
    check()

    visit(club + "imports/")
    upload("PokerNow ledgers", ledger(Anna=100, Ben=-600))
    tap(page, "Preview")
    page.get_by_label("the files are in cents").check()
    page.get_by_label("Yes: count").check()
    check()
    tap(page, "Import 1 night")
    expect(page.get_by_role("heading", name="1 still open")).to_be_visible()
    check()
    visit(demo.url + page.locator("a.row").get_attribute("href"))
    visit(club + "hands/imports/")
    upload("Hand histories", edited("hand.phh", ("12.30, 20.90", "0, 33.20")).encode())
    page.get_by_label("still owed").check()
    page.get_by_role("button", name="Import").tap()
    expect(page.get_by_role("heading", name="Imported 1 hand")).to_be_visible()
    check()
    visit(demo.url + page.locator("a.row").get_attribute("href"))
    expect(page.locator(".panel.mispaid")).to_be_visible()
    assert seen == PAGES
