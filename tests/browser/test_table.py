"""An open cash night's page, with a signal."""

import random

from playwright.sync_api import expect

from tests.browser.cash_table import (
    all_sent,
    buy,
    cash_out,
    count,
    guard_has_lapsed,
    open_seat,
    sheet,
    shows,
    sit_down,
    stack_field,
    tile,
)
from tests.browser.checks import check_page, fits
from tests.browser.thumb import find, tap
from tracker.bankroll.models import Limit
from tracker.clubs.models import Club
from tracker.money.amounts import AmountError, Unit
from tracker.nights.feed import feed_items
from tracker.nights.models import Night
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet
from tracker.nights.table_state import unit_for_scripts

NINE = "Ana Ben Cal Di Ed Fay Gus Hana Maximiliana-Wolfeschlegel"
_COVERED = """() => [...document.querySelectorAll(".seat .button, #on-table, #dock .button, #limit-pill .button")]
    .filter((element) => {
        const {left, right, top, bottom} = element.getBoundingClientRect();
        return [top + 2, bottom - 2].some((y) => !element.contains(document.elementFromPoint((left + right) / 2, y)));
    }).map((element) => element.outerHTML)"""
_PLACES = (
    "[...document.querySelectorAll('.seat .button')].map((button) => button.offsetParent.offsetTop + button.offsetTop)"
)


def at_table(story, phone_of, **options):
    return phone_of(story.owner, story.url("night", story.night.pk), **options)


def booked(story):
    return [item.words for item in reversed(feed_items(NightSheet(story.night), private=True)) if not item.undone]


def test_nine_buttons_the_total_and_the_loss_limit_are_in_view_and_stay_put(story, phone_of):
    Limit.objects.create(user=story.owner, currency="USD", digits=2, amount=5000)
    story.start(NINE)
    page = at_table(story, phone_of, viewport={"width": 390, "height": 720})
    expect(page.get_by_role("button", name="Rebuy $20")).to_have_count(9)
    places = page.evaluate(_PLACES)
    for name, offline in [("Ana", False), ("Ana", False), ("Maximiliana-Wolfeschlegel", True)]:
        page.context.set_offline(offline)
        buy(page, name)
        assert (page.evaluate(_COVERED), page.evaluate(_PLACES)) == ([], places)
        if not offline:
            expect(page.locator("#limit-pill")).to_contain_text("your loss limit")
    expect(page.locator("[data-waiting-note]")).to_have_text("No signal · 1 waiting")
    assert (page.evaluate(_COVERED), page.evaluate(_PLACES)) == ([], places)
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    check_page(page)
    page.context.set_offline(False)
    tap(page, "Past your loss limit")
    expect(sheet(page)).to_contain_text("You are past your $50 loss limit")


def test_every_sheet_passes_the_checks(story, phone_of):
    story.player("Absent")
    story.start("Ana Ben Cal", cash="Ben")
    page = at_table(story, phone_of)
    for opener in ("Add a player", "More", "Feed", "Count out"):
        tap(page, opener)
        check_page(page)
        page.keyboard.press("Escape")
    open_seat(page, "Ben").get_by_role("textbox").fill("84.50")
    expect(sheet(page).locator("#tonight")).to_contain_text("+$64.50")
    check_page(page)
    tap(sheet(page), "Lend or borrow")
    check_page(page)


def test_a_forgotten_rebuy_is_found_and_booked_from_the_hint(story, phone_of, monkeypatch):
    monkeypatch.setattr(closing, "CLOSING_CHECKS", [lambda night: "A hand is half logged."])
    story.start("Ana Ben Cy")
    page = at_table(story, phone_of)
    tap(page, "Count out")
    stack_field(page, "Ana").fill("20")
    tap(page, "Plus, for Ana")
    page.keyboard.type("15")
    expect(stack_field(page, "Ana")).to_have_value("20+15")
    expect(page.locator("#so-far")).to_contain_text("2 still to count$25 to go")
    count(page, Ben=10, Cy=35)
    expect(page.locator("#verdict-title")).to_have_text("The count is $20 over")
    expect(page.locator("#whose")).to_contain_text("If a rebuy of $20 was not logged, whose was it?")
    check_page(page)
    tap(page, "forgotten rebuy of $20 for Ben")
    tap(sheet(page), "Undo")
    tap(page, "forgotten rebuy of $20 for Cy")
    expect(page.locator("#verdict-title")).to_have_text("It balances")
    expect(page.locator("#closing")).to_contain_text("A hand is half logged.")
    stack_field(page, "Ana").fill("36")
    expect(page.locator("#cannot-close")).to_contain_text("Save it before you close")
    stack_field(page, "Ana").fill("35")
    tap(page, "Close the night")
    expect(page.locator("[data-page=closed]")).to_be_attached()
    assert story.results == {"Ana": 15, "Ben": -10, "Cy": -5}


def test_a_doubled_rebuy_is_removed_from_the_hint_and_a_gap_is_shared_in_whole_dollars(story, phone_of):
    story.start("Ana Ben Cy")
    play.buy_in(story.by, story.seat("Ben"))
    story.count(Ana=30, Ben=20, Cy=10)
    page = phone_of(story.owner, story.url("count", story.night.pk))
    tap(page, "Remove one: Ben rebuys")
    expect(page.locator("#verdict-title")).to_have_text("It balances")
    expect(page.locator("#count-status")).to_contain_text("Undone: Ben rebuys")
    count(page, Ana=26)
    page.get_by_label("Or decide who bears the gap").select_option(label="Share it evenly")
    tap(page, "Close the night")
    expect(page.locator("[data-page=closed]")).to_be_attached()
    assert story.results == {"Ana": 8, "Ben": 1, "Cy": -9}


def test_the_count_asks_about_another_phones_cash_out_and_about_cash_that_was_handed_over(story, phone_of):
    story.start("Ana Ben Cy", cash="Ana Ben Cy")
    play.cash_out(story.by, story.seat("Cy"), 5300, from_box=True)
    page = at_table(story, phone_of)
    tap(page, "Count out")
    play.cash_out(story.by, story.seat("Ben"), 450)
    expect(stack_field(page, "Ben")).to_have_value("4.50")
    count(page, Ana="20.50", Ben=0, Cy=35)
    expect(sheet(page)).to_contain_text("Ben was cashed out for $4.50 meanwhile.")
    tap(page, "Keep $4.50")
    count(page)
    handed = page.get_by_label("What was Cy handed from the box?")
    expect(handed).to_be_focused()
    check_page(page)
    handed.fill("35")
    count(page)
    all_sent(page)
    night = NightSheet(story.night)
    assert ([row.cashed for row in night.rows], night.box, night.gap) == ([2050, 450, 3500], 2500, 0)


def test_chips_are_counted_by_colour_in_chips_or_in_money_with_the_servers_rounding(story, phone_of):
    colours = [["White", 1], ["Red", 25]]
    Club.objects.update(rate_chips=3000, rate_money=2000, smallest_chip=1, chip_set=colours)
    story.club.refresh_from_db()
    story.start("Ana Ben Cy")
    page = at_table(story, phone_of)
    tap(page, "Count out")
    stack_field(page, "Ana").fill("7k")
    stack_field(page, "Ben").focus()
    expect(sheet(page)).to_contain_text("“7k” is not an amount")
    stack_field(page, "Ana").fill("1,000")
    expect(page.locator("#so-far")).to_contain_text("2 still to count$53.33 to go")
    page.get_by_label("In money").check()
    stack_field(page, "Ben").fill("20")
    page.get_by_label("By colour").check()
    stack_field(page, "Cy, Red").fill("100+100")
    expect(page.locator("#so-far")).to_contain_text("All countedNo gap")
    assert len(NightSheet(story.night).playing) == 3
    fits(page)
    count(page)
    expect(find(page, "Close the night")).to_be_visible()
    assert booked(story)[-3:] == [
        "Ana cashes out $6.66 (1,000 chips)",
        "Ben cashes out $20.00",
        "Cy cashes out $33.33 (200 red)",
    ]


def test_a_slip_is_caught_at_its_field_and_typing_outlasts_the_sheet_and_other_phones(story, phone_of):
    story.start("Ana Ben")
    page = at_table(story, phone_of)
    field = open_seat(page, "Ana").get_by_role("textbox")
    field.fill("1.005")
    play.buy_in(story.by, story.seat("Ben"))
    shows("$60", page)
    field.press("Enter")
    expect(sheet(page).locator(".wrong")).to_contain_text("too finely divided")
    expect(field).to_be_focused()
    page.go_back()
    expect(open_seat(page, "Ana").get_by_role("textbox")).to_have_value("1.005")
    page.go_back()
    cash_out(page, "Ana", "15")
    shows("$45", page)
    tap(open_seat(page, "Ana"), "Come back with the same chips")
    shows("$60", page)
    sit_down(page, " ben ")
    expect(sheet(page)).to_contain_text("Ben already has a seat.")
    all_sent(page)
    assert NightSheet(story.night).on_table == 6000


def test_seats_are_reordered_by_dragging_by_keyboard_and_by_two_taps(story, phone_of):
    story.start("Ana Ben Cal Di")
    page = at_table(story, phone_of, viewport={"width": 1280, "height": 800}, is_mobile=False, has_touch=False)
    expect(page.locator("#records-column #feed li")).to_have_count(4)
    check_page(page)
    tap(page, "More")
    tap(page, "Seat order")
    guard_has_lapsed(page)
    find(page, "Move Di").drag_to(find(page, "Move Ben"))
    find(page, "Move Ana").press("ArrowDown")
    expect(find(page, "Move Ana")).to_be_focused()
    tap(page, "Move Cal")
    tap(page, "Move Di")
    check_page(page)
    tap(page, "Save the order")
    expect(page.locator(".seat .name b")).to_have_text(["Cal", "Di", "Ana", "Ben"])
    all_sent(page)
    assert [row.player.name for row in NightSheet(story.night).rows] == ["Cal", "Di", "Ana", "Ben"]


def test_a_member_and_a_link_follow_the_table_and_can_change_nothing(story, phone_of, new_phone, live_site):
    ben = story.account("Ben")
    name = "<img/src=x>"
    token = seating.share(story.by, story.start(f"Ben {name}"), True).token
    member, guest = phone_of(ben.user, story.url("night", story.night.pk)), new_phone()
    guest.goto(f"{live_site.lan_url}/n/{token}/")
    play.buy_in(story.by, story.seat(name))
    for page in (member, guest):
        expect(tile(page, name)).to_contain_text("in for $40")
        expect(page.locator("#seats button")).to_have_count(0)
        check_page(page)
        tap(page, "Feed")
        expect(page.locator("#feed li")).to_have_count(3)
    story.count(**{"Ben": 60, name: 0})
    story.close()
    expect(guest.locator("[data-page=closed]")).to_be_attached()
    closing.reopen(story.by, Night.objects.get())
    shows("$0", guest)


def test_the_page_reads_and_writes_amounts_as_the_server_does(story, phone_of):
    units = [
        Unit("USD", "en_US", 2),
        Unit("EUR", "de_DE", 2),
        Unit("EUR", "fr_FR", 2),
        Unit("CHF", "de_AT", 2),
        Unit("INR", "en_IN", 2),
        Unit("JPY", "ja_JP", 0),
        Unit("KWD", "ar_KW", 3),
        Unit("SEK", "sv_SE", 2),
        Unit(None),
    ]
    chance = random.Random(12)
    pieces = [
        *"0012359.,.,' -+",
        "000",
        "50",
        "$",
        "€",
        "kr",
        "usd",
        "chips",
        "²",
        "٣",
        "５",
        "\u00a0",
        "\u200f",
        "’",
        "e",
    ]
    texts = ["12,50", "1,000", "1.005", "1,23,456", "1 000,5", "10000000000000", ".5", "5.", "(5)", "NaN"]
    texts += ["".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(1500)]
    amounts = [0, 5, 100, -2050, 123456, 10**12, *(chance.randrange(10**9) for _ in range(20))]

    def parsed(unit, text):
        try:
            return unit.parse(text)
        except AmountError as error:
            return str(error)

    page = phone_of(story.owner)
    for unit in units:
        read, written = page.evaluate(
            """async ([unit, texts, amounts]) => {
                const {parse, show, typed} = await import("/static/homegame/table/amounts.js");
                const both = (n) => [show(n, unit, {signed: true}), typed(Math.abs(n), unit)];
                const parsed = (text) => { try { return parse(text, unit); } catch (error) { return error.message; } };
                return [texts.map(parsed), amounts.map(both)];
            }""",
            [unit_for_scripts(unit), texts, amounts],
        )
        assert [(text, got) for text, got in zip(texts, read, strict=True) if got != parsed(unit, text)] == [], unit
        assert written == [[unit.show(n, signed=True, brief=True), unit.typed(abs(n))] for n in amounts]
