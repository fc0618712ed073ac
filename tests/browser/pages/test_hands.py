from tests.browser.thumb import tap


def test_hand_pages(tour):
    page = tour.page
    for path in ("games/", "games/baseball/", "games/baseball/edit/", "who-wins/", "hands/"):
        tour.visit(tour.club + path)
    tap(page, "Search")
    tour.check()
    for path in ("won/", "game/", "middle/"):
        tour.visit(tour.night + path)

    page.goto(tour.club + "hands/")
    tap(page.get_by_role("link", name="Omaha hi-lo").first)
    tap(page, "Share")
    tour.visit(page.get_by_label("Anyone with this link").input_value(), tour.guest)
    tap(page, "It was paid differently")
    tour.check()
    games = {"games", "game", "edit-game", "call-game"}
    assert tour.seen == {"hands", "who-wins", "winners", "middle", "hand", "shared-hand", *games}
