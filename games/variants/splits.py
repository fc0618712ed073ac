"""Splits, or Seven Twenty-Seven: half the pot to the hand nearest each of two targets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, Self, get_args

from games.cards import ACE, TEN, Card
from games.errors import IllegalError, MalformedError, UndecidedError
from games.variants.game import Contest, Game, Player, listed

# Totals and targets are held as whole half-points.
_ACE_AS_ELEVEN = 20
_USUAL_DISTANCE = 30
_TARGET = re.compile(r"(?P<whole>[0-9]{0,3})(?:[.,]0+|(?P<half>[.,]50*|\s*½|\s+1/2))?")
_EDGES = {"under": "under", "over": "over", "inside": "between the targets", "outside": "outside the targets"}
PRESETS = (("5½", "21½"), ("7", "27"), ("13", "33"))
DECLARATIONS = ("low", "high", "both")


def parse_target(target: object) -> int:
    match = _TARGET.fullmatch(str(target).strip())
    halves = 2 * int(match["whole"] or 0) + bool(match["half"]) if match else 0
    if not halves:
        message = f"“{target!s:.20}” is not a target. Use a multiple of ½ from ½ to 999½, such as 7 or 21.5."
        raise MalformedError(message, field="targets")
    return halves


def points(halves: int) -> str:
    return f"{halves // 2 or ('' if halves else 0)}{'½' * (halves % 2)}"


@dataclass(frozen=True, kw_only=True)
class SplitsRules:
    """The house rules. The betting limit is the hand's, as in any game."""

    going_over: Literal["allowed", "under-beats-over", "loses"] = "allowed"
    equal_distance: Literal["share", "under", "over", "inside", "outside"] = "share"
    tens: Literal["ten", "half"] = "ten"
    drawn_cards: Literal["up", "down"] = "up"
    passes: int | None = None  # after this many, a player draws no more
    passes_counted: Literal["in-all", "in-a-row"] = "in-all"
    declaring: Literal["cards-speak", "declare"] = "cards-speak"

    def __post_init__(self) -> None:
        for rule in fields(self):
            if rule.name != "passes" and getattr(self, rule.name) not in get_args(rule.type):
                raise MalformedError(f"“{rule.name}” must be one of: {', '.join(get_args(rule.type))}.", field="rules")
        if self.passes is not None and (type(self.passes) is not int or self.passes < 1):
            raise MalformedError("“passes” must be a whole number above zero.", field="rules")


_USUAL = SplitsRules()


@dataclass(frozen=True, init=False)
class Splits(Game):
    """`Splits(7, 27)`, or `Splits("5½", "21.5", SplitsRules(tens="half"))`."""

    key = "splits"
    dealing = "splits"
    halves: tuple[int, int]  # the low and the high target
    rules: SplitsRules

    def __init__(self, low: int | str = 7, high: int | str = 27, rules: SplitsRules = _USUAL) -> None:
        object.__setattr__(self, "halves", tuple(sorted((parse_target(low), parse_target(high)))))
        object.__setattr__(self, "rules", rules)

    @classmethod
    def from_options(cls, options: Mapping[str, Any], most_cards: int = 0) -> Self:
        targets, rules = options.get("targets", [7, 27]), options.get("rules") or {}
        if not isinstance(targets, list) or len(targets) != 2:
            raise MalformedError('“targets” must be a list of two, such as ["7", "27"].', field="targets")
        if not isinstance(rules, Mapping) or rules.keys() - asdict(_USUAL).keys():
            raise MalformedError(f"“rules” can set only: {', '.join(asdict(_USUAL))}.", field="rules")
        return cls(targets[0], targets[1], SplitsRules(**rules))

    def options(self) -> dict[str, Any]:
        rules = {name: value for name, value in asdict(self.rules).items() if value != getattr(_USUAL, name)}
        targets = [f"{target // 2}{'.5' * (target % 2)}" for target in self.halves]
        return {"targets": targets} | ({"rules": rules} if rules else {})

    @property
    def title(self) -> str:
        return f"Splits {'–'.join(map(points, self.halves))}"

    @property
    def hand_size(self) -> range:
        return range(2, 53)

    def warnings(self) -> list[str]:
        if self.halves[1] - self.halves[0] < _USUAL_DISTANCE:
            return ["The targets are less than 15 apart, so one hand will often take both halves."]
        return []

    def totals(self, cards: Iterable[Card]) -> list[int]:
        """Every total that the cards can make, in half-points and lowest first: each ace is 1 or 11."""
        ranks, last_number = [card.rank for card in cards], TEN - (self.rules.tens == "half")
        lowest = sum(2 if rank == ACE else 1 if rank > last_number else 2 * rank for rank in ranks)
        return [lowest + _ACE_AS_ELEVEN * high_aces for high_aces in range(ranks.count(ACE) + 1)]

    def suits_matter(self, board: Sequence[Card]) -> bool:
        return False

    def _totals_of(self, player: Player) -> list[int]:
        if player.total is None:
            return self.totals(player.cards)
        return [player.total[0] + _ACE_AS_ELEVEN * high_aces for high_aces in range(player.total[1] + 1)]

    def check(self, players: Sequence[Player]) -> None:
        super().check(players)
        aces = sum(card.rank == ACE for player in players for card in player.cards)
        for player in players:
            if player.total:
                halves, own = player.total
                if player.cards or own < 0 or halves < max(2, 2 * own + (own == 1)) or (aces := aces + own) > 4:
                    message = f"{player.name}’s total cannot be made with that many aces. Count each ace as 1."
                    raise IllegalError(message, player=player.name, field="cards")
            if player.declared not in (None, *DECLARATIONS):
                raise IllegalError(
                    f"{player.name} must declare low, high or both.", player=player.name, field="declared"
                )

    def contests(self, shown: Sequence[Player], board: Sequence[Card]) -> list[Contest]:
        rules, notes = self.rules, []
        if rules.declaring == "declare" and (silent := next((p for p in shown if not p.declared), None)):
            raise UndecidedError(f"{silent.name} has not declared.", player=silent.name, field="declared")
        halves = self._halves(shown, rules)
        if rules.going_over == "loses" and not any(half.winners for half in halves):
            notes, rules = ["Every hand is over, so the nearest wins."], replace(rules, going_over="allowed")
            halves = self._halves(shown, rules)
        if rules.declaring == "declare":
            failed = [p for p in shown if p.declared == "both" and any(half.winners != (p,) for half in halves)]
            if len(failed) == len(shown):
                notes.append("Everyone declared both and nobody won both, so the cards speak.")
                halves = self._halves(shown, replace(rules, declaring="cards-speak"))
            elif failed:
                notes.append(f"{listed([player.name for player in failed])} declared both, and did not win both.")
                rest = [player for player in shown if player not in failed]
                halves = self._halves(rest, rules)
                if not any(half.winners for half in halves):
                    halves = self._halves(rest, replace(rules, going_over="allowed"))
        notes += [half.why() for half in halves if not half.winners]
        first, *others = (half for half in halves if half.winners)
        return [first._replace(why=lambda: " ".join([*notes, first.why()])), *others]

    def _halves(self, shown: Sequence[Player], rules: SplitsRules) -> list[Contest]:
        return [self._half(part, shown, rules) for part in ("high", "low")]

    def _half(self, part: str, shown: Sequence[Player], rules: SplitsRules) -> Contest:
        target = self.halves[part == "high"]
        favoured = {"under": -1, "over": 1, "inside": 1 if part == "low" else -1, "outside": -1 if part == "low" else 1}

        def miss(total: int) -> tuple[bool, int, bool]:
            wrong_side = (total - target) * favoured.get(rules.equal_distance, 0) < 0
            return total > target and rules.going_over != "allowed", abs(total - target), wrong_side

        entered = [p for p in shown if rules.declaring == "cards-speak" or p.declared in (part, "both")]
        best = {player: min(self._totals_of(player), key=miss) for player in entered}
        least = min(map(miss, best.values()), default=None)
        if least is None or (least[0] and rules.going_over == "loses"):
            cause = f"is at or under {points(target)}" if least else f"is left going {part}"
            return Contest(part, (), lambda: f"Nobody {cause}, so that half goes with the other.")
        winners = tuple(player for player in entered if miss(best[player]) == least)

        def why() -> str:
            hands, distance = listed([f"{player.name}’s {points(best[player])}" for player in winners]), least[1]
            as_near = [miss(total) for total in best.values() if miss(total) != least and miss(total)[1] <= distance]
            rule = ""
            if as_near:
                tied = any(other[:2] == least[:2] for other in as_near)
                rule = f" Of hands equally near, the one {_EDGES[rules.equal_distance]} wins." if tied else ""
                rule = rule or " A hand that is over cannot beat one that is not."
            if len(winners) == 1:
                return f"{hands} {'is nearest' if distance else 'hits'} {points(target)} and takes half.{rule}"
            return (
                f"{hands} {'are equally near' if distance else 'each hit'} {points(target)} and share that half.{rule}"
            )

        return Contest(part, winners, why)
