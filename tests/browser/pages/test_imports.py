from playwright.sync_api import expect

from tests.browser.thumb import tap
from tests.formats.reading import edited
from tests.story import ledger


def test_import_pages(tour):
    page = tour.page
    tour.visit(tour.club + "imports/")
    files = {"a": ledger(Anna=100, Ben=-600), "b": edited("hand.phh", ("12.30, 20.90", "0, 33.20")).encode()}
    page.get_by_label("Files of any kind").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    tap(page, "Preview")
    for answer in ("the files are in cents", "Yes: count", "still owed"):
        tap(page.get_by_label(answer))
    expect(page.locator("#totals .sum:visible")).to_have_text(["+$1.00", "−$6.00"])
    tour.check()
    tap(page, "Import 1 night")
    expect(page.get_by_role("heading", name="1 still open")).to_be_visible()
    tour.check()
    tap(page.get_by_role("link", name="Its hand histories"))
    expect(page.get_by_role("heading", name="Imported 1 hand")).to_be_visible()
    tour.check()
    assert tour.seen == {"imports", "import", "hand-import"}
