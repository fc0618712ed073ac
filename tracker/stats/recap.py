"""A closed night's recap: its results, its chart of stacks and its highlights."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.variants.game import listed
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.money.amounts import Unit
from tracker.nights.models import Night
from tracker.stats.charts import line_chart
from tracker.stats.models import Digest
from tracker.stats.reports import is_digested


@dataclass(frozen=True)
class Highlight:
    key: str
    title: str
    words: str
    hand: int | None = None


class Recap:
    def __init__(self, night: Night) -> None:
        self.night, self.club, self.ready = night, night.club, is_digested(night.club)
        self.digest = Digest.objects.filter(night=night).defer("hands").first()
        rows = list(self.digest.results.exclude(result=None).values_list("player", "result")) if self.digest else []
        self.roster = Roster(night.club)
        totals = self.roster.add_up((pk, result or 0) for pk, result in rows)
        self.results: list[tuple[Player, int]] = sorted(totals.items(), key=lambda item: (-item[1], item[0].key))
        self._stored: dict[str, Any] = self.digest.recap if self.digest else {}
        self.hand_unit = night.unit if self._stored.get("in_money", True) else Unit(None, night.club.locale, 2)

    @property
    def winners(self) -> list[Player]:
        return [player for player, result in self.results if result == self.results[0][1] and result > 0]

    @property
    def winner_names(self) -> str:
        return listed([player.name for player in self.winners])

    @cached_property
    def stacks(self) -> list[tuple[Player, list[int | None]]]:
        """In the order of the results. A stack is None while its player is not at the table."""
        order = {player: place for place, (player, _) in enumerate(self.results)}
        lines = [(self.roster[pk], values) for pk, values in self._stored.get("stacks", ())]
        return sorted(lines, key=lambda line: order.get(line[0], len(order)))

    @property
    def hands(self) -> list[int]:
        """For each point of the chart, how many hands had been played."""
        return list(self._stored.get("hands", ()))

    @property
    def chart(self) -> dict[str, Any]:
        labels, series = [f"Hand {n}" if n else "Start" for n in self.hands], [(p.name, v) for p, v in self.stacks]
        return line_chart(
            "Stacks through the night", "After", labels, series, self.hand_unit, signed=False, at_first=10
        )

    @cached_property
    def highlights(self) -> list[Highlight]:
        show, found = self.hand_unit.show, []
        if pot := self._stored.get("pot"):
            winners = listed([self.roster[pk].name for pk in pot["players"]])
            found.append(Highlight("pot", "Biggest pot", f"{show(pot['amount'])} to {winners}", pot["hand"]))
        if beat := self._stored.get("beat"):
            how = f"with a {beat['chance']}% chance all in" if "chance" in beat else f"holding {beat['held']}"
            words = f"{self.roster[beat['player']]} lost a pot of {show(beat['amount'])}, {how}"
            found.append(Highlight("beat", "Worst beat", words, beat["hand"]))
        if back := self._stored.get("comeback"):
            show = show if "low" in back else self.night.unit.show
            depth = f"was {show(-back['low'])} down" if "low" in back else f"was in for {show(back['bought'])}"
            words = f"{self.roster[back['player']]} {depth}, and finished {show(back['end'], signed=True)}"
            found.append(Highlight("comeback", "Biggest comeback", words))
        return found
