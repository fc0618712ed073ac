"""Low hands: the ace is low, and straights and flushes count for nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.cards import ACE, Card

Low = tuple[tuple[int, ...], tuple[int, ...]]  # how often each rank comes, and the ranks. Less is better.
WORST_EIGHT: Low = ((1, 1, 1, 1, 1), (8, 7, 6, 5, 4))


def low_rank(card: Card) -> int:
    return 1 if card.rank == ACE else card.rank


def low(five: Iterable[Card]) -> Low:
    groups = sorted(((copies, rank) for rank, copies in Counter(map(low_rank, five)).items()), reverse=True)
    return tuple(copies for copies, _ in groups), tuple(rank for _, rank in groups)


def eight_or_under(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if low_rank(card) <= 8]


def describe_low(value: Low) -> str:
    """`7-5-4-2-A`"""
    faces = {1: "A", 11: "J", 12: "Q", 13: "K"}
    return "-".join(faces.get(rank, str(rank)) for copies, rank in zip(*value, strict=True) for _ in range(copies))
