from playwright.sync_api import expect

from tests.browser.taps import tap
from tests.formats.reading import edited
from tests.story import ledger


def upload(page, label, content):
    page.get_by_label(label).set_input_files({"name": "a", "mimeType": "text/plain", "buffer": content})


def test_import_pages(tour):
    page = tour.page
    tour.visit(tour.club + "imports/")
    upload(page, "PokerNow ledgers", ledger(Anna=100, Ben=-600))
    tap(page, "Preview")
    page.get_by_label("the files are in cents").check()
    page.get_by_label("Yes: count").check()
    tour.check()
    tap(page, "Import 1 night")
    expect(page.get_by_role("heading", name="1 still open")).to_be_visible()
    tour.check()
    tour.visit(page.locator("a.row").get_attribute("href"))

    tour.visit(tour.club + "hands/imports/")
    upload(page, "Hand histories", edited("hand.phh", ("12.30, 20.90", "0, 33.20")).encode())
    page.get_by_label("still owed").check()
    page.get_by_role("button", name="Import").tap()
    expect(page.get_by_role("heading", name="Imported 1 hand")).to_be_visible()
    tour.check()
    tour.visit(page.locator("a.row").get_attribute("href"))
    expect(page.locator(".panel.mispaid")).to_be_visible()
    assert tour.seen == {"imports", "import", "count", "hand-imports", "hand-import", "night"}
