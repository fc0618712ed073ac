"""A tournament on a phone and a TV: from the draw to the plan, with no signal, and corrected after the finish."""

import re
from urllib.parse import urlparse

from playwright.sync_api import expect

from tests.browser.cash_table import all_sent
from tests.browser.checks import check_page
from tests.browser.thumb import double_tap, tap
from tests.live_site import LAN_NAME
from tests.server import Server, wait_for
from tests.tournaments.cup import Cup
from tracker.bankroll.services import set_limit

COUNT_TONES = """{
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function (...at) { window.tones++; start.apply(this, at); };
    const now = Date.now;
    Date.now = () => now() + 5_400_000;
}"""
# Stands in for a phone that takes the sound and the wake lock away from a hidden page.
FAKE_DEVICE = """{
    window.locks = [];
    const request = async () => {
        if (window.refuses) throw new Error("NotAllowedError");
        locks.push(Object.assign(new EventTarget(), {released: false}));
        return locks.at(-1);
    };
    Object.defineProperty(navigator, "wakeLock", {value: {request}});
    window.AudioContext = class extends AudioContext { constructor() { super(); window.sound = this; } };
    window.leaveAndReturn = async () => {
        await sound.suspend();
        locks.at(-1).released = true;
        document.dispatchEvent(new Event("visibilitychange"));
    };
}"""


def seconds(page):
    minutes, rest = page.locator("#clock .time").inner_text().split(":")
    return 60 * int(minutes) + int(rest)


def names_still_in(page, title=""):
    return page.locator("#seats section", has_text=title).locator(".seat:not(.out) .who b")


def still_in(page, title=""):
    """As the page is now, without waiting for an answer that is on its way."""
    return names_still_in(page, title).all_inner_texts()


def tile(page, name):
    return page.locator(".seat", has=page.get_by_text(name, exact=True))


def sheet(page):
    return page.locator("dialog[open]")


def test_a_tournament_from_the_draw_to_the_plan(first_host, site, new_phone, tmp_path, site_settings):
    host = first_host

    def more(name):
        tap(host, "More")
        tap(sheet(host), name)

    def knock_out(name, left):
        tap(host, f"Out: {name}")
        expect(host.locator("#status")).to_have_text(re.compile(rf"{name} is knocked out\s+Undo"))
        expect(host.locator(".counts")).to_contain_text(f"{left} of 10")

    host.wait_for_url(re.compile(r"/clubs/\d+/$"))
    host.goto(f"{host.url}nights/tournament/")
    host.get_by_label("Anyone new?").fill("Ben, Cal, Di, Ed, Fay, Gus, Hana, Ian, Jo")
    host.get_by_label("Seats at a table").fill("6")
    host.get_by_text("Late entry, rebuys").tap()
    host.get_by_label("Open through level").fill("1")
    host.get_by_label("Rebuys each").fill("1")
    check_page(host)
    tap(host, "Set it up")
    more("Blinds")
    host.get_by_label("A line for each level").fill("25/50 10 min\n50/100 1 min\n100/200/200 10 min")
    check_page(host)
    tap(host, "Save")
    double_tap(host, "Buy everyone in", 60)
    double_tap(host, "Draw seats")
    expect(host.locator("#seats h2")).to_have_text(["Table 1", "Table 2"])
    night = host.url

    more("Share")
    tap(host, "Make a link")
    tv = new_phone(viewport={"width": 1280, "height": 720})
    tv.add_init_script(COUNT_TONES)  # and its clock is an hour and a half fast
    tv.goto(host.get_by_label("The night’s link").input_value() + "clock/")
    tap(tv, "Sound")
    expect(tv.locator("[data-clock-notice]")).to_contain_text("only HTTPS can keep it on")
    host.goto(night)
    tap(host, "Start the clock")
    expect(tv.locator(".time")).to_contain_text("9:5")
    double_tap(host, "Rebuy $20: Ben")
    expect(tv.locator(".counts")).to_contain_text("$220")
    check_page(host)

    before = seconds(tv)
    site.process.kill()
    site.process.wait()
    tv.wait_for_timeout(2000)  # the clock shows whole seconds, and a restart can take less than one
    with Server(tmp_path, "--port", str(urlparse(site.url).port), HOMEGAME_HOSTS=LAN_NAME, **site_settings) as again:
        host.reload()
        assert 480 < seconds(host) < before
        assert abs(seconds(host) - seconds(tv)) <= 3

        tones = tv.evaluate("tones")
        tap(host.locator("#clock"))
        double_tap(host, "Next level")
        expect(tv.locator(".blinds")).to_contain_text("50 / 100")
        assert tv.evaluate("tones") > tones
        tap(host, "−1 minute")
        expect(tv.locator(".blinds")).to_contain_text("100 / 200Ante 200")
        tap(sheet(host), "Close")
        expect(host.get_by_role("button", name="Rebuy $20")).to_have_count(0)

        first, second, *_ = (name for name in still_in(host, "Table 1") if name != "Ben")
        mover, third, fourth, *_ = (name for name in still_in(host, "Table 2") if name != "Ben")
        double_tap(host, f"Out: {first}")
        expect(tv.locator(".counts")).to_contain_text("9 of 10")
        knock_out(second, 8)
        knock_out(third, 7)
        for screen in (host, tv):
            expect(screen.locator("#moves")).to_contain_text("The next big blind at table 2 moves to table 1")
            expect(screen.locator("#moves")).to_be_in_viewport()
        check_page(tv)
        tap(host, "Done")
        tap(sheet(host), mover)
        expect(tv.locator("#moves")).to_have_count(0)
        expect(names_still_in(host, "Table 1")).to_contain_text([re.compile(f"^{mover}$")])
        knock_out(fourth, 6)
        expect(tv.locator("#moves h2")).to_have_text("Final table")
        tap(host, "Done")
        expect(host.locator("#moves")).to_have_count(0)

        *out, third, second = (name for name in still_in(host) if name != "Ben")
        more("Several out on one hand")
        for name, stack in zip(out, ("4000", "9000", "100"), strict=True):
            host.get_by_label(name, exact=True).fill(stack)
        check_page(host)
        tap(host, "Knock them out")
        expect(host.locator("#placings li").first).to_contain_text(f"4th {out[1]}")

        tap(host, "Make a deal")
        for name, stack in (("Ben", "33000"), (second, "16500"), (third, "5500")):
            host.get_by_label(f"{name}’s chips").fill(stack)
        tap(host, "Work it out")
        expect(host.locator("#offer tr", has_text="Ben")).to_contain_text("$90.00")
        check_page(host)
        tap(host, "All agree")
        tap(host, "Pay the prizes")
        tap(host, "Pay and close")
        expect(host.locator("#placings li")).to_contain_text(["1st Ben", f"2nd {second}", f"3rd {third}"])
        expect(host.locator("#results li", has_text="Ben")).to_contain_text("+$50.00")
        expect(host.locator("#settling")).to_contain_text(first)
        tap(host, "Standings")
        expect(host.locator("#league")).to_contain_text("Ben")
        assert "Traceback" not in again.output


def test_with_no_signal_taps_show_at_once_and_arrive_in_order(story, phone_of):
    cup = Cup(story, "Ana Ben Cy Di Ed Fay Gus Hana Ian", bounty=500, rebuys=2, late_levels=2)
    host = phone_of(story.owner, cup.url(), viewport={"width": 390, "height": 720})
    foot = host.locator(".foot").bounding_box()["y"]
    boxes = [button.bounding_box() for button in host.get_by_role("button", name="Rebuy $20").all()]
    assert [box["y"] + box["height"] <= foot for box in boxes] == [True] * 9

    host.context.set_offline(True)
    tap(host, "Rebuy $20: Ben")
    tap(host, "Rebuy $20: Cy")
    tap(host.locator("#status"), "Undo")
    tap(host, "Add a player")
    host.get_by_label("Name", exact=True).fill("Zoë")
    sheet(host).get_by_label("By an app").check()
    check_page(host)
    tap(sheet(host), "Buy in $25")
    tap(tile(host, "Di").locator(".who"))
    sheet(host).get_by_label("Several split the pot").check()
    for name in ("Zoë", "Ben"):
        tap(sheet(host), name)
    check_page(host)
    tap(host, "Knocked out by these")
    tap(tile(host, "Ed").locator(".who"))
    tap(host, "Loan or side bet")
    sheet(host).get_by_label("To", exact=True).select_option(label="Fay")
    sheet(host).get_by_label("Amount").fill("7")
    tap(host, "Log it")
    expect(host.locator(".seat.waiting .who b")).to_have_text(["Ben", "Di", "Zoë"])
    expect(host.locator(".counts")).to_contain_text(re.compile(r"9 of 10 left ·\s+\$220 pool"))
    expect(host.locator("[data-waiting-note]")).to_contain_text("4 waiting")
    assert len(cup.state.events) == 9

    host.context.set_offline(False)
    all_sent(host)  # until the last tap's answer is here, the status line offers to undo the one before
    assert story.balances == {"Ed": 7, "Fay": -7}
    expect(host.locator("#events li")).to_contain_text(
        ["Di is knocked out by Zoë and Ben", "$25, paid to Ana", "Ben rebuys"]
    )
    expect(host.locator(".seat.waiting")).to_have_count(0)
    expect(host.locator("[data-waiting-note]")).to_be_empty()
    tap(host.locator("#status"), "Undo")
    wait_for(lambda: story.balances == {})

    set_limit(story.owner, None, "USD", 3000)
    tap(host, "Rebuy $20: Ana")
    expect(host.locator("#loss-limit")).to_be_in_viewport(ratio=1)


def test_a_finished_tournaments_first_knockout_is_changed(story, phone_of):
    cup = Cup(story, "Ana Ben Cy Di", bounty=500)
    cup.out("Di Cy Ben", by="Ana")
    cup.finish()
    host = phone_of(story.owner, cup.url())
    tap(host.locator("#placings a", has_text="4th Di"))
    host.get_by_role("checkbox", name="Ana").uncheck()
    host.get_by_role("checkbox", name="Cy").check()
    check_page(host)
    tap(host, "See what changes")
    expect(host.locator("#changes li")).to_contain_text(
        [re.compile(r"Cy.*\+\$5", re.S), re.compile(r"Ana.*−\$5", re.S)]
    )
    check_page(host)
    double_tap(host, "Save the change")
    expect(host.locator("#placings li").last).to_contain_text("Out to Cy")
    assert story.results == {"Ana": 70, "Cy": -20, "Ben": -25, "Di": -25}
    tap(host, "Undo")
    assert story.results["Ana"] == 75
    tap(host, "Correct the tournament")
    check_page(host)


def test_the_clock_takes_its_sound_and_wake_lock_again_or_says_that_it_cannot(story, phone_of, live_site):
    tv = phone_of(story.owner, base_url=live_site.url)
    tv.add_init_script(FAKE_DEVICE)
    tv.goto(Cup(story, "Ana Ben").url("clock"))
    notice = tv.locator("[data-clock-notice]")
    tap(tv, "Sound")
    wait_for(lambda: tv.evaluate("sound.state") == "running")
    tv.evaluate("leaveAndReturn()")
    wait_for(lambda: tv.evaluate("[sound.state, locks.length]") == ["running", 2])
    expect(notice).to_be_hidden()
    tv.context.set_offline(True)
    expect(notice).to_contain_text("No signal")

    tv.evaluate("window.refuses = true; sound.resume = async () => {}; leaveAndReturn()")
    expect(notice).to_contain_text(re.compile("The sound has stopped.*will not keep the screen on"))
