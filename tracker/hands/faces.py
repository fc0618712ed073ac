"""Cards as a page draws them. See templates/components/hands/cards.html."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games import Card, Game, ShownHand
from games.cards import JOKER, RANKS, UNKNOWN, rank_face
from games.cards import suitless as without_suit


@dataclass(frozen=True)
class CardFace:
    card: Card
    wild: bool = False
    plays: bool = False  # it is one of the cards that make the hand
    stands_for: Card | None = None

    @property
    def rank(self) -> str:
        if self.card == JOKER:
            return "★"
        return "?" if self.card == UNKNOWN else rank_face(self.card.rank)

    @property
    def suit(self) -> str:
        return self.card.suit

    @property
    def sign(self) -> str:
        return self.card.face[-1] if self.suit else ""

    @property
    def kind(self) -> str:
        """Its CSS class: a suit's letter, `joker`, `unknown` or `suitless`."""
        return self.suit or {JOKER: "joker", UNKNOWN: "unknown"}.get(self.card, "suitless")

    @property
    def name(self) -> str:
        if self.stands_for:
            return f"{self.card.name}, wild, as {self.stands_for.name}"
        return f"{self.card.name}, wild" if self.wild and self.card != JOKER else self.card.name

    def __str__(self) -> str:
        """As the API writes it: `Ah`, `A` without a suit, `Jk` or `??`."""
        return str(self.card)[0] if self.kind == "suitless" else str(self.card)


def always_wild(game: Game) -> list[str]:
    """The ranks and cards that are wild whatever else is dealt, such as `2` and `Jh`."""
    return [wild for wild in game.description.wilds if len(wild) <= 2 and wild[0] in RANKS]


def card_faces(cards: Sequence[Card], suitless: Sequence[Card] = (), game: Game | None = None) -> list[CardFace]:
    """`suitless` are cards whose stored suit was never given. With `game`, its wild cards are marked."""
    wilds = always_wild(game) if game else []
    shown = [without_suit(card.rank) if card in suitless else card for card in cards]
    return [CardFace(card, card == JOKER or str(card) in wilds or str(card)[0] in wilds) for card in shown]


def mark_played(rows: Sequence[Sequence[CardFace]], played: Sequence[CardFace]) -> list[list[CardFace]]:
    """Each row of cards, with those that make the hand marked. Two cards can look alike, so each is used once."""
    left, marked = list(played), []
    for row in rows:
        faces = []
        for face in row:
            if match := next((each for each in left if each.card == face.card), None):
                left.remove(match)
            faces.append(match or face)
        marked.append(faces)
    return marked


def hand_faces(hand: ShownHand, suitless: Sequence[Card] = ()) -> list[CardFace]:
    """The cards that make a hand, with what each wild card stands for."""
    return [
        replace(face, plays=True, wild=other is not None, stands_for=other)
        for face, other in zip(card_faces(hand.cards, suitless), hand.stands_for, strict=True)
    ]
