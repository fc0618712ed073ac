"""Finding the games to come."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from tracker.clubs.models import Club
from tracker.schedule.models import GRACE, ScheduledGame, Series


def games_of(club: Club, series: Series | None = None) -> QuerySet[ScheduledGame]:
    games = club.scheduled_games.select_related("series", "night")
    return games.filter(series=series) if series else games


def upcoming(club: Club, series: Series | None = None) -> Iterator[ScheduledGame]:
    """The games that are not over, soonest first. Those that are called off are among them."""
    games = games_of(club, series).filter(date__gte=club.date_at(timezone.now() - GRACE))
    return (game for game in games if not game.is_over)


@dataclass(frozen=True)
class NextGame:
    game: ScheduledGame | None
    called_off: list[ScheduledGame]  # those that would have come before it


def next_game(club: Club, series: Series | None = None) -> NextGame:
    called_off: list[ScheduledGame] = []
    for game in upcoming(club, series):
        if not game.called_off:
            return NextGame(game, called_off)
        called_off.append(game)
    return NextGame(None, called_off)
