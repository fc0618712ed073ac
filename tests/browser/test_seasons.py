"""A host ends a season on a phone, names an award, shares it and starts the next."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.checks import check_page
from tests.browser.thumb import double_tap, tap
from tracker.stats.services.seasons import add_season


def test_ending_and_sharing_a_season(story, host, new_phone):
    story.played(Ana=-5, Ben=5)
    season = add_season(story.by, "Spring", date(2025, 1, 1))
    host.goto(story.url("seasons"))
    tap(host, "End Spring")
    host.get_by_label("Last day").fill("2025-06-30")
    check_page(host)
    tap(host, "End the season")
    expect(host.locator("#champion")).to_contain_text("Ben wins the season")

    tap(host, "Give an award")
    host.get_by_label("Award", exact=True).fill("Best bluff")
    host.get_by_label("Goes to").select_option(label="Ana")
    double_tap(host, "Give the award")
    expect(host.locator("#awards li")).to_contain_text(["Best bluff"])
    tap(host, "Share")
    tap(host, "Make a link")
    check_page(host)
    guest = new_phone()
    guest.goto(host.get_by_label("A link that needs no account").input_value())
    expect(guest.locator("#awards")).to_contain_text("Best bluff")
    with guest.expect_download() as picture:
        tap(guest, "Get it as a picture")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")

    host.goto(story.url("season-final", season.pk))
    tap(host, "Start the next")
    expect(host.get_by_label("First day")).to_have_value("2025-07-01")
    check_page(host)
