"""Seven Baseball hands judged by the engine, beside the brute-force twin that tries each wild card as every card.

The deals are seeded and made up. A deal is skipped if anyone holds more than two wild cards: the twin would need
minutes for it, so leaving those out only lowers the ratio. No hand is dealt twice, so no cache helps.
"""

import random
import sys
import time

from benchmarks.machine import use_one_core
from games import Player, Showdown, game_named, resolve
from games.cards import DECK
from tests.games import brute_force

TARGET = 100
BASEBALL = game_named("baseball")


def deals(count):
    rng = random.Random(1)
    while count:
        deck = rng.sample(DECK, 49)
        hands = [tuple(deck[start : start + 7]) for start in range(0, 49, 7)]
        if all(sum(card.rank in (3, 9) for card in hand) <= 2 for hand in hands):
            count -= 1
            yield hands


def engine(hands):
    players = tuple(Player(str(seat), hand, 60) for seat, hand in enumerate(hands))
    return [int(name) for name, won in resolve(Showdown(BASEBALL, players)).payouts.items() if won]


def twin(hands):
    values = [brute_force.best(list(map(str, hand)), [], "39", "high", "any", BASEBALL.house_rules) for hand in hands]
    return [seat for seat, value in enumerate(values) if value == max(values)]


def main(count=20):
    use_one_core()
    seconds, agreed = {engine: 0.0, twin: 0.0}, 0
    for hands in deals(count):
        winners = []
        for judge in seconds:
            began = time.process_time()
            winners.append(judge(hands))
            seconds[judge] += time.process_time() - began
        agreed += winners[0] == winners[1]
    for judge, total in seconds.items():
        print(f"{judge.__name__:8}{1000 * total / count:10,.2f} ms of CPU a showdown")
    ratio = seconds[twin] / seconds[engine]
    print(f"They agree on {agreed} of {count}. Ratio {ratio:,.0f}. The target is {TARGET}.")
    return ratio < TARGET or agreed < count


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
