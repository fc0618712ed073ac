"""Drawing for the dealer."""

from collections.abc import Mapping, Sequence
from random import Random, SystemRandom

from games.cards import DECK, Card, as_cards
from games.errors import IllegalError


def first_dealer(turned: Mapping[str, Card | str]) -> str:
    """The highest card deals, ace high. Ties go spades, hearts, diamonds, clubs, which is the order of the deck."""
    cards = {name: (card,) if isinstance(card, Card) else as_cards(card) for name, card in turned.items()}
    if not cards or any(len(card) != 1 for card in cards.values()) or len(set(cards.values())) < len(cards):
        raise IllegalError("Each player turns one card, and no two the same.", field="cards")
    return max(cards, key=cards.__getitem__)


def draw_for_dealer(names: Sequence[str], rng: Random | None = None) -> tuple[str, dict[str, Card]]:
    """Turn a card for each player. Gives the dealer, and the cards."""
    if len(names) > len(DECK) or len(set(names)) < len(names):
        raise IllegalError("A draw needs at most 52 players, each with a name of their own.", field="players")
    turned = dict(zip(names, (rng or SystemRandom()).sample(DECK, len(names)), strict=True))
    return first_dealer(turned), turned
