"""A hand as it is stored: the engine's JSON, with a version, its unit, and the players' ids."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from games import Act, Card, Game, History, Ruling, Showdown, Verdict, judge, parse_cards
from games.formats.history_json import read_history, write_history
from games.formats.showdown_json import read_showdown, write_showdown
from games.variants.catalogue import game_from
from tracker.money.amounts import Unit

VERSION = 1


class WinnersOnly(NamedTuple):
    """The quickest record: only who won how much."""

    game: Game
    amounts: dict[str, int]


@dataclass(frozen=True)
class Record:
    hand: WinnersOnly | Showdown | History
    player_ids: Sequence[int]  # in the order of `names`
    currency: str | None
    digits: int
    suitless: Sequence[Card] = ()  # given by rank alone, with a suit picked for them
    pot_only: bool = False  # what each put in is a share of the pot's size

    @property
    def names(self) -> list[str]:
        if isinstance(self.hand, Showdown):
            return [player.name for player in self.hand.players]
        return list(self.hand.amounts if isinstance(self.hand, WinnersOnly) else self.hand.names)

    @property
    def depth(self) -> str:
        return {WinnersOnly: "won", Showdown: "showdown", History: "actions"}[type(self.hand)]

    def unit(self, locale: str) -> Unit:
        return Unit(self.currency, locale, self.digits)

    def judge(self, locale: str) -> Ruling:
        if isinstance(self.hand, WinnersOnly):
            return Ruling(Verdict.UNCHECKED, "Only who won was recorded.")
        return judge(self.hand, self.unit(locale).show)

    def pot(self, ruling: Ruling) -> int:
        if isinstance(self.hand, WinnersOnly):
            return sum(self.hand.amounts.values())
        return sum(pot.amount for pot in ruling.outcome.pots) if ruling.outcome else 0

    def as_json(self) -> dict[str, Any]:
        hand = self.hand
        if isinstance(hand, WinnersOnly):
            body = {"game": hand.game.key, **hand.game.options(), "amounts": list(hand.amounts.items())}
        else:
            body = write_showdown(hand) if isinstance(hand, Showdown) else write_history(hand)
        return {
            "version": VERSION,
            "unit": self.currency or "chips",
            "digits": self.digits,
            "player_ids": list(self.player_ids),
            "suitless": "".join(map(str, self.suitless)),
            "pot_only": self.pot_only,
            self.depth: body,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        hand: WinnersOnly | Showdown | History
        if "won" in data:
            hand = WinnersOnly(game_from(data["won"]), dict(data["won"]["amounts"]))
        else:
            hand = read_showdown(data["showdown"]) if "showdown" in data else read_history(data["actions"])
        currency = None if data["unit"] == "chips" else data["unit"]
        return cls(hand, data["player_ids"], currency, data["digits"], parse_cards(data["suitless"]), data["pot_only"])


def fingerprint(history: History, number: str) -> str:
    """The same in any player's copy of a log, and after a trip through PHH."""
    told = (Act.RAISE, Act.FOLD, Act.BOARD, Act.UP_CARD)
    public = [(seat, amount, cards) for kind, seat, amount, cards in history.actions if kind in told]
    when = history.played_at.timestamp() if history.played_at else (history.names, history.actions)
    return hashlib.blake2b(repr((number, history.stacks, public, when)).encode(), digest_size=16).hexdigest()
