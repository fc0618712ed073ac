import pytest
from playwright.sync_api import expect

from games import Blinds, game_named
from tests.browser.checks import check_page
from tests.browser.thumb import double_tap, tap
from tests.hands.screen import Screen
from tests.hands.test_logger import SIDE_POT, deal, log, paid
from tracker.hands.middle import in_middle
from tracker.hands.models import Hand
from tracker.hands.records import Record
from tracker.hands.services import live
from tracker.hands.services.calling import call_game
from tracker.nights.services import play


@pytest.fixture
def page(story, host):
    """A phone that is 360 px wide, at the table, with its taps counted."""
    story.start("Ana Ben Cal Di")
    host.set_viewport_size({"width": 360, "height": 740})
    host.context.add_init_script("addEventListener('pointerdown', () => sessionStorage.taps++, true)")
    host.goto(story.url("night", story.night.pk))
    host.evaluate("sessionStorage.taps = 0")
    return host


def taps(page):
    return page.evaluate("Number(sessionStorage.taps)")


def choose(page, names):
    for name in names.split():
        tap(page.locator(".pickers"), name)


def keys(page, cards):
    for card in cards.split():
        page.locator(f".key[value='{card}']:visible").tap()


def open_verdict(page, answer):
    expect(page.locator("#answer")).to_have_text(answer)
    tap(page.locator("#leader"))
    expect(page.locator("#verdict")).to_be_visible()


def give_pot(page, amount):
    tap(page, "Add the pot size")
    page.get_by_label("Size of the pot").fill(amount)
    page.keyboard.press("Enter")


def save(page):
    tap(page.locator("#verdict"), "Save the hand")
    expect(page.locator("#status")).to_contain_text("The hand is saved.")


def test_a_three_way_holdem_showdown_takes_16_taps_and_its_note_survives_star_and_share(page):
    tap(page, "Who wins?")
    choose(page, "Ana Ben Cal")
    keys(page, "2c 7d 9h Js 3s Ah Ad Kh Kd")
    expect(page.locator("#answer")).to_have_text("So far: Ana wins")
    expect(page.locator(".key[value='Kd']")).to_be_disabled()
    check_page(page)
    keys(page, "9c 9d")
    open_verdict(page, "Cal wins")
    assert taps(page) <= 16
    expect(page.locator("#verdict .plays")).to_have_count(5)
    give_pot(page, "9")
    expect(page.locator("#payouts")).to_have_text("Cal $9")
    check_page(page)
    double_tap(page.locator("#verdict"), "Save the hand", 60)
    expect(page.locator("#status")).to_contain_text("The hand is saved.")
    assert Hand.objects.get().verdict == "verified"

    page.get_by_label("Note").fill("A set on the flop")
    for button in ("Star", "Share"):
        tap(page, button)
        expect(page.get_by_label("Note")).to_have_value("A set on the flop")
    check_page(page)
    tap(page, "Next hand")
    expect(page.locator("#answer")).to_have_text("Tap who showed")


def test_follow_the_queen_is_called_at_the_table_and_asks_what_followed_her(story, page):
    tap(page.locator("#deal-line button").first)
    page.get_by_label("Search for a game").fill("queen")
    expect(page.locator("#game-buttons")).to_contain_text("Follow the")
    with page.expect_response("**/?part=records"):  # another phone's rebuy redraws the sheet
        play.buy_in(story.by, story.seat("Ben"))
    page.wait_for_timeout(100)
    expect(page.get_by_label("Search for a game")).to_have_value("queen")
    tap(page, "Follow the")
    expect(page.locator("#deal-line")).to_contain_text("Follow the")
    tap(page, "Who wins?")
    choose(page, "Ana Ben")
    keys(page, "7c 7d Ah Ks Kd 2s 4c As Ad Ac 3d 3h 8s Tc")
    expect(page.locator("#answer")).to_contain_text("Say which rank followed")
    page.get_by_label("After the last up queen").select_option("No queen was up")
    expect(page.locator("#answer")).to_have_text("Ben wins")
    page.get_by_label("After the last up queen").select_option("7")
    check_page(page)
    open_verdict(page, "Ana wins")
    expect(page.locator("#verdict .verdict:visible")).to_contain_text("Four kings, with 2 wild cards")
    expect(page.locator("#verdict em:visible")).to_have_text(["as K", "as K"])


def test_three_rounds_of_guts_with_a_match(story, page):
    call_game(story.by, story.night, game_named("guts"))
    tap(page, "Who wins?")
    other = Screen(story).tap({"Ben": "Kh Kd"}, pot="1").saved()
    tap(page, "Nobody is in")
    open_verdict(page, "The pot carries")
    give_pot(page, "4")
    tap(page.locator("#verdict"), "Save the hand")
    expect(page.get_by_role("alert")).to_contain_text("hand 1 was saved while you entered this one")
    assert Hand.objects.get() == other
    save(page)

    tap(page, "Next hand")
    choose(page, "Ana Ben Cal")
    keys(page, "A? A? K? Q? 9? 9?")
    open_verdict(page, "Ana wins")
    expect(page.locator("#next-pot")).to_have_text("Ben matches $4. Cal matches $4. The next pot starts with $8.")
    save(page)
    tap(page, "Back to the table")
    expect(page.locator("#middle-total")).to_have_text("In the middle $8")

    page.evaluate("sessionStorage.taps = 0")
    tap(page, "Who wins?")
    choose(page, "Di")
    open_verdict(page, "Di wins")
    expect(page.locator("#payouts")).to_have_text("Di $8")
    save(page)
    assert (taps(page), in_middle(story.night)) == (4, 0)


def test_a_game_that_the_club_made_up(story, page):
    page.goto(story.url("game", "holdem"))
    tap(page.get_by_role("link", name="Make a game from this"))
    page.get_by_label("Name").fill("Ben’s Revenge")
    page.get_by_label("Cards in the first deal").select_option("3")
    page.get_by_label("7", exact=True).check()
    expect(page.locator("#options-fields li")).to_contain_text(["7s wild."])
    check_page(page)
    tap(page, "Save the game")

    page.goto(story.url("who-wins", story.night.pk))
    choose(page, "Ana Ben")
    keys(page, "2c 8d 9h Js 3s")
    tap(page, "Texas Hold’em")
    tap(page, "Ben’s Revenge")
    expect(page.locator("#wild-words")).to_have_text("7s wild")
    keys(page, "Ah Ad Ac 7c 7d Kd")
    open_verdict(page, "Ben wins")
    give_pot(page, "6")
    save(page)
    assert Hand.objects.get().own_game_name == "Ben’s Revenge"


def test_with_no_signal_the_cards_are_kept_and_the_hand_is_saved_once(story, page):
    call_game(story.by, story.night, game_named("splits"))
    tap(page, "Who wins?")
    choose(page, "Ana Ben")
    page.context.set_offline(True)
    keys(page, "5? 9?")
    tap(page, "Undo")
    keys(page, "2?")
    expect(page.locator("#answer")).to_contain_text("No signal. Your cards are kept")
    page.context.set_offline(False)
    page.reload()
    tap(page, "Give Ben’s total")
    page.get_by_label("Total, with each ace as 1").fill("26.5")
    check_page(page)
    page.keyboard.press("Enter")
    tap(page, "Rules")
    check_page(page)
    page.get_by_role("radio", name="A ten counts ½").check()
    tap(page.locator("#options"), "Done")
    open_verdict(page, "Ben high, Ana low")
    give_pot(page, "6")
    tap(page, "It was paid differently")
    page.locator("#paid").get_by_label("Ben").fill("6")

    page.context.set_offline(True)
    tap(page.locator("#paid"), "Save the hand")
    expect(page.locator("#paid")).to_contain_text("No signal, so it may not be saved.")
    page.context.set_offline(False)
    tap(page.locator("#paid"), "Save the hand")
    expect(page.locator(".mispaid")).to_contain_text("Ana is owed $3.00")
    assert Hand.objects.count() == 1
    assert Record.from_json(Hand.objects.get().record).hand.game != game_named("splits")


def test_a_mispaid_hand_and_a_carried_pot_move_no_seat(story, phone_of):
    story.start("Ana Ben Cy Di Ed Fay Gus Hana Ivo")
    page = phone_of(story.owner, story.url("night", story.night.pk), viewport={"width": 390, "height": 720})
    ninth = page.get_by_role("button", name="Rebuy $20").nth(8)
    place = ninth.bounding_box()
    paid(story, live.finish(story.by, log(story, deal(story), SIDE_POT), False), Ben=4500)
    live.finish(story.by, log(story, deal(story, game_named("guts"), Blinds(ante=100)), "fold,fold,fold"), True)
    expect(page.locator("#middle-total")).to_have_text("In the middle $3")
    assert (ninth.bounding_box(), page.evaluate("document.documentElement.scrollHeight")) == (place, 720)
    check_page(page)
    tap(page, "Hand 1 was mispaid")
    tap(page, "Put right at the table")
    tap(page, "Back to the table")
    expect(page.locator("#mispaid-pill")).to_be_empty()
