"""What every page gets from the shared scripts: sheets, drafts and the guard against double taps."""

from playwright.sync_api import expect

from tests.browser.thumb import double_tap, tap


def test_back_closes_a_sheet_and_then_leaves_the_page(story, host):
    host.goto(story.url("club-home"))
    host.goto(story.url("club"))
    sheet = host.get_by_role("dialog")
    double_tap(host, "Leave the club")  # the second touch lands on the sheet, where it could leave the club
    expect(sheet).to_be_visible()
    host.go_back()
    expect(sheet).to_be_hidden()
    assert host.url.endswith(story.url("club")) and story.club.memberships.exists()

    tap(host, "Leave the club")
    tap(sheet, "Close")
    host.evaluate("history.back()")
    host.wait_for_url(f"**{story.url('club-home')}")


def test_typing_survives_another_button_a_reload_and_a_failed_send(story, host):
    page = story.url("player", story.player("Ben").pk)
    host.goto(page)
    name = host.get_by_label("Name", exact=True)
    name.fill("Benjamin")
    tap(host, "Make a link")
    expect(name).to_have_value("Benjamin")
    host.reload()
    expect(host.get_by_text("not saved yet")).to_be_visible()

    host.route(f"**{page}", lambda route: route.abort(), times=1)
    with host.expect_event("requestfailed"):
        host.get_by_role("button", name="Save").tap()
    host.wait_for_url("chrome-error://**")
    host.go_back()
    expect(name).to_have_value("Benjamin")

    tap(host, "Save")
    host.goto(page)
    expect(name).to_have_value("Benjamin")
    expect(host.get_by_text("not saved yet")).to_have_count(0)


def test_a_draft_never_hides_what_someone_else_has_saved_since(story, host):
    ben = story.player("Ben")
    host.goto(story.url("player", ben.pk))
    host.get_by_label("Name", exact=True).fill("Benny")
    story.club.players.filter(pk=ben.pk).update(name="Benedict")
    host.reload()
    expect(host.get_by_label("Name", exact=True)).to_have_value("Benedict")


def test_back_to_a_form_that_was_refused_shows_the_form(story, host):
    host.goto(story.url("players"))
    for name in ("Ana", "Zed"):  # the first name is taken
        host.get_by_label("Name", exact=True).fill(name)
        tap(host, "Add")
    host.go_back()
    expect(host.get_by_role("heading", name="Players")).to_be_visible()
