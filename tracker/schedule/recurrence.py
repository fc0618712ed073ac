"""The dates on which a series repeats."""

from datetime import date, datetime, time

from dateutil import rrule

from tracker.schedule.models import Repeat

LAST = -1


def week_of_month(day: date) -> int:
    """1 for a month's first Friday, and so on. Not every month has a fifth, so that one is LAST."""
    week = (day.day + 6) // 7
    return week if week < 5 else LAST


def dates_after(first: date, repeat: str, until: date) -> list[date]:
    """The dates that follow `first`, up to and including `until`. A monthly game keeps its weekday."""
    if repeat == Repeat.ONCE:
        return []
    start, end = datetime.combine(first, time()), datetime.combine(until, time())
    if repeat == Repeat.MONTHLY:
        rule = rrule.rrule(rrule.MONTHLY, start, byweekday=rrule.weekday(first.weekday(), week_of_month(first)))
    else:
        rule = rrule.rrule(rrule.WEEKLY, start, interval=2 if repeat == Repeat.FORTNIGHTLY else 1)
    return [moment.date() for moment in rule.between(start, end, inc=True) if moment != start]
