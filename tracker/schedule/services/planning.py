"""Planning a game, changing it, calling it off, and its links."""

import datetime
from dataclasses import asdict, dataclass, fields, replace
from datetime import timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Role, new_nonce
from tracker.clubs.names import MAX_NAME, tidy_name
from tracker.clubs.validation import MOST_BUY_INS, check_amount, check_room
from tracker.clubs.writes import Actor, writes
from tracker.nights.services.seating import MAX_SEATS
from tracker.schedule import mail
from tracker.schedule.models import DETAILS, MAX_ADDRESS, MAX_GAME_NOTE, CalendarFeed, Repeat, ScheduledGame, Series
from tracker.schedule.queries import upcoming
from tracker.schedule.recurrence import dates_after

JOB = "game dates"
EXTEND_EVERY = timedelta(days=1)
AHEAD = timedelta(days=366)  # a series has a row for each date this far ahead, so that any of them can be changed
LATEST = 2 * AHEAD
MIN_SEATS = 2
MAX_SERIES = 30  # that have a date to come
_MAX_LENGTHS = {"place": MAX_NAME, "address": MAX_ADDRESS, "stakes": MAX_NAME, "note": MAX_GAME_NOTE}


@dataclass(frozen=True)
class GamePlan:
    """All that a host says about a game. The date and time are in the club's zone."""

    date: datetime.date
    time: datetime.time
    buy_in: int
    seats: int = 8
    repeat: str = Repeat.ONCE
    place: str = ""
    address: str = ""
    shows_address: bool = False
    is_tournament: bool = False
    stakes: str = ""
    note: str = ""

    @classmethod
    def of(cls, game: ScheduledGame) -> Self:
        own = {field.name: getattr(game, field.name) for field in fields(cls) if field.name != "repeat"}
        return cls(**own, repeat=game.series.repeat)


def require_not_over(game: ScheduledGame) -> None:
    if game.started:
        raise ConflictError(f"The game on {game} has started, so nothing was changed.")
    if game.is_over:
        raise ConflictError(f"The game on {game} is in the past, so nothing was changed.")


def require_open(game: ScheduledGame) -> None:
    if game.called_off:
        raise ConflictError(f"The game on {game} was called off, so nothing was changed.")
    require_not_over(game)


def _checked(club: Club, plan: GamePlan) -> GamePlan:
    for name, most in _MAX_LENGTHS.items():
        if len(getattr(plan, name)) > most:
            raise RefusedError(f"This can have at most {most} characters.", name)
    check_amount(plan.buy_in, club.unit, "buy_in", most=MOST_BUY_INS * club.buy_in)
    if not MIN_SEATS <= plan.seats <= MAX_SEATS:
        raise RefusedError(f"A game has from {MIN_SEATS} to {MAX_SEATS} seats.", "seats")
    return replace(
        plan,
        time=datetime.time(plan.time.hour, plan.time.minute),
        place=tidy_name(plan.place),
        address=tidy_name(plan.address),
        stakes=tidy_name(plan.stakes),
        note="\n".join(tidy_name(line) for line in plan.note.strip().splitlines()),
    )


def _check_when(club: Club, plan: GamePlan, game: ScheduledGame | None = None) -> None:
    today = club.date_at(timezone.now())
    if plan.date < today:
        raise RefusedError("That date is in the past. Choose today or a later day.", "date")
    if plan.date > today + LATEST:
        raise RefusedError("That date is more than two years away. Check the year.", "date")
    if datetime.datetime.combine(plan.date, plan.time, ZoneInfo(club.time_zone)) < timezone.now():
        raise RefusedError(f"That time has passed today in the club’s time zone, {club.time_zone}.", "time")
    _check_no_twin(club, plan, game)


def _check_no_twin(club: Club, plan: GamePlan, game: ScheduledGame | None) -> None:
    """Two scorers, or one with two pages open, may plan the same game."""
    slot = (plan.date, plan.time, plan.is_tournament)
    for other in upcoming(club):
        if other != game and not other.called_off and (other.date, other.time, other.is_tournament) == slot:
            raise ConflictError(f"There is already a game on {other} at that time.", "date")


def _missing_dates(series: Series) -> list[datetime.date]:
    today = series.club.date_at(timezone.now())
    taken = set(series.games.values_list("planned_for", flat=True))
    dates = dates_after(series.repeats_from, series.repeat, today + AHEAD)
    return [day for day in dates if day >= today and day not in taken]


def _new_game(series: Series, day: datetime.date) -> ScheduledGame:
    details = {name: getattr(series, name) for name in DETAILS}
    return ScheduledGame(club=series.club, series=series, planned_for=day, date=day, **details)


@writes(Role.SCORER)
def _extend(by: Actor, series: Series) -> None:
    ScheduledGame.objects.bulk_create(_new_game(series, day) for day in _missing_dates(series))


def extend_every_series(key: str) -> None:
    """The daily job that keeps a year of dates ahead."""
    for series in Series.objects.exclude(repeat=Repeat.ONCE).filter(club__hidden=False).select_related("club"):
        if _missing_dates(series):
            _extend(Actor(series.club), series)


@writes(Role.SCORER)
def plan_game(by: Actor, plan: GamePlan) -> ScheduledGame:
    """Returns the first game. Its series has a link from the start."""
    club, plan = by.club, _checked(by.club, plan)
    _check_when(club, plan)
    active = club.series.filter(games__date__gte=club.date_at(timezone.now()), games__called_off=False).distinct()
    check_room(active, MAX_SERIES, "A club can have {} games planned. One that repeats counts once.")
    details = {name: getattr(plan, name) for name in DETAILS}
    series = club.series.create(repeat=plan.repeat, repeats_from=plan.date, nonce=new_nonce(), **details)
    game = _new_game(series, plan.date)
    game.save()
    _extend(by, series)
    mail.send_soon(club)
    return game


def _revise(game: ScheduledGame, **changes: object) -> None:
    for name, value in changes.items():
        setattr(game, name, value)
    game.revision, game.changed_at = game.revision + 1, timezone.now()
    game.save()


@writes(Role.SCORER)
def change_game(by: Actor, /, game: ScheduledGame, later_too: bool = False, **given: object) -> ScheduledGame:
    """Change the fields of `GamePlan` that are given. Answers stay.

    With `later_too`, what this changes is also changed in the series' later games, and a new date moves them all.
    A new `repeat` always applies from this game on.
    """
    require_not_over(game)
    series, before = game.series, GamePlan.of(game)
    plan = _checked(by.club, replace(before, **given))  # type: ignore[arg-type]
    changes = {name: value for name, value in asdict(plan).items() if value != getattr(before, name)}
    if changes.keys() & {"date", "time"}:
        _check_when(by.club, plan, game)
    later = [each for each in upcoming(by.club, series) if each.planned_for > game.planned_for]
    if later_too and (details := {name: value for name, value in changes.items() if name in DETAILS}):
        for name, value in details.items():
            setattr(series, name, value)
        for each in later:
            _revise(each, **details)
    if changes.pop("repeat", None):
        if later_too or before.repeat == Repeat.ONCE or "date" in changes:
            game.planned_for = plan.date
        series.repeat, series.repeats_from = plan.repeat, game.planned_for
        _drop_other_dates(series, later)
    elif later_too and "date" in changes:
        _shift(series, later, game.planned_for, plan.date)
        game.planned_for = series.repeats_from = plan.date
    series.save()
    game.save()
    if changes:
        _revise(game, **changes)
    _extend(by, series)
    mail.send_soon(by.club)
    return game


def _drop_other_dates(series: Series, later: list[ScheduledGame]) -> None:
    """Remove the games that the series' new rule does not have. One that people know of is called off instead."""
    dates = dates_after(series.repeats_from, series.repeat, series.repeats_from + LATEST)
    for game in later:
        if game.planned_for in dates:
            continue
        if game.answers.exists() or game.notices.exists():
            _revise(game, called_off=True, night=None)
        else:
            game.delete()


def _shift(series: Series, later: list[ScheduledGame], old: datetime.date, new: datetime.date) -> None:
    """Move the later games as one game moves from `old` to `new`. One that was moved on its own keeps its date."""
    dates = dates_after(new, series.repeat, new + LATEST)
    for game in later:
        planned_for = game.planned_for + (new - old)
        if series.repeat == Repeat.MONTHLY:
            planned_for = min((abs(day - planned_for), day) for day in dates)[1]
        _revise(game, planned_for=planned_for, date=planned_for if game.date == game.planned_for else game.date)


@writes(Role.SCORER)
def call_off(by: Actor, game: ScheduledGame, called_off: bool = True) -> ScheduledGame:
    """Call off one date, or put it back. Its answers are kept, so that putting it back loses nothing."""
    require_not_over(game)
    if game.called_off != called_off:
        if not called_off:
            _check_no_twin(by.club, GamePlan.of(game), game)
        _revise(game, called_off=called_off, night=None)  # any night that it had was discarded
        mail.send_soon(by.club)
    return game


@writes(Role.SCORER)
def share_series(by: Actor, series: Series, shared: bool) -> Series:
    """Make the link for the chat, or revoke it. A new one is never the same."""
    series.set_shared(shared)
    return series


@writes(Role.SCORER)
def share_feed(by: Actor, shared: bool) -> CalendarFeed:
    feed, _ = CalendarFeed.objects.get_or_create(club=by.club)
    feed.set_shared(shared)
    return feed
