import json
import random

import pytest

from games import (
    Holdem,
    IllegalError,
    MalformedError,
    Player,
    Showdown,
    Splits,
    UndecidedError,
    judge,
    parse_cards,
    resolve,
)
from games.cards import DECK
from games.formats.showdown_json import read_showdown
from games.showdown.pots import divide
from tests.corpus import corpus
from tests.games.showdown_writer import write_showdown

DRY = "2c 7d 9h Js 3s"


def hand(game, *, each=40, chip=1, paid=None, **seats):
    """`game` is a board or two targets. A seat is its cards, or its cards, its chips and perhaps "folds"."""
    players = []
    for name, seat in seats.items():
        cards, chips, *folds = (seat, each) if isinstance(seat, str) else seat
        players.append(Player(name, parse_cards(cards), chips, bool(folds)))
    if "-" in game:
        return Showdown(Splits(*game.split("-")), tuple(players), chip=chip, paid=paid)
    return Showdown(Holdem(), tuple(players), parse_cards(game), chip, paid)


def payouts(game, **table):
    return resolve(hand(game, **table)).payouts


def reasons(game, **table):
    return [award.why for pot in resolve(hand(game, **table)).pots for award in pot.awards]


def test_hands_equally_near_share_their_half():
    table = {"ann": "7d 5s", "bob": "8c 6h", "cal": "Th Td 9s 4h Kc"}
    assert payouts("13-33", **table) == {"ann": 30, "bob": 30, "cal": 60}
    assert reasons("13-33", **table) == [
        "cal’s 33½ is nearest 33 and takes half.",
        "ann’s 12 and bob’s 14 are equally near 13 and share that half.",
    ]


def test_going_over_is_allowed():
    assert payouts("13-33", ann="9s 4c", bob="Th Td 9h 4s Ks", cal="Tc 9d 8c 5s") == {"ann": 60, "bob": 60, "cal": 0}


def test_three_aces_take_both_halves():
    assert payouts("13-33", ann="As Ah Ad", bob="Th 2h") == {"ann": 80, "bob": 0}


def test_a_hand_equally_near_from_both_sides_has_one_share():
    assert payouts("7-27", ann="As Ks Qc", bob="Th 2h", cal="Td 9s 8c") == {"ann": 30, "bob": 30, "cal": 60}


def test_the_odd_chip_goes_to_the_high_half_and_then_left_of_the_dealer():
    got = payouts("7-27", ann="4c 3d", bob="5s 2h", cal="Th 9s 8c", dee=("", 13, "folds"), each=30)
    assert got == {"ann": 26, "bob": 25, "cal": 52, "dee": 0}


def test_a_pot_is_halved_in_the_smallest_chip():
    got = payouts("7-27", ann="4c 3d", bob="Th 9s 8c", cal=("", 25, "folds"), each=500, chip=25)
    assert got == {"ann": 500, "bob": 525, "cal": 0}


def test_odd_chips_go_one_each():
    assert (divide(101, 3), divide(8, 3)) == ([34, 34, 33], [3, 3, 2])


@pytest.mark.parametrize("targets", [("5½", "21½"), ("5.5", 21.5), ("21,50", " 5 1/2")])
def test_targets_are_read_as_people_write_them(targets):
    assert Splits(*targets).title == "Splits 5½–21½"


@pytest.mark.parametrize("target", ["0", "-7", "7.25", "", "seven", "1e3", None, True, "1000"])
def test_a_target_is_a_positive_multiple_of_a_half(target):
    with pytest.raises(MalformedError, match="is not a target"):
        Splits(target, 27)


def test_close_targets_get_a_warning():
    assert "less than 15 apart" in resolve(hand("7-21.5", ann="4c 3d", bob="5s 2h")).warnings[0]
    assert resolve(hand("7-22", ann="4c 3d", bob="5s 2h")).warnings == ()


def test_the_kicker_decides():
    assert reasons(DRY, ann="Jh Kd", bob="Jd Qc") == [
        "ann wins with a pair of jacks (J♠ J♥ K♦ 9♥ 7♦). The king kicker decides."
    ]


def test_a_sixth_card_is_no_kicker():
    assert payouts("Ah Ad Kc Qs 9d", ann="8h 2d", bob="4d 3c") == {"ann": 40, "bob": 40}
    assert reasons("Ah Ad Kc Qs 9d", ann="8h 2d", bob="4d 3c") == ["ann and bob play the board with a pair of aces."]


def test_what_nobody_matched_goes_back_first():
    outcome = resolve(hand(DRY, ann=("Ah Kd", 80), bob=("Ad Kc", 50)))
    assert (outcome.returned, outcome.payouts) == ({"ann": 30}, {"ann": 80, "bob": 50})
    assert [pot.amount for pot in outcome.pots] == [100]


def test_a_pot_ends_at_each_all_in_and_a_fold_starts_none():
    table = hand(DRY, a=("Ah Ad", 30), b=("Kh Kd", 80), c=("Qh Qd", 200), d=("4h 4d", 200), e=("", 50, "folds"))
    outcome = resolve(table)
    assert [(pot.amount, "".join(pot.players)) for pot in outcome.pots] == [(150, "abcd"), (170, "bcd"), (240, "cd")]
    assert outcome.payouts == {"a": 150, "b": 170, "c": 240, "d": 0, "e": 0}


def test_folded_chips_are_not_divided_apart():
    got = payouts(DRY, a="Ah Kd", b="Ad Kc", c="Ac Kh", d=("", 1, "folds"), e=("", 2, "folds"), each=100)
    assert got == {"a": 101, "b": 101, "c": 101, "d": 0, "e": 0}


def test_two_short_stacks_tie_for_the_main_pot():
    got = payouts(DRY, ana=("Ah Ad", 20), ben=("Ac As", 20), cy=("Kh Kd", 50), di=("Qh Qd", 50))
    assert got == {"ana": 40, "ben": 40, "cy": 60, "di": 0}


def test_the_last_player_left_needs_no_cards():
    assert payouts("", ann=("", 30), bob=("", 10, "folds")) == {"ann": 40, "bob": 0}


def test_a_live_player_who_shows_nothing_has_mucked():
    outcome = resolve(hand(DRY, ann="", bob="4h 5d"))
    assert outcome.payouts == {"ann": 0, "bob": 80}
    assert outcome.warnings == ("ann showed no cards, which counts as a muck.",)


@pytest.mark.parametrize(
    ("showdown", "error", "words", "place"),
    [
        (hand(DRY, a="Ah Kd", b="Ah Qd"), IllegalError, "A♥ is given twice, in a’s hand and in b’s", ("b", "cards")),
        (hand(DRY, a="Ah Kd", b=("2c", 5, "folds")), IllegalError, "on the board and in b’s", ("b", "cards")),
        (hand("2c 2c 3d 4d 5d", a="Ah Kd", b="Qs Qd"), IllegalError, "twice, on the board", (None, "board")),
        (hand(DRY, a="Ah Kd Qc", b="Qs Qd"), IllegalError, "but a has 3", ("a", "cards")),
        (hand("7-27", a="Ah", b="Qs Qd"), IllegalError, "at least 2", ("a", "cards")),
        (hand(DRY + " 4d", a="Ah Kd", b="Qs Qd"), IllegalError, "at most 5", (None, "board")),
        (hand(DRY, a=("Ah Kd", -1), b="Qs Qd"), IllegalError, "negative", ("a", "contributed")),
        (hand(DRY, a="Ah Kd", b="Qs Qd", chip=25), IllegalError, "smallest chip", ("a", "contributed")),
        (hand(DRY, a="Ah Kd"), IllegalError, "2 to 26 players", (None, "players")),
        (hand(DRY, a=("", 5, "folds"), b=("", 5, "folds")), IllegalError, "Everyone has folded", (None, "players")),
        (hand("2c 7d 9h", a="Ah Kd", b="Qs Qd"), UndecidedError, "board has 3 cards", (None, "board")),
        (hand(DRY, a="", b=""), UndecidedError, "none of them shows", ("a", "cards")),
    ],
)
def test_a_refusal_names_its_place(showdown, error, words, place):
    with pytest.raises(error, match=words) as caught:
        resolve(showdown)
    assert (caught.value.player, caught.value.field) == place
    assert judge(showdown).verdict == ("unchecked" if error is UndecidedError else "invalid")


@pytest.mark.parametrize(
    ("paid", "verdict", "reason"),
    [
        ({"ann": 80}, "verified", None),
        (None, "unchecked", "No payout was recorded."),
        ({"ann": 70}, "invalid", "The payouts add up to 70, but 80 was put in."),
        ({"zed": 80}, "invalid", "zed was paid, but is not in the hand."),
        ({"ann": 90, "bob": -10}, "invalid", "What bob was paid cannot be negative."),
        (
            {"ann": 79, "bob": 1},
            "mispaid",
            "ann is owed 1; bob got 1 too much. ann wins with a pair of aces (A♥ A♦ J♠ 9♥ 7♦).",
        ),
    ],
)
def test_verdicts(paid, verdict, reason):
    ruling = judge(hand(DRY, ann="Ah Ad", bob="Kh Kd", paid=paid))
    assert (ruling.verdict, ruling.reason) == (verdict, reason)


def test_random_showdowns_keep_every_chip_and_survive_json():
    rng = random.Random(2)
    for _ in range(400):
        deck, chip, holdem = rng.sample(DECK, 52), rng.choice([1, 5, 25]), rng.random() < 0.5
        players = tuple(
            Player(
                f"p{seat}",
                tuple(deck.pop() for _ in range(2 if holdem else rng.randint(2, 5))),
                chip * rng.randint(0, 12),
                folded=seat > 0 and rng.random() < 0.3,
            )
            for seat in range(rng.randint(2, 9))
        )
        game = Holdem() if holdem else Splits(rng.randint(1, 15), f"{rng.randint(15, 40)}.5")
        showdown = Showdown(game, players, tuple(deck[: game.board_size]), chip)
        outcome = resolve(showdown)
        assert sum(outcome.payouts.values()) == sum(player.contributed for player in players)
        assert all(amount >= 0 and amount % chip == 0 for amount in outcome.payouts.values())
        assert all(outcome.payouts[p.name] == outcome.returned.get(p.name, 0) for p in players if p.folded)
        assert read_showdown(json.loads(json.dumps(write_showdown(showdown)))) == showdown


def test_the_forty_splits_showdowns():
    cases = json.loads(corpus("splits/showdowns.json").read_text())
    assert len(cases) == 40
    assert {c["name"]: resolve(read_showdown(c)).payouts for c in cases} == {c["name"]: c["expected"] for c in cases}
