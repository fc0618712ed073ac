"""Every kind of button that writes is tapped twice: queued, updated in place, in a sheet, or loading a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.cash_table import all_sent, fill_in, guard_has_lapsed, open_seat, seat_button, sheet, stack_field
from tests.browser.thumb import double_tap, tap
from tests.server import wait_for
from tests.tournaments.cup import Cup
from tracker.clubs.models import Club
from tracker.nights.feed import feed_items
from tracker.nights.services import dealing, seating
from tracker.nights.sheet import NightSheet


@pytest.mark.parametrize("gap_ms", [60, 250])
def test_a_double_tap_on_any_kind_of_button_is_one_write(story, host, gap_ms):
    writes = Club.objects.values_list("version", flat=True)  # every write to a club raises it by one
    expected = writes.get()

    def twice(within, name=None):
        nonlocal expected
        assert writes.get() == expected, "the double tap before this one wrote again"
        expected += 1
        double_tap(within, name, gap_ms)
        wait_for(lambda: writes.get() >= expected, seconds=20)
        host.wait_for_load_state()

    def set_up(url):
        nonlocal expected
        expected = writes.get()
        host.goto(url)

    def nothing_more_is_written():
        guard_has_lapsed(host)
        all_sent(host)
        assert writes.get() == expected

    # The cash table, whose taps are queued
    host.goto(story.url("start-night"))
    host.get_by_label("Anyone new?").fill("Ben")
    twice(host, "Start the night")
    expect(host.locator("#on-table")).to_be_visible()
    story.night = story.club.nights.get()
    tap(host, "Add a player")
    sheet(host).get_by_role("textbox").fill("Cal")
    twice(sheet(host), "Sit down")
    twice(host, "Buy everyone in")
    twice(seat_button(host, "Ben"))
    twice(seat_button(host, "Cal"))
    twice(host.locator("#status"), "Undo")
    twice(fill_in(host, "Ana", "Lend or borrow", "5", other="Ben"))
    twice(open_seat(host, "Cal"), "Leave with no chips")
    tap(host, "Count out")
    stack_field(host, "Ana").fill("70")
    stack_field(host, "Ben").fill("50")
    twice(host, "Save the count")
    twice(host, "forgotten rebuy of $20 for Cal")
    expect(host.locator("#so-far")).to_contain_text("$20 over")
    twice(host, "forgotten rebuy of $20 for Ben")
    twice(host, "Close the night")
    expect(host.locator("#results")).to_be_visible()
    assert story.results == {"Ana": 50, "Ben": -10, "Cal": -40}
    assert len([item for item in feed_items(NightSheet(story.night), private=True) if item.undone]) == 1

    # Settling up, which is updated in place
    host.goto(story.url("settle-up"))
    twice(host, "Mark paid")
    twice(host.locator("#status"), "Undo")
    nothing_more_is_written()

    # A tournament
    cup = Cup(story, "Ana Ben Cal Di")
    set_up(cup.url())
    twice(host, "Out: Ben")
    nothing_more_is_written()

    # The deal, and the logger
    seating.change_night(story.by, story.start("Ana Ben Cal"), small_blind=25, big_blind=50)
    dealing.pass_deal(story.by, story.night)
    set_up(story.url("night", story.night.pk))
    twice(host, "Pass deal")
    nothing_more_is_written()
    host.goto(story.url("logger", story.night.pk))
    twice(host.locator("#turn [value=call]"))
    twice(host.locator("#turn [value=call]"))
    nothing_more_is_written()

    # A form that has no idempotency key, and a page that comes back with the same button in the same place
    host.goto("/account/")
    tap(host.get_by_text("API tokens"))
    host.get_by_label("Name").fill("A script")
    double_tap(host, "Make a token", gap_ms)
    expect(host.get_by_label("Your new token")).to_be_visible()
    assert story.owner.tokens.count() == 1
