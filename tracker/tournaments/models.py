from django.db import models

from tracker.clubs.models import Club, Player
from tracker.clubs.names import MAX_NAME
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.tournaments.schedule import Level


class Tournament(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    night = models.OneToOneField(Night, models.PROTECT, related_name="tournament")
    buy_in = models.BigIntegerField()  # for the prizes
    bounty = models.BigIntegerField(default=0)  # paid on top, with each entry
    stack = models.BigIntegerField()
    table_size = models.IntegerField(default=9)
    late_levels = models.IntegerField(default=0)  # entries, rebuys and add-ons are open through this many
    reentries = models.IntegerField(default=0)  # the most for one player
    rebuys = models.IntegerField(default=0)
    rebuy_price = models.BigIntegerField(default=0)
    rebuy_chips = models.BigIntegerField(default=0)
    add_on_price = models.BigIntegerField(default=0)  # 0 for no add-on
    add_on_chips = models.BigIntegerField(default=0)
    levels = models.JSONField(default=list)  # see schedule.py
    shares = models.JSONField(default=list)  # of the pool, in hundredths of a per cent; empty for the suggested ones
    note = models.BigIntegerField()  # prizes are multiples of this

    def __str__(self) -> str:
        return f"Tournament of {self.night}"

    @property
    def price(self) -> int:
        return self.buy_in + self.bounty


class Schedule(models.Model):
    """A blind schedule that the club has kept."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="schedules")
    name = models.CharField(max_length=MAX_NAME)
    levels = models.JSONField(default=list)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_schedule_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def as_levels(self) -> list[Level]:
        return [Level(*level) for level in self.levels]


class Tick(models.Model):
    """Where the clock was put. The latest, and the time since, say where it is."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="ticks")
    at = models.DateTimeField()
    level = models.IntegerField()  # a place in the schedule, from 0
    left = models.BigIntegerField()  # milliseconds of it
    running = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Level {self.level} at {self.at}"


class Did(models.TextChoices):
    ENTER = "enter"
    REBUY = "rebuy"
    ADD_ON = "add_on"
    SIT = "sit"  # by the draw, or a move
    OUT = "out"
    BOUNTY = "bounty"
    DEAL = "deal"


class Step(models.Model):
    """One thing that happened to one player. Those of one action happened together, and are undone together."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="steps")
    action = models.IntegerField()
    did = models.CharField(max_length=10, choices=Did)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # who knocked them out
    table = models.IntegerField(default=0)
    seat = models.IntegerField(default=0)
    chips = models.BigIntegerField(default=0)  # bought; or held, at the start of the last hand or at a deal
    money = models.BigIntegerField(default=0)  # put into the pool, or won by a bounty or a deal
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} {self.did}"
