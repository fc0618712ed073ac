from playwright.sync_api import expect

from tests.browser.cash_table import tile
from tests.browser.checks import check_page
from tests.browser.next_game import answer_button, from_plan_to_table
from tests.browser.thumb import tap


def test_from_a_scheduled_game_to_the_table(story, host, new_phone):
    evening = from_plan_to_table(story, host, new_phone, check_page)
    for name in ("Ana", "Cy", "Di", "Jo"):
        expect(tile(host, name)).to_be_visible()
    assert evening.night.seats.count() == 4

    ben = evening.phones["Ben"]
    tap(answer_button(ben, "In"))
    expect(ben.get_by_role("alert")).to_contain_text("has started, so nothing was changed")
    tap(ben, "Not you?")
    check_page(ben)
    for route in ("schedule", "plan-game"):
        host.goto(story.url(route))
        check_page(host)
