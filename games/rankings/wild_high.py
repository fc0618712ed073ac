"""The best high hand of one to five cards, with any wild cards, in any order of hands.

It never tries a wild card as each card of the deck. It goes down the kinds of hand from the best, and asks of each
whether the natural cards fall short of it by no more than there are wild cards. `tests/games/brute_force.py` is
the slow twin.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.cards import ACE, SUITS
from games.rankings.high import name_hand
from games.rankings.ranked import Pool, Ranked, lay_out

_GROUPS = {
    "five": (5,),
    "four": (4,),
    "full-house": (3, 2),
    "three": (3,),
    "two-pair": (2, 2),
    "pair": (2,),
    "high-card": (),
}
_TOPS = {
    "beats-royal": ("five",),
    "royal-wins": ("royal", "five"),
    "natural-royal-wins": ("natural-royal", "five"),
}
_THREE_CARD_ORDERS = {
    "straight-flush-high": ("straight-flush", "three", "straight", "flush"),
    "trips-high": ("three", "straight-flush", "straight", "flush"),
    "flush-over-straight": ("straight-flush", "three", "flush", "straight"),
    "pairs-only": ("three",),
}


class Scale(NamedTuple):
    """One way of ranking high hands."""

    size: int
    kinds: tuple[str, ...]  # the best first
    lowest_rank: int = 2
    double_ace_flush: bool = False

    def level(self, kind: str) -> int:
        """The first number in the value of such a hand."""
        return len(self.kinds) - self.kinds.index(kind)


@cache
def scale_for(ranking: str, five_of_a_kind: str, double_ace_flush: str, three_card: str, short_deck: str) -> Scale:
    """After the ranking come the values of the house rules that bear on it."""
    double_ace, top = double_ace_flush == "allowed", (*_TOPS[five_of_a_kind], "straight-flush", "four")
    rest = ("two-pair", "pair", "high-card")
    if ranking == "high":
        return Scale(5, (*top, "full-house", "flush", "straight", "three", *rest), 2, double_ace)
    if ranking == "short-deck":
        middle = ("straight", "three") if short_deck == "straight-over-trips" else ("three", "straight")
        return Scale(5, (*top, "flush", "full-house", *middle, *rest), 6, double_ace)
    if ranking == "three-card":
        return Scale(3, (*_THREE_CARD_ORDERS[three_card], "pair", "high-card"), 2, double_ace)
    return Scale(2, ("pair", "high-card")) if ranking == "two-card" else Scale(1, ("high-card",))


def best_high(pool: Pool, scale: Scale) -> Ranked:
    """A pool with too few cards makes what it can, without kickers."""
    counts = [0] * (ACE + 1)
    by_suit: dict[str, set[int]] = {suit: set() for suit in SUITS}
    for card in pool.naturals:
        counts[card.rank] += 1
        if card.suit:
            by_suit[card.suit].add(card.rank)
    wilds = len(pool.wilds) + len(pool.bugs)
    by_suit = {suit: ranks for suit, ranks in by_suit.items() if len(ranks) + wilds >= scale.size}

    for kind in scale.kinds:
        if kind in _GROUPS:
            ranks = _groups(counts, len(pool.wilds), len(pool.bugs), _GROUPS[kind], scale)
            found = [("", ranks)] if ranks else []
        elif kind == "straight":
            held = {card.rank for card in pool.naturals}
            found = [("", ranks)] if (ranks := _straight(held, wilds, scale)) else []
        elif kind == "flush":
            found = [(suit, _flush(held, wilds, scale)) for suit, held in by_suit.items()]
        else:
            found = [(suit, ranks) for suit, held in by_suit.items() if (ranks := _straight(held, wilds, scale))]
            if kind != "straight-flush":
                found = [(suit, ranks) for suit, ranks in found if ranks[0] == ACE]
        hands = [_ranked(pool, scale, kind, ranks, suit) for suit, ranks in found]
        if kind == "natural-royal":
            hands = [hand for hand in hands if not hand.wilds_used]
        if hands:
            return max(hands, key=lambda hand: (hand.value, -hand.wilds_used))
    return Ranked(())


def _ranked(pool: Pool, scale: Scale, kind: str, ranks: list[int], suit: str) -> Ranked:
    name = "straight-flush" if kind in ("royal", "natural-royal") else kind
    words = name_hand(name, ranks)
    if scale.size == 2 and kind == "high-card" and len(ranks) == 2:
        words = f"{name_hand(kind, ranks).removesuffix(' high')}-{name_hand(kind, ranks[1:]).removesuffix(' high')}"
    return Ranked((scale.level(kind), *ranks), words, *lay_out(pool, ranks, suit, bugs_are_wild=kind not in _GROUPS))


def _groups(counts: list[int], wilds: int, bugs: int, sizes: tuple[int, ...], scale: Scale) -> list[int]:
    """The best ranks with groups of these sizes, then the kickers; or nothing, if they cannot be made."""

    def candidates(size: int, spare: int, taken: list[int]) -> Iterator[tuple[int, int]]:
        """Each rank that can make a group of this size, and the wild cards that would be left."""
        for rank in range(ACE, scale.lowest_rank - 1, -1):
            short = size - counts[rank] - (bugs if rank == ACE else 0)
            if short <= spare and rank not in taken:
                yield rank, spare - max(short, 0)

    def extend(ranks: list[int], spare: int, left: tuple[int, ...]) -> list[int]:
        if left:
            for rank, rest in candidates(left[0], spare, ranks):
                if made := extend(ranks + [rank] * left[0], rest, left[1:]):
                    return made
            return []
        while len(ranks) < scale.size and (kicker := next(candidates(1, spare, ranks), None)):
            ranks, spare = [*ranks, kicker[0]], kicker[1]
        return ranks

    return extend([], wilds, sizes)


def _straight(held: set[int], wilds: int, scale: Scale) -> list[int]:
    if len(held) + wilds >= scale.size:
        for run in _runs(scale.size, scale.lowest_rank):
            if len(held.intersection(run)) + wilds >= scale.size:
                return list(run)
    return []


@cache
def _runs(size: int, lowest_rank: int) -> list[tuple[int, ...]]:
    """Every straight, the best first. In the last, the ace stands below the lowest rank."""
    line = (*range(ACE, lowest_rank - 1, -1), ACE)
    return [line[start : start + size] for start in range(len(line) - size + 1)]


def _flush(held: set[int], wilds: int, scale: Scale) -> list[int]:
    missing = [ACE] * wilds if scale.double_ace_flush else [rank for rank in range(ACE, 1, -1) if rank not in held]
    return sorted([*held, *missing[:wilds]], reverse=True)[: scale.size]
