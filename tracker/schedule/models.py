from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from tracker.clubs.models import Club, Player, Shareable
from tracker.clubs.names import MAX_NAME
from tracker.nights.models import Night, State

MAX_ADDRESS = 200
MAX_GAME_NOTE = 500
GRACE = timedelta(hours=6)  # for so long after its time, a game can still be answered and started
EARLY_START = timedelta(hours=24)  # and so long before its time, it can be started


class Repeat(models.TextChoices):
    ONCE = "once", "Just once"
    WEEKLY = "weekly", "Every week"
    FORTNIGHTLY = "fortnightly", "Every two weeks"
    MONTHLY = "monthly", "Every month"


class Choice(models.TextChoices):
    IN = "in"
    MAYBE = "maybe"
    OUT = "out"


class Details(models.Model):
    """What a series gives each of its games. A game can then be changed on its own."""

    time = models.TimeField()  # on the club's clock, so 7:30 stays 7:30 when the clocks change
    place = models.CharField(max_length=MAX_NAME, blank=True)
    address = models.CharField(max_length=MAX_ADDRESS, blank=True)
    shows_address = models.BooleanField(default=False)  # on links, which need no account
    is_tournament = models.BooleanField(default=False)
    buy_in = models.BigIntegerField()
    stakes = models.CharField(max_length=MAX_NAME, blank=True)  # in the host's words, such as the blinds
    seats = models.IntegerField()
    note = models.CharField(max_length=MAX_GAME_NOTE, blank=True)

    class Meta:
        abstract = True


DETAILS = [field.name for field in Details._meta.fields]


class Series(Details, Shareable):
    """One game, or one that repeats. Its link always shows the next date."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="series")
    repeat = models.CharField(max_length=12, choices=Repeat)
    repeats_from = models.DateField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_repeat_display()} from {self.repeats_from}"


class ScheduledGame(Details):
    club = models.ForeignKey(Club, models.PROTECT, related_name="scheduled_games")
    series = models.ForeignKey(Series, models.PROTECT, related_name="games")
    planned_for = models.DateField()  # the date that the series gave it
    date = models.DateField()  # differs from `planned_for` if it was moved
    called_off = models.BooleanField(default=False)
    night = models.ForeignKey(Night, models.SET_NULL, null=True, related_name="+")
    revision = models.IntegerField(default=0)  # counts its changes, so that a calendar takes the newest
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["date", "time", "pk"]
        indexes = [models.Index(fields=["club", "date"], name="scheduled_games_by_date")]

    def __str__(self) -> str:
        return f"{self.date:%a} {self.date.day} {self.date:%b}"

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.date, self.time, ZoneInfo(self.club.time_zone)).astimezone(UTC)

    @property
    def started(self) -> bool:
        """A night that was discarded does not count, so a game that was started by mistake can be started again."""
        return self.night is not None and self.night.state != State.DISCARDED

    @property
    def is_over(self) -> bool:
        return self.started or timezone.now() > self.starts_at + GRACE

    @property
    def is_open(self) -> bool:
        """Whether it takes answers."""
        return not (self.called_off or self.is_over)

    @property
    def can_start(self) -> bool:
        return self.is_open and timezone.now() >= self.starts_at - EARLY_START


class Answer(models.Model):
    """Seats are not stored: they go to the lowest positions, so the waiting list moves up with no write."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="game_answers")
    game = models.ForeignKey(ScheduledGame, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    choice = models.CharField(max_length=5, choices=Choice)
    position = models.IntegerField(default=0)  # in the queue for seats, if they are in
    late = models.BooleanField(default=False)
    guest = models.CharField(max_length=MAX_NAME, blank=True)
    guest_position = models.IntegerField(default=0)  # a guest queues from when they were added
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["changed_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_answer_a_game")]

    def __str__(self) -> str:
        return f"{self.player}: {self.choice}"


class Notice(models.Model):
    """What a player last knew of a game, from an email or from answering. An email is due when the game differs."""

    game = models.ForeignKey(ScheduledGame, models.CASCADE, related_name="notices")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    starts_at = models.DateTimeField()
    called_off = models.BooleanField()
    details = models.CharField(max_length=64)  # a digest of the place and the stakes
    waiting = models.IntegerField()  # how many of the player and their guest had no seat
    reminded = models.BooleanField(default=False)
    emails = models.IntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_notice_a_game")]

    def __str__(self) -> str:
        return f"{self.player} on {self.game}"


class CalendarFeed(Shareable):
    """The link from which calendars fetch all of a club's games."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"The calendar of {self.club}"
