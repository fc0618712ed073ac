"""A real Chromium, as the phone on which taps wait for the network."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.cash_table import buy, cash_out, fill_in
from tests.browser.launching import launch
from tests.browser.thumb import tap


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


def new_phone(browser, url, cookies, storage):
    origin = {"origin": url, "localStorage": [{"name": name, "value": value} for name, value in storage.items()]}
    phone = browser.new_context(storage_state={"origins": [origin]}, service_workers="block")
    phone.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies.items()])
    return phone


def leave_taps_waiting(url, cookies, night):
    """Tap on the night's page, and return the content of phone.json.

    The first tap reaches the server, but its answer is lost. The others are made offline.
    This is the only code here that knows the page's markup, and only the maker runs it.
    """
    with chromium() as browser:
        phone = new_phone(browser, url, cookies, {})
        page = phone.new_page()
        page.goto(f"{url}/{night.path}")

        def lose_the_answer(route):
            assert route.fetch().ok
            phone.set_offline(True)
            route.abort()

        page.route("**/taps/", lose_the_answer, times=1)
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            buy(page, "Ana")
        buy(page, "Zoë")
        tap(fill_in(page, "Cy", "Buy in for another amount", "7.25"))
        cash_out(page, "Zoë", "31.75")
        storage, now = page.evaluate("[{ ...localStorage }, Date.now()]")
    storage = {name: value for name, value in storage.items() if name.startswith("homegame.tap.")}
    assert len(storage) == 4, storage
    return {
        "about": "Made up. What Chromium held after four taps, of which only the first had reached the server.",
        "night": night.path,
        "cookies": cookies,
        "time_ms": now,
        "local_storage": storage,
        "still_to_arrive": [
            {"kind": "buy_in", "player": night.club.player("Zoë"), "amount": "20.00"},
            {"kind": "buy_in", "player": night.club.player("Cy"), "amount": "7.25"},
            {"kind": "cash_out", "player": night.club.player("Zoë"), "amount": "31.75"},
        ],
    }
