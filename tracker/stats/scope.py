"""Which nights a report covers."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from django.db.models import Q

from tracker.stats.game_keys import UNLOGGED


@dataclass(frozen=True)
class Scope:
    since: date | None = None
    until: date | None = None
    game: str = ""
    stakes: int | None = None

    @property
    def key(self) -> str:
        return "/".join("" if part is None else str(part) for part in vars(self).values())

    @classmethod
    def from_key(cls, key: str) -> Self:
        since, until, game, stakes = key.split("/")
        first, last = (date.fromisoformat(day) if day else None for day in (since, until))
        return cls(first, last, game, int(stakes) if stakes else None)

    def as_q(self, path: str = "") -> Q:
        """A filter for digests or, with `path` such as "digest__", for rows related to them."""
        game = "" if self.game == UNLOGGED else self.game or None
        tests = {"date__gte": self.since, "date__lte": self.until, "game": game, "stakes": self.stakes}
        return Q(**{path + name: value for name, value in tests.items() if value is not None})


ALL_TIME = Scope()
