"""Ranking many boards at once, with NumPy.

A hand's value is the greater of what its ranks make and the flush that it has. Both come from a table
of five-card hands, at the sum of one number for each card, and a player takes the best of the fives
that the game allows.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from games.cards import DECK, Card
from games.rankings.lows import natural_low

Ints = NDArray[np.int64]
Table = NDArray[np.int32]  # hand values need only 32 bits
Values = tuple[list[Table], list[Table], Ints]  # each player's high and low on each board, and each board's weight

# No two ways of taking five ranks, at most four of each, have the same sum.
_KEYS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
_SUMS = 5 * 79415 + 1  # room for five of a kind, which gets no weight


@cache
def _multisets(size: int) -> Ints:
    flat = np.fromiter(chain.from_iterable(combinations_with_replacement(range(13), size)), np.int64)
    rows = flat.reshape(comb(12 + size, size), size)
    return rows[rows[:, 0] != rows[:, 4]] if size == 5 else rows


@cache
def _sets(size: int) -> Ints:
    rows = _multisets(size)
    different: Ints = rows[(rows[:, 1:] != rows[:, :-1]).all(1)]
    return different


def five_card_values(ranks: Ints, *, suited: bool) -> Ints:
    """For rows of five ranks, lowest first: numbers in the same order as `rankings.high.strength` gives."""
    copies = (ranks[:, :, None] == ranks[:, None, :]).sum(2)
    wheel = (ranks == (0, 1, 2, 3, 12)).all(1)
    straight = wheel | ((copies.sum(1) == 5) & (ranks[:, 4] - ranks[:, 0] == 4))
    shape = copies.sum(1)  # 5 for no pair, 7 for one, 9 for two, 11 for three of a kind, 13 a full house, 17 four
    kind = 3 * (np.where(straight, 17, 11) if suited else np.where(straight, 11, shape)) + (2 if suited else straight)
    in_order = np.sort(16 * copies + ranks) % 16 @ 16 ** np.arange(5)
    values: Ints = kind * 16**5 + np.where(wheel, 0, in_order)
    return values


@cache
def _high_tables() -> tuple[Table, Table]:
    """High by ranks, and flush by the set of ranks. More is better, and 0 is nothing."""
    plain, flush = np.zeros(_SUMS, np.int32), np.zeros(1 << 13, np.int32)
    plain[_KEYS[_multisets(5)].sum(1)] = five_card_values(_multisets(5), suited=False)
    flush[(1 << _sets(5)).sum(1)] = five_card_values(_sets(5), suited=True)
    return plain, flush


@cache
def _low_table() -> Table:
    """Eight or better, by ranks. More is better, and 0 is no low."""
    lows = np.zeros(_SUMS, np.int32)
    fives = combinations([DECK[4 * rank] for rank in (12, 0, 1, 2, 3, 4, 5, 6)], 5)
    for place, five in enumerate(sorted(fives, key=natural_low)):
        lows[sum(_KEYS[card // 4] for card in five)] = place + 1
    return lows


def _best(table: Table, hole: Ints, board: Ints, from_hole: Sequence[int]) -> Table:
    """`hole` and `board` have a row for each card. A hole card is one number, or one for each board."""
    best = np.zeros(board.shape[1], np.int32)
    for count in from_hole:
        owns = [sum(cards) for cards in combinations(hole, count)]
        for cards in combinations(board, 5 - count):
            shared = sum(cards)
            for own in owns:
                np.maximum(best, table[shared + own], out=best)
    return best


def _bits(cards: Ints, suit: Ints | int) -> Ints:
    return np.where(cards % 4 == suit, 1 << cards // 4, 0)


def on_boards(holes: Sequence[Ints], boards: Ints, from_hole: Sequence[int], with_low: bool) -> Values:
    """Values on the given boards. A hole's rows are like the board's, or have one column."""
    plain, flush = _high_tables()
    suit = np.sort(boards % 4, axis=0)[2]  # if three of five share a suit, the middle one has it
    keys, bits = _KEYS[boards // 4], _bits(boards, suit)
    highs = [
        np.maximum(_best(plain, _KEYS[hole // 4], keys, from_hole), _best(flush, _bits(hole, suit), bits, from_hole))
        for hole in holes
    ]
    low_values = [_best(_low_table(), _KEYS[hole // 4], keys, from_hole) for hole in holes if with_low]
    return highs, low_values, np.ones(boards.shape[1], np.int64)


def _ways(multisets: Ints, left: Ints) -> Ints:
    """In how many ways each row of ranks can be dealt, given how many cards of each rank are left."""
    ways = np.ones(len(multisets), np.int64)
    earlier = 0 * ways  # copies of this rank before it in the row
    for place, ranks in enumerate(multisets.T):
        earlier = (earlier + 1) * (ranks == multisets[:, place - 1]) if place else earlier
        ways = ways * (left[ranks] - earlier) // (earlier + 1)
    return ways


def on_every_board(holes: Sequence[Ints], deck: Sequence[Card], from_hole: Sequence[int], with_low: bool) -> Values:
    """Values on all five-card boards from the deck, with boards that must play alike counted together.

    Only a suit with three or more cards on the board matters, and there is at most one. So a board is
    its ranks, plus which of them have that suit: some 150,000 kinds in place of 1,712,304 boards.
    """
    plain, flush = _high_tables()
    left = np.zeros((13, 4), np.int64)
    left.flat[list(deck)] = 1
    keys = _KEYS[_multisets(5)].T
    row_of = np.zeros(len(plain), np.int16)
    row_of[keys.sum(0)] = np.arange(keys.shape[1])
    by_ranks = [_best(plain, _KEYS[hole // 4], keys, from_hole) for hole in holes]
    unsuited = _ways(_multisets(5), left.sum(1))  # what the suited kinds do not take is left here

    rows, weights, flushes = [np.arange(len(unsuited))], [unsuited], [[0 * values] for values in by_ranks]
    for suit in range(4):
        for size in (3, 4, 5):
            suited, others = _sets(size)[left[_sets(size), suit].all(1)], _multisets(5 - size)
            bits = 1 << suited.T
            made = [_best(flush, _bits(hole, suit), bits, from_hole) for hole in holes]
            if not any(values.any() for values in made):
                continue
            ways = _ways(others, left.sum(1) - left[:, suit])
            rows.append(row_of[np.add.outer(_KEYS[suited].sum(1), _KEYS[others].sum(1))].ravel())
            weights.append(np.tile(ways, len(suited)))
            np.subtract.at(unsuited, rows[-1], weights[-1])
            for player, values in zip(flushes, made, strict=True):
                player.append(values.repeat(len(others)))
    row = np.concatenate(rows)
    highs = [np.maximum(values[row], np.concatenate(made)) for values, made in zip(by_ranks, flushes, strict=True)]
    low_values = [_best(_low_table(), _KEYS[hole // 4], keys, from_hole)[row] for hole in holes if with_low]
    return highs, low_values, np.concatenate(weights)
