import random
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from games import Holdem, IllegalError, Omaha, OmahaHiLo, Player, Showdown, equity, resolve
from games.cards import DECK
from games.odds.batches import five_card_values
from games.rankings.high import strength


def test_the_published_count_for_ace_king_against_queens():
    found = equity(["AsKs", "QhQd"])
    assert [chance * found.boards for chance in (found.wins[0], found.ties[0], found.wins[1])] == [
        787_966,
        6_732,
        917_606,
    ]
    assert found.exact


@pytest.mark.parametrize("street", [0, 3, 4, 5])
@pytest.mark.parametrize("game", [Holdem(), Omaha(), OmahaHiLo(), OmahaHiLo(5)], ids=lambda game: game.title)
def test_it_equals_paying_out_every_board(game, street):
    """Most of the deck is dead, so that the boards are few; and two suits are left, so that flushes are many."""
    rng, put_in = random.Random(street), [120, 360, 480, 240]
    deck = sorted(rng.sample(DECK, 52), key=lambda card: (card.suit in "hs") + 1.3 * rng.random())
    board, to_come = tuple(deck.pop() for _ in range(street)), [deck.pop() for _ in range(10)]
    hands = [tuple(deck.pop(-rng.randint(1, 20)) for _ in range(game.hand_size[0])) for _ in range(3)]
    players = tuple(Player(str(seat), cards, put_in[seat], not cards) for seat, cards in enumerate([*hands, ()]))
    paid = [resolve(Showdown(game, players, board + rest)).payouts for rest in combinations(to_come, 5 - street)]
    found = equity(hands, board, game, put_in=put_in, dead_cards=deck)
    assert found.chips == tuple(Fraction(sum(each[str(seat)] for each in paid), len(paid)) for seat in range(3))
    assert (found.boards, sum(found.shares)) == (len(paid), 1)


def test_the_tables_put_all_7462_hands_in_the_order_of_the_ranking():
    found = {}
    for ranks in combinations_with_replacement(range(13), 5):
        for suited in [False, True][: (ranks[0] != ranks[4]) + (len(set(ranks)) == 5)]:
            cards = [DECK[4 * rank + (0 if suited else place % 4)] for place, rank in enumerate(ranks)]
            found[int(five_card_values(np.array([ranks]), suited=suited)[0])] = strength(cards)
    assert len(found) == 7462
    assert [found[value] for value in sorted(found)] == sorted(set(found.values()))


def test_unknown_cards_are_sampled_with_a_seed_and_labelled():
    found = equity(["AhAd", ""], samples=20_000)
    assert (found.exact, found) == (False, equity(["AhAd", ""], samples=20_000))
    assert found != equity(["AhAd", ""], samples=20_000, seed=1)
    assert abs(found.shares[0] - 0.852) < 0.01


@pytest.mark.parametrize(
    ("hands", "board", "why"),
    [
        (["AsKs"], "", "two hands"),
        (["AsKs", "AsQd"], "", "A♠ is given twice"),
        (["AsKs", "QhQd"], "2c", "3, 4 or 5"),
        ([""] * 24, "", "One deck"),
    ],
)
def test_impossible_questions(hands, board, why):
    with pytest.raises(IllegalError, match=why):
        equity(hands, board)
