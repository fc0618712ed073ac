"""The club's dashboard: standings, the running chart, records and rivals."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.urls import reverse

from games.variants.game import listed
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.stats.charts import line_chart
from tracker.stats.figures import Figure, Kind, places_of, ratio, shown, tone
from tracker.stats.filters import StatsFilter
from tracker.stats.game_keys import TOURNAMENT
from tracker.stats.league import FORMULAS, SUMS, league_points
from tracker.stats.models import DecidedBy
from tracker.stats.reports import report_for
from tracker.stats.totals import Json, points_of


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    kind: Kind
    value: Callable[[Json, int], Fraction | int | None]  # from a player's totals, and how many nights the club had
    count: str  # which of the totals is its count of nights
    about: str


COLUMNS = {
    column.key: column
    for column in (
        Column("result", "Result", "signed", lambda p, _: p["result"], "nights", "Poker alone, whether paid or not."),
        Column("nights", "Nights", "number", lambda p, _: p["nights"], "nights", "Closed nights with money in them."),
        Column(
            "per_night",
            "Per night",
            "signed",
            lambda p, _: ratio(p["result"], p["nights"]),
            "nights",
            "The result, over the nights played.",
        ),
        Column(
            "per_hour",
            "Per hour",
            "signed",
            lambda p, _: ratio(p["timed_result"], p["seconds"], 3600),
            "timed_nights",
            "The result over the time from buy-in to cash-out, on only those nights whose hours are known.",
        ),
        Column(
            "return_on_buy_ins",
            "Return",
            "signed_percent",
            lambda p, _: ratio(p["bought_result"], p["bought"], 100),
            "bought_nights",
            "The result over what was bought, on only those nights whose buy-ins are known.",
        ),
        Column(
            "nights_up",
            "Nights up",
            "percent",
            lambda p, _: ratio(p["won"], p["nights"], 100),
            "nights",
            "The share of nights that ended ahead.",
        ),
        Column(
            "attendance",
            "Attended",
            "percent",
            lambda p, nights: ratio(p["nights"], nights, 100),
            "nights",
            "The nights played, over all of the club’s nights.",
        ),
    )
}


def format_day(day: str) -> str:
    found = date.fromisoformat(day)
    return f"{found.day} {found:%b %Y}"


def format_span(first: str, last: str) -> str:
    return f"on {format_day(first)}" if first == last else f"from {format_day(first)} to {format_day(last)}"


class Board:
    """The base of the club's and the player's dashboards."""

    def __init__(self, stats_filter: StatsFilter) -> None:
        self.stats_filter, self.club, self.unit = stats_filter, stats_filter.club, stats_filter.club.unit
        self.report = report_for(self.club, stats_filter.scope)
        self.data, self.ready = self.report.data, self.report.ready
        self.roster = Roster(self.club)
        self.totals: dict[int, Json] = dict(zip(self.data["order"], self.data["players"], strict=True))
        self.base = reverse("standings", args=[self.club.pk])

    @property
    def chart_step(self) -> int:
        """The chart has a point for one night in this many."""
        return int(self.data["series"]["step"])

    def nights_link(self, player_id: int, **more: object) -> str:
        return self.stats_filter.link(f"{self.base}players/{player_id}/nights/", **more)

    def hands_link(self, player_id: int, *facts: str) -> str:
        return self.stats_filter.link(f"{self.base}players/{player_id}/hands/", fact=facts)

    def running(self, player_ids: list[int]) -> tuple[list[str], list[list[int]]]:
        points, places = points_of(self.data["series"]), [self.data["order"].index(pk) + 1 for pk in player_ids]
        lines = [[0, *(point[place] if place < len(point) else 0 for point in points)] for place in places]
        return ["Start", *(point[0] for point in points)], lines

    def best_night(self, key: str, label: str, player_id: int, about: str, who: str = "") -> Figure:
        totals = self.totals[player_id]
        amount, night_id, day = totals[key] or (None, 0, None)
        kind: Kind = "money" if key == "most_in" else "signed"
        count = totals["bought_nights" if key == "most_in" else "nights"]
        when = format_day(day) if day else ""
        words = f"{about}, on {when}." if when else f"{about}."
        return Figure(key, label, amount, kind, count, "night", words, self.night_link(night_id), who, when)

    def streak(self, key: str, label: str, player_id: int, about: str, who: str = "") -> Figure:
        totals = self.totals[player_id]
        length, first, last = totals[key]
        if not length:
            return Figure(key, label, None, "number", totals["nights"], "night", f"{about}.", who=who)
        link, words = self.nights_link(player_id, first=first, last=last), f"{about}, {format_span(first, last)}."
        when = f"up to {format_day(last)}"
        return Figure(key, label, abs(length), "number", totals["nights"], "night", words, link, who, when)

    @property
    def league_words(self) -> str:
        formula, best = self.stats_filter.league_rule
        if best:
            return f"Points: {FORMULAS[formula].words}. Each player’s best {best} count."
        return f"Points: {FORMULAS[formula].words}."

    def league_row(self, player: Player) -> dict[str, Any]:
        totals = self.totals[player.pk]["league"]
        return {name: totals[name] for name in (*SUMS, "result")} | {
            "player": player,
            "points": Fraction(league_points(totals, *self.stats_filter.league_rule), 100),
            "return_on_buy_ins": ratio(totals["result"], totals["bought"], 100),
            "link": self.nights_link(player.pk, by_game=TOURNAMENT),
        }

    def night_link(self, night_id: int) -> str:
        return reverse("recap", args=[self.club.pk, night_id]) if night_id else ""


@dataclass(frozen=True)
class Standing:
    place: int  # by the column that the table is sorted by
    player: Player
    totals: Json
    values: dict[str, Fraction | int | None]


@dataclass(frozen=True)
class TableCell:
    text: str
    classes: str
    nights: int | None  # how many it rests on, if that is fewer than the player's nights


class ClubBoard(Board):
    def __init__(self, stats_filter: StatsFilter, sort: str = "", viewer: int | None = None) -> None:
        if (sort or "result") not in COLUMNS:
            raise RefusedError(f"The standings can be sorted by: {', '.join(COLUMNS)}.", "sort")
        super().__init__(stats_filter)
        self.sort, self.viewer = sort or "result", self.roster[viewer].pk if viewer else None

    @cached_property
    def standings(self) -> list[Standing]:
        values = {
            player: {key: column.value(totals, self.data["nights"]) for key, column in COLUMNS.items()}
            for pk, totals in self.totals.items()
            if (player := self.roster.everyone[pk]).ranked
        }
        sorted_by = {player: own[self.sort] for player, own in values.items()}
        order = sorted(values, key=lambda player: (sorted_by[player] is None, -(sorted_by[player] or 0), player.key))
        places = places_of([sorted_by[player] for player in order])
        return [
            Standing(place, player, self.totals[player.pk], values[player])
            for place, player in zip(places, order, strict=True)
        ]

    @cached_property
    def table_columns(self) -> list[tuple[Column, str]]:
        """Each with its CSS class. A phone has room for the result and the sorted column."""
        on_phone = {"result", self.sort}
        order = [*(column for key, column in COLUMNS.items() if key != "result"), COLUMNS["result"]]
        return [(column, "" if column.key in on_phone else "if-wide") for column in order]

    @property
    def table_rows(self) -> list[tuple[Standing, list[TableCell]]]:
        def cell(row: Standing, column: Column, width_class: str) -> TableCell:
            value, nights = row.values[column.key], row.totals[column.count]
            classes = f"{width_class} {tone(value, column.kind) if column.key in ('result', self.sort) else ''}"
            fewer = nights if 0 < nights < row.totals["nights"] else None
            return TableCell(shown(value, column.kind, self.unit), classes, fewer)

        return [(row, [cell(row, *each) for each in self.table_columns]) for row in self.standings]

    @cached_property
    def league(self) -> list[dict[str, Any]]:
        rows = [self.league_row(row.player) for row in self.standings if row.totals["league"]]
        rows.sort(key=lambda row: (-row["points"], -row["wins"], row["player"].key))
        places = places_of([row["points"] for row in rows])
        return [row | {"place": place} for row, place in zip(rows, places, strict=True)]

    @property
    def by_league(self) -> bool:
        """Whether league points say who leads, and not money."""
        season = self.stats_filter.season
        return season is not None and season.decided_by == DecidedBy.LEAGUE

    @cached_property
    def top_score(self) -> Fraction | int | None:
        if self.by_league:
            return max((row["points"] for row in self.league), default=None)
        return max((row.totals["result"] for row in self.standings), default=None)

    @cached_property
    def leaders(self) -> list[Player]:
        if self.by_league:
            return [row["player"] for row in self.league if row["place"] == 1]
        return [row.player for row in self.standings if row.totals["result"] == self.top_score]

    @property
    def champions(self) -> list[Player]:
        return self.leaders if self.stats_filter.is_final else []

    @property
    def leader_names(self) -> str:
        return listed([player.name for player in self.leaders])

    @property
    def chart(self) -> dict[str, Any]:
        regulars = sorted(self.standings, key=lambda row: (row.player.pk != self.viewer, -row.totals["nights"]))
        labels, lines = self.running([row.player.pk for row in regulars])
        names = [row.player.name for row in regulars]
        return line_chart("Each player’s running result", "Night", labels, zip(names, lines, strict=True), self.unit)

    @cached_property
    def records(self) -> list[Figure]:
        def holder(key: str, sign: int = 1) -> Player | None:
            """Of players who tie for a record, the one who set it first holds it."""
            marks = [(-sign * mark[0], mark[-1], row.player.pk) for row in self.standings if (mark := row.totals[key])]
            best = min((mark for mark in marks if mark[0] < 0), default=None)
            return self.roster[best[2]] if best else None

        found = []
        for make, key, sign, label, about in (
            (self.best_night, "best", 1, "Biggest win", "The best result of one night"),
            (self.best_night, "worst", -1, "Biggest loss", "The worst result of one night"),
            (self.best_night, "most_in", 1, "Most bought", "The most that anyone bought in one night"),
            (self.streak, "up_run", 1, "Winning streak", "The most nights ahead in a row, of those that they played"),
            (self.streak, "down_run", 1, "Losing streak", "The most nights behind in a row, of those that they played"),
            (self.streak, "best_row", 1, "Never missed", "The most of the club’s nights attended in a row"),
            (self.streak, "run", 1, "Hot right now", "The longest run of winning nights that is still going"),
        ):
            if player := holder(key, sign):
                found.append(make(key, label, player.pk, about, player.name))
        if self.data["pot"]:
            amount, hand_id, night_id, day = self.data["pot"]
            link, about = (
                reverse("hand", args=[self.club.pk, night_id, hand_id]),
                f"Of the logged hands, on {format_day(day)}.",
            )
            found.append(Figure("pot", "Biggest pot", amount, "money", self.data["hands"], "logged hand", about, link))
        return found

    @property
    def rivals(self) -> list[dict[str, Any]]:
        people = self.roster.everyone
        pairs = [row for row in self.data["top_rivals"] if people[row[0]].ranked and people[row[1]].ranked][:10]
        return [
            {"taker": people[a], "giver": people[b], "net": net, "hands": hands, "link": self.hands_link(a, f"vs/{b}")}
            for a, b, net, hands in pairs
        ]
