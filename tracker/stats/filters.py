"""The filter that every dashboard takes, on the page and in the API alike."""

from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club
from tracker.money.amounts import AmountError
from tracker.stats.game_keys import FIXED_KEYS, game_title, is_game_key
from tracker.stats.models import Season
from tracker.stats.scope import Scope

FILTERS = ("season", "since", "until", "game", "stakes")
_DATE = forms.DateField(input_formats=["%Y-%m-%d"])


class StatsFilter:
    """Raises RefusedError, naming the filter at fault."""

    def __init__(self, club: Club, query: QueryDict) -> None:
        self.club = club
        self.given = {name: text for name in FILTERS if (text := str(query.get(name, "")).strip())}
        self.season, days = self._season(), [self._date(name) for name in ("since", "until")]
        if self.season and any(days):
            raise RefusedError("Choose a season or dates, and not both.", "season")
        since, until = (self.season.start, self.season.end) if self.season else days
        if since and until and until < since:
            raise RefusedError("The last date is before the first.", "until")
        game = self.given.get("game", "")
        check_game(game, "game")
        try:
            stakes = club.unit.parse_plain(self.given["stakes"]) if "stakes" in self.given else None
        except AmountError as error:
            raise RefusedError(f"The stakes are a buy-in. {error}", "stakes") from None
        self.scope = Scope(since, until, game, stakes)

    def _season(self) -> Season | None:
        if not (text := self.given.get("season")):
            return None
        if found := text.isascii() and text.isdigit() and self.club.seasons.filter(pk=text[:18]).first():
            return found
        raise RefusedError("The club has no such season.", "season")

    def _date(self, name: str) -> Any:
        try:
            return _DATE.to_python(self.given.get(name))
        except forms.ValidationError:
            raise RefusedError(f"“{self.given[name]:.20}” is not a date. Write it as 2025-03-01.", name) from None

    @property
    def is_final(self) -> bool:
        """Whether it is the whole of a season that has ended."""
        return bool(self.season and self.season.end) and self.given.keys() == {"season"}

    @property
    def league_rule(self) -> tuple[str, int | None]:
        """The formula for league points, and how many of a player's best tournaments count."""
        return (self.season.formula, self.season.best) if self.season else ("beaten", None)

    @cached_property
    def query(self) -> str:
        return urlencode(self.given)

    def link(self, path: str, **more: object) -> str:
        return f"{path}?{urlencode(self.given | more, doseq=True)}".removesuffix("?")

    @property
    def title(self) -> str:
        scope = self.scope
        days = [f"{word} {day.day} {day:%b %Y}" for word, day in (("from", scope.since), ("to", scope.until)) if day]
        when = " ".join(days)
        parts = [self.season.name if self.season else when[:1].upper() + when[1:] or "All time", game_title(scope.game)]
        stakes = [] if scope.stakes is None else [stakes_title(self.club, scope.stakes)]
        return " · ".join(filter(None, parts + stakes))


def check_game(key: str, field: str) -> None:
    if key and not is_game_key(key):
        examples = ", ".join([*FIXED_KEYS[:2], *FIXED_KEYS[-3:]])
        raise RefusedError(f"“{key:.20}” is not a game. Give a key such as {examples}, or “own:” and a name.", field)


def stakes_title(club: Club, stakes: int) -> str:
    return f"{club.unit.show(stakes, brief=True)} buy-in" if stakes else "Buy-in not known"
