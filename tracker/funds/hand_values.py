"""Comparing five-card high hands from different deals and different games."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games import Card, HandError
from games.cards import JOKER, UNKNOWN, parse_partial_cards, suitless
from games.rankings.ranked import Pool, Ranked
from games.rankings.wild_high import best_high, scale_for
from games.variants.house_rules import HouseRules
from tracker.clubs.errors import RefusedError
from tracker.hands.records import Record

_USUAL = HouseRules()
_SCALE = scale_for(
    "high", _USUAL.five_of_a_kind, _USUAL.double_ace_flush, _USUAL.three_card_order, _USUAL.short_deck_order
)


class Holding(NamedTuple):
    player_id: int
    cards: tuple[Card, ...]


def ranked(cards: Sequence[Card]) -> Ranked:
    """Cards without a suit make no flush."""
    return best_high(Pool(tuple(cards), (), ()), _SCALE)


def write_five(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def read_five(text: str) -> tuple[Card, ...]:
    try:
        cards = parse_partial_cards(text)
    except HandError as error:
        raise RefusedError(str(error), "cards") from None
    if JOKER in cards or UNKNOWN in cards:
        raise RefusedError("Type a wild card as the card that it stands for, and leave none unknown.", "cards")
    if len(cards) != 5:
        raise RefusedError("Type the five cards that play, such as K K K K 9, or Ah Jh 9h 4h 2h.", "cards")
    return cards


def shown_holdings(record: Record, wilds_count: bool) -> Iterator[Holding]:
    """The hands that were compared for a high pot, of five cards from a full deck."""
    outcome = record.judge("en_US").outcome
    parts = record.hand.game.parts
    high_parts = {part.name for part in parts if part.ranking == "high"}
    if parts and parts[0].ranking == "high":
        high_parts.add("pot")  # an award's name when the pot is not split
    player_ids = dict(zip(record.names, record.player_ids, strict=True))
    awards = [award for pot in outcome.pots for award in pot.awards if award.part in high_parts] if outcome else []
    for award in awards:
        for name, shown in award.hands.items():
            if len(shown.cards) == 5 and UNKNOWN not in shown.cards and (wilds_count or not shown.wilds):
                known = [suitless(card.rank) if card in record.suitless else card for card in shown.cards]
                played = (card if other is None else other for card, other in zip(known, shown.stands_for, strict=True))
                yield Holding(player_ids[name], tuple(played))
