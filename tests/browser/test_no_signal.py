"""An open cash night's page, with no network."""

from playwright.sync_api import expect

from tests.browser.cash_table import (
    all_sent,
    buy,
    cash_out,
    count,
    fill_in,
    leave_a_gap,
    open_seat,
    sheet,
    shows,
    sit_down,
    stack_field,
    tile,
    until,
)
from tests.browser.thumb import tap
from tracker.nights.feed import feed_items
from tracker.nights.services import play, seating
from tracker.nights.sheet import NightSheet

_DRAWN = """async () => {
    const {currentTable, dueOf, gapOf} = await import("/static/homegame/table/state.js");
    const table = currentTable();
    const seats = table.seats.map((seat) => [seat.name, seat.state, seat.bought, seat.cashed, dueOf(table, seat)]);
    return [seats, table.box, gapOf(table)];
}"""


def play_a_night(page):
    sit_down(page, "Di")
    tap(page, "Buy everyone in")
    buy(page, "Di")
    buy(page, "Cal")
    tap(page.locator("#status"), "Undo")
    tap(fill_in(page, "Cal", "Buy in for another amount", "10+5", "By an app", "Ana"))
    tap(fill_in(page, "Ben", "Buy chips from a player", "20", other="Di"))
    take_off = fill_in(page, "Ana", "Take chips off", "500", "From the box")
    tap(take_off)
    expect(sheet(page)).to_contain_text("The table holds only $115.")
    sheet(page).get_by_label("How much?").fill("5")
    tap(take_off)
    tap(fill_in(page, "Ana", "Lend or borrow", "10", other="Di", note="Taxi"))
    tap(fill_in(page, "Ben", "Side bet", "3", "Won", "Cal"))
    cash_out(page, "Di", "12.50")
    tap(fill_in(page, "Di", "Settle now", other="The box"))
    count(page, Ana="20+30", Ben="42.50", Cal=25)
    expect(page.locator("#verdict-title")).to_have_text("The count is $20 over")
    tap(page, "forgotten rebuy of $20 for Cal")
    expect(page.locator("#verdict-title")).to_have_text("It balances")


def book_of(night):
    sheet = NightSheet(night)
    seats = [[row.player.name, row.state, row.bought, row.cashed, row.due] for row in sheet.rows]
    # In the order of logging, since the forgotten rebuy is dated by how long the night took.
    items = sorted(feed_items(sheet, private=True), key=lambda item: item.entry.pk)
    return [seats, sheet.box, sheet.gap], [(item.words, item.note) for item in items if not item.undone]


def test_a_whole_night_with_no_signal_gives_the_same_book_as_with_one(story, phone_of):
    books = []
    for offline in (True, False):
        story.night = night = seating.start(story.by, guests=["Ana", "Ben", "Cal"])
        seating.change_seat(story.by, story.seat("Ben"), pays_cash=True)
        page = phone_of(story.owner, story.url("night", night.pk))
        page.context.set_offline(offline)
        play_a_night(page)
        drawn = page.evaluate(_DRAWN)
        if offline:
            expect(page.locator("#cannot-close")).to_contain_text("Closing needs the network")
            expect(page.locator(".seat.unsent")).to_have_count(4)
            assert not night.table.entries.exists()
            page.context.set_offline(False)
        all_sent(page)
        books.append(book_of(night))
        assert drawn == books[-1][0]
        page.context.close()
    assert books[0] == books[1]
    assert len(books[0][1]) == 16


def test_the_seat_changes_before_the_answer_and_a_lost_answer_is_counted_once(story, phone_of, live_site):
    story.start("Ana Ben")
    page = phone_of(story.owner, story.url("night", story.night.pk), base_url=live_site.url, service_workers="block")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/taps/", lose_the_answer)
    buy(page, "Ben")
    expect(tile(page, "Ben")).to_contain_text("in for $40")
    with page.expect_response(lambda answer: "?seen=" in answer.url and answer.status == 200):
        expect(page.locator(".seat.unsent")).to_have_count(1)
    page.reload()
    shows("$60", page)
    tap(page, "Feed")
    tap(page, "Undo: Ben rebuys for $20")
    shows("$40", page)
    page.unroute_all(behavior="wait")
    all_sent(page)
    shows("$40", page)
    assert (story.night.table.entries.count(), NightSheet(story.night).on_table) == (4, 4000)


def test_taps_from_two_tabs_arrive_once_and_in_order_and_one_that_no_longer_fits_is_shown(story, phone_of):
    story.start("Ana Ben Cy")
    first = phone_of(story.owner, story.url("night", story.night.pk))
    second = first.context.new_page()
    second.goto(first.url)
    first.context.set_offline(True)
    buy(first, "Cy")
    cash_out(second, "Cy", "7")
    buy(first, "Ben")
    cash_out(second, "Ana", "9")
    shows("$84", first, second)
    leave_a_gap(first)
    play.cash_out(story.by, story.seat("Ben"), 500)
    play.cash_out(story.by, story.seat("Ana"), 800)
    first.context.set_offline(False)
    for page in (first, second):
        expect(page.locator("#queue")).to_contain_text("Not logged: Ana cashes out $9")
    shows("$80 short", first, second)
    assert [(row.state, row.bought, row.cashed) for row in NightSheet(story.night).rows] == [
        ("out", 2000, 800),
        ("out", 4000, 500),
        ("out", 4000, 700),
    ]


def test_on_plain_http_nothing_leads_to_the_browsers_error_page_and_typed_counts_survive(story, host):
    story.start("Ana Ben")
    before = host.url
    host.goto(story.url("night", story.night.pk))
    table = host.url
    host.context.set_offline(True)
    tap(host, "Count out")
    stack_field(host, "Ana").fill("20+5")
    host.go_back()
    expect(sheet(host)).to_have_count(0)
    host.go_back()
    expect(host.locator("#status")).to_contain_text("No signal")
    host.get_by_role("link", name="Home").first.tap()
    open_seat(host, "Ben").get_by_role("link", name="As a guest").dispatch_event("click")
    expect(sheet(host)).to_contain_text("No signal")
    assert host.url == table

    host.context.set_offline(False)
    expect(host.locator("[data-waiting-note]")).to_be_empty()
    host.reload()
    tap(host, "Count out")
    expect(stack_field(host, "Ana")).to_have_value("20+5")
    host.keyboard.press("Escape")
    host.go_back()
    expect(host).to_have_url(before)


def test_a_count_that_another_phone_overtook_is_asked_about_and_nothing_typed_is_lost(story, phone_of):
    story.start("Ana Ben")
    page = phone_of(story.owner, story.url("night", story.night.pk))
    page.context.set_offline(True)
    count(page, Ana=10, Ben=0)
    play.cash_out(story.by, story.seat("Ben"), 3000)
    page.context.set_offline(False)
    expect(sheet(page)).to_contain_text("Not logged: The count: Ana $10, Ben $0")
    tap(page, "Keep $30")
    all_sent(page)
    assert [row.cashed for row in NightSheet(story.night).rows] == [1000, 3000]


def test_over_https_the_table_opens_with_no_network_until_its_user_signs_out(story, phone_of, live_site):
    story.start("Ana Ben")
    page = phone_of(story.owner, story.url("night", story.night.pk), base_url=live_site.url)
    table = page.url
    until(page, "navigator.serviceWorker.controller && await caches.match(location.pathname, {ignoreVary: true})")
    buy(page, "Ben")
    all_sent(page)
    page.context.set_offline(True)
    page.context.route("**/*", lambda route: route.abort())
    buy(page, "Ana")
    page.reload()
    shows("$80", page)
    page.goto("/")
    shows("$80", page)
    assert page.url == table

    page.context.unroute("**/*")
    page.context.set_offline(False)
    all_sent(page)
    page.context.clear_cookies()
    page.goto("/sign-in/")
    until(page, "(await caches.keys()).join() === 'homegame'")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('table'))") == []
