"""One player's dashboard: their nights."""

import calendar
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.utils import timezone

from tracker.hands.visibility import may_see_unshown_cards
from tracker.stats.club_board import COLUMNS, Board, format_span
from tracker.stats.confidence import interval
from tracker.stats.curve import Curve, curve_of
from tracker.stats.facts import Facts
from tracker.stats.figures import Bar, Figure, Kind, counted
from tracker.stats.filters import StatsFilter, stakes_title
from tracker.stats.game_keys import game_titles
from tracker.stats.hand_board import HandBoard
from tracker.stats.totals import BANDS

KEY_FIGURES = ("per_night", "nights_up", "best")  # shown under the curve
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
        self.facts, self._recent = Facts(part["facts"]), part["recent"]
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
    def key_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.key in KEY_FIGURES]

    @property
    def other_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.key not in ("result", *KEY_FIGURES)]

    @cached_property
    def standing(self) -> tuple[int, int] | None:
        """Their place by result, and how many players are ranked. None if they are not."""
        if not (self.player_totals and self.player.ranked):
            return None
        results = [totals["result"] for pk, totals in self.totals.items() if self.roster.everyone[pk].ranked]
        return 1 + sum(result > self.player_totals["result"] for result in results), len(results)

    @cached_property
    def curve(self) -> Curve | None:
        if not self.player_totals:
            return None
        labels, (line,) = self.running([self.player.pk])
        days, values = labels[1:], line[1:]
        first = next((place for place, value in enumerate(values) if value), 0)  # skip the time before they joined
        return curve_of(days[first:], values[first:], self.unit)

    @property
    def recent_nights(self) -> list[Bar]:
        bars = []
        for night_id, text, result, bought in self._recent:
            day = date.fromisoformat(text)
            label = f"{day:%a} {day.day} {day:%b}"
            if day.year != self.club.date_at(timezone.now()).year:
                label += f" {day.year}"
            detail = f"In for {self.unit.show(bought, brief=True)}" if bought else "Buy-in not known"
            bars.append(Bar(label, 1, result, self.night_link(night_id), detail))
        return bars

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
        return self._bars("game", game_titles(self.data["games"]))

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
