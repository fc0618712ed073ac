"""What `homegame check` verifies about a club's scheduled games."""

from collections.abc import Iterator

from django.db.models import Count, Q

from tracker.clubs.models import Club
from tracker.nights.models import State
from tracker.schedule.models import Choice


def club_faults(club: Club) -> Iterator[str]:
    games, answers = club.scheduled_games.all(), club.game_answers.all()
    for game in games.filter(~Q(series__club=club) | Q(night__isnull=False) & ~Q(night__club=club)):
        yield f"The game on {game} belongs to another club’s series or night."
    for game in games.filter(called_off=True, night__state__in=[State.OPEN, State.CLOSED]):
        yield f"The game on {game} is called off, but was played."
    shared_nights = games.exclude(night=None).order_by().values("night").annotate(games=Count("pk")).filter(games__gt=1)
    for row in shared_nights:
        yield f"Night {row['night']} was started from {row['games']} scheduled games."
    for answer in answers.exclude(game__club=club, player__club=club):
        yield f"An answer to the game on {answer.game} names another club’s game or player."
    for answer in answers.exclude(choice=Choice.IN).filter(Q(late=True) | ~Q(guest="")):
        yield f"{answer.player} is not in on {answer.game}, but is late or brings a guest."
