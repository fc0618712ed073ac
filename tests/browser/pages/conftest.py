"""Every page of the demo is checked at phone width and in both themes. Each app's pages have a test file here."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import check_page


class Tour:
    """The demo's host (`page`) and someone who is not signed in (`guest`). `seen` has the names of checked routes."""

    def __init__(self, demo, new_phone):
        self.page, self.guest, self.seen = new_phone(base_url=demo.url), new_phone(base_url=demo.url), set()
        self.page.goto(demo.link)
        self.club = self.page.url
        self.night = demo.url + self.page.get_by_role("link", name="Go to the table").first.get_attribute("href")

    def check(self, page=None):
        page = page or self.page
        page.wait_for_load_state()
        expect(page.get_by_text("Taking in the latest")).to_have_count(0)
        self.seen.add(check_page(page))

    def visit(self, url, page=None):
        (page or self.page).goto(url)
        self.check(page)


@pytest.fixture
def tour(demo, new_phone):
    return Tour(demo, new_phone)
