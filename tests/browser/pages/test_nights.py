from playwright.sync_api import expect

from tests.browser.thumb import tap


def test_night_pages(tour):
    page = tour.page
    for path in ("", "nights/", "nights/new/", "nights/past/", "nights/52/", "nights/999/"):
        tour.visit(tour.club + path)
    for path in ("", "count/", "options/"):
        tour.visit(tour.night + path)
    tap(page, "Discard this night")
    tour.check()

    page.goto(tour.night + "share/")
    tap(page, "Make a link")
    tour.visit(page.get_by_label("The night’s link").input_value(), tour.guest)
    tour.check()
    tap(tour.guest, "Feed")
    tap(tour.guest.locator("#hands a").first)
    tour.check(tour.guest)
    assert tour.seen == {
        *("club-home", "nights", "start-night", "past-night", "night", "count", "night-options"),
        *("share-night", "watch", "watch-hand"),
    }


def test_a_closed_night_is_corrected_from_its_results_and_undone(tour):
    page = tour.page
    page.goto(tour.club + "nights/52/")
    results = page.locator("#results").inner_text()
    tap(page, "Correct")
    tour.check()
    page.get_by_label("A forgotten buy-in").first.fill("20")
    tap(page, "See who gains and loses")
    preview = page.get_by_role("dialog")
    expect(preview).to_contain_text("$20.00 short")
    preview.get_by_label("Who bears the gap?").select_option("evenly")
    tap(preview, "See who gains and loses")
    tour.check()
    tap(preview, "Save the correction")
    assert page.locator("#results").inner_text() != results
    tap(page, "Undo")
    assert page.locator("#results").inner_text() == results

    tap(page, "Correct")
    tap(page.get_by_role("link", name="buys in").first)
    tour.check()
    tour.visit(page.url + "note/")
    tour.visit(tour.club + "nights/1/seats/1/guest/")
    tour.visit(tour.club + "nights/52/correct/add/loan/")
    assert tour.seen == {"correct-night", "change-entry", "note", "guest", "add-entry"}
