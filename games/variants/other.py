"""Any other game: the scorer names the winners and their shares, and the engine does the pots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from games.cards import Card
from games.errors import IllegalError, MalformedError, UndecidedError
from games.variants.game import Contest, Game, Player, listed

_MOST_SHARES = 10**15


@dataclass(frozen=True, init=False)
class OtherGame(Game):
    """`OtherGame({"Ann": 2, "Bob": 1}, {"Cal": 1})`: Ann and Bob share two to one. Cal has any pot without them."""

    key = "other"
    needs_cards = False
    places: tuple[tuple[tuple[str, int], ...], ...]
    name: str

    def __init__(self, *places: Mapping[str, int], name: str = "Another game") -> None:
        if not places or not all(isinstance(place, Mapping) and place for place in places):
            raise MalformedError('Name the winners and their shares, such as {"Ann": 1}.', field="winners")
        if not all(type(share) is int and 0 < share <= _MOST_SHARES for place in places for share in place.values()):
            raise MalformedError("A winner’s share must be a whole number above zero.", field="winners")
        object.__setattr__(self, "places", tuple(tuple(place.items()) for place in places))
        object.__setattr__(self, "name", name)

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        winners = options.get("winners", [])
        places = winners if isinstance(winners, list) else [winners]
        if all(isinstance(name, str) for name in places):  # names alone share evenly
            places = [dict.fromkeys(places, 1)]
        return cls(*places, name=str(options.get("name") or "Another game"))

    def options(self) -> dict[str, Any]:
        return {"name": self.name, "winners": [dict(place) for place in self.places]}

    def renamed(self, names: Mapping[str, str]) -> Self:
        return type(self)(
            *({names.get(name, name): share for name, share in place} for place in self.places), name=self.name
        )

    @property
    def title(self) -> str:
        return self.name

    @property
    def hand_size(self) -> range:
        return range(53)

    def suits_matter(self, board: Sequence[Card]) -> bool:
        return False

    def check(self, players: Sequence[Player]) -> None:
        live = {player.name for player in players if not player.folded}
        for name in (name for place in self.places for name, _ in place if name not in live):
            raise IllegalError(f"{name} is named as a winner, but has folded or is not in the hand.", field="winners")

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        for shares in map(dict, self.places):
            if winners := tuple(player for player in shown if player.name in shares):
                why = f"{listed([player.name for player in winners])} won, as named."
                return [Contest("pot", winners, why.__str__, tuple(shares[player.name] for player in winners))]
        names = listed([player.name for player in shown])
        raise UndecidedError(f"Say who wins the side pot between {names}.", field="winners")
