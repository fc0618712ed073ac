"""The addresses that need no account."""

from urllib.parse import urlencode

from django.urls import reverse

from tracker.clubs.models import Club
from tracker.schedule.models import CalendarFeed, ScheduledGame
from tracker.schedule.queries import next_game


def invitation_path(game: ScheduledGame, **query: int) -> str:
    """The series' link, opened at this game. It is blank while the link is revoked."""
    if not game.series.token:
        return ""
    return f"{reverse('invitation', args=[game.series.token])}?{urlencode({'game': game.pk, **query})}"


def chat_path(game: ScheduledGame) -> str:
    """For the next game it is the bare link, which can be pinned in the chat for every later date."""
    if game.series.token and game == next_game(game.club, game.series).game:
        return reverse("invitation", args=[game.series.token])
    return invitation_path(game)


def feed_token(club: Club) -> str:
    feed = CalendarFeed.objects.filter(club=club).first()
    return feed.token if feed else ""
