"""The classes that make Splits, or Seven Twenty-Seven: half the pot to the hand nearest each of two targets."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self

from games.cards import Card
from games.errors import MalformedError
from games.variants.changes import change
from games.variants.families import ENTRIES
from games.variants.game import DECLARATIONS, Game
from games.variants.house_rules import check_rule
from games.variants.points import parse_target, points, totals

__all__ = ["DECLARATIONS", "PRESETS", "Splits", "SplitsRules", "parse_target", "points"]

PRESETS = (("5½", "21½"), ("7", "27"), ("13", "33"))


@dataclass(frozen=True, kw_only=True)
class SplitsRules:
    """The house rules that a club sets for Splits. The betting limit is the hand's, as in any game."""

    going_over: Literal["allowed", "under-beats-over", "loses"] = "allowed"
    equal_distance: Literal["share", "under", "over", "inside", "outside"] = "share"
    tens: Literal["ten", "half"] = "ten"
    drawn_cards: Literal["up", "down"] = "up"
    passes: int | None = None  # after this many, a player draws no more
    passes_counted: Literal["in-all", "in-a-row"] = "in-all"
    declaring: Literal["cards-speak", "declare"] = "cards-speak"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            check_rule(name, value)


_USUAL = SplitsRules()
_NAMES = [rule.name for rule in fields(SplitsRules)]


@dataclass(init=False, eq=False)
class Splits(Game):
    """`Splits(7, 27)`, or `Splits("5½", "21.5", SplitsRules(tens="half"))`."""

    key = "splits"
    halves: tuple[int, int]  # the low and the high target, in half-points
    rules: SplitsRules

    def __init__(self, low: int | str = 7, high: int | str = 27, rules: SplitsRules = _USUAL) -> None:
        self._describe(change(ENTRIES[self.key].description, {"targets": (low, high), "rules": asdict(rules)}))

    def _own_fields(self) -> dict[str, object]:
        high, low = self.description.parts
        rules = SplitsRules(**{name: getattr(self.house_rules, name) for name in _NAMES})
        return {"halves": (low.target, high.target), "rules": rules}

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        """Its “rules” are those of `SplitsRules`. `game_from` and `changed` take every house rule."""
        rules = options.get("rules") or {}
        if not isinstance(rules, Mapping) or rules.keys() - set(_NAMES):
            raise MalformedError(f"“rules” can set only: {', '.join(_NAMES)}.", field="rules")
        return super().from_options(options, most_cards)

    def totals(self, cards: Iterable[Card]) -> list[int]:
        """Every total that the cards can make, in half-points and lowest first: each ace is 1 or 11."""
        return totals(cards, self.house_rules.tens)
