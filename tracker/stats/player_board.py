"""One player's dashboard: their nights."""

import calendar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracker.hands.visibility import may_see_unshown_cards
from tracker.stats.charts import line_chart
from tracker.stats.club_board import COLUMNS, Board, format_span
from tracker.stats.confidence import interval
from tracker.stats.facts import Facts
from tracker.stats.figures import Bar, Figure, Kind, counted
from tracker.stats.filters import GAMES, StatsFilter, stakes_title
from tracker.stats.hand_board import HandBoard
from tracker.stats.totals import BANDS

MIN_NIGHTS = 20  # below this, a few lucky nights make an interval that looks surer than it is
_BANDS = [
    "Lost over 3",
    "Lost 2 to 3",
    "Lost 1 to 2",
    "Lost up to 1",
    "Won under 1",
    "Won 1 to 2",
    "Won 2 to 3",
    "Won 3 or more",
]


@dataclass(frozen=True)
class Verdict:
    words: str
    low: int | None = None  # the 95% interval of the result per night
    high: int | None = None


class PlayerBoard(Board):
    def __init__(self, stats_filter: StatsFilter, player_id: int, viewer: int | None) -> None:
        super().__init__(stats_filter)
        self.player = self.roster[player_id]
        self.player_totals = self.totals.get(self.player.pk)
        part = self.report.part(self.player.pk)
        self.facts = Facts(part["facts"])
        is_viewer = may_see_unshown_cards(self.roster, viewer, self.player.pk)
        self.hands = HandBoard(self, self.player.pk, self.facts, part["luck"], is_viewer)

    @cached_property
    def figures(self) -> list[Figure]:
        if not (own := self.player_totals):
            return []
        pk, only = self.player.pk, {"per_hour": "timed", "return_on_buy_ins": "bought", "nights_up": "won"}
        found = [
            Figure(
                key,
                each.label,
                each.value(own, self.data["nights"]),
                each.kind,
                own[each.count],
                "night",
                each.about,
                self.nights_link(pk, **({"only": only[key]} if key in only else {})),
            )
            for key, each in COLUMNS.items()
            if key != "nights"
        ]
        depth, first, last, nights = own["drop"] or (None, "", "", own["nights"])
        about = "The furthest that the running result has fallen from a high point"
        about += f", {format_span(first, last)}." if depth else ". It has not fallen yet."
        link = self.nights_link(pk, first=first, last=last) if depth else ""
        return [
            *found,
            Figure("downswing", "Deepest downswing", depth and -depth, "signed", nights, "night", about, link),
            self.best_night("best", "Best night", pk, "The best result of one night"),
            self.best_night("worst", "Worst night", pk, "The worst result of one night"),
            self.streak("up_run", "Winning streak", pk, "The most nights ahead in a row"),
            self.streak("down_run", "Losing streak", pk, "The most nights behind in a row"),
            self.streak(
                "run", f"{'Behind' if own['run'][0] < 0 else 'Ahead'} in a row", pk, "The run that is going on now"
            ),
        ]

    @property
    def tournaments(self) -> list[Figure]:
        if not (self.player_totals and self.player_totals["league"]):
            return []
        row = self.league_row(self.player)
        rows: list[tuple[str, str, Kind, str]] = [
            ("points", "League points", "points", self.league_words),
            ("cashes", "Cashes", "number", "Tournaments with a prize. Bounties do not count."),
            ("wins", "Wins", "number", "First places, shared or not."),
            ("knockouts", "Knockouts", "number", "Players knocked out, where that was noted."),
            (
                "return_on_buy_ins",
                "Return",
                "signed_percent",
                "Prizes and bounties less all that was paid, over all that was paid.",
            ),
        ]
        return [
            Figure(f"tournament_{key}", label, row[key], kind, row["played"], "night", about, row["link"])
            for key, label, kind, about in rows
        ]

    @property
    def chart(self) -> dict[str, Any]:
        labels, lines = self.running([self.player.pk])
        return line_chart(f"{self.player}’s running result", "Night", labels, [(self.player.name, lines[0])], self.unit)

    @cached_property
    def verdict(self) -> Verdict | None:
        if not (own := self.player_totals):
            return None
        nights, found = own["nights"], interval(own["nights"], own["result"], own["squares"])
        too_few = f"{counted(nights, 'night')} {'is' if nights == 1 else 'are'} too few to tell."
        if not found:
            return Verdict(too_few)
        low, high = (self.unit.show(end, signed=True) for end in found)
        if nights < MIN_NIGHTS or found[0] <= 0 <= found[1]:
            return Verdict(f"{too_few} The true rate could well be anything from {low} to {high} a night.", *found)
        side = "ahead" if found[0] > 0 else "behind"
        words = f"Luck alone is unlikely to leave {self.player} this far {side} after {counted(nights, 'night')}."
        return Verdict(f"{words} The true rate is probably from {low} to {high} a night.", *found)

    def _bars(self, kind: str, titles: dict[Any, str]) -> list[Bar]:
        bars = []
        for which, title in titles.items():
            if (nights := self.facts[f"by/{kind}/{which}"]) or kind == "band":
                link = self.nights_link(self.player.pk, **{f"by_{kind}": which})
                bars.append(Bar(title, nights, self.facts[f"by/{kind}/{which}/net+"] if nights else None, link))
        return bars

    @property
    def by_game(self) -> list[Bar]:
        return self._bars("game", GAMES)

    @property
    def by_stakes(self) -> list[Bar]:
        return self._bars("stakes", {stakes: stakes_title(self.club, stakes) for stakes in (*self.data["stakes"], 0)})

    @property
    def by_weekday(self) -> list[Bar]:
        return self._bars("weekday", dict(enumerate(calendar.day_name)))

    @property
    def spread(self) -> list[Bar]:
        bars = self._bars("band", dict(zip(BANDS, _BANDS, strict=True)))[::-1]
        return bars if any(bar.count for bar in bars) else []
