"""Wild cards as slowly and plainly as they can be ranked: every set of cards, with every wild card as every card.

It shares no code with the engine. A card is text, such as "Ah" or "Jk".
"""

from collections import Counter
from itertools import combinations, product

RANKS = "23456789TJQKA"
ORDERS = {
    "high": "five straight-flush four full-house flush straight three two-pair pair nothing",
    "straight-over-trips": "five straight-flush four flush full-house straight three two-pair pair nothing",
    "trips-over-straight": "five straight-flush four flush full-house three straight two-pair pair nothing",
    "straight-flush-high": "straight-flush three straight flush pair nothing",
    "trips-high": "three straight-flush straight flush pair nothing",
    "flush-over-straight": "straight-flush three flush straight pair nothing",
    "pairs-only": "three pair nothing",
    "two-card": "pair nothing",
}
SHAPES = {
    (5,): "five",
    (4,): "four",
    (3, 2): "full-house",
    (3,): "three",
    (2, 2): "two-pair",
    (2,): "pair",
    (): "nothing",
}
SIZES = {"three-card": 3, "two-card": 2}
LOWS = ("ace-to-five", "ace-to-six", "deuce-to-seven")


def kinds_of(cards, ace, lowest=None):
    """Each kind of hand that these cards are, with its ranks in the order that breaks ties."""
    ranks = [ace if card[0] == "A" else RANKS.index(card[0]) + 2 for card in cards]
    counts = Counter(ranks)
    shape = tuple(sorted((count for count in counts.values() if count > 1), reverse=True))
    found = {SHAPES[shape]: sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)}
    ranks.sort(reverse=True)
    if len({card[1] for card in cards}) == 1:
        found["flush"] = ranks
    if lowest and ranks == [14, *range(lowest + len(cards) - 2, lowest - 1, -1)]:
        ranks = [*ranks[1:], lowest - 1]
    if not shape and ranks[0] - ranks[-1] == len(cards) - 1:
        found["straight"] = ranks
        if "flush" in found:
            found["straight-flush"] = ranks
    return found


def high_value(real, played, ranking, rules):
    order = {"short-deck": rules.short_deck_order, "three-card": rules.three_card_order}.get(ranking, ranking)
    order, values = ORDERS[order].split()[::-1], []
    bugs = [card for was, card in zip(real, played, strict=True) if was == "Jk" and rules.joker == "bug"]
    for kind, ranks in kinds_of(played, 14, 6 if ranking == "short-deck" else 2).items():
        if kind not in order or (kind in SHAPES.values() and any(card[0] != "A" for card in bugs)):
            continue
        doubled = {rank for rank in ranks if ranks.count(rank) > 1}
        if kind == "flush" and doubled - ({14} if rules.double_ace_flush == "allowed" else set()):
            continue
        royal = kind == "straight-flush" and ranks == [14, 13, 12, 11, 10]
        on_top = {"beats-royal": False, "royal-wins": True, "natural-royal-wins": real == played}[rules.five_of_a_kind]
        values.append((len(order) if royal and on_top else order.index(kind), *ranks))
    return max(values, default=())


def low_value(played, ranking):
    order = ORDERS["high"].split()[::-1]
    kinds = kinds_of(played, 14 if ranking == "deuce-to-seven" else 1).items()
    worst = max(
        (order.index(kind), *ranks) for kind, ranks in kinds if ranking != "ace-to-five" or kind in SHAPES.values()
    )
    return tuple(-number for number in worst)


def sets_of(hand, board, use, size):
    if use == "exactly-two":
        return [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]
    if use == "up-to-two":
        return [
            own + rest
            for count in range(3)
            for own in combinations(hand, count)
            for rest in combinations(board, 5 - count)
        ]
    lines = {"hand": [[]], "row-or-column": [board[:3], board[:1] + board[3:]], "any": [board]}[use]
    return [cards for line in lines for cards in combinations([*hand, *line], size)]


def best(hand, board, wild, ranking, use, rules):
    """The value of the best hand, greater being better, ending in the house rule's tie-break. `wild` is ranks."""
    deck = [rank + suit for rank in RANKS[4 if ranking == "short-deck" else 0 :] for suit in "cdhs"]
    if ranking in LOWS and rules.wilds_in_low == "face-value":
        wild = ""
    values = []
    for real in sets_of(hand, board, use, SIZES.get(ranking, 5)):
        for played in product(*(deck if card == "Jk" or card[0] in wild else [card] for card in real)):
            value = low_value(played, ranking) if ranking in LOWS else high_value(real, played, ranking, rules)
            changed = sum(was != card for was, card in zip(real, played, strict=True))
            tie_break = {"split": 0, "natural-wins": -min(changed, 1), "fewest-wilds": -changed}[rules.wild_ties]
            values.append((*value, tie_break) if value else ())
    return max(values)
