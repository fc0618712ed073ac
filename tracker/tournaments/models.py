from django.db import models

from tracker.clubs.models import Club, Player
from tracker.clubs.names import MAX_NAME
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.tournaments.schedule import Level


class Tournament(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    night = models.OneToOneField(Night, models.PROTECT, related_name="tournament")
    buy_in = models.BigIntegerField()  # the part of an entry that goes to the prize pool
    bounty = models.BigIntegerField(default=0)  # paid on top, with each entry
    stack = models.BigIntegerField()
    table_size = models.IntegerField(default=9)
    late_levels = models.IntegerField(default=0)  # entries, rebuys and add-ons are open through this level
    reentries = models.IntegerField(default=0)  # the most for one player
    rebuys = models.IntegerField(default=0)
    rebuy_price = models.BigIntegerField(default=0)
    rebuy_chips = models.BigIntegerField(default=0)
    add_on_price = models.BigIntegerField(default=0)  # 0 for no add-on
    add_on_chips = models.BigIntegerField(default=0)
    levels = models.JSONField(default=list)  # see schedule.py
    shares = models.JSONField(default=list)  # of the pool, in hundredths of a per cent; empty for the suggested ones
    note = models.BigIntegerField()  # the smallest banknote: prizes are multiples of it
    recorded_prizes = models.JSONField(default=list)  # from a file, one for each entrant, best first

    def __str__(self) -> str:
        return f"Tournament of {self.night}"

    @property
    def price(self) -> int:
        return self.buy_in + self.bounty


class Schedule(models.Model):
    """A blind schedule that the club has saved under a name."""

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
    """A start, pause or change of the clock. The latest one, plus the time since, gives the clock's position."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="ticks")
    at = models.DateTimeField()
    level = models.IntegerField()  # an index into the schedule
    left = models.BigIntegerField()  # milliseconds left in that level
    running = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Level {self.level} at {self.at}"


class StepKind(models.TextChoices):
    ENTER = "enter"
    REBUY = "rebuy"
    ADD_ON = "add_on"
    SIT = "sit"  # by the draw, or a move
    OUT = "out"
    BOUNTY = "bounty"  # one player's share of the knockout that was saved just before it
    DEAL = "deal"


PURCHASES = (StepKind.ENTER, StepKind.REBUY, StepKind.ADD_ON)


class Step(models.Model):
    """One thing that happened to one player. A correction marks a step undone and adds a new version of it."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="steps")
    action = models.IntegerField()  # shared by steps that happened together, such as two knockouts on one hand
    kind = models.CharField(max_length=10, choices=StepKind)
    at = models.DateTimeField(null=True)  # when it happened. Version 1 stored none: see `history.load_steps`
    original = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # its first version
    # Null only on a move that is for the next big blind, until someone says who that was.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # who knocked them out
    chips = models.BigIntegerField(default=0)  # bought; or held, at the start of the last hand or at a deal
    money = models.BigIntegerField(default=0)  # put into the pool, or won by a bounty or a deal
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    undone = models.BooleanField(default=False)
    in_last_closing = models.BooleanField(default=False)  # the league reads these while the night is reopened

    # Of a seat:
    table = models.IntegerField(default=0)
    seat = models.IntegerField(default=0)
    from_table = models.IntegerField(default=0)  # 0 for the draw, and for someone who had no seat
    pending = models.BooleanField(default=False)  # announced, and not yet marked done

    # Of a deal, so that it can be worked out again if the prizes are corrected:
    way = models.CharField(max_length=10, blank=True)  # a key of `deals.WAYS`. Blank in version 1
    rounded = models.BooleanField(default=False)
    play_for = models.BigIntegerField(null=True)  # null in version 1

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} {self.kind}"

    @property
    def first_version_id(self) -> int:
        return self.original_id or self.pk


class Revision(models.Model):
    """What one write did to a tournament's steps, so that Undo can reverse exactly that."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="revisions")
    added = models.JSONField(default=list)  # ids of steps
    removed = models.JSONField(default=list)
    was_closed = models.BooleanField(default=False)  # the night, before this write
    seat_order = models.JSONField(default=list)  # before a draw: the ids of the night's seats, in order

    def __str__(self) -> str:
        return f"Revision {self.pk}"
