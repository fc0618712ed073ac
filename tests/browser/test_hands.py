from playwright.sync_api import expect

from tests.browser import thumb
from tests.browser.checks import fits
from tests.browser.taps import buy, pick, start, tap, unfold
from tests.formats.reading import SAMPLES


def sit_three(page):
    start(page, "Ben, Cal")
    for count, name in enumerate(["Ana", "Ben", "Cal"], 1):
        buy(page, name, f"${20 * count}.00")


def when(page, turn, button):
    expect(page.locator("#turn h2")).to_contain_text(turn)
    thumb.tap(page.locator("#turn").get_by_role("button", name=button, exact=len(button) < 3).first)


def cards(page, turn, which):
    when(page, turn, "Pick")
    for card in which.split():
        page.locator(f"#picker [value='{card}']").tap()


def replay_to(page, words):
    for _ in range(40):
        if words in page.locator("#said").inner_text():
            return page.locator(".frame:visible")
        page.keyboard.press("ArrowRight")
    raise AssertionError(words)


def test_a_holdem_hand_with_a_side_pot_is_logged_replayed_and_put_right_in_the_plan(host):
    page = host
    sit_three(page)
    tap(page, "Every action")
    for label, amount in {"Small blind": "0.25", "Big blind": "0.50", "Ana’s stack": "5"}.items():
        page.get_by_label(label, exact=True).fill(amount)
    tap(page, "Deal")
    expect(page.locator("#turn h2")).to_contain_text("Cal to act")
    page.get_by_label("Another amount").fill("0.75")
    page.keyboard.press("Enter")
    expect(page.locator("#turn .wrong")).to_have_text("Cal raises to 0.75, but the least is 1.00.")
    page.get_by_label("Another amount").fill("2")
    page.keyboard.press("Enter")
    when(page, "Ana to act", "Fold")
    when(page, "Ben to act", "Undo")
    when(page, "Ana to act", "Raise to $5")
    when(page, "Ben to act", "Call $4.50")
    expect(page.locator("#turn h2")).to_contain_text("Cal to act")
    page.reload()
    when(page, "Cal to act", "Call $3")
    cards(page, "Deal the flop", "2c 7d 9h")
    when(page, "Ben opens", "Bet $15")
    when(page, "Cal to act", "Call $15")
    when(page, "Deal the next card", "Pick")
    expect(page.locator("#picker [value='7d']")).to_be_disabled()
    page.locator("#picker [value='Js']").tap()
    cards(page, "The turn", "3s")
    for name, held in {"Ana": "Ah Ad", "Ben": "Kh Kd", "Cal": "Qh Qd"}.items():
        cards(page, f"{name} shows", held)
    expect(page.locator("#why h3")).to_have_text(["Main pot $15.00", "Side pot $30.00"])
    fits(page)
    when(page, "The hand is over", "Paid otherwise")

    expect(replay_to(page, "Cal calls $15, all in").locator(".chips")).to_have_text(
        ["28% equity", "64% equity", "9% equity"]
    )
    tap(page, "Last step")
    expect(page.locator("#said")).to_contain_text("Side pot: Ben wins with a pair of kings")
    fits(page)
    page.get_by_text("Say what was paid").tap()
    page.get_by_label("Ben", exact=True).fill("45")
    tap(page, "Check the payout")
    tap(page, "Next hand")
    expect(page.get_by_label("Ben’s stack")).to_have_value("45")
    expect(page.get_by_label("Dealer").locator(":checked")).to_have_text("Ana")
    page.locator("a.back").tap()
    expect(page.locator(".panel.mispaid")).to_contain_text("Ana is owed $15.00; Ben got $15.00 too much.")
    tap(page, "Book the correction")
    expect(page.locator(".panel.mispaid")).to_have_count(0)
    tap(page, "Count out")
    for name, stack in {"Ana": "15", "Ben": "45", "Cal": "0"}.items():
        page.get_by_role("textbox", name=name).fill(stack)
    tap(page, "Check the count")
    tap(page, "Close the night")
    expect(page.locator("#plan li")).to_contain_text(["Cal pays Ana$10.00", "Cal pays Ben$10.00"])


def test_a_splits_hand_with_a_pass_and_a_later_draw_is_logged_and_replayed(host):
    page = host
    sit_three(page)
    tap(page, "Every action")
    tap(page, "Splits")
    page.get_by_label("Ante").fill("1")
    tap(page, "Deal")
    for name, rank in {"Ana": "K", "Ben": "9", "Cal": "5"}.items():
        when(page, f"{name}’s card", rank)
    when(page, "Ben opens", "Bet $1")
    when(page, "Cal to act", "Fold")
    when(page, "Ana to act", "Call $1")
    expect(page.locator("#felt .place small")).to_contain_text(["shows ½", "shows 9", "Folded"])
    page.get_by_label("Add the down card").fill("6")
    tap(page, "Odds")
    expect(page.locator("#turn tbody tr").first).to_have_text("723%23%")
    fits(page)
    for turn, button in [
        *[("Ana draws", "Pass"), ("Ben draws", "8"), ("Ben opens", "Check"), ("Ana to act", "Check")],
        *[("Ana draws", "Q"), ("Ben draws", "Pass"), ("Ben opens", "Check"), ("Ana to act", "Check")],
        *[("Ana draws", "Pass"), ("Ben draws", "Pass"), ("Ben opens", "Check"), ("Ana to act", "Check")],
        *[("Ana shows", "6"), ("Ben shows", "10"), ("The hand is over", "Paid as shown")],
    ]:
        when(page, turn, button)
    expect(page.locator("#verdict")).to_have_text("verified")
    replay_to(page, "Ana passes")
    expect(replay_to(page, "Ana draws Q")).to_contain_text("shows 1")
    assert "Ana’s 7 hits 7" in replay_to(page, "Ben’s 27 hits 27").get_attribute("data-words")


def test_the_taps_that_the_manual_counts(host):
    page = host
    sit_three(page)
    page.context.add_init_script("addEventListener('pointerdown', () => sessionStorage.taps++, true)")
    page.reload()

    def taps(*steps, until):
        page.evaluate("sessionStorage.taps = 0")
        for step in steps:
            step()
        where, text = until
        expect(page.locator(where)).to_contain_text(text)
        return page.evaluate("Number(sessionStorage.taps)")

    def press(name):
        return lambda: tap(page, name)

    def type_in(label, text, within=None):
        return lambda: ((within or page).get_by_role("textbox", name=label).tap(), page.keyboard.type(text))

    assert taps(press("$20 for Ben"), until=("#on-table", "$80.00")) == 1
    won = [press("Who won"), page.get_by_role("checkbox", name="Cal").tap, type_in("How much?", "12")]
    assert taps(*won, press("Keep the hand"), until=("#hands", "$12.00 to Cal")) == 4

    held = {"Board": "2c 7d 9h Js 3s", "Ana’s cards": "Ah Ad", "Ben’s cards": "Kh Kd", "Cal’s cards": "Qh Qd"}
    picks = [lambda each=each: pick(page, *each) for each in held.items()]
    ask, figures = [type_in("Size of the pot", "9"), press("Who gets what?")], "#payouts .figure"
    assert taps(press("Showdown"), *picks, *ask, until=(figures, ["$9.00", "$0.00", "$0.00"])) == 18
    tap(page, "Back to the table")

    totals = [type_in(f"{name}’s cards", total) for name, total in {"Ana": "7", "Ben": "26.5", "Cal": "20"}.items()]
    assert taps(press("Showdown"), press("Splits"), *totals, *ask, until=("#why", "Ana’s 7 hits 7")) == 7
    for name, won in {"Ana": "$4.50", "Ben": "$4.50", "Cal": "$0.00"}.items():
        expect(page.locator("#payouts li", has_text=name).locator(".figure")).to_have_text(won)
    tap(page, "Back to the table")

    cash_out = [type_in("Cash out", "30", page.locator(".seat", has_text="Ana")), press("Cash out")]
    assert taps(lambda: unfold(page, "Ana"), *cash_out, until=("#on-table", "$50.00")) == 3


def test_an_upload_shows_its_progress_and_then_its_hands(host):
    tap(host, "Hands")
    tap(host, "Import hands")
    text = "".join(SAMPLES["stars.txt"].replace("#17", f"#{number}") for number in range(600))
    host.get_by_label("Hand histories").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    host.get_by_label("No money").check()
    host.get_by_role("button", name="Import").tap()
    expect(host.get_by_role("progressbar")).to_be_visible()
    tap(host, "600 verified")
    expect(host.get_by_role("heading", name="600 hands")).to_be_visible()


def test_a_hand_that_ends_on_another_phone_does_not_pull_back_a_scorer_who_is_leaving(host):
    sit_three(host)
    night = host.url
    host.goto(night + "log/?game=splits")
    host.get_by_label("Ante").fill("1")
    tap(host, "Deal")
    expect(host.locator("#turn")).to_be_visible()
    other, held = host.context.new_page(), []
    other.goto(host.url)
    other.get_by_text("Give up this hand").tap()
    host.route(night, lambda route: held.append(route))
    host.locator("a.back").tap()
    with host.expect_response(lambda answer: "hx-redirect" in answer.headers):
        tap(other, "Give it up")
    with host.expect_request(lambda request: "/log/" in request.url) as following:
        pass
    assert not following.value.is_navigation_request()
    held[0].continue_()
    host.wait_for_url(night)
