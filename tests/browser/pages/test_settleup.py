from tests.browser.thumb import tap


def test_settle_up_pages(tour):
    page = tour.page
    tour.visit(tour.club + "settle-up/")
    tap(page, "More")
    tap(page, "Mark another payment")
    tour.check()
    page.goto(tour.club + "settle-up/options/")
    page.get_by_label("Show pay links").check()
    tour.check()
    tap(page, "Save")
    tour.visit(page.locator(".plan-line a").first.get_attribute("href"))
    for path in ("settle-up/expenses/new/", "players/1/statement/", "players/1/handles/", "payments/"):
        tour.visit(tour.club + path)
    tour.visit(tour.club + "settle-up/expenses/")
    tour.visit(page.locator("main .list a").first.get_attribute("href"))
    tour.visit(tour.night + "expense/")
    assert tour.seen == {
        *("settle-up", "plan-options", "line", "statement", "handles", "payments"),
        *("expenses", "expense", "new-expense", "night-expense"),
    }
