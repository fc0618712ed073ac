"""The rankings that go by the cards' faces alone: badugi, pips and hole spades. A joker has no face."""

from collections.abc import Sequence
from itertools import product

from games.cards import ACE, SUITS, TEN, Card, rank_face
from games.rankings.ranked import Ranked

_SIZES = ("no cards", "a one-card", "a two-card", "a three-card", "a four-card")


def best_badugi(cards: Sequence[Card], *, ace_high: bool) -> Ranked:
    def rank(card: Card) -> int:
        return 1 if card.rank == ACE and not ace_high else card.rank

    # Only the four lowest of a suit can ever play, since the other suits take at most three ranks.
    suits = [[None, *sorted((card for card in cards if card.suit == suit), key=rank)[:4]] for suit in SUITS]
    hands = (sorted(filter(None, picks), key=rank, reverse=True) for picks in product(*suits))
    unpaired = (hand for hand in hands if len(set(map(rank, hand))) == len(hand))
    value, best = max(((len(hand), *(-rank(card) for card in hand)), hand) for hand in unpaired)
    words = f"{_SIZES[len(best)]} {'-'.join(rank_face(card.rank) for card in best)}".strip()
    return Ranked(value, words, tuple(best), (None,) * len(best))


def most_pips(cards: Sequence[Card]) -> Ranked:
    """An ace counts 1, and a picture card nothing."""
    total = sum(1 if card.rank == ACE else card.rank if card.rank <= TEN else 0 for card in cards)
    return Ranked((total,), "1 pip" if total == 1 else f"{total} pips", tuple(cards), (None,) * len(cards))


def best_spade(cards: Sequence[Card], *, lowest: bool, ace_low: bool) -> Ranked:
    def value(card: Card) -> int:
        if not lowest:
            return card.rank
        return -1 if card.rank == ACE and ace_low else -card.rank

    best = max((card for card in cards if card.suit == "s"), key=value, default=None)
    if best is None:
        return Ranked((), "no spade in the hole")
    return Ranked((value(best),), f"the {best.name}", (best,), (None,))
