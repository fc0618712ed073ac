"""Steps for tests about scheduled games."""

from datetime import datetime, timedelta
from unittest import mock
from zoneinfo import ZoneInfo

from django.utils import timezone

from tracker.schedule.attendance import Attendance
from tracker.schedule.services import answers, planning


def plan(story, ahead=timedelta(days=4), **details):
    start = (timezone.now() + ahead).astimezone(ZoneInfo(story.club.time_zone))
    usual = {"date": start.date(), "time": start.time(), "buy_in": story.club.buy_in}
    return planning.plan_game(story.by, planning.GamePlan(**usual | details))


def say(story, game, names, choice="in", **extras):
    """Each of these players answers through a link, in this order."""
    for name in names.split():
        player = story.club.players.filter(name=name).first() or story.player(name)
        answers.answer(answers.actor_without_account(player), game, player, choice, **extras)


def queue(game):
    """Such as "Ana Ben | Cy": those with seats, then the waiting list."""
    game.refresh_from_db()
    found = Attendance(game)
    return " | ".join(" ".join(each.name for each in group) for group in (found.seated, found.waiting) if group)


def at(moment):
    """Stop the clock at a datetime, or at such a text as "2027-03-01 12:00Z"."""
    return mock.patch("django.utils.timezone.now", return_value=datetime.fromisoformat(str(moment)))
