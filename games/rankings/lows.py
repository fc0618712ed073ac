"""Low hands of five cards, with any wild cards: ace-to-five, ace-to-six and deuce-to-seven.

Nearly every low is five different ranks. Those sets are listed from the best, and the first that the natural cards
miss by no more than there are wild cards is the hand. Only a hand that must pair, or must be a straight or a flush,
is found by comparing its subsets.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from games.cards import ACE, SUITS, Card, card_of, rank_face
from games.rankings.ranked import Layout, Pool, Ranked, Value, lay_out

# How bad each kind of hand is, by how often its ranks come.
_BADNESS = {(2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7}
_STRAIGHT, _FLUSH, _STRAIGHT_FLUSH = 4, 5, 8
_SPOILED = {_STRAIGHT: "a straight", _FLUSH: "a flush", _STRAIGHT_FLUSH: "a straight flush"}
WORST_EIGHT: Value = (0, -8, -7, -6, -5, -4)


def _low_rank(card: Card, ranking: str) -> int:
    return 1 if card.rank == ACE and ranking != "deuce-to-seven" else card.rank


def low_value(ranks: Sequence[int], ranking: str = "ace-to-five", *, suited: bool = False) -> Value:
    """Minus the hand's badness, then minus each rank. Where the ace is low, it is given as 1."""
    ordered = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
    repeats = tuple(count for rank in dict.fromkeys(ordered) if (count := ranks.count(rank)) > 1)
    badness = _BADNESS.get(repeats, 0)
    if not repeats and len(ranks) == 5 and ranking != "ace-to-five":
        straight = ordered[0] - ordered[4] == 4
        badness = _STRAIGHT_FLUSH if straight and suited else _FLUSH if suited else _STRAIGHT if straight else 0
    return (-badness, *(-rank for rank in ordered))


def natural_low(cards: Iterable[Card], ranking: str = "ace-to-five") -> Value:
    """Of exactly these cards, at their faces."""
    cards = tuple(cards)
    return low_value([_low_rank(card, ranking) for card in cards], ranking, suited=_one_suit(cards))


def _one_suit(cards: Sequence[Card]) -> bool:
    return all(card.suit and card.suit == cards[0].suit for card in cards)


def _ranks_from_best(ranking: str) -> range:
    return range(2, 15) if ranking == "deuce-to-seven" else range(1, 14)


@cache
def _unpaired(ranking: str) -> list[tuple[int, tuple[int, ...]]]:
    """Each set of five ranks as bits and as a tuple, the best first, without straights where those are bad."""
    sets = combinations(reversed(_ranks_from_best(ranking)), 5)
    allowed = [ranks for ranks in sets if ranking == "ace-to-five" or ranks[0] - ranks[4] != 4]
    return sorted((sum(1 << rank for rank in ranks), ranks) for ranks in allowed)


def best_low(pool: Pool, ranking: str, size: int = 5) -> Ranked:
    """A `size` under five is for the cards that show part-way through a hand."""
    pool = Pool(pool.naturals, pool.wilds + pool.bugs)
    wilds = len(pool.wilds)
    if len(pool.naturals) + wilds < size:
        return Ranked(())
    held = sum({1 << _low_rank(card, ranking) for card in pool.naturals})
    if size == 5 and held.bit_count() + wilds >= 5 and (wilds or len(pool.naturals) > 5):
        for bits, ranks in _unpaired(ranking):
            if (bits & ~held).bit_count() <= wilds:
                layout: Layout | None = lay_out(pool, _with_high_aces(ranks))
                if layout and ranking != "ace-to-five":
                    layout = _without_flush(pool, layout)
                if layout:
                    return _ranked(low_value(ranks, ranking), layout)

    def value_of(cards: tuple[Card, ...]) -> Value:
        if not wilds:
            return natural_low(cards, ranking)
        ranks = [_low_rank(card, ranking) for card in cards]
        missing = [rank for rank in _ranks_from_best(ranking) if rank not in ranks]
        return low_value(ranks + missing[: size - len(ranks)], ranking)

    best = max(combinations(pool.naturals, max(size - wilds, 0)), key=value_of)
    value = value_of(best)
    return _ranked(value, lay_out(Pool(best, pool.wilds), _with_high_aces([-rank for rank in value[1:]])))


def _with_high_aces(ranks: Sequence[int]) -> list[int]:
    return [ACE if rank == 1 else rank for rank in ranks]


def _without_flush(pool: Pool, layout: Layout) -> Layout | None:
    """The same ranks in more than one suit, if the pool allows it."""
    cards, stands_for = list(layout[0]), list(layout[1])
    if any(stands_for) or not _one_suit(cards):
        return layout
    ranks, suit = [card.rank for card in cards], cards[0].suit
    for spare in (*pool.naturals, *pool.wilds):
        if spare.rank in ranks and spare.suit != suit:
            cards[ranks.index(spare.rank)] = spare
            return tuple(cards), tuple(stands_for)
    if not pool.wilds:
        return None
    wild = next((card for card in cards if card in pool.wilds), pool.wilds[0])
    place = cards.index(wild) if wild in cards else 0
    cards[place], stands_for[place] = wild, card_of(ranks[place], SUITS.replace(suit, "")[0])
    return tuple(cards), tuple(stands_for)


def _ranked(value: Value, layout: Layout) -> Ranked:
    words = "-".join(rank_face(-rank) for rank in value[1:])
    return Ranked(value, f"{words}, {_SPOILED[-value[0]]}" if -value[0] in _SPOILED else words, *layout)
