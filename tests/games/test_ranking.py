import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from phevaluator import evaluate_cards

from games import Player, Stud, describe_hands, parse_cards
from games.cards import DECK, faces
from games.rankings.high import describe, strength

LADDER = [
    ("As Ks Qs Js Ts", "a royal flush"),
    ("9d 8d 7d 6d 5d", "a straight flush, nine high"),
    ("5c 4c 3c 2c Ac", "a straight flush, five high"),
    ("6s 6h 6d 6c 2d", "four sixes"),
    ("3s 3h 3d Ks Kh", "a full house, threes full of kings"),
    ("2s 2h 2d As Ah", "a full house, twos full of aces"),
    ("Kh 9h 7h 4h 2h", "a flush, king high"),
    ("As Kh Qd Jc Ts", "a straight, ace high"),
    ("5s 4h 3d 2c As", "a straight, five high"),
    ("Qs Qh Qd 9c 2s", "three queens"),
    ("As Ah 7d 7c 2s", "two pair, aces and sevens"),
    ("Ts Th Ad 7c 2s", "a pair of tens"),
    ("As Kh Qd 3c 2s", "ace high"),
    ("7s 5h 4d 3c 2s", "seven high"),
]


def slow_five(five):
    counts = Counter(card.rank for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card.suit for card in five}) == 1
    shape = sorted(counts.values(), reverse=True)
    tests = [straight and flush, shape[0] == 4, shape == [3, 2], flush, straight, shape[0] == 3, shape == [2, 2, 1]]
    return [*tests, shape[0] == 2], ranks


def assert_same_order(hands, oracle):
    pairs = sorted({(strength(hand), oracle(hand)) for hand in hands})
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs))
    return len(pairs)


def test_the_ladder_from_the_top():
    values = [strength(parse_cards(cards)) for cards, _ in LADDER]
    assert all(higher > lower for higher, lower in pairwise(values))
    assert [describe(value) for value in values] == [name for _, name in LADDER]


def best_five(cards):
    return describe_hands(Stud(), Player("ann", cards))["high"].cards


def test_the_best_five_are_laid_out_as_a_dealer_would():
    assert faces(best_five(parse_cards("Ah 2c 3d 4s 5h Kd Kc"))) == "5♥ 4♠ 3♦ 2♣ A♥"
    assert faces(best_five(parse_cards("Ah 7c 7d 2s 2h 3d 3c"))) == "7♦ 7♣ 3♦ 3♣ A♥"


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_ranking_agrees_with_phevaluator(size):
    rng = random.Random(size)
    # Short decks make the rare hands common.
    decks = [DECK, DECK[:20], DECK[-24:], DECK[::2], DECK[:16] + DECK[-4:]]
    hands = [rng.sample(deck, size) for deck in decks for _ in range(10_000)]
    assert assert_same_order(hands, lambda hand: -evaluate_cards(*map(str, hand))) > 3000


@pytest.mark.parametrize("size", [7, 8])
def test_the_ranking_agrees_with_its_slow_twin(size):
    rng = random.Random(size)
    hands = [rng.sample(deck, size) for deck in (DECK, DECK[:24], DECK[::2]) for _ in range(300)]

    def slow(hand):
        tests, ranks = max(map(slow_five, combinations(hand, 5)))
        return (*tests, *ranks)

    assert assert_same_order(hands, slow) > 300
