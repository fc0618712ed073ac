"""The logger as a tired host uses it: twice, late, from a stale page, and wrongly."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games import Blinds, Holdem, game_named
from tests.hands.test_logger import SIDE_POT, close_even, deal, log, paid
from tests.story import browser_of
from tracker.clubs.errors import ConflictError
from tracker.hands.middle import in_middle
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.services import calling, corrections, live, middle
from tracker.hands.stacks import likely_stacks
from tracker.nights.services import closing, dealing, play, seating
from tracker.nights.sheet import NightSheet


class Phone:
    """Sends what its page showed when it last looked."""

    def __init__(self, story):
        self.story, self.browser = story, browser_of(story.owner)
        self.look()

    def look(self):
        self.page = self.browser.get(self.story.url("logger", self.story.night.pk))
        return self.page

    def send(self, route, fields):
        shown = self.page.context
        keys = {"hand": shown["in_play"].pk if shown["in_play"] else "", "seen": shown["seen"]}
        return self.browser.send(self.story.url(route, self.story.night.pk), keys | fields, htmx=True)

    def tap(self, *moves, **fields):
        for move in moves:
            answer = self.send("move", {"move": move} | fields)
            if "HX-Redirect" not in answer.headers:
                self.page = answer
        return answer

    def change_deal(self, **changes):
        values = {field.name: field.value() for field in self.page.context["form"] if field.value()}
        for name, value in changes.items():
            values[f"seat{self.story.seat(name).pk}.stack" if name[0].isupper() else name] = value
        self.page = self.send("logger", values)
        return self.page

    @property
    def screen(self):
        return self.page.context["screen"]


@pytest.fixture
def phone(story):
    seating.change_night(story.by, story.start("Ana Ben Cy"), small_blind=25, big_blind=50)
    return Phone(story)


def stacks(story):
    return [stack / 100 for stack in likely_stacks(NightSheet(story.night)).values()]


def test_it_opens_on_the_first_action_and_stores_nothing_until_then(story, phone):
    assert (phone.screen.hand.prompt, HandInPlay.objects.count()) == ("Cy to act.", 0)
    assert closing.closing_warnings(story.night) == []
    phone.tap("fold", "fold", "paid")
    assert phone.look().context["screen"].hand.stacks == {"Ben": 2000, "Cy": 1950, "Ana": 1975}


@pytest.mark.parametrize("before", [(), ("call",)])
@pytest.mark.parametrize("move", ["call", "undo", "give-up"])
def test_a_tap_from_a_stale_page_changes_nothing(story, phone, before, move):
    for each in before:
        phone.tap(each)
    stale = Phone(story)
    phone.tap("call")
    stored = HandInPlay.objects.get().record
    assert "had moved on" in stale.tap(move).text
    assert (HandInPlay.objects.get().record, stale.screen.steps) == (stored, phone.screen.steps)


def test_a_stale_first_move_does_not_start_the_next_hand_and_save_twice_saves_once(story, phone):
    stale = Phone(story)
    phone.tap("fold", "fold", "paid")
    assert "saved or given up already" in phone.tap("paid").text
    assert "The deal had changed" in stale.tap("fold").text
    assert (Hand.objects.count(), HandInPlay.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"move": "raise", "amount": "0.75"}, "the least is 1.00"),
        ({"move": "raise", "amount": "lots"}, "lots"),
        ({"move": "raise"}, "Say to how much"),
        ({"move": "hold", "cards": "Zz"}, "is not a card"),
        ({"move": "call", "player": 10**30}, "not in the hand"),
        ({"move": "dance"}, "valid choice"),
    ],
)
def test_a_wrong_first_move_says_why_and_begins_nothing(phone, fields, why):
    answer = phone.send("move", fields)
    assert (answer.status_code, HandInPlay.objects.count()) == (422, 0)
    assert why in answer.context["refusal"]


def test_a_stack_is_corrected_in_the_middle_of_a_hand(story, phone):
    phone.tap("call", "call")
    phone.change_deal(Ben="35")
    assert (phone.screen.hand.stacks["Ben"], len(phone.screen.steps)) == (3450, 2)
    assert "Undo those moves first" in phone.change_deal(Cy="").text
    phone.look()
    assert "do not fit that deal" in phone.change_deal(dealer=story.seat("Ana").pk).text
    before = HandInPlay.objects.get().record
    phone.look()
    assert phone.change_deal().status_code == 200
    assert HandInPlay.objects.get().record == before


def test_undo_keeps_the_second_board(story, phone):
    phone.change_deal(boards=2)
    phone.tap("call", "undo")
    assert "nothing to undo" in phone.tap("undo").text
    assert len(live.resume_hand(HandInPlay.objects.get())[1].boards) == 2


def test_what_is_booked_during_a_hand_is_in_the_next_hands_stacks(story):
    story.start("Ana Ben Cy")
    doubled = play.buy_in(story.by, story.seat("Ben"))
    in_play = deal(story, Ana=20, Ben=40, Cy=20)
    play.buy_in(story.by, story.seat("Ana"))
    play.buy_chips(story.by, story.seat("Cy"), story.seat("Ben"), 500)
    play.take_chips_off(story.by, story.seat("Ana"), 300)
    live.finish(story.by, log(story, in_play, "fold,fold"), True)
    assert stacks(story) == [36.75, 35.25, 25]

    play.undo(story.by, story.night, doubled)
    waited_offline = replace(story.by, at=timezone.now() - timedelta(minutes=1))
    play.buy_in(waited_offline, story.seat("Cy"))
    assert stacks(story) == [36.75, 15.25, 45]


def test_the_middle_comes_in_and_goes_out(story, phone):
    calling.call_game(story.by, story.night, game_named("guts"))
    log(story, deal(story, game_named("guts"), Blinds(ante=100), Ana=20, Ben=20, Cy=20), "fold,fold,fold")
    phone.look()
    assert "The next pot starts with $3" in phone.page.text
    phone.tap("paid")
    assert phone.look().context["screen"].now.pot == 600
    phone.tap("stay", "stay", "fold")
    phone.tap("show", cards="Ah Ad")
    phone.tap("show", cards="Kh Kd")
    middle.hand_out(story.by, story.night, list(story.night.seats.all()))
    assert "the middle has changed to $0" in phone.tap("paid").text
    phone.change_deal()
    phone.tap("paid")
    assert (stacks(story), in_middle(story.night)) == ([19, 22, 16], 300)


def test_a_half_logged_hand_is_finished_after_closing_and_blocks_no_correction(story):
    story.start("Ana Ben Cy")
    first = live.finish(story.by, log(story, deal(story), "fold,fold"), True)
    second = live.finish(story.by, log(story, deal(story), "fold,fold"), True)
    log(story, deal(story), "fold")
    assert "half logged" in closing.closing_warnings(story.night)[0]
    close_even(story)
    assert story.url("logger", story.night.pk) in browser_of(story.owner).get(story.url("night", story.night.pk)).text
    for hand in (first, second, first):
        live.reopen(story.by, hand)
    phone = Phone(story)
    for moves in (["keep"], ["give-up"], ["fold", "paid"]):
        phone.look()
        phone.tap(*moves)
    assert (Hand.objects.count(), HandInPlay.objects.count(), phone.look().status_code) == (3, 0, 302)
    with pytest.raises(ConflictError):
        live.begin(story.by, story.night, live.Deal(Holdem(), {}, Blinds(25, 50)))


def test_a_reopened_hand_keeps_its_payout_and_correction_unless_it_is_changed(story):
    story.start("Ana Ben Cy")
    hand = paid(story, live.finish(story.by, log(story, deal(story), SIDE_POT), False), Ben=4500)
    close_even(story)
    booked = corrections.book_correction(story.by, hand).correction_id
    live.reopen(story.by, hand)
    phone = Phone(story)
    phone.tap("undo")
    assert "Keep it as it was" in phone.tap("show", cards="Qh Qd").text
    phone.tap("keep")
    assert (Hand.objects.get().correction_id, story.results["Ana"]) == (booked, 15)

    live.reopen(story.by, hand)
    phone.look()
    phone.tap("undo")
    assert "changes the results of a closed night" in phone.tap("show", cards="Jh Jd").text
    phone.tap("paid")
    assert story.balances == {}


@pytest.mark.parametrize(
    ("key", "players", "says"),
    [
        ("stud", 3, "Deal P0 a card face up."),
        ("stud", 20, "One deck cannot deal"),
        ("other", 3, "no actions to log"),
        ("in-between", 3, "no actions to log"),
        ("holdem", 3, "Give the stakes once"),
        ("holdem", 1, "needs two players"),
    ],
)
def test_it_asks_only_what_it_cannot_know(story, key, players, says):
    story.start(" ".join(f"P{number}" for number in range(players)))
    dealing.remember_game(story.by, story.night, "baseball", {"ante": 25})
    calling.call_game(story.by, story.night, game_named(key))
    assert says in Phone(story).page.text
