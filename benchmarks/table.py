"""A rebuy from the night's page at a table of nine, beside the sign-in page of the same site.

It also gives the size of the page, and how soon a seat changes in Chromium while the server's answer is held back.
Give `embedded` or `stack` to run only one of the two sites.
"""

import gzip
import json
import os
import sys
import time
import uuid
from statistics import median
from urllib.parse import urlencode

from benchmarks.machine import timed
from benchmarks.sites import measure_sites, wait_for_jobs
from tests.frozen.phone import chromium
from tests.phones import Phone, is_logged, seat_tables

TABLES, REBUYS_EACH, WARM_UP, PAST_NIGHTS, MOST_TIMES_SIGN_IN = 3, 20, 10, 10, 5
_TAP = """async (button) => {
    const before = button.parentElement.textContent;
    const began = performance.now();
    button.click();
    await new Promise(requestAnimationFrame);
    return button.parentElement.textContent === before ? null : performance.now() - began;
}"""


def seat_a_ninth(phone):
    headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
    for action, values in [("sit_down", {"name": "Ivo"}), ("buy_in", {"seat": "name:Ivo", "amount": 2000})]:
        body = urlencode({"key": uuid.uuid4().hex, "do": action, "values": json.dumps(values)})
        assert is_logged(phone.ask(f"{phone.page}taps/", body, **headers))


def time_requests(site, phones):
    """In turns, with a pause in which the last rebuy's jobs end. Each table grows from 9 entries to about 30."""
    guest = Phone(site, phones[0].place | {"session": ""})
    times, answers = {}, {}
    for turn in range(WARM_UP + TABLES * REBUYS_EACH):
        phone = phones[turn % TABLES]
        for name, ask in {
            "the sign-in page": lambda: guest.ask("/sign-in/"),
            "a poll that finds a change": phone.poll,
            "the night's page": lambda phone=phone: Phone(site, phone.place).ask(phone.page),
            "a rebuy": lambda phone=phone: phone.rebuy(uuid.uuid4().hex),
        }.items():
            seconds, answers[name] = timed(ask)
            assert answers[name].status == 200, (name, answers[name].status)
            times.setdefault(name, []).append(seconds)
        time.sleep(0.2)
    return {name: (median(each[WARM_UP:]), answers[name].text.encode()) for name, each in times.items()}


def time_to_redraw(site, phone):
    """Milliseconds from a tap to the frame in which its seat has changed, for each seat. No tap is ever answered."""
    with chromium() as browser:
        context = browser.new_context(ignore_https_errors=True, service_workers="block")
        context.add_cookies([{"name": "homegame_session", "value": phone.place["session"], "url": site.url}])
        page = context.new_page()
        page.route("**/taps/", lambda route: None)
        page.goto(site.url + phone.page)
        return [button.evaluate(_TAP) for button in page.locator(".seat .button").all()]


def measure(name, site):
    phones = [Phone(site, table[0]) for table in seat_tables(site, TABLES, PAST_NIGHTS)]
    for phone in phones:
        seat_a_ninth(phone)
    wait_for_jobs(site)
    measured = time_requests(site, phones)
    sign_in = measured["the sign-in page"][0]
    print(f"{name}: medians of {TABLES * REBUYS_EACH}, at a load average of {os.getloadavg()[0]:.1f}")
    for what, (seconds, body) in measured.items():
        size = f"{len(body) / 1e3:.1f} kB, or {len(gzip.compress(body)) / 1e3:.1f} kB compressed"
        print(f"  {what}: {seconds * 1e3:.1f} ms, {seconds / sign_in:.1f} times the sign-in page; {size}")
    redraws = time_to_redraw(site, phones[0])
    changed = [each for each in redraws if each is not None]
    print(
        f"  With no answer, {len(changed)} of {len(redraws)} seats changed, in at most {max(changed, default=0):.0f} ms"
    )
    print(f"  The target for a rebuy is {MOST_TIMES_SIGN_IN} times the sign-in page.")
    return measured["a rebuy"][0] <= MOST_TIMES_SIGN_IN * sign_in and len(changed) == 9


if __name__ == "__main__":
    sys.exit(measure_sites(measure, sys.argv[1:]))
