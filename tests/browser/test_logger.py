import pytest
from playwright.sync_api import expect

from games import Blinds, game_named
from tests.browser.checks import check_page
from tests.browser.thumb import double_tap, tap
from tests.hands.test_logger import SIDE_POT, deal, log
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.services import calling, live, recording
from tracker.nights.services import dealing, seating


@pytest.fixture
def page(story, host):
    seating.change_night(story.by, story.start("Ana Ben Cal"), small_blind=25, big_blind=50)
    host.set_viewport_size({"width": 360, "height": 740})
    return host


def open_logger(page, story, game=None):
    if game:
        calling.call_game(story.by, story.night, game_named(game))
        dealing.remember_game(story.by, story.night, game, {"ante": 100})
    page.goto(story.url("logger", story.night.pk))


def turn(page, prompt):
    expect(page.locator("#turn h2")).to_contain_text(prompt)
    return page.locator("#turn")


def seat(page, name):
    return page.locator("#felt").get_by_role("group", name=name)


def when(page, prompt, button):
    tap(turn(page, prompt), button)


def cards(page, prompt, which):
    for card in which.split():
        tap(turn(page, prompt).locator(f".key[value='{card}']:visible"))


def test_a_holdem_hand_with_a_side_pot_is_logged_by_a_tired_host(story, page):
    open_logger(page, story)
    check_page(page)
    tap(page, "Stacks and stakes")
    check_page(page)
    page.get_by_label("Ana’s stack").fill("5")
    tap(page.locator("#deal"), "Save")
    expect(page.locator("#deal")).to_be_hidden()
    expect(seat(page, "Ana")).to_contain_text("$4.75")

    call = turn(page, "Cal to act").locator("[value=call]")
    place = call.bounding_box()
    page.get_by_label("Another total").fill("0.75")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Cal raises to 0.75, but the least is 1.00.")
    assert call.bounding_box() == place
    double_tap(call)
    expect(turn(page, "Ana to act").locator("#undo small")).to_have_text("Cal calls $0.50")
    expect(page.locator("#status")).to_be_empty()
    when(page, "Ana to act", "Fold")
    when(page, "Ben to act", "Undo move")
    when(page, "Ana to act", "All in $5")
    turn(page, "Ben to act")
    page.mouse.move(0, 0)
    assert call.bounding_box() == place

    page.context.set_offline(True)
    tap(call)
    expect(page.locator("#status")).to_contain_text("No signal")
    page.context.set_offline(False)
    when(page, "Ben to act", "Call $4.50")
    turn(page, "Cal to act")
    page.reload()
    when(page, "Cal to act", "Call $4.50")
    turn(page, "Deal the flop")
    check_page(page)
    cards(page, "Deal the flop", "2c 8d")
    tap(page.locator("#turn [data-undo]:visible"))
    cards(page, "Deal the flop", "7d 9h")
    when(page, "Ben to act", "All in $15")
    when(page, "Cal to act", "Call $15")
    expect(turn(page, "Deal the turn").locator(".key[value='7d']")).to_be_disabled()
    for prompt, held in {"the turn": "Js", "the river": "3s", "Ana": "Ah Ad", "Ben": "Kh Kd", "Cal": "Qh Qd"}.items():
        cards(page, prompt, held)
    expect(page.locator("#why h2")).to_contain_text(["Main pot, $15", "Side pot, $30"])
    check_page(page)
    double_tap(turn(page, "The hand is over"), "Save the hand")
    expect(page.locator("#replayer")).to_be_visible()
    assert (Hand.objects.get().verdict, HandInPlay.objects.count()) == ("verified", 0)
    tap(page, "Next hand")
    expect(page.locator(".place")).to_have_count(2)
    expect(seat(page, "Ana")).to_contain_text("$14.75")
    expect(seat(page, "Ana").get_by_role("img", name="Dealer")).to_be_visible()
    expect(page.get_by_text("Not dealt in: Cal")).to_be_visible()


def test_a_draw_hand_with_seen_and_unseen_discards(story, page):
    open_logger(page, story, "five-card-draw")
    tap(page, "More")
    check_page(page)
    tap(page, "Log something else")
    check_page(page)
    for card in ("Ah", "Ad"):
        tap(page.locator(f"#unlisted .key[value='{card}']"))
    tap(page, "Log it")
    expect(page.locator("#felt").get_by_role("img", name="ace of hearts")).to_be_visible()
    for name, button in (("Ana", "Check"), ("Ben", "Check"), ("Cal", "Fold")):
        when(page, f"{name} to act", button)
    when(page, "Ana draws", "Stand pat")
    tap(turn(page, "Ben draws").locator("summary"))
    check_page(page)
    cards(page, "Ben draws", "2c")
    when(page, "Ben draws", "Draw 2")
    for name in ("Ana", "Ben"):
        when(page, f"{name} to act", "Check")
    cards(page, "Ana shows", "Ah Ad 9c 5s 4d")
    when(page, "Ben shows", "Muck")
    when(page, "The hand is over", "Save the hand")
    expect(page.locator("#payouts")).to_contain_text("Ana $3")


def test_splits_takes_ranks_and_gives_the_odds(story, page):
    calling.call_game(story.by, story.night, game_named("splits"))
    open_logger(page, story)
    check_page(page)
    page.get_by_label("Ante", exact=True).fill("1")
    tap(page, "Deal")
    double_tap(turn(page, "Deal Ana").locator(".key[value='K?']"))
    cards(page, "Deal Ben", "9?")
    cards(page, "Deal Cal", "5?")
    for name, button in (("Ben", "Check"), ("Cal", "Fold"), ("Ana", "Check")):
        when(page, f"{name} to act", button)
    expect(page.locator("[data-note]")).to_contain_text(["Shows ½", "Shows 9", "Folded"])
    when(page, "Ana draws", "Odds")
    page.get_by_label("Add the down card").select_option("6")
    expect(page.locator("#odds tbody tr").first).to_have_text("723%23%")
    check_page(page)
    tap(page.locator("#odds"), "Close")
    when(page, "Ana draws", "Pass")
    cards(page, "Ben draws", "8?")
    expect(seat(page, "Ben")).to_contain_text("Shows 17")


def test_the_replayer_plays_by_itself_to_the_final_stacks_and_takes_keys(story, page, new_phone, live_site):
    story.start("Ana Ben Cy")
    hand = recording.share(story.by, live.finish(story.by, log(story, deal(story), SIDE_POT), True), True)
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install()
    page.goto(story.url("hand", story.night.pk, hand.pk))
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.clock.run_for(30_000)
    expect(page.locator("#said")).to_have_text("Ana wins $15. Ben wins $30.")
    expect(page.locator("[data-stack]")).to_have_text(["$15", "$30", "$0"])
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    guest = new_phone(reduced_motion="reduce")
    guest.goto(f"{live_site.lan_url}/h/{hand.token}/")
    expect(guest.get_by_role("button", name="Play", exact=True)).to_be_visible()
    for _ in range(3):
        guest.keyboard.press("ArrowRight")
    expect(guest.locator("[data-note]")).to_have_text(["17%", "23%", "60%"])
    check_page(guest)
    tap(guest.locator(".streets"), "Turn")
    expect(guest.locator("#said")).to_have_text("The turn: J♠.")
    guest.keyboard.press("Home")
    expect(guest.locator(".place .facedown")).to_have_count(6)


_OVERLAPS = """() => {
    const boxes = [...document.querySelectorAll(".plate, .held .cards, .centre .cards, [data-pot]")]
        .map((each) => each.getBoundingClientRect()).filter((box) => box.width && box.height);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).length;
}"""


@pytest.mark.parametrize(("game", "seats"), [("holdem", 2), ("omaha", 10), ("holdem", 15)])
def test_the_replayers_seats_do_not_overlap(story, page, game, seats):
    names = [f"Bartholomew{number}" for number in range(seats)]
    story.start(" ".join(names))
    in_play = deal(story, game_named(game), Blinds(25, 50), **dict.fromkeys(names, 20))
    hand = live.finish(story.by, log(story, in_play, ",".join(["fold"] * (seats - 1))), True)
    page.goto(story.url("hand", story.night.pk, hand.pk))
    expect(page.locator(".place:has(.card)").first).to_be_visible()
    page.keyboard.press("Home")
    assert (page.locator(".place").count(), page.evaluate(_OVERLAPS)) == (seats, 0)
    play = page.locator("[data-go=play]").bounding_box()
    assert play["y"] + play["height"] <= page.locator(".foot").bounding_box()["y"]


def test_a_hand_that_ends_on_another_phone_does_not_pull_back_a_scorer_who_is_leaving(story, page):
    in_play = deal(story, Ana=20, Ben=20)
    story.count(Ana=20, Ben=20, Cal=20)
    story.close()  # so that the logger has no next hand to offer, and tells its page to leave
    open_logger(page, story)
    night, held = f"**{story.url('night', story.night.pk)}", []
    page.route(night, lambda route: held.append(route))
    page.get_by_role("link", name="Back").tap(no_wait_after=True)
    with page.expect_response(lambda answer: "hx-redirect" in answer.headers):
        live.give_up(story.by, in_play)
    with page.expect_request(lambda request: "/log/" in request.url) as following:
        pass
    assert not following.value.is_navigation_request()
    held[0].continue_()
    page.wait_for_url(night)
