"""The figures of one currency, for the page and the API alike."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from tracker.bankroll.limits import losses, month_of
from tracker.bankroll.lines import BankrollLine
from tracker.bankroll.models import Type
from tracker.bankroll.owner import Owner
from tracker.bankroll.risk import LEAST_RESULTS, SAFE_PERCENT, Risk, risk_of_ruin
from tracker.bankroll.summary import latest, no_lines, summary_of
from tracker.clubs.errors import RefusedError
from tracker.stats.charts import line_chart
from tracker.stats.confidence import interval
from tracker.stats.curve import Curve, curve_of
from tracker.stats.figures import Figure, Kind, counted, ratio

KEY_FIGURES = ("result", "hourly", "won")  # shown under the curve
FORMULA = "risk = exp(−2 × average × bankroll ÷ spread²)"
ASSUMPTIONS = (
    "The average and the spread (the standard deviation) are those of your results at this buy-in. It assumes that "
    "you play these stakes for ever, that your results so far are typical and independent of each other, and that "
    "you neither deposit nor withdraw. It is rough for tournaments, and for a bankroll of only a few buy-ins."
)


@dataclass(frozen=True)
class Contribution:
    title: str
    club: int | None
    type: str
    count: int
    change: int
    link: str


class Overview:
    def __init__(self, owner: Owner, currency: str | None = None, stakes: int | None = None) -> None:
        """With no choice made, it is of the currency and the buy-in that they have played most."""
        self.owner = owner
        self.ready = not owner.behind  # read first, so that stale figures are never marked ready
        summary = summary_of(owner)
        self.limits = owner.limits
        played = sorted(summary, key=lambda code: (-summary[code]["lines"], code))
        self.currencies = list(dict.fromkeys([*played, *self.limits])) or [owner.usual_currency]
        self.currency = currency or self.currencies[0]
        if self.currency not in self.currencies:
            known = ", ".join(self.currencies)
            raise RefusedError(f"You have nothing in {self.currency}. Choose from {known}.", "currency")
        self.unit, self.data = owner.unit(self.currency), summary.get(self.currency) or no_lines()
        self.digits = self.unit.digits
        self._by_stakes: dict[int, list[int]] = {row[0]: row[1:] for row in self.data["stakes"]}
        self.stakes = next(iter(self._by_stakes), None) if stakes is None else stakes
        if stakes is not None and stakes not in self._by_stakes:
            usual = ", ".join(self.unit.show(each, brief=True) for each in sorted(self._by_stakes)) or "none so far"
            raise RefusedError(f"{self.unit.show(stakes)} is not one of your usual buy-ins: {usual}.", "stakes")

    def link(self, **filters: object) -> str:
        return f"{self._list}?{urlencode({'currency': self.currency} | filters)}"

    @cached_property
    def _list(self) -> str:
        return reverse("bankroll-lines")

    def _figure(
        self, key: str, label: str, value: Fraction | int | None, kind: Kind, count: int, about: str, **filters: object
    ) -> Figure:
        link = self.link(type=Type.GAME, **filters)
        return Figure(key, label, value if count else None, kind, count, "result", about, link)

    @cached_property
    def figures(self) -> list[Figure]:
        data, figure = self.data, self._figure
        (count, total, squares), (timed, timed_total, _) = data["results"], data["timed"]
        moves = counted(data["lines"] - count, "transfer") if data["lines"] > count else ""
        balance = data["balance"] if data["lines"] else None
        whole = "Your results and deposits, less your withdrawals. A club’s result counts whether it is paid or not."
        result = "Cash-outs less buy-ins, in your clubs and elsewhere, and less any costs of the games elsewhere."
        known = (
            f"The hours of {timed:,} of your {counted(count, 'result')} are known, and only those count here."
            if timed
            else "No result has its hours. Give them for a game elsewhere, or log a club’s night as it is played."
        )
        sure = "It takes at least two results to say how sure it is."
        if bounds := interval(count, total, squares):
            low, high = (self.unit.show(bound, signed=True) for bound in bounds)
            sure = f"Your true average is likely (95%) between {low} and {high}."
        rate, hours = ratio(timed_total, data["seconds"], 3600), Fraction(data["seconds"], 3600)
        (best, best_day), (worst, worst_day) = data["ends"] or [(None, ""), (None, "")]
        return [
            Figure("bankroll", "Bankroll", balance, "money", count, "result", whole, self.link(), moves),
            figure("result", "Result", total, "signed", count, result),
            figure("hourly", "An hour", rate, "signed", timed, f"Result ÷ hours at the table. {known}", timed="true"),
            figure("hours", "Hours", hours, "ratio", timed, known, timed="true"),
            figure("average", "Average", ratio(total, count), "signed", count, f"Result ÷ games. {sure}"),
            figure("won", "Ended up", ratio(data["won"], count, 100), "percent", count, "Games that ended above zero."),
            figure("best", "Best", best, "signed", count, "Your highest result.", start=best_day, end=best_day),
            figure("worst", "Worst", worst, "signed", count, "Your lowest result.", start=worst_day, end=worst_day),
        ]

    @property
    def key_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.key in KEY_FIGURES]

    @property
    def other_figures(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.key not in ("bankroll", *KEY_FIGURES)]

    def figure_with(self, key: str) -> Figure | None:
        return next(
            (each for each in (*self.figures, *self.risk_figures, *self.month_figures) if each.key == key), None
        )

    @property
    def curve(self) -> Curve | None:
        points = self.data["curve"]
        return curve_of(
            [day for day, _, _ in points], [balance for _, balance, _ in points], self.unit, is_balance=True
        )

    @property
    def chart(self) -> dict[str, Any]:
        days, balances, results = ([point[place] for point in self.data["curve"]] for place in range(3))
        series = [("Bankroll", balances), *([("Results alone", results)] if results != balances else [])]
        return line_chart(f"Your bankroll in {self.currency}", "Date", days, series, self.unit, signed=False)

    @property
    def usual_stakes(self) -> list[tuple[int, str]]:
        """Each buy-in that there is to choose, and how a filter writes it."""
        return [(stakes, self.unit.plain(stakes)) for stakes in sorted(self._by_stakes)]

    @property
    def _at_stakes(self) -> list[int]:
        return self._by_stakes.get(self.stakes or 0, [0, 0, 0])

    @cached_property
    def risk(self) -> Risk:
        return risk_of_ruin(self.data["balance"], *self._at_stakes)

    @property
    def risk_words(self) -> str:
        if self.stakes is None:
            return "Too few results to tell: none has a known buy-in."
        risk, at = self.risk, f"at the {self.unit.show(self.stakes, brief=True)} buy-in"
        size = "1% or less" if risk.percent == 1 else f"about {risk.percent}%"
        chance = f"The chance of ever losing it all {at} is {size}"
        return {
            "too_few": f"Too few results to tell: you have {self._at_stakes[0]} {at}, and it takes {LEAST_RESULTS}.",
            "losing": f"Your average {at} is {'a loss' if self._at_stakes[1] else 'exactly even'}. "
            "If that goes on, any bankroll runs out in the end.",
            "no_spread": f"Every result {at} is the same, so there is no spread to tell a risk from.",
            "no_bankroll": "Your bankroll is not above zero. Add what you have set aside for poker as a deposit.",
            "unsure": f"{chance}, if your average holds. But your results could still be luck, and then it is 100%.",
            "estimated": f"{chance}. If your true average is at the low end of what is likely, it is {risk.at_worst}%.",
        }[risk.verdict]

    @property
    def risk_figures(self) -> list[Figure]:
        count, total, squares = self._at_stakes
        spread = round(sqrt((count * squares - total**2) / (count * (count - 1)))) if count > 1 else None
        rows: list[tuple[str, str, Fraction | int | None, Kind, str]] = [
            ("risk", "Risk of ruin", self.risk.percent, "percent", "By the formula below, rounded up to a whole 1%."),
            (
                "needed",
                f"For a {SAFE_PERCENT}% risk",
                self.risk.needed,
                "money",
                f"The bankroll at which the formula gives {SAFE_PERCENT}%. It takes {LEAST_RESULTS} results, "
                "and an average that is a win.",
            ),
            ("stakes_average", "Average", ratio(total, count), "signed", "Of your results at this buy-in."),
            ("spread", "Spread", spread, "money", "The standard deviation of those results. It takes at least two."),
        ]
        stakes = self.unit.plain(self.stakes or 0)
        risk, *others = (self._figure(*row[:4], count, row[4], stakes=stakes) for row in rows)
        return [replace(risk, who="Unsure" if self.risk.verdict == "unsure" else ""), *others]

    @property
    def limit(self) -> int | None:
        return self.limits.get(self.currency)

    @property
    def _this_month(self) -> list[int]:
        return list(self.data["months"].get(f"{self.owner.today:%Y-%m}", [0, 0]))

    @property
    def lost(self) -> int:
        return losses(self._this_month[1])

    @property
    def left(self) -> int | None:
        """Below zero, once the limit is passed."""
        return None if self.limit is None else self.limit - self.lost

    @property
    def month_figures(self) -> list[Figure]:
        (count, total), (start, end) = self._this_month, month_of(self.owner.today)
        about = "Your result in this calendar month. A night counts once it is closed."
        month = self._figure("month", f"In {start:%B}", total, "signed", count, about, start=start, end=end)
        if self.left is None:
            return [month]
        label = "Past the limit by" if self.left < 0 else "Left of the limit"
        about = "Your limit, against what you are down this month. Wins make up for losses, but never raise the limit."
        return [month, Figure("left", label, abs(self.left), "money", count, "result", about, month.link)]

    @property
    def sources(self) -> list[Contribution]:
        """The parts that add up to the bankroll."""
        parts: list[tuple[str, int | None, str, dict[str, Any]]] = [
            *((club.name, pk, Type.GAME, {"club": pk}) for pk, club in self.owner.clubs.items()),
            ("Elsewhere", None, Type.GAME, {"elsewhere": "true"}),
            ("Deposits", None, Type.DEPOSIT, {}),
            ("Withdrawals", None, Type.WITHDRAWAL, {}),
        ]
        return [
            Contribution(title, club, type_, sums[0], sums[1], self.link(type=type_, **filters))
            for title, club, type_, filters in parts
            if (sums := self.data["sources"].get(str(club or type_)))
        ]

    @property
    def latest(self) -> list[BankrollLine]:
        return latest(self.data)
