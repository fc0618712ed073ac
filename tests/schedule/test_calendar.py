"""What icalendar writes is read here by vobject, which shares no code with it."""

from datetime import date, time
from zoneinfo import ZoneInfo

import pytest
import vobject

from tests.schedule.planned import at, plan
from tests.story import Browser, Story, browser_of
from tracker.schedule.services import planning


def events(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(response.text, validate=True).contents.get("vevent", [])


def feed_of(story):
    return events(Browser().get(f"/calendar/{planning.share_feed(story.by, True).token}/games.ics"))


@pytest.mark.parametrize(
    ("zone", "first", "hour", "in_utc"),
    [
        ("America/New_York", date(2027, 3, 12), 19, ["03-13 00:30", "03-19 23:30"]),
        ("Europe/London", date(2027, 10, 29), 19, ["10-29 18:30", "11-05 19:30"]),
        ("Australia/Lord_Howe", date(2027, 4, 2), 19, ["04-02 08:30", "04-09 09:00"]),
        # RFC 5545, 3.3.5: a time that is skipped takes the earlier offset, and one that comes twice is the first.
        ("America/New_York", date(2027, 3, 14), 2, ["03-14 07:30", "03-21 06:30"]),
        ("America/New_York", date(2027, 11, 7), 1, ["11-07 05:30", "11-14 06:30"]),
    ],
)
def test_the_feed_is_right_across_a_change_of_the_clocks(db, zone, first, hour, in_utc):
    with at("2027-03-01 12:00Z"):
        story = Story(time_zone=zone)
        plan(story, date=first, time=time(hour, 30), repeat="weekly")
        starts = [event.dtstart.value for event in feed_of(story)[:2]]
    assert [f"{start.astimezone(ZoneInfo('UTC')):%m-%d %H:%M}" for start in starts] == in_utc


def test_a_moved_or_called_off_game_is_the_same_event_with_a_higher_sequence(story):
    first, second, *_ = plan(story, repeat="monthly", time=time(19)).series.games.all()
    before = feed_of(story)
    planning.change_game(story.by, first, time=time(20))
    planning.call_off(story.by, second)
    after = feed_of(story)
    assert [event.uid.value for event in after] == [event.uid.value for event in before]
    assert len({event.uid.value for event in after}) == len(after)
    states = [(event.sequence.value, event.status.value, event.dtstart.value.hour) for event in after[:3]]
    assert states == [("1", "CONFIRMED", 20), ("1", "CANCELLED", 19), ("0", "CONFIRMED", 19)]


def test_a_file_has_one_game_and_peoples_text_stays_text(story):
    note = "Snacks; beer, ice\nEND:VEVENT\n" + "Zoë’s 🂡 " * 20 + "end"
    game = plan(story, repeat="weekly", place="Ben’s", address="1, Made-up Lane; back door", note=note)
    (own,) = events(browser_of(story.owner).get(story.url("game-calendar", game.pk)))
    assert (own.location.value, own.description.value.endswith(note)) == ("Ben’s, 1, Made-up Lane; back door", True)
    (shared,) = events(Browser().get(f"/g/{game.series.token}/games.ics?game={game.pk}"))
    assert (shared.location.value, shared.uid.value) == ("Ben’s", own.uid.value)
