"""What the next card can do for a Splits hand."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games.cards import DECK, JOKER, Card, as_cards, faces
from games.errors import IllegalError
from games.variants.splits import Splits, points


class DrawOdds(NamedTuple):
    target: str
    hits: Fraction
    nearer: Fraction  # a hit included


def next_card_odds(game: Splits, hand: str | Sequence[Card], seen: str | Sequence[Card] = ()) -> list[DrawOdds]:
    """For the low target, then the high. `seen` is every other card that is known to be out of the deck."""
    held, gone = as_cards(hand), as_cards(hand) + as_cards(seen)
    if any(card >= JOKER for card in gone):
        raise IllegalError("Odds need cards with their suits, and no jokers.", field="cards")
    if twice := {card for card in gone if gone.count(card) > 1}:
        raise IllegalError(f"{faces(sorted(twice))} is given twice.", field="cards")
    deck = [card for card in DECK if card not in gone]
    if not deck:
        raise IllegalError("No card is left to draw.", field="cards")

    def miss(cards: Sequence[Card], target: int) -> tuple[bool, int]:
        """Where going over is punished, a total that is over is farther than any that is not."""
        punished = game.rules.going_over != "allowed"
        return min((punished and total > target, abs(total - target)) for total in game.totals(cards))

    odds = []
    for target in game.halves:
        now, after = miss(held, target), [miss((*held, card), target) for card in deck]
        hits, nearer = after.count((False, 0)), sum(each < now for each in after)
        odds.append(DrawOdds(points(target), Fraction(hits, len(deck)), Fraction(nearer, len(deck))))
    return odds
