"""The 52 cards, the joker, cards that are only partly known, and reading them as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from games.errors import MalformedError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SIGNS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
TEN, JACK, QUEEN, KING, ACE = 10, 11, 12, 13, 14

_RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")


def rank_name(rank: int, *, plural: bool = False) -> str:
    name = _RANK_NAMES[rank - 2]
    return name + ("es" if name == "six" else "s") if plural else name


def rank_face(rank: int) -> str:
    """As printed on a card: `10`, `K`. An ace may be given as 1."""
    return RANKS[rank - 2].replace("T", "10")


# By a card's number: the 52, then the joker, then each rank without a suit, then a card that is not known at all.
_TEXTS = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk", *(rank + "?" for rank in RANKS), "??")
_RANKS = (*(place // 4 + 2 for place in range(52)), 0, *range(2, 15), 0)
_SUITS = (*SUITS * 13, *[""] * 15)


class Card(int):
    """A card. As a number it is its place in the deck, from the two of clubs to the ace of spades.

    Higher numbers are `JOKER`, the cards that `suitless` gives, and `UNKNOWN`.
    """

    __slots__ = ()

    @property
    def rank(self) -> int:
        """2 to 14, the ace being 14. It is 0 for a joker or an unknown card."""
        return _RANKS[self]

    @property
    def suit(self) -> str:
        """One of `cdhs`, or empty if the card has none or it was not given."""
        return _SUITS[self]

    @property
    def face(self) -> str:
        """As printed on the card: `10♥`. Without a suit it is `10`."""
        if not self.rank:
            return "Joker" if self == JOKER else "?"
        return rank_face(self.rank) + (SUIT_SIGNS[self % 4] if self.suit else "")

    @property
    def name(self) -> str:
        if not self.rank:
            return "joker" if self == JOKER else "unknown card"
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self % 4]}" if self.suit else rank_name(self.rank)

    def __repr__(self) -> str:
        return _TEXTS[self]

    __str__ = __repr__

    def __bool__(self) -> bool:
        return True  # or else the two of clubs, being 0, would pass for no card


DECK = tuple(Card(place) for place in range(52))
JOKER = Card(52)  # two jokers are the same card, so this one may be given twice
UNKNOWN = Card(66)
MAX_JOKERS = 2


def suitless(rank: int) -> Card:
    """A card of this rank whose suit was not given."""
    return Card(JOKER + rank - 1)


def card_of(rank: int, suit: str) -> Card:
    return DECK[4 * (rank - 2) + SUITS.index(suit)] if suit else suitless(rank)


_SPELLINGS = {
    rank + suit: card
    for card in DECK
    for rank in (RANKS[card // 4].lower(), card.face[:-1].lower())
    for suit in (card.suit, card.face[-1], "♧♢♡♤"[card % 4])
} | {"jk": JOKER}
_LONGEST = 1000
_AS_IN_FILES = {str(card): card for card in DECK}
_BLANKS = re.compile(r"[\s,;\ufe0e\ufe0f]+")  # phones put a variation selector after a suit sign
_ONE_CARD = re.compile(r"10.?|..?")
_PARTIAL_CARD = r"(?i)joker|\?\??|(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤?]?|."


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read `AhKd`, `Ah Kd`, `10♥` or `a h`. A joker is `Jk`."""
    if len(text) > _LONGEST:
        raise MalformedError("That is more cards than a deck has.")
    try:
        return tuple([_AS_IN_FILES[text[place : place + 2]] for place in range(0, len(text), 2)])
    except KeyError:
        written = _ONE_CARD.findall(_BLANKS.sub("", text))
    for word in written:
        if word.lower() not in _SPELLINGS:
            raise MalformedError(f"“{word}” is not a card. Write a rank and a suit, such as Ah or 10c.")
    return tuple(_SPELLINGS[word.lower()] for word in written)


def parse_partial_cards(text: str, *, jokers: bool = True) -> tuple[Card, ...]:
    """As `parse_cards`, but `A` or `A?` is an ace of unknown suit, and `?` or `??` is an unknown card.

    `Jk` is a joker, or with `jokers=False` a jack and a king. `JK` and `J K` are always a jack and a king.
    """
    if len(text) > _LONGEST:
        raise MalformedError("That is more cards than a deck has.")
    with suppress(MalformedError):
        if JOKER not in (whole := parse_cards(text)):
            return whole
    cards = []
    for chunk in _BLANKS.split(re.sub("[\ufe0e\ufe0f]", "", text)):
        previous = ""
        for word in re.findall(_PARTIAL_CARD, re.sub("Jk|jk", "joker", chunk) if jokers else chunk):
            spelling = word.lower().replace("joker", "jk")
            if spelling in _SPELLINGS:
                cards.append(_SPELLINGS[spelling])
            elif word in ("?", "??"):
                cards.append(UNKNOWN)
            elif (of_clubs := _SPELLINGS.get(spelling.rstrip("?") + "c")) is not None:
                cards.append(suitless(of_clubs.rank))
            else:
                wrong = previous + word if len(previous) == 1 else chunk[chunk.find(word) :][:2]
                raise MalformedError(f"“{wrong}” is not a card. Write a rank and a suit, such as Ah or 10c.")
            previous = word
    return tuple(cards)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(card.face for card in cards)


def as_cards(cards: str | Iterable[Card]) -> tuple[Card, ...]:
    return parse_cards(cards) if isinstance(cards, str) else tuple(cards)
