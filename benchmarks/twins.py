"""The long run of the twin tests: seeded hands against PokerKit and the Splits twin, and of every game."""

import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from tests.games import pokerkit_twin, splits_twin
from tests.games.any_game import PLAYED, VARIANTS, Deal
from tests.games.test_every_game import check


def play_every_game(seed):
    for game in (*PLAYED, *VARIANTS):
        check(Deal(game, seed))
    return len(PLAYED) + len(VARIANTS)


def main(hands=100_000):
    with Pool() as pool:
        print(f"Splits: {sum(1 for _ in pool.imap(splits_twin.compare, range(hands), 200)):,} hands agree")
        found = list(pool.imap(pokerkit_twin.compare, range(hands), 200))
    print(f"PokerKit: {found.count(set()):,} of {hands:,} hands agree at every turn and in the final stacks")
    for difference, count in Counter(difference for each in found for difference in each).most_common():
        print(f"{count:8,} differ in {difference}")
    for code in pokerkit_twin.OTHER_VARIANTS:
        with Pool() as pool:
            found = list(pool.imap(partial(pokerkit_twin.compare_variant, code), range(hands // 50), 50))
        differences = Counter(difference for each in found for difference in each)
        print(f"PokerKit, {code}: {found.count(set()):,} of {len(found):,} hands agree. Others: {dict(differences)}")
    with Pool() as pool:
        played = sum(pool.imap(play_every_game, range(hands // 1000)))
    print(f"Every game: {played:,} hands keep their chips, cards and secrets, and pay as their bare showdowns do")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
