from tests.browser.taps import tap


def test_settle_up_pages(tour):
    page = tour.page
    tour.visit(tour.club + "settle-up/")
    page.goto(tour.club + "settle-up/options/")
    page.get_by_label("Show pay links").check()
    tour.check()
    tap(page, "Save")
    page.wait_for_url("**/settle-up/")
    tour.visit(page.locator("#plan a").first.get_attribute("href"))
    for path in ("settle-up/expenses/", "settle-up/expenses/new/", "players/1/statement/", "players/1/handles/"):
        tour.visit(tour.club + path)
    tour.visit(tour.night + "expense/")
    assert tour.seen == {
        *("settle-up", "plan-options", "line", "statement", "handles"),
        *("expenses", "new-expense", "night-expense"),
    }
