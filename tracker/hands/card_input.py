"""Parsing typed cards. Suits may be left out where they cannot matter, and a Splits hand may be just a total."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games import Card, IllegalError, MalformedError, parse_cards
from games.cards import DECK, rank_name
from games.variants.splits import parse_target

_CARD = re.compile(r"(10|[2-9tjqka])([cdhs♣♦♥♠♧♢♡♤]?)|(.)", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{1,3}(?:[.,]5|\s*½)?)(?:[\s,]+(?:with\s+)?(\d|an|one|no)\s*aces?)?", re.IGNORECASE)


class Rank(NamedTuple):
    """A card whose suit was not given."""

    rank: int


class Total(NamedTuple):
    """A Splits hand in half-points, with each ace counted as 1."""

    halves: int
    aces: int


TypedCards = Sequence[Card | Rank]


def read_cards(text: str) -> TypedCards:
    bare = re.sub(r"[\s,;\ufe0e\ufe0f]+", "", text[:500])
    cards: list[Card | Rank] = []
    for found in _CARD.finditer(bare):
        if found[3]:
            word = bare[max(found.start() - 1, 0) : found.end()] if cards and isinstance(cards[-1], Rank) else found[3]
            raise MalformedError(f"“{word}” is not a card. Write a rank and a suit, such as Ah or 10c.")
        cards.append(parse_cards(found[0])[0] if found[2] else Rank(parse_cards(f"{found[1]}c")[0].rank))
    return tuple(cards)


def read_total(text: str) -> Total | None:
    """One number is a total, since no hand is one card: `16½`, or `6 with 2 aces`."""
    if found := _TOTAL.fullmatch(text.strip()):
        aces = (found[2] or "no").lower()
        return Total(parse_target(found[1]), int(aces) if aces.isdigit() else {"an": 1, "one": 1, "no": 0}[aces])
    return None


class SuitPicker:
    """Gives an unused suit to each card that was typed without one, and lists those cards in `suitless`."""

    def __init__(self, taken: Iterable[Card | Rank], suitless: Iterable[Card] = ()) -> None:
        self.taken, self.suitless = {card for card in taken if isinstance(card, Card)}, list(suitless)

    def cards(self, written: TypedCards, player: str | None, suits_matter: bool) -> tuple[Card, ...]:
        return tuple(card if isinstance(card, Card) else self._pick(card, player, suits_matter) for card in written)

    def _pick(self, rank: Rank, player: str | None, suits_matter: bool) -> Card:
        field = "cards" if player else "board"
        if suits_matter:
            raise MalformedError(
                f"The {rank_name(rank.rank)} needs its suit, which can matter here.", player=player, field=field
            )
        card = next((card for card in DECK if card.rank == rank.rank and card not in self.taken), None)
        if card is None:
            raise IllegalError(f"That makes five {rank_name(rank.rank, plural=True)}.", player=player, field=field)
        self.taken.add(card)
        self.suitless.append(card)
        return card
