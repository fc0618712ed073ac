"""Accumulating nights into a report, one at a time.

The running totals do not grow with the number of nights, and adding a night needs only those totals. So a page
costs the same for any length of history, and updating a report runs the same code as rebuilding it.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from tracker.stats.facts import Facts, flop_games
from tracker.stats.game_keys import UNLOGGED
from tracker.stats.league import add_tournament

MOST_POINTS = 100
MAX_RIVALS = 40
RECENT_NIGHTS = 8
BANDS = range(-4, 4)  # whole buy-ins, rounded down; the two at the ends take all that is beyond them
Json = dict[str, Any]


@dataclass
class Played:
    """One person's night, with any merged seats added together."""

    result: int | None = None
    bought: int | None = None
    seconds: int | None = None
    facts: Facts = field(default_factory=Facts)

    def add(self, result: int | None, bought: int | None, seconds: int | None) -> None:
        if result is not None and self.result is None:
            self.result, self.bought, self.seconds = result, bought, seconds
        elif result is not None and self.result is not None:
            self.result += result
            self.bought = self.bought + bought if self.bought and bought else None
            self.seconds = self.seconds + seconds if self.seconds and seconds else None


@dataclass
class NightSummary:
    """A night's digest with its players' results, ready to be added to a report."""

    night_id: int
    date: date
    game: str
    stakes: int
    pot: list[int] | None
    hands: int
    players: dict[int, Played]


def band(result: int, stakes: int) -> int:
    return max(BANDS[0], min(result // stakes, BANDS[-1]))


def _new_series() -> Json:
    return {"step": 1, "seen": 0, "points": [], "latest": None}


def _sample(series: Json, point: list[Any]) -> None:
    """Add a point. When the series grows too long, drop every other point and sample half as often."""
    series["seen"] += 1
    series["latest"] = point
    if series["seen"] % series["step"] == 0:
        series["points"].append(point)
        if len(series["points"]) > MOST_POINTS:
            series["points"], series["step"] = series["points"][1::2], 2 * series["step"]


def points_of(series: Json) -> list[list[Any]]:
    return [*series["points"], *([series["latest"]] if series["seen"] % series["step"] else [])]


def empty_report() -> Json:
    empty: Json = {"last": None, "nights": 0, "hands": 0, "games": [], "stakes": [], "pot": None, "top_rivals": []}
    return empty | {"order": [], "players": [], "series": _new_series()}


def empty_player_report() -> Json:
    return {"facts": {}, "luck": _new_series(), "recent": []}


def _new_standing() -> Json:
    sums = "nights won result squares bought bought_result bought_nights seconds timed_result timed_nights"
    return (
        dict.fromkeys(sums.split(), 0)
        | dict.fromkeys(["best", "worst", "most_in", "peak", "drop", "league"])
        | {
            "run": [0, None, None],  # nights up in a row, or below zero down; and its first and last date
            "up_run": [0, None, None],
            "down_run": [0, None, None],
            "row": [0, None, None],  # the club's nights attended in a row
            "best_row": [0, None, None],
            "seen_at": 0,
        }
    )


class Totals:
    """`data` becomes `Report.data`, and `parts` the `PlayerReport` rows.

    `data["order"]` lists player ids in the order of `data["players"]` and of the values in each chart point.
    """

    def __init__(self, data: Json, rivals: Json, part_of: Callable[[int], Json]) -> None:
        self.data, self.rivals, self._part_of = data, rivals, part_of
        self.parts: dict[int, Json] = {}  # by player id: only those that have changed
        self._places = {pk: place for place, pk in enumerate(data["order"])}

    def add_all(self, summaries: Iterable[NightSummary]) -> None:
        for night in summaries:
            self._add(night)
        pairs = ([*map(int, pair.split("/")), net, hands] for pair, (net, hands) in self.rivals.items() if net > 0)
        self.data["top_rivals"] = sorted(pairs, key=lambda row: (-row[2], row))[:MAX_RIVALS]

    def _add(self, night: NightSummary) -> None:
        data, day = self.data, night.date.isoformat()
        data["last"] = [day, night.night_id]
        data["games"] = sorted({*data["games"], night.game or UNLOGGED})
        data["stakes"] = sorted({*data["stakes"], night.stakes} - {0})
        if night.pot and (not data["pot"] or night.pot[0] > data["pot"][0]):
            data["pot"] = [*night.pot, night.night_id, day]
        with_money = any(played.result is not None for played in night.players.values())
        data["nights"] += with_money
        data["hands"] += night.hands
        for pk, played in sorted(night.players.items()):
            if pk not in self.parts:
                self.parts[pk] = self._part_of(pk)
                self.parts[pk]["facts"] = Counter(self.parts[pk]["facts"])
            self._add_hands(pk, played.facts, day)
            if played.result is not None:
                if pk not in self._places:
                    self._places[pk] = len(data["order"])
                    data["order"].append(pk)
                    data["players"].append(_new_standing())
                _add_result(data["players"][self._places[pk]], played, played.result, night, data["nights"])
                _add_breakdowns(self.parts[pk]["facts"], played.result, night)
                latest = [night.night_id, day, played.result, played.bought]
                self.parts[pk]["recent"] = [latest, *self.parts[pk]["recent"]][:RECENT_NIGHTS]
        if with_money:
            _sample(data["series"], [day, *(row["result"] for row in data["players"])])

    def _add_hands(self, pk: int, facts: Facts, day: str) -> None:
        part = self.parts[pk]
        part["facts"].update(facts)
        for fact, hands in facts.items():
            if fact.startswith("vs/") and fact[-1] != "+":
                net, before = self.rivals.get(pair := f"{pk}/{fact[3:]}", (0, 0))
                self.rivals[pair] = [net + facts[f"{fact}/net+"], before + hands]
        if flop_games(facts):
            games = flop_games(part["facts"])
            sums = (sum(part["facts"][f"{game}/{fact}"] for game in games) for fact in ("hands", "bb+", "luck+"))
            _sample(part["luck"], [day, *sums])


def _add_breakdowns(facts: Facts, result: int, night: NightSummary) -> None:
    groups = {"game": night.game or UNLOGGED, "stakes": night.stakes, "weekday": night.date.weekday()}
    if night.stakes:
        groups["band"] = band(result, night.stakes)
    for kind, which in groups.items():
        facts.update({f"by/{kind}/{which}": 1, f"by/{kind}/{which}/net+": result})


def _add_result(row: Json, played: Played, result: int, night: NightSummary, club_nights: int) -> None:
    day = night.date.isoformat()
    sums = {"nights": 1, "won": int(result > 0), "result": result, "squares": result**2}
    if played.bought:
        sums |= {"bought": played.bought, "bought_result": result, "bought_nights": 1}
    if played.seconds:
        sums |= {"seconds": played.seconds, "timed_result": result, "timed_nights": 1}
    for name, amount in sums.items():
        row[name] += amount
    if played.facts["tournament/played"]:
        row["league"] = add_tournament(row["league"], played.facts, result, played.bought or 0)
    for name, mark, sign in (("best", result, 1), ("worst", result, -1), ("most_in", played.bought, 1)):
        if mark is not None and (not row[name] or sign * mark > sign * row[name][0]):
            row[name] = [mark, night.night_id, day]

    sign = (result > 0) - (result < 0)
    row["run"] = [row["run"][0] + sign, row["run"][1], day] if row["run"][0] * sign > 0 else [sign, day, day]
    if sign and abs(row["run"][0]) > row[longest := "up_run" if sign > 0 else "down_run"][0]:
        row[longest] = [abs(row["run"][0]), *row["run"][1:]]
    unbroken = row["row"][0] and row["seen_at"] == club_nights - 1
    row["row"], row["seen_at"] = [row["row"][0] + 1, row["row"][1], day] if unbroken else [1, day, day], club_nights
    if row["row"][0] > row["best_row"][0]:
        row["best_row"] = row["row"]

    # The peak: the highest running result, the first night after it, and how many nights since.
    top, first, since = row["peak"] or [0, None, 0]
    row["peak"] = [row["result"], None, 0] if row["result"] >= top else [top, first or day, since + 1]
    if top - row["result"] > (row["drop"][0] if row["drop"] else 0):
        row["drop"] = [top - row["result"], first or day, day, since + 1]
