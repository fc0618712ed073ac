from playwright.sync_api import expect

from tests.browser.taps import tap


def test_night_pages(tour):
    page = tour.page
    for path in ("", "nights/new/", "nights/past/", "nights/52/", "nights/999/"):
        tour.visit(tour.club + path)
    page.goto(tour.night)
    for link in [page.locator(f"a[href$='/{end}/']").first.get_attribute("href") for end in ("guest", "note")]:
        tour.visit(link)
    for path in ("count/?in=colours", "count/", "options/"):
        tour.visit(tour.night + path)

    page.goto(tour.night + "share/")
    tap(page, "Make a link")
    tour.visit(page.get_by_label("The night’s link").input_value(), tour.guest)
    tour.check()
    tour.guest.locator("#hands a").first.tap()
    expect(tour.guest.locator("#replayer")).to_be_visible()
    tour.check(tour.guest)

    page.goto(tour.night)
    tap(page, "Draw dealer")
    page.get_by_role("button", name="$20 for Ana").tap()
    expect(page.locator("#toast")).to_contain_text("Undo")
    tour.check()
    assert tour.seen == {
        *("nights", "start-night", "past-night", "night", "count", "night-options", "guest", "note"),
        *("share-night", "watch", "watch-hand"),
    }
