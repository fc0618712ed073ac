from datetime import date

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.names import name_key
from tracker.clubs.validation import checked_name
from tracker.clubs.writes import Actor, writes
from tracker.stats.league import FORMULAS, MAX_BEST
from tracker.stats.models import Season

MAX_SEASONS = 500


def check_league(season: Season) -> None:
    if season.formula not in FORMULAS:
        raise RefusedError(f"The formula is one of: {', '.join(FORMULAS)}.", "formula")
    if season.best is not None and not 1 <= season.best <= MAX_BEST:
        raise RefusedError(f"That must be from 1 to {MAX_BEST}, or blank for all.", "best")


@writes(Role.OWNER)
def add_season(
    by: Actor, name: str, start: date, end: date | None = None, formula: str = "beaten", best: int | None = None
) -> Season:
    if by.club.seasons.count() >= MAX_SEASONS:
        raise RefusedError(f"A club has at most {MAX_SEASONS} seasons.", "name")
    return change_season(by, Season(club=by.club), name, start, end, formula, best)


@writes(Role.OWNER)
def change_season(
    by: Actor,
    season: Season,
    name: str,
    start: date,
    end: date | None = None,
    formula: str = "beaten",
    best: int | None = None,
) -> Season:
    season.name, season.start, season.end = checked_name(name), start, end
    season.formula, season.best = formula, best
    check_league(season)
    if any(other != season and name_key(other.name) == name_key(name) for other in by.club.seasons.all()):
        raise RefusedError(f"There is already a season called {season}.", "name")
    if end and end < start:
        raise RefusedError("A season cannot end before it starts.", "end")
    if end and end > by.club.date_at(timezone.now()):
        raise RefusedError("Leave the end blank until the season is over, and then end it.", "end")
    season.save()
    return season


@writes(Role.OWNER)
def end_season(by: Actor, season: Season) -> Season:
    """Today is its last day. Its standings are then final, though a correction still reaches them."""
    if season.end:
        raise ConflictError(f"{season} has already ended.")
    return change_season(
        by, season, season.name, season.start, by.club.date_at(timezone.now()), season.formula, season.best
    )


@writes(Role.OWNER)
def remove_season(by: Actor, season: Season) -> None:
    season.delete()
