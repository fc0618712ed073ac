import re
from pathlib import Path
from random import Random

import pytest

from games import Splits, game_named, questions
from games.variants.catalogue import CATALOGUE, names_of
from tests.hands.screen import Screen, page_of
from tests.story import Story, browser_of
from tracker.clubs.services import change_house_rules, rename
from tracker.hands.models import Hand
from tracker.ledger.models import Entry

QUARTERED = {"Ana": "7d 5s", "Ben": "8c 6h", "Cy": "Th Td 9s 2h"}
BOARD = ["2c 7d 9h Js 3s"]


@pytest.fixture
def screen(story):
    story.start("Ana Ben Cy")
    return Screen(story)


def test_a_saved_verdict_is_paid_that_way_once_and_moves_no_money(story, screen):
    hand = screen.tap(QUARTERED, Splits(13, 33), pot="12").saved()
    text = page_of(story, hand)
    assert "Ana’s 12 and Ben’s 14 are equally near 13 and share that half." in text
    assert "Ana $3 Ben $3 Cy $6" in text
    assert screen.saved() == hand
    assert (Hand.objects.get().verdict, Entry.objects.count()) == ("verified", 3)
    rename(story.by, story.player("Cy"), "items")
    assert "items $6" in page_of(story, hand)


def test_the_answer_comes_as_soon_as_it_is_known(screen):
    assert screen.tap({"Ana": "Ah Ad", "Ben": "Kh"}, boards=["2c 7d"]).judge()["line"] == ""
    answer = screen.tap({"Ana": "Ah Ad", "Ben": "Kh Kd", "Cy": ""}, boards=BOARD).judge()
    assert (answer["line"], answer["known"]) == ("So far: Ana wins", False)
    assert [note["words"] for note in answer["notes"].values()] == ["Pair of aces", "Pair of kings"]
    answer = screen.tap({"Ana": "Ah As", "Ben": "Kh"}, boards=["Ac Ad 9h Js 3s"]).judge()
    assert (answer["line"], answer["known"], "$" in answer["text"]) == ("Ana wins", True, False)
    assert screen.save()["error"] == "Say how big the pot was."


def test_the_verdict_shows_what_wild_cards_stood_for_and_the_deciding_rule(screen):
    game = game_named("deuces-wild").changed(five_of_a_kind="royal-wins")
    answer = screen.tap({"Ana": "Ah Kh Qh Jh 2c", "Ben": "9c 9d 9h 9s 2d"}, game, pot="8").judge()
    assert "Ana wins the pot A royal flush, with a wild 2" in answer["text"]
    assert 'aria-label="two of clubs, wild, as ten of hearts"' in answer["verdict"]
    assert "House rule:" in answer["text"]


def test_unequal_stakes_make_side_pots(story, screen):
    screen.tap({"Ana": "Ah Ad", "Ben": "Kh Kd"}, boards=BOARD, unequal=True, stakes=screen.by_id(Ana="2"))
    assert screen.judge()["error"] == "Say what Ben put in."
    screen.entry["stakes"] = screen.by_id(Ana="2", Ben="6", Cy="5")
    text = page_of(story, screen.saved())
    assert "Ana $6 Ben $7" in text
    assert "$1 was not called, and goes back to Ben." in text


def test_ranks_and_a_total_are_never_confused(screen):
    ben = {"total": "8", "aces": 0}
    assert screen.tap({"Ana": "5? 2?", "Ben": ben, "Cy": "T? T? 7?"}, "splits").judge()["line"] == "Cy high, Ana low"
    screen.tap({"Ana": {"total": "52"}, "Ben": ben, "Cy": "T? T? 7?"})
    assert screen.judge()["line"] == "Cy high, Ben low"


def test_no_suit_is_invented(story, screen):
    hand = screen.tap({"Ana": "A? K?", "Ben": "Ac Qd"}, boards=BOARD, pot="4").saved()
    assert [player["cards"] for player in hand.record["showdown"]["players"]] == ["A?K?", "AcQd"]
    assert "Ana wins the pot" in page_of(story, hand)


@pytest.mark.parametrize(("dealer", "lucky"), [("Cy", "Ana"), ("Ana", "Ben")])
def test_the_odd_chip_is_the_nights_smallest_and_goes_to_the_dealers_left(db, dealer, lucky):
    story = Story(smallest_chip=25)
    story.start("Ana Ben Cy")
    screen = Screen(story).tap(QUARTERED, Splits(13, 33), pot="1.50", dealer=story.player(dealer).pk)
    assert f"{lucky} $0.50" in screen.judge()["text"]


@pytest.mark.parametrize(
    ("game", "hands", "rest", "why"),
    [
        ("splits", QUARTERED | {"Ben": "7d 2c"}, {}, "7♦ is given twice, in Ana’s hand and in Ben’s hand."),
        ("splits", QUARTERED | {"Ben": "7x 2c"}, {}, "“7x” is not a card."),
        ("splits", QUARTERED | {"Ben": {"total": "7.3"}}, {}, "Ben’s total must be a multiple of ½"),
        ("splits", {"Ana": {"total": "3", "aces": 3}, "Ben": "A? A? 5?"}, {}, "cannot be made with that many aces"),
        ("splits", QUARTERED, {"pot": "-1"}, "negative"),
        ("splits", QUARTERED, {"pot": "0"}, "must be above zero"),
        ("splits", QUARTERED, {"turns": 3}, "The turns of this hand cannot be read."),
        ("razz", {"Ana": "K? K? K?", "Ben": "K? K?"}, {}, "That makes five kings."),
        ("holdem", {"Ana": "Jk Jk", "Ben": "Jk 2c"}, {}, "three jokers"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(screen, game, hands, rest, why):
    screen.tap(hands, game, **{"pot": "12"} | rest)
    assert why in screen.judge()["error"]
    assert why in screen.save()["error"]
    assert not Hand.objects.exists()


def test_a_hand_from_memory_says_what_cannot_be_judged_and_who_was_paid(story):
    night = story.played(Ana=5, Ben=-5)
    screen = Screen(story).tap({"Ana": "Ah Ad", "Ben": "Kh ??"}, boards=["Kc 7d ?? Js 3s"], pot="10")
    assert "This cannot be judged" in screen.judge()["text"]
    screen.entry["paid"] = screen.by_id(Ben="9")
    assert screen.save()["error"] == "The payouts add up to $9.00, but the pot was $10.00."
    screen.entry["paid"] = screen.by_id(Ben="10")
    hand = screen.saved()
    assert (hand.verdict, hand.played_at.date(), story.results) == ("unchecked", night.date, {"Ana": 5, "Ben": -5})
    assert "Ben wins $10" in screen.phone.get(story.url("hands")).text


def test_with_no_night_anyone_can_judge_and_a_scorer_can_save(story):
    hands = {"Ana": "Ah Ad", "Ben": "Kh Kd"}
    story.player("Ben")
    member = Screen(story, at_night=False, user=story.account("Meg").user).tap(hands, boards=BOARD, pot="4")
    assert ("Ana $4" in member.judge()["text"], "Save" in member.judge()["text"]) == (True, False)
    first, second = (Screen(story, at_night=False).tap(hands, boards=BOARD, pot=pot).saved() for pot in "45")
    assert (first.night, story.results, Entry.objects.count()) == (second.night, {}, 0)
    strangers = Screen(story, at_night=False).tap(hands, boards=BOARD, pot="4")
    strangers.entry["players"][0]["id"] = -1
    assert strangers.judge()["line"] == "Hand 1 wins"
    assert "club’s players" in strangers.save()["error"]


def test_a_night_plays_by_the_house_rules_that_it_began_with(story):
    change_house_rules(story.by, {"equal_distance": "under"}, "No string bets")
    story.start("Ana Ben Cy")
    change_house_rules(story.by, {"tens": "half"}, "")
    screen = Screen(story)
    screen.entry["game"] = screen.phone.send(f"{screen.url}calculate/game/", {"game": "splits"}).json()["setup"]["game"]
    assert screen.tap({"Ana": "4d 2s", "Ben": "5c 3h", "Cy": "Th Td 7s"}).judge()["line"] == "Cy high, Ana low"


def test_named_winners_and_turns(story, screen):
    assert "Ana $6 Ben $3" in screen.tap({"Ana": {"shares": 2}, "Ben": {}}, "other", pot="9").judge()["text"]
    assert "Cy $9" in page_of(story, screen.tap({"Cy": {}}, "screw-your-neighbour").saved())
    ana, ben = screen.by_id(Ana=0, Ben=0)
    turns = [{"id": ana, "amount": "2", "lost": True}, {"id": ben, "amount": "3", "lost": False}]
    text = Screen(story).tap({"Ana": {}, "Ben": {}}, "in-between", pot="1", turns=turns).judge()["text"]
    assert ("Ben $3" in text, "The next pot starts with $1." in text) == (True, True)


@pytest.mark.slow
def test_every_game_is_judged_saved_shown_and_saved_again_unchanged(story):
    story.start("Ana Ben")
    rng, phone = Random(14), browser_of(story.owner)
    screen = Screen(story)
    for game in CATALOGUE.values():
        asks, deck = questions(game), [str(card) for card in rng.sample(game.deck, len(game.deck))]

        def deal(count, deck=deck):
            return [deck.pop() for _ in range(count)]

        hands = {name: {"cards": deal(asks.least_cards), "declared": "high"} for name in ("Ana", "Ben")}
        boards = [" ".join(deal(0 if slot.optional else slot.cards)) for slot in asks.boards]
        hand = screen.tap(hands, game, boards, pot="4", queen="7").saved()
        assert hand.verdict == ("unchecked" if asks.entry == "winners" else "verified"), game
        assert game.title in phone.get(story.url("hand", hand.night_id, hand.pk)).text
        if asks.entry != "winners":
            assert Screen(story, hand).saved().record == hand.record, game
    assert phone.get(story.url("hands")).status_code == 200


def test_no_view_form_or_template_names_a_game():
    root = Path(__file__).parents[2]
    files = [
        *(root / "templates/hands").rglob("*.html"),
        *(root / "templates/components/hands").glob("*"),
        *(root / "tracker/hands").glob("views/*.py"),
        *(root / "tracker/hands").glob("forms/*.py"),
        *(root / "tracker/static/homegame/who-wins").glob("*.js"),
        *(root / f"tracker/static/homegame/{name}.js" for name in ("logger", "replayer", "card-keyboard")),
    ]
    games = [
        game for game in CATALOGUE.values() if game.key not in ("other", "short-deck")
    ]  # these keys are common words
    keys = [rf"[\"']{re.escape(game.key)}[\"']" for game in games]
    names = [rf"\b{re.escape(name)}\b" for game in games for name in names_of(game)]
    pattern = re.compile("|".join([*keys, *names, r"game\.key\s*(==|!=|in )"]))
    assert len(files) > 30
    assert [(file.name, found[0]) for file in files if (found := pattern.search(file.read_text()))] == []
