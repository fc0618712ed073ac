"""A hand as it is stored: what happened, with its game, its unit and its players' ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from games import Card, Game, History, Ruling, Showdown, Verdict, judge, parse_cards
from games.formats import history_json as codec
from tracker.clubs.errors import RefusedError
from tracker.hands.record_upgrades import UPGRADES
from tracker.money.amounts import Unit

VERSION = 2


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
    suitless: Sequence[Card] = ()  # cards that were entered by rank alone, and given an arbitrary suit
    pot_only: bool = False  # only the pot's size was entered, so each player's contribution is an even share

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

    @property
    def put_in(self) -> int:
        """All the chips of a showdown, which is its pot if it cannot be judged."""
        players = self.hand.players if isinstance(self.hand, Showdown) else None
        return self.carried_in + sum(player.contributed for player in players) if players else 0

    @property
    def carried_in(self) -> int:
        return 0 if isinstance(self.hand, WinnersOnly) else self.hand.carried_in

    def left_in_middle(self, ruling: Ruling) -> int:
        return ruling.outcome.carried + sum(ruling.outcome.matches.values()) if ruling.outcome else 0

    def as_json(self) -> dict[str, Any]:
        hand = self.hand
        if isinstance(hand, WinnersOnly):  # pairs, since PostgreSQL does not keep the order of an object's keys
            body: dict[str, Any] = {"amounts": [[name, amount] for name, amount in hand.amounts.items()]}
        elif isinstance(hand, Showdown):
            body = codec.write_stored_showdown(hand)
        else:
            body = codec.write_history(hand)
        # Queries read "unit" and the depth's key straight from the database, so every version must have them.
        return {
            "version": VERSION,
            "game": codec.write_game(hand.game),
            "unit": self.currency or "chips",
            "digits": self.digits,
            "player_ids": list(self.player_ids),
            "suitless": codec.write_cards(self.suitless),
            "pot_only": self.pot_only,
            self.depth: body,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Reads any version up to this one."""
        data = _upgraded(stored)
        game = codec.read_game(data["game"])
        hand: WinnersOnly | Showdown | History
        if "won" in data:
            amounts = {codec.typed(name, str): codec.typed(amount, int) for name, amount in data["won"]["amounts"]}
            hand = WinnersOnly(game, amounts)
        elif "showdown" in data:
            hand = codec.read_stored_showdown(data["showdown"], game)
        else:
            hand = codec.read_history(data["actions"], game)
        return cls(
            hand=hand,
            player_ids=data["player_ids"],
            currency=None if data["unit"] == "chips" else data["unit"],
            digits=codec.typed(data["digits"], int),
            suitless=parse_cards(data["suitless"]),
            pot_only=codec.typed(data["pot_only"], bool),
        )


def _upgraded(data: dict[str, Any]) -> dict[str, Any]:
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise RefusedError("The hand’s record has no version, so it is damaged.")
    if version > VERSION:
        raise RefusedError(
            f"The hand’s record is of version {version}, and this site reads up to {VERSION}: update Homegame here."
        )
    for older in range(version, VERSION):
        data = UPGRADES[older](data)
    return data
