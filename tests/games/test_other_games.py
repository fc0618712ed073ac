import random
from collections import Counter

import pytest

from games import HandError, draw_for_dealer, first_dealer, resolve
from games.formats.showdown_json import read_showdown
from tests.games.showdown_writer import write_showdown


def showdown(game, board="", each=40, options=None, **seats):
    seats = {name: (seat, each) if isinstance(seat, str) else seat for name, seat in seats.items()}
    players = [{"name": name, "cards": cards, "contributed": chips} for name, (cards, chips) in seats.items()]
    read = read_showdown({"game": game, "board": board, "players": players, **(options or {})})
    assert read_showdown(write_showdown(read)) == read
    return resolve(read)


@pytest.mark.parametrize(
    ("game", "board", "ann", "bob", "payouts"),
    [
        ("omaha", "2h5h9hJh3c", "AhKcQd7s", "4c6dKsKd", (0, 80)),  # one heart is no flush
        ("omaha", "9c9d9h9s2c", "AhKcQd7s", "3c3d4s5d", (0, 80)),  # four on the board do not play
        ("omaha", "2h5h9hJc3c", "KcQd7sAh8h", "4c6dKsKdTd", (80, 0)),
        ("omaha-hilo", "2h5c8dKsQs", "Ah3c9dTd", "KhKd4c6c", (40, 40)),
        ("omaha-hilo", "2h5c9dKsQs", "Ah3c4dTd", "KhKd4c6c", (0, 80)),  # two low cards on the board make no low
        ("omaha-hilo", "2h5c8dKsQs", "Ah3c9dTd", "KhKdAc3d", (20, 60)),
        ("omaha-hilo", "2h5c8dKsQs", "Ah2c9dTd", "KhKd9c9s", (0, 80)),  # the two is counterfeited
        ("pineapple", "2h5h9cJc3d", "AhKh7h", "2c2d", (0, 80)),
        ("five-card-draw", "", "AhAd5c6c7c", "AsAc5d6d8d", (0, 80)),
        ("stud", "", "AhKhQh2h3h4c4d", "9c9d9sTcJc2d3d", (80, 0)),
        ("stud-hilo", "", "Ah2c3d4s5hKdKc", "9c9d9sTcJc2d3c", (80, 0)),
        ("stud-hilo", "", "Ah2c3d4s8hKdKc", "9c9d9sTcJc2d3c", (40, 40)),
        ("razz", "", "KhQcJd9s8h8d8c", "AhAd2c2d3c3d4s", (80, 0)),  # king high beats any pair
        ("razz", "", "Ah2h3h4h5hKdKc", "As2c3d4s6dQdQc", (80, 0)),
    ],
)
def test_who_wins(game, board, ann, bob, payouts):
    assert tuple(showdown(game, board, ann=ann, bob=bob).payouts.values()) == payouts


def test_the_odd_chip_goes_high_and_each_half_is_explained():
    seats = {"ann": ("KhKd9c9s", 34), "bob": ("Ah3c9dTd", 34), "cal": ("Ac3dJhJd", 34), "dee": ("", 1)}
    outcome = showdown("omaha-hilo", "2h5c8dKsQs", **seats)
    assert outcome.payouts == {"ann": 52, "bob": 26, "cal": 25, "dee": 0}
    assert [award.why for award in outcome.pots[1].awards] == [
        "ann wins with three kings (K♠ K♥ K♦ Q♠ 8♦). This part has the pot’s odd chip.",
        "bob and cal tie for low, with 8-5-3-2-A. The odd chip goes to bob, first from the dealer’s left.",
    ]


def test_two_boards():
    options = {"more_boards": ["2c7d9hJsKs"]}
    outcome = showdown("holdem", "2c7d9hJs3s", options=options, ann=("Ah3d", 100), bob=("AdQh", 100), cal=("", 5))
    assert outcome.payouts["ann"] == 103


def test_rake_from_side_pots_is_never_guessed():
    seats = {"ann": ("AhAd", 20), "bob": "KhKd", "cal": "QhQd"}
    stated = showdown("holdem", "2c7d9hJs3s", options={"rake": 5, "pots_after_rake": [57, 38]}, **seats)
    assert stated.payouts == {"ann": 57, "bob": 38, "cal": 0}
    with pytest.raises(HandError, match="how much rake came out of each"):
        showdown("holdem", "2c7d9hJs3s", options={"rake": 5}, **seats)


def test_another_game_with_named_winners_and_a_side_pot():
    seats = {"ann": ("", 10), "bob": ("", 10), "cal": "", "dee": ""}
    winners = [{"ann": 2, "bob": 1}, {"dee": 1}]
    assert showdown("other", options={"winners": winners}, **seats).payouts == {
        "ann": 27,
        "bob": 13,
        "cal": 0,
        "dee": 60,
    }
    with pytest.raises(HandError, match="Say who wins the side pot between cal and dee"):
        showdown("other", options={"winners": ["ann"]}, **seats)
    with pytest.raises(HandError, match="eve is named as a winner"):
        showdown("other", options={"winners": ["eve"]}, **seats)


def test_a_hand_of_the_wrong_size_is_named():
    with pytest.raises(HandError, match="has 5 cards, but ann has 4"):
        showdown("omaha", "2h5h9hJc3c", ann="KcQd7sAh", bob="4c6dKsKdTd")


def test_the_highest_card_deals_and_suits_break_ties():
    assert first_dealer({"ann": "Kc", "bob": "Ac", "cal": "2s"}) == "bob"
    assert first_dealer({"ann": "9c", "bob": "9d", "cal": "9s", "dee": "9h"}) == "cal"
    assert first_dealer({"ann": "9c", "bob": "9h", "cal": "9d"}) == "bob"
    rng = random.Random(1)
    assert min(Counter(draw_for_dealer("abc", rng)[0] for _ in range(900)).values()) > 250
