"""Rank all 133,784,560 seven-card hands, and compare with the published counts.

Suits are interchangeable, so each hand is ranked once for all the ways of renaming its suits.
"""

import random
import sys
import time
from collections import Counter
from itertools import combinations, combinations_with_replacement, groupby, product
from math import factorial, prod

from phevaluator import evaluate_cards

from games.cards import DECK
from games.rankings.high import Category, category, strength

PUBLISHED = [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584]
PUBLISHED_DISTINCT = 4_824


def classes():
    """One hand of each class, and how many hands the class has."""
    for shape in combinations_with_replacement(range(8), 4):
        if sum(shape) != 7:
            continue
        choices = [
            list(combinations_with_replacement(combinations(range(13), size), len(list(suits))))
            for size, suits in groupby(shape)
        ]
        for groups in product(*choices):
            suits = [ranks for group in groups for ranks in group]
            hand = [DECK[4 * rank + suit] for suit, ranks in enumerate(suits) for rank in ranks]
            yield hand, 24 // prod(map(factorial, Counter(suits).values()))


def rate(rank, hands):
    began = time.perf_counter()
    for hand in hands:
        rank(hand)
    return len(hands) / (time.perf_counter() - began)


def main():
    values = Counter()
    for hand, size in classes():
        values[strength(hand)] += size
    counts = [sum(count for value, count in values.items() if category(value) == kind) for kind in Category]
    print(f"{'':18}{'found':>12}{'published':>12}")
    for kind, count, published in zip(Category, counts, PUBLISHED, strict=True):
        print(f"{kind.name.lower():18}{count:12,}{published:12,}")
    print(f"{'distinct values':18}{len(values):12,}{PUBLISHED_DISTINCT:12,}")

    rng = random.Random(1)
    hands = [rng.sample(DECK, 7) for _ in range(200_000)]
    plain = [[int(card) for card in hand] for hand in hands]
    ours, theirs = rate(strength, hands), rate(lambda hand: evaluate_cards(*hand), plain)
    print(f"One at a time, hands a second: Homegame {ours:,.0f}, phevaluator {theirs:,.0f}")
    return counts != PUBLISHED or len(values) != PUBLISHED_DISTINCT


if __name__ == "__main__":
    sys.exit(main())
