import random
from itertools import combinations, product

import pytest

from games import Player, Showdown, UndecidedError, describe_hands, game_named, parse_partial_cards, resolve
from games.cards import DECK, JOKER, UNKNOWN, suitless
from games.showdown.contests import Comparison
from games.showdown.scores import has_openers, showing
from games.variants.house_rules import RULES
from tests.games import brute_force

WILD_RULES = ["five_of_a_kind", "double_ace_flush", "wild_ties", "wilds_in_low", "joker"]
ORDER_RULES = ["three_card_order", "short_deck_order"]


def crowded_deck(game, rng):
    """Few ranks or few suits, so that the rare hands are common."""
    ranks = rng.choice([range(2, 15), (14, *range(2, 9)), range(9, 15)])
    suits = rng.choice(["cdhs", "hs", "s"])
    return sorted(game.deck, key=lambda card: (card.rank in ranks) + (card.suit in suits) + 1.2 * rng.random())


@pytest.mark.parametrize(
    ("key", "changes", "most_wilds"),
    [
        ("five-card-draw", {}, 2),
        ("stud", {}, 1),
        ("short-deck", {}, 1),
        ("omaha", {}, 1),
        ("lazy-pineapple", {}, 1),
        ("iron-cross", {"hole": 3}, 1),
        ("ace-to-five-lowball", {}, 2),
        ("deuce-to-seven-single-draw", {}, 2),
        ("london-lowball", {}, 1),
        ("omaha", {"halves": ["deuce-to-seven"]}, 1),
        ("three-card-guts", {}, 2),
        ("guts", {}, 2),
    ],
)
def test_hands_are_in_the_order_that_brute_force_gives(key, changes, most_wilds, rounds=3):
    rng = random.Random(key)
    for _ in range(rounds):
        rules = {name: rng.choice(list(RULES[name].values)) for name in WILD_RULES + ORDER_RULES}
        wild = rng.choice("6TKA")
        game = game_named(key).changed(**changes, wild=[wild], rules=rules)
        (part,), size, pairs = game.parts, game.hand_size.start, []
        while len(pairs) < 12:
            cards = crowded_deck(game, rng)[-size - game.board_size :]
            if rng.random() < 0.4:
                cards[rng.randrange(len(cards))] = JOKER
            wilds = sum(card == JOKER or str(card)[0] == wild for card in cards)
            if wilds > (most_wilds if len(pairs) < 2 else 1):  # the twin takes 52 times as long for each one more
                continue
            ours = Comparison(game, (), tuple(cards[size:])).score(part, Player("ann", tuple(cards[:size])))
            text = list(map(str, cards))
            theirs = brute_force.best(text[:size], text[size:], wild, part.ranking, part.use, game.house_rules)
            pairs.append((ours.least, theirs, text))
            # The last number is the tie-break, and those before it are ranks, but for the ace of the lowest straight.
            assert ours.least[1:-2] + ours.least[-1:] == theirs[1:-2] + theirs[-1:], (rules, wild, text)
        for one, other in combinations(pairs, 2):
            assert (one[0] < other[0], one[0] == other[0]) == (one[1] < other[1], one[1] == other[1]), (one, other)


@pytest.mark.parametrize(
    ("key", "rules", "cards", "words", "stand_ins"),
    [
        ("baseball", {}, "3c 3d 9h 9s 3h 2c 7d", "five aces", "A? A? A? A? A?"),
        ("baseball", {"five_of_a_kind": "royal-wins"}, "3c 3d 9h 9s Kh 2c 7d", "a royal flush", "Ah Qh Jh Th"),
        ("baseball", {}, "3c 9d 3h 5s 8s Kc Qd", "a straight flush, nine high", "9s 7s 6s"),
        ("baseball", {}, "9s 3d 3h 5s 8s Kc Qd", "a straight flush, nine high", "7s 6s"),
        ("jacks-or-better", {}, "Jk Jk Kc Kd 4s", "two pair, aces and kings", "A? A?"),
        ("jacks-or-better", {"wild": ["A"]}, "Jk Ah Kc Kd Ks", "four kings", "K? A?"),
        ("deuce-to-seven-single-draw", {}, "Jk 3c 4d 5h 6s", "8-6-5-4-3", "8?"),
        ("deuce-to-seven-single-draw", {"wild": ["2"]}, "2h 3h 4h 5h 7h", "7-5-4-3-2", "2c"),
        ("razz", {}, "Jk Kc Kd Qc Qd Jc Jd", "J-J-K-Q-A", "A?"),
        ("london-lowball", {}, "Jk Jk Ac 2c 3c Kd Kh", "6-4-3-2-A", "6? 4?"),
        ("kings-and-little-ones", {"little_ones": "with-a-king"}, "3c 3d Qh 9s 9c", "two pair, nines and threes", ""),
    ],
)
def test_what_each_wild_card_stands_for(key, rules, cards, words, stand_ins):
    (hand,) = describe_hands(game_named(key).changed(**rules), Player("ann", parse_partial_cards(cards))).values()
    assert (hand.words, " ".join(str(other) for _, other in hand.wilds)) == (words, stand_ins)


def payouts(game, board="", **hands):
    players = tuple(Player(name, parse_partial_cards(cards), 10) for name, cards in hands.items())
    return resolve(Showdown(game_named(game), players, parse_partial_cards(board))).payouts


def test_a_suit_that_was_not_given_is_not_invented():
    assert payouts("holdem", "2c 7d 9h Js 3s", ann="A K", bob="Ac Qc") == {"ann": 20, "bob": 0}
    assert payouts("razz", ann="A 2 3 4 5 K K", bob="A 2 3 4 6 Q Q") == {"ann": 20, "bob": 0}
    with pytest.raises(UndecidedError, match="without bob’s suits, which could make a flush") as caught:
        payouts("holdem", "2c 7c 9c Js 3s", ann="Ah Ad", bob="K Q")
    assert (caught.value.player, caught.value.field) == ("bob", "cards")


def test_what_is_not_known_is_no_obstacle_if_it_cannot_matter():
    assert payouts("holdem", "2c 7c 9c 9s 3s", ann="9 9", bob="K Q") == {"ann": 20, "bob": 0}
    assert payouts("holdem", "2c 7d 9h Js Ks", ann="Kh Kd", bob="4c ?") == {"ann": 20, "bob": 0}
    with pytest.raises(UndecidedError, match="bob has an unknown card"):
        payouts("holdem", "2c 7d 9h Js Ks", ann="Kh Kd", bob="Tc ?")
    with pytest.raises(UndecidedError, match="a card on the board is not known"):
        payouts("holdem", "2c 7d 9h Js ?", ann="Kh Kd", bob="4c 4d")


@pytest.mark.parametrize(
    "key", ["holdem", "omaha-hilo", "deuces-wild", "london-lowball", "three-card-guts", "kings-and-little-ones"]
)
def test_an_answer_from_partial_cards_holds_whatever_they_were(key, rounds=25):
    rng, answered = random.Random(key), 0
    game = game_named(key).changed(wild_ties="fewest-wilds")
    size = game.hand_size.start

    def judged(cards):
        players = (Player("ann", tuple(cards[:size]), 10), Player("bob", tuple(cards[size : 2 * size]), 10))
        return resolve(Showdown(game, players, tuple(cards[2 * size :]))).payouts

    for _ in range(rounds):
        cards = rng.sample(crowded_deck(game, rng)[-24:], 2 * size + game.board_size)
        if rng.random() < 0.3:
            cards[rng.randrange(len(cards))] = UNKNOWN
        else:
            for place in rng.sample(range(len(cards)), 2):
                cards[place] = suitless(cards[place].rank)
        try:
            answer = judged(cards)
        except UndecidedError:
            continue
        answered += 1
        left = [card for card in DECK if card not in cards]
        could_be = [[card] if card.suit else [c for c in left if card.rank in (0, c.rank)] for card in cards]
        assert all(judged(real) == answer for real in product(*could_be) if len(set(real)) == len(real)), cards
    assert answered > rounds / 4


@pytest.mark.parametrize(
    ("key", "better", "worse"),
    [
        ("stud", "2c 2d", "Ah Kh"),
        ("stud", "2c 2d 3c 4c", "Ah Kh Qh Jh"),
        ("baseball", "3c 4d", "Ah Kh"),
        ("razz", "Kc Qd", "Ah Ad"),
        ("razz", "Ac 8d", "2h 8h"),
        ("splits", "Ac", "Td Kh"),
    ],
)
def test_the_best_hand_showing(key, better, worse):
    game = game_named(key)
    assert showing(game, parse_partial_cards(better)) > showing(game, parse_partial_cards(worse))


def test_openers_are_jacks_or_better():
    hands = ["Jc Jd 2c 3c 4d", "Tc Td Ac Kc Qd", "Jk Ac 2c 7d 9d", "Jk Kc 2c 7d 9d"]
    opens = [has_openers(game_named("jacks-or-better"), parse_partial_cards(hand)) for hand in hands]
    assert opens == [True, False, True, False]
