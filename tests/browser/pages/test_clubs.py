from tests.browser.thumb import tap


def test_account_and_club_pages(tour):
    for path in ("players/", "players/1/", "settings/", "members/1/", "rules/", "chips/", "../new/", "../import/"):
        tour.visit(tour.club + path)
    for path in ("", "password/", "email/", "delete/"):
        tour.visit(f"/account/{path}")
    for path in ("/sign-in/", "/forgot/"):
        tour.visit(path, tour.guest)

    tour.page.goto(tour.club + "about/")
    tap(tour.page, "Make a link")
    tour.visit(tour.page.get_by_role("textbox", name="Member").input_value(), tour.guest)
    tap(tour.page, "Leave the club")
    tour.check()
    assert tour.seen == {
        *("sign-in", "join", "account", "password", "email", "forgot-password", "delete-account"),
        *("new-club", "bring-club", "club", "club-settings", "member", "house-rules", "players", "player", "chips"),
    }
