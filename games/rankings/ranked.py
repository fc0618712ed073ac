"""What every ranking gives back, and choosing the cards that make a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from games.cards import ACE, Card, card_of

Value = tuple[int, ...]  # greater is better, within one ranking; the empty value cannot win


class Ranked(NamedTuple):
    value: Value
    words: str = ""
    cards: tuple[Card, ...] = ()  # those that play, as a dealer would lay them out
    stands_for: tuple[Card | None, ...] = ()  # for each of them, what it plays as, or None if it plays as itself

    @property
    def wilds_used(self) -> int:
        return len(self.stands_for) - self.stands_for.count(None)


class Pool(NamedTuple):
    """The cards from which one hand is made."""

    naturals: tuple[Card, ...]
    wilds: tuple[Card, ...] = ()
    bugs: tuple[Card, ...] = ()  # each is an ace, or fills a straight or a flush


Layout = tuple[tuple[Card, ...], tuple[Card | None, ...]]


def lay_out(pool: Pool, ranks: Sequence[int], suit: str = "", *, bugs_are_wild: bool = False) -> Layout:
    """Pick a card for each rank, all of one suit if it is given. The pool must be able to make the hand.

    As few cards as possible stand in for others: a wild card plays as itself where it can.
    """
    naturals = [card for card in pool.naturals if not suit or card.suit == suit]
    wilds, bugs = list(pool.wilds), list(pool.bugs)
    if bugs_are_wild:
        wilds, bugs = wilds + bugs, []
    chosen = [_take(naturals, rank, suit) for rank in ranks]
    for aces in (False, True):  # aces last, so that a wild ace is still free for a gap that no bug can fill
        gaps = [place for place, card in enumerate(chosen) if card is None and (ranks[place] == ACE) == aces]
        for place in gaps:
            chosen[place] = _take(wilds, ranks[place], suit)
        wilds.sort(key=lambda card: card.rank != ACE)
        for place in gaps:
            if chosen[place] is None:
                chosen[place] = (bugs if aces and bugs else wilds).pop()

    slots = []
    for rank, card in zip(ranks, chosen, strict=True):
        assert card is not None
        itself = card.rank == rank and (not suit or card.suit == suit)
        slots.append((ranks.index(rank), not itself, -card, card, None if itself else card_of(rank, suit)))
    slots.sort(key=lambda slot: slot[:3])
    return tuple(slot[3] for slot in slots), tuple(slot[4] for slot in slots)


def _take(cards: list[Card], rank: int, suit: str) -> Card | None:
    for place, card in enumerate(cards):
        if card.rank == rank and (not suit or card.suit == suit):
            return cards.pop(place)
    return None
