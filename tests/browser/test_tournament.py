"""Fourteen players on two tables, from the draw to the plan."""

import re
from urllib.parse import urlparse

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.checks import fits
from tests.browser.taps import tap
from tests.live_site import LAN_NAME
from tests.server import Server

GUESTS = "Ben, Cal, Di, Ed, Fay, Gus, Hana, Ian, Jo, Kit, Lea, Max, Nia"
COUNT_TONES = """{
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function (...at) { window.tones++; start.apply(this, at); };
    const now = Date.now;
    Date.now = () => now() + 5_400_000;
}"""


def seconds(page):
    minutes, rest = page.locator(".time").inner_text().split(":")
    return 60 * int(minutes) + int(rest)


def names_at(page, table):
    return page.locator(f"#table{table} summary b").all_inner_texts()


def test_a_tournament_from_the_draw_to_the_plan(first_host, site, new_phone, tmp_path, site_settings):
    host = first_host

    def check(page=host):
        page.wait_for_load_state()
        fits(page)
        assert [found["id"] for found in Axe().run(page).response["violations"]] == [], page.url

    def left(count):
        expect(host.locator(".counts")).to_contain_text(f"{count} of 14")

    tap(host, "Start a tournament")
    host.get_by_label("Anyone new?").fill(GUESTS)
    host.get_by_label("Seats at a table").fill("8")
    host.get_by_text("Late entry, rebuys").tap()
    host.get_by_label("Open through level").fill("1")
    host.get_by_label("Rebuys each").fill("1")
    check()
    tap(host, "Set it up")
    tap(host, "Blinds")
    host.get_by_label("A line for each level").fill("25/50 10 min\n50/100 1 min\n100/200/200 10 min")
    check()
    tap(host, "Save")
    tap(host, "Buy everyone in")
    tap(host, "Draw for tables and seats")
    expect(host.locator("#table1 li")).to_have_count(7)
    expect(host.locator("#table2 li")).to_have_count(7)
    night = host.url

    tap(host, "Share")
    tap(host, "Make a link")
    tv = new_phone()
    tv.add_init_script(COUNT_TONES)  # and its clock is an hour and a half fast
    tv.goto(host.get_by_label("The night’s link").input_value() + "clock/")
    tap(tv, "Sound")
    host.goto(night)
    tap(host, "Start the clock")
    expect(tv.locator(".time")).to_contain_text("9:5")
    tap(host, "Rebuy $20: Ben")
    expect(tv.locator(".counts")).to_contain_text("$300")
    check()
    check(tv)

    before = seconds(tv)
    site.process.kill()
    site.process.wait()
    with Server(tmp_path, "--port", str(urlparse(site.url).port), HOMEGAME_HOSTS=LAN_NAME, **site_settings) as again:
        host.reload()
        assert 480 < seconds(host) < before
        assert abs(seconds(host) - seconds(tv)) <= 3

        tones = tv.evaluate("tones")
        tap(host, "Skip to the next level")
        expect(tv.locator(".blinds")).to_contain_text("50 / 100")
        assert tv.evaluate("tones") > tones
        tap(host, "−1 minute")
        expect(tv.locator(".blinds")).to_contain_text("100 / 200Big-blind ante 200")
        expect(host.get_by_role("button", name="Rebuy $20")).to_have_count(0)

        first, second, taker, *_ = (name for name in names_at(host, 1) if name != "Ben")
        seat = host.locator(".seat", has=host.locator("summary b", has_text=first))
        seat.locator("summary").tap()
        seat.get_by_role("button", name=taker, exact=True).tap()
        expect(host.locator("#toast")).to_contain_text(f"{first} is knocked out by {taker}")
        expect(host.locator("#moves")).to_have_count(0)
        tap(host, f"Out: {second}")
        expect(tv.locator("#moves")).to_contain_text(re.compile(r"moves to table 1, seat \d"))
        assert [len(names_at(host, table)) for table in (1, 2)] == [6, 6]
        for count in range(11, 4, -1):
            tap(
                host,
                f"Out: {next(name for name in host.locator('.seat summary b').all_inner_texts() if name != 'Ben')}",
            )
            left(count)
            if count == 8:
                expect(host.locator("#moves h2")).to_contain_text("breaks")

        fifth, fourth, third, second = (
            name for name in host.locator(".seat summary b").all_inner_texts() if name != "Ben"
        )
        tap(host, "Several out on one hand")
        host.get_by_label(fifth, exact=True).fill("4000")
        host.get_by_label(fourth, exact=True).fill("9000")
        check()
        tap(host, "Knock them out")
        expect(host.locator("#placings li").first).to_contain_text(re.compile(rf"4th {fourth}\s+\$30"))

        tap(host, "Make a deal")
        for name, stack in (("Ben", "45000"), (second, "22500"), (third, "7500")):
            host.get_by_label(f"{name}’s chips").fill(stack)
        tap(host, "Work it out")
        expect(host.locator("#offer")).to_contain_text("Ben$110.00")
        check()
        tap(host, "All agree")
        tap(host, "Pay the prizes and close")
        expect(host.locator("#placings li")).to_contain_text(["1st Ben", f"2nd {second}", f"3rd {third}"])
        expect(host.locator("#plan li")).to_have_count(12)
        expect(host.locator("#results")).to_contain_text("Ben$40.00+$70.00")
        check()
        tap(host, "Standings")
        expect(host.locator("#league tbody tr").first).to_contain_text("Ben")
        check()
        assert "Traceback" not in again.output
