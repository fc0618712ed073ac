"""What a game has to say about a showdown. Pots and chips are not its business."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from games.cards import Card
from games.errors import IllegalError


class Player(NamedTuple):
    """One player's part in a hand. A live player with no cards has not shown, and cannot beat one who has."""

    name: str
    cards: tuple[Card, ...] = ()
    contributed: int = 0
    folded: bool = False
    ante: int = 0  # the part of `contributed` that is matched like a bet, but never returned as uncalled
    dead: int = 0  # the part of `contributed` that goes to the main pot, whoever is all in
    declared: str | None = None  # "low", "high" or "both", where Splits is declared
    mucked: bool = False  # threw the hand away, so that the last one left need not show
    total: tuple[int, int] | None = None  # for Splits, in place of cards: half-points with aces as 1, and how many aces

    @property
    def shows(self) -> bool:
        return bool(self.cards or self.total)


class Contest(NamedTuple):
    """Who wins one part of a pot, such as the low half."""

    part: str
    winners: tuple[Player, ...]
    why: Callable[[], str]  # put off until asked for: checking a file of hands needs no words
    shares: tuple[int, ...] = ()  # even, unless given


class Game(ABC):
    key: ClassVar[str]
    dealing: ClassVar[str | None] = None  # which table in `replay` follows it action by action, if any does
    board_size: ClassVar[int] = 0
    needs_cards: ClassVar[bool] = True

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def hand_size(self) -> range:
        """How many cards a shown hand can have."""

    @abstractmethod
    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        """The equal parts into which a pot falls. The first of them gets the odd chip."""

    def check(self, players: Sequence[Player]) -> None:
        size = self.hand_size
        for player in players:
            if player.total and self.dealing != "splits":
                raise IllegalError(f"{self.title} needs cards, not a total.", player=player.name, field="cards")
            if player.cards and not player.folded and len(player.cards) not in size:
                wanted = f"at least {size.start}" if len(size) > 2 else " or ".join(map(str, size))
                message = f"A hand of {self.title} has {wanted} cards, but {player.name} has {len(player.cards)}."
                raise IllegalError(message, player=player.name, field="cards")

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        """Set the game up from the keys of a showdown's JSON, and the size of the largest hand in it."""
        return cls()

    def options(self) -> dict[str, Any]:
        return {}

    def suits_matter(self, board: Sequence[Card]) -> bool:
        """Whether the suit of a card in someone's hand could change who wins."""
        suits = [card.suit for card in board]
        return len(board) < max(self.board_size, 1) or max(map(suits.count, suits)) >= 3

    def renamed(self, names: Mapping[str, str]) -> Self:
        """For a game that is set up with players' names."""
        return self

    def warnings(self) -> list[str]:
        return []


def listed(words: Sequence[str]) -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cal`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
