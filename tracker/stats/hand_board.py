"""One player's dashboard: their hands."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from tracker.money.amounts import Unit
from tracker.stats.charts import line_chart
from tracker.stats.club_board import Board
from tracker.stats.confidence import interval
from tracker.stats.facts import BB, POSITIONS, RANKS, Facts, flop_games
from tracker.stats.figures import Bar, Figure, counted, ratio
from tracker.stats.game_keys import game_title, game_titles
from tracker.stats.totals import Json, points_of

MIN_HANDS = 1000
_RATES = (  # the key, the label, the fact, what it is out of, and what that counts
    ("vpip", "VPIP", "vpip", "dealt", "hand"),
    ("pfr", "PFR", "pfr", "dealt", "hand"),
    ("three_bet", "3-bet", "3bets", "3bet_chances", "chance"),
    ("c_bet", "C-bet", "cbets", "cbet_chances", "chance"),
    ("wtsd", "WTSD", "showdowns", "flops", "flop"),
    ("won_at_showdown", "W$SD", "showdowns_won", "showdowns", "showdown"),
)
_MEANINGS = {
    "vpip": "Hands with a call or a raise before the flop. Blinds, straddles and walks do not count.",
    "pfr": "Hands with a raise before the flop.",
    "three_bet": "Re-raises, when facing exactly one raise before the flop.",
    "c_bet": "Bets on the flop as the last raiser before it, when nobody had bet yet.",
    "wtsd": "Went to showdown, having seen the flop.",
    "won_at_showdown": "Showdowns at which any money was collected.",
}
_SPLITS = (
    ("low", "Low halves", "low", "Showdowns with the low half of the main pot, or a share of it."),
    ("high", "High halves", "high", "Showdowns with the high half of the main pot, or a share of it."),
    ("scoops", "Scoops", "scoops", "Showdowns with the whole main pot."),
    ("quarters", "Quarters", "quarters", "Showdowns with some of the main pot, but less than half."),
)


@dataclass(frozen=True)
class GameStats:
    game: str
    title: str
    figures: list[Figure]
    positions: list[Bar]
    verdict: str


class HandBoard:
    def __init__(self, board: Board, player_id: int, facts: Facts, luck: Json, is_viewer: bool) -> None:
        self.board, self.player_id, self.facts, self.luck, self.is_viewer = board, player_id, facts, luck, is_viewer

    def _link(self, *facts: str) -> str:
        return self.board.hands_link(self.player_id, *facts)

    def _rate(self, key: str, label: str, fact: str, out_of: str, noun: str, about: str) -> Figure:
        times, chances = self.facts[fact], self.facts[out_of]
        about += f" {times:,} of {chances:,}." if chances else f" There has been no {noun} yet."
        return Figure(
            key,
            label,
            ratio(times, chances, 100),
            "percent",
            chances,
            noun,
            about,
            self._link(fact if times else out_of),
        )

    @cached_property
    def games(self) -> list[GameStats]:
        return [self._game(game) for game in game_titles(flop_games(self.facts))]

    @cached_property
    def by_game(self) -> list[Bar]:
        """Every judged hand under its own game, so a night of dealer's choice is split up. Most played first."""
        keys = [fact.split("/")[1] for fact in self.facts if fact.endswith("/dealt_in")]
        bars = []
        for key, title in game_titles(keys).items():
            count, net = self.facts[f"game/{key}/dealt_in"], self.facts[f"game/{key}/net+"]
            priced = self.facts[f"game/{key}/priced"]
            bars.append(Bar(title, count, net if priced else None, self._link(f"game/{key}/dealt_in")))
        return sorted(bars, key=lambda bar: -bar.count)

    @property
    def picked_imports(self) -> int:
        """How many imported hands are left out of the playing stats, as they may have been picked from a log."""
        return self.facts["picked_imports"]

    def _game(self, game: str) -> GameStats:
        def own(fact: str) -> int:
            return self.facts[f"{game}/{fact}"]

        hands, everything = own("hands"), self._link(f"{game}/hands")
        figures = [
            self._rate(f"{game}_{key}", label, f"{game}/{fact}", f"{game}/{out_of}", noun, _MEANINGS[key])
            for key, label, fact, out_of, noun in _RATES
        ]
        about = f"Bets and raises over calls, after the flop: {own('bets'):,} to {own('calls'):,}."
        moves, link = own("bets") + own("calls"), self._link(f"{game}/bets", f"{game}/calls")
        figures.insert(
            4,
            Figure(
                f"{game}_aggression",
                "Aggression",
                ratio(own("bets"), own("calls")),
                "ratio",
                moves,
                "action",
                about,
                link,
            ),
        )
        about = "Big blinds won per 100 finished hands, each hand in its own big blind."
        figures.append(
            Figure(
                f"{game}_bb_per_100",
                "bb/100",
                ratio(own("bb+"), hands * BB, 100),
                "blinds",
                hands,
                "hand",
                about,
                everything,
            )
        )
        about = "Big blinds won at all-ins, less what the cards were worth when the chips went in. Above zero is lucky."
        luck = Fraction(own("luck+"), BB) if own("all_ins") else None
        figures.append(
            Figure(
                f"{game}_luck",
                "All-in luck, bb",
                luck,
                "blinds",
                own("all_ins"),
                "all-in",
                about,
                self._link(f"{game}/all_ins"),
            )
        )
        positions = [
            Bar(name, count, ratio(own(f"position/{name}/bb+"), count * BB, 100), self._link(f"{game}/position/{name}"))
            for name in POSITIONS
            if (count := own(f"position/{name}"))
        ]
        return GameStats(game, game_title(game), figures, positions, _verdict(hands, own("bb+"), own("bb_squared+")))

    @property
    def luck_chart(self) -> dict[str, Any] | None:
        if not (points := points_of(self.luck)):
            return None
        won = [0, *(round(Fraction(10 * bb, BB)) for _, _, bb, _ in points)]
        expected = [0, *(round(Fraction(10 * (bb - luck), BB)) for _, _, bb, luck in points)]
        series, tenths = [("Won", won), ("All-in EV", expected)], Unit(None, self.board.club.locale, 1)
        labels = ["Start", *(day for day, *_ in points)]
        return line_chart("Big blinds won, beside all-in EV", "Night", labels, series, tenths, suffix=" bb")

    @cached_property
    def grid(self) -> list[list[Bar]]:
        """Suited hands are above the pairs. Only their holder sees hands that were never shown."""
        rows, which = [], "held" if self.is_viewer else "shown"
        start = self._link(f"holdem/{which}/")
        for row, first in enumerate(RANKS):
            cells = []
            for column, second in enumerate(RANKS):
                if column == row:
                    name = first + second
                elif column > row:
                    name = f"{first}{second}s"
                else:
                    name = f"{second}{first}o"
                count = self.facts[fact := f"holdem/{which}/{name}"]
                cells.append(Bar(name, count, Fraction(self.facts[f"{fact}/bb+"], BB) if count else None, start + name))
            rows.append(cells)
        return rows if any(cell.count for cells in rows for cell in cells) else []

    @property
    def grid_title(self) -> str:
        return game_title("holdem")

    @property
    def splits_title(self) -> str:
        return game_title("splits")

    @property
    def grid_count(self) -> int:
        return sum(cell.count for cells in self.grid for cell in cells)

    @cached_property
    def splits(self) -> list[Figure]:
        if not self.facts["splits/hands"]:
            return []
        figures = [
            self._rate(f"splits_{key}", label, f"splits/{fact}", "splits/showdowns", "showdown", about)
            for key, label, fact, about in _SPLITS
        ]
        known, about = (
            self.facts["splits/draws_known"],
            "Cards taken after the first two, on average, where that is known.",
        )
        drawn = ratio(self.facts["splits/drawn+"], known)
        return [
            *figures,
            Figure(
                "splits_drawn",
                "Cards drawn",
                drawn,
                "ratio",
                known,
                "showdown",
                about,
                self._link("splits/draws_known"),
            ),
        ]

    @property
    def by_targets(self) -> list[Bar]:
        facts = [fact for fact in self.facts if fact.startswith("splits/targets/") and fact.count("/") == 2]
        return [
            Bar(
                fact.rpartition("/")[2],
                self.facts[fact],
                self.facts[f"{fact}/net+"] if self.facts[f"{fact}/priced"] else None,
                self._link(fact),
            )
            for fact in sorted(facts, key=lambda fact: (-self.facts[fact], fact))
        ]

    @cached_property
    def rivals(self) -> list[Bar]:
        """Best first."""
        facts = [fact for fact in self.facts if fact.startswith("vs/") and fact[-1] != "+"]
        people = self.board.roster.everyone
        ranked = sorted(facts, key=lambda fact: (-self.facts[f"{fact}/net+"], fact))
        bars = []
        for fact in ranked:
            rival, net = people[int(fact.removeprefix("vs/"))], self.facts[f"{fact}/net+"]
            bars.append(Bar(rival.name, self.facts[fact], net, self._link(fact), player=rival))
        return bars


def _verdict(hands: int, total: int, squares: int) -> str:
    found = interval(hands, total, squares, 100)
    too_few = f"{counted(hands, 'hand')} {'is' if hands == 1 else 'are'} too few to tell."
    if not found:
        return too_few
    low, high = (f"{round(end / BB):+,}".replace("-", "−") for end in found)
    if hands < MIN_HANDS or found[0] <= 0 <= found[1]:
        return f"{too_few} The true rate could well be anything from {low} to {high} bb/100."
    return f"After {counted(hands, 'hand')}, the true rate is probably from {low} to {high} bb/100."
