from playwright.sync_api import expect

from tests.browser.taps import tap


def test_hand_pages(tour):
    page = tour.page
    tour.visit(tour.club + "hands/")
    for path in ("won/", "calculator/", "showdown/?game=other", "showdown/?game=splits"):
        tour.visit(tour.night + path)
    tap(page, "Pick Ana’s cards")
    tour.check()

    page.goto(tour.night)
    with page.expect_navigation():
        page.locator("#hands a").first.tap()
    tap(page, "Share")
    tour.visit(page.get_by_label("Anyone with this link").input_value(), tour.guest)
    tap(page, "Last step")
    tour.check()

    tour.visit(tour.night + "log/")
    tap(page, "Deal")
    expect(page.locator("#turn")).to_be_visible()
    tour.check()
    tap(page, "Give it up")
    page.wait_for_url(tour.night)
    page.goto(tour.night + "log/?game=splits")
    page.get_by_label("Ante").fill("1")
    tap(page, "Deal")
    expect(page.locator("#ranks")).to_be_visible()
    tour.check()
    assert tour.seen == {"hands", "winners", "showdown", "calculator", "logger", "hand", "shared-hand"}
