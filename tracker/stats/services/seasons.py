"""Seasons, their awards and their shared links."""

from datetime import date, timedelta

from django.db.models import Max
from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.names import name_key
from tracker.clubs.validation import checked_name
from tracker.clubs.writes import Actor, writes
from tracker.stats.league import FORMULAS, MAX_BEST
from tracker.stats.models import Award, DecidedBy, Season

MAX_SEASONS = 500
MAX_AWARDS = 20  # in one season
DAY = timedelta(days=1)


def check_league(season: Season) -> None:
    if season.formula not in FORMULAS:
        raise RefusedError(f"The formula is one of: {', '.join(FORMULAS)}.", "formula")
    if season.best is not None and not 1 <= season.best <= MAX_BEST:
        raise RefusedError(f"That must be from 1 to {MAX_BEST}, or blank for all.", "best")
    if season.decided_by not in DecidedBy.values:
        raise RefusedError(f"A season is decided by one of: {', '.join(DecidedBy.values)}.", "decided_by")


def next_first_day(club: Club) -> date:
    """The day after the last season ended, so that no night counts in both. With none ended, it is today."""
    last_day: date | None = club.seasons.aggregate(last=Max("end"))["last"]
    if last_day and not club.seasons.filter(start__gt=last_day).exists():
        return last_day + DAY
    return club.date_at(timezone.now())


def likely_last_day(season: Season) -> date:
    """Today, or the day before the next season if that has started."""
    today = season.club.date_at(timezone.now())
    following = season.club.seasons.filter(start__gt=season.start, start__lte=today).order_by("start").first()
    return following.start - DAY if following else today


def overlapping(season: Season) -> list[Season]:
    """The other seasons that have a day in common with this one."""
    others = season.club.seasons.exclude(pk=season.pk).exclude(end__lt=season.start)
    return list(others.filter(start__lte=season.end or date.max))


@writes(Role.OWNER)
def add_season(
    by: Actor,
    name: str,
    start: date,
    end: date | None = None,
    formula: str = "beaten",
    best: int | None = None,
    decided_by: str = DecidedBy.MONEY,
) -> Season:
    if by.club.seasons.count() >= MAX_SEASONS:
        raise RefusedError(f"A club has at most {MAX_SEASONS} seasons.", "name")
    return change_season(by, Season(club=by.club), name, start, end, formula, best, decided_by)


@writes(Role.OWNER)
def change_season(
    by: Actor,
    season: Season,
    name: str,
    start: date,
    end: date | None = None,
    formula: str = "beaten",
    best: int | None = None,
    decided_by: str = "",
) -> Season:
    """A blank `decided_by` leaves it as it is."""
    season.name, season.start, season.end = checked_name(name), start, end
    season.formula, season.best, season.decided_by = formula, best, decided_by or season.decided_by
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
def end_season(by: Actor, season: Season, end: date | None = None, decided_by: str = "") -> Season:
    """Its last day is `end`, or else today. Its standings are then final, though a correction still reaches them."""
    if season.end:
        raise ConflictError(f"{season} has already ended.")
    today = by.club.date_at(timezone.now())
    if end and end > today:
        raise RefusedError("That day has not come yet.", "end")
    return change_season(by, season, season.name, season.start, end or today, season.formula, season.best, decided_by)


@writes(Role.OWNER)
def reopen_season(by: Actor, season: Season) -> Season:
    """Undo its ending. Its awards and its link are kept, and show again once it ends."""
    if not season.end:
        raise ConflictError(f"{season} is running already.")
    season.end = None
    season.save(update_fields=["end"])
    return season


@writes(Role.OWNER)
def remove_season(by: Actor, season: Season) -> None:
    season.delete()


@writes(Role.OWNER)
def share_season(by: Actor, season: Season, shared: bool) -> Season:
    """Make the link to its final page, or revoke it. A new link is never the same."""
    if shared and not season.end:
        raise ConflictError(f"End {season} before sharing it.")
    season.set_shared(shared)
    return season


@writes(Role.OWNER)
def add_award(by: Actor, season: Season, title: str, player: Player) -> Award:
    """Several players can share a title. Giving one the same title again adds nothing."""
    try:
        title = checked_name(title)
    except RefusedError as refusal:
        raise RefusedError(str(refusal), "title") from None
    awards = list(season.awards.all())
    for award in awards:
        if award.player_id == player.pk and name_key(award.title) == name_key(title):
            return award
    if len(awards) >= MAX_AWARDS:
        raise RefusedError(f"A season has at most {MAX_AWARDS} awards.", "title")
    return Award.objects.create(club=by.club, season=season, title=title, player=player)


@writes(Role.OWNER)
def remove_award(by: Actor, award: Award) -> None:
    award.delete()
