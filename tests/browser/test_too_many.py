from playwright.sync_api import expect

from tests.browser.cash_table import all_sent, buy


def test_a_tap_that_is_told_to_slow_down_waits_and_is_logged_once(story, phone_of):
    page = phone_of(story.owner, story.url("night", story.start("Ben").pk))
    page.route("**/taps/", lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}), times=2)
    buy(page, "Ben")
    expect(page.locator("[data-waiting-note]")).to_have_text("1 waiting for the server")
    all_sent(page)
    expect(page.locator("[data-waiting-note]")).to_be_empty()
    assert story.night.table.entries.count() == 2
