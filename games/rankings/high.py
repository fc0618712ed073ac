"""The strength of the best five cards when none is wild, and a hand's name at the table."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from games.cards import ACE, DECK, Card, rank_name


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


# A set of ranks is 13 bits, the ace highest, so two sets of equal size compare as poker compares them.
# A strength is the category, then the set that makes the hand, then the set of kickers.
_ALL_RANKS = 0x1FFF
_BITS = tuple(1 << (13 * (card % 4) + card // 4) for card in DECK)
_HIGH, _PAIR, _TWO_PAIR, _THREE, _STRAIGHT, _FLUSH, _FULL, _FOUR, _STRAIGHT_FLUSH = (kind << 26 for kind in Category)


def strength(cards: Iterable[Card]) -> int:
    """A number that is greater for the better hand, and equal for hands that tie."""
    held = 0
    for card in cards:
        held |= _BITS[card]
    c, d, h, s = held & _ALL_RANKS, held >> 13 & _ALL_RANKS, held >> 26 & _ALL_RANKS, held >> 39

    flush = 0
    for suit in (c, d, h, s):
        if suit.bit_count() >= 5:
            if top := _straight(suit):
                return _STRAIGHT_FLUSH | top << 13
            flush = _highest(suit, 5)

    ranks = c | d | h | s
    twice = (c | d) & (h | s) | c & d | h & s
    thrice = c & d & (h | s) | h & s & (c | d)
    if thrice:
        if four := _highest(c & d & h & s, 1):
            return _FOUR | four << 13 | _highest(ranks ^ four, 1)
        thrice = _highest(thrice, 1)
        if twice != thrice:
            return _FULL | thrice << 13 | _highest(twice ^ thrice, 1)
    if flush:
        return _FLUSH | _made_by_top_card(flush)
    if top := _straight(ranks):
        return _STRAIGHT | top << 13
    if thrice:
        return _THREE | thrice << 13 | _highest(ranks ^ thrice, 2)
    if twice.bit_count() > 1:
        pairs = _highest(twice, 2)
        return _TWO_PAIR | pairs << 13 | _highest(ranks ^ pairs, 1)
    if twice:
        return _PAIR | twice << 13 | _highest(ranks ^ twice, 3)
    return _HIGH | _made_by_top_card(_highest(ranks, 5))


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _made_by_top_card(ranks: int) -> int:
    top = 1 << ranks.bit_length() >> 1
    return top << 13 | ranks ^ top


def _straight(ranks: int) -> int:
    """The top rank of the best straight, as a set of one, or the empty set."""
    line = ranks << 1 | ranks >> 12  # the ace stands at both ends
    starts = line & line >> 1 & line >> 2 & line >> 3 & line >> 4
    return 1 << starts.bit_length() + 2 if starts else 0


def category(value: int) -> Category:
    return Category(value >> 26)


def _ranks(bits: int) -> list[int]:
    return [rank for rank in range(ACE, 1, -1) if bits >> rank - 2 & 1]


_KINDS = ("high-card", "pair", "two-pair", "three", "straight", "flush", "full-house", "four", "straight-flush")
_NAMES = {
    "five": "five {many}",
    "straight-flush": "a straight flush, {one} high",
    "four": "four {many}",
    "full-house": "a full house, {many} full of {others}",
    "flush": "a flush, {one} high",
    "straight": "a straight, {one} high",
    "three": "three {many}",
    "two-pair": "two pair, {many} and {others}",
    "pair": "a pair of {many}",
    "high-card": "{one} high",
}


def name_hand(kind: str, ranks: Sequence[int]) -> str:
    """`two pair, aces and sevens`. The ranks that make the hand come first."""
    first = ranks[0]
    if kind == "straight-flush" and first == ACE and len(ranks) != 3:
        return "a royal flush"
    second = next((rank for rank in ranks if rank != first), first)
    many, others = rank_name(first, plural=True), rank_name(second, plural=True)
    return _NAMES[kind].format(one=rank_name(first), many=many, others=others)


def describe(value: int) -> str:
    """Name a strength."""
    return name_hand(_KINDS[category(value)], _ranks(value >> 13 & _ALL_RANKS) + _ranks(value & _ALL_RANKS))
