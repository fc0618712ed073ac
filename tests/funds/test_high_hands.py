import pytest

from games import Holdem
from tests.funds.jar import Jar
from tests.hands.screen import Screen, page_of
from tests.story import browser_of
from tracker.clubs.errors import RefusedError
from tracker.funds.hand_values import ranked, read_five
from tracker.funds.services import high_hands, money, setup
from tracker.hands.services import recording

OFFER = "Make it the hand to beat"


@pytest.fixture
def jar(story):
    story.start("Ana Ben Cy")
    return Jar(story, opening=40, for_high_hand=True)


def showdown(story, ana, ben, board, game="holdem", hand=None):
    return Screen(story, hand).tap({"Ana": ana, "Ben": ben}, game, [board], pot="10").saved()


def test_typed_hands_rank_as_poker_does():
    rising = ["A K Q J 9", "2 2 3 4 5", "A 2 3 4 5", "A K Q J 10", "7h 5h 4h 3h 2h", "2 2 2 3 3", "K K K K 9"]
    rising += ["K K K K 10", "5s 4s 3s 2s As", "Ah Kh Qh Jh Th", "2 2 2 2 2"]
    values = [ranked(read_five(cards)).value for cards in rising]
    assert values == sorted(set(values))


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("K K K K", "five cards"),
        ("Kh Kh 2 3 4", "twice"),
        ("K K K K K", "needs a wild card"),
        ("K K K K ?", "none unknown"),
        ("four kings", "not a card"),
        ("Q Q Q Q 2", "does not beat Ben’s hand: four queens"),
    ],
)
def test_a_wrong_hand_is_refused(story, jar, cards, message):
    high_hands.type_high_hand(story.by, jar.it, story.player("Ben"), "qqqq2")
    with pytest.raises(RefusedError, match=message):
        high_hands.type_high_hand(story.by, jar.it, story.player("Cy"), cards)
    assert jar.leader == ("Ben", "four queens")


def test_a_saved_hand_is_offered_until_it_is_beaten_and_a_payout_clears_it(story, jar):
    high_hands.type_high_hand(story.by, jar.it, story.player("Cy"), "9 9 9 2 2")
    assert OFFER not in page_of(story, showdown(story, "Ah Ad", "Kh Kd", "2c 7d 9s Jc 3h"))
    quads = showdown(story, "Ah Ad", "Kh Kd", "Kc Ks As 7d 2c")
    assert f"Ben has four kings. Cy led with a full house, nines full of twos. {OFFER}" in page_of(story, quads)
    phone = browser_of(story.owner)
    assert [phone.send(jar.url("take-high-hand", quads.pk)).status_code for _ in range(2)] == [302, 409]
    assert jar.leader == ("Ben", "four kings")
    recording.void(story.by, quads)
    assert jar.leader[0] == "Cy"
    recording.restore(story.by, quads)

    payout = money.change_entry(story.by, jar.add("payout", 40, "Ben"), amount=3000)
    assert (jar.leader, OFFER in page_of(story, quads)) == (None, False)
    money.remove_entry(story.by, payout)
    assert jar.leader == ("Ben", "four kings")
    showdown(story, "Ah Ad", "Qh Qd", "Kc Ks As 7d 2c", hand=quads)
    assert jar.leader[0] == "Cy"


@pytest.mark.parametrize("board", ["Kc Ks 4s 7d 2c", "Kc Ks Js Td 2c"], ids=["with a low", "with none"])
def test_the_high_half_of_a_split_pot_counts(story, jar, board):
    high_hands.take_from_hand(story.by, jar.it, showdown(story, "Ah 3d 9c 9d", "Kh Kd Qc Qd", board, "omaha-hi-lo"))
    assert jar.leader == ("Ben", "four kings")


def test_a_low_is_no_high_hand(story, jar):
    razz = Screen(story).tap({"Ana": "Ah 2h 3h 4h 5h Kd Kc", "Ben": "2c 3d 4c 7d 8c Qd Qc"}, "razz", pot="10").saved()
    assert OFFER not in page_of(story, razz)


def test_wild_cards_count_only_if_the_fund_says_so(story, jar):
    hand = showdown(story, "Ah 2d", "Kh Qd", "As Ac Ad 7d 9c", Holdem().changed(wild=["2"]))
    assert "Ben has three aces" in page_of(story, hand)
    setup.change_fund(story.by, jar.it, wilds_count=True)
    high_hands.take_from_hand(story.by, jar.it, hand)
    assert jar.leader == ("Ana", "five aces")
