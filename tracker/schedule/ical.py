"""Games as an iCalendar file (RFC 5545).

Each date is an event of its own, with its times in UTC. A reader then needs no rule of repetition and no time zone
definition to be right across a change of the clocks.
"""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tracker.clubs.models import Club
from tracker.schedule import wording
from tracker.schedule.models import ScheduledGame, Series
from tracker.schedule.queries import games_of

LENGTH = timedelta(hours=4)
HISTORY = timedelta(days=90)  # how long a past game stays in a feed


def unique_id(*parts: object) -> str:
    """The same for the same parts on this site, and different on any other."""
    return salted_hmac("schedule", repr(parts), algorithm="sha256").hexdigest()[:32] + "@homegame"


def feed_games(club: Club, series: Series | None = None) -> QuerySet[ScheduledGame]:
    return games_of(club, series).filter(date__gte=club.date_at(timezone.now() - HISTORY))


def _properties(game: ScheduledGame, for_member: bool) -> Iterator[tuple[str, object]]:
    yield "uid", unique_id(game.pk)
    yield "sequence", game.revision
    yield "dtstamp", game.changed_at
    yield "dtstart", game.starts_at
    yield "dtend", game.starts_at + LENGTH
    # Some calendars show a cancelled event like any other, so its title says so too.
    yield "summary", f"Called off: {game.club}" if game.called_off else game.club.name
    yield "status", "CANCELLED" if game.called_off else "CONFIRMED"
    yield "description", wording.summary(game, for_member)
    if location := wording.where(game, for_member):
        yield "location", location


def calendar_response(club: Club, games: Iterable[ScheduledGame], for_member: bool) -> HttpResponse:
    from icalendar import Calendar, Event  # large, and many sites never need it

    calendar = Calendar()
    calendar.add("prodid", "-//Homegame//Schedule//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", club.name)
    for game in games:
        event = Event()
        for name, value in _properties(game, for_member):
            event.add(name, value)
        calendar.add_component(event)
    headers = {"Content-Disposition": 'attachment; filename="games.ics"', "X-Robots-Tag": "noindex"}
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers=headers)
