from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import Game, Verdict, game_from
from tracker.clubs.models import Club, Player, Shareable, User
from tracker.ledger.models import Entry
from tracker.nights.models import Night, State

MAX_HAND_NOTE = 2000
VERDICTS = [(verdict.value, verdict.value) for verdict in Verdict]


class PutRight(models.TextChoices):
    """How a mispaid pot was corrected."""

    AT_TABLE = "at_table"
    BOOKED = "booked"
    ODD_CHIP = "odd_chip"  # only an odd chip was mispaid, which needs no correction


class Hand(Shareable):
    """Hands move chips, not money. Only a correction reaches the book."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="hands")
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="hands")  # none until its import ends
    record = models.JSONField()  # see records.py
    played_at = models.DateTimeField()
    number = models.CharField(max_length=60, blank=True)  # the hand's number in its file, or its place in the night
    origin = models.CharField(max_length=40, blank=True, db_index=True)  # its import's tag; blank if logged live
    in_stretch = models.BooleanField(default=False)  # it was logged while the night's `every_hand` was on
    starred = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    put_right = models.CharField(max_length=10, choices=PutRight, blank=True)
    correction = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    logged_at = models.DateTimeField(default=timezone.now)
    logged_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    voided_at = models.DateTimeField(null=True)

    # Derived from the record, for filtering:
    game = models.CharField(max_length=100)
    own_game_name = models.CharField(max_length=200, blank=True, default="")  # blank for a game of the catalogue
    verdict = models.CharField(max_length=10, choices=VERDICTS)
    carried_in = models.BigIntegerField(default=0)  # what it took from the middle, in its unit
    left_in_middle = models.BigIntegerField(default=0)  # what it carried on, and what its losers matched
    pot = models.BigIntegerField()  # in hundredths of its unit
    fingerprint = models.CharField(max_length=32, blank=True)
    players = models.ManyToManyField(Player, through="DealtIn", related_name="+")

    class Meta:
        ordering = ["-played_at", "-pk"]
        indexes = [models.Index(fields=["club", "fingerprint"]), models.Index(fields=["club", "played_at"])]

    def __str__(self) -> str:
        return f"Hand {self.pk}"


ON_A_NIGHT = Q(night__state__in=[State.OPEN, State.CLOSED])
LISTED = ON_A_NIGHT & Q(voided_at=None)  # the hands that users see


class DealtIn(models.Model):
    """A player who took part in a hand."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.player} in {self.hand}"


class HandInPlay(models.Model):
    """A hand that is being logged, stored so that it survives a reload and every scorer sees it.

    A night can have a new hand and, opened later and so listed first, a saved one that is being corrected.
    """

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    night = models.ForeignKey(Night, models.PROTECT, related_name="hands_in_play")
    record = models.JSONField()
    replaces = models.ForeignKey(Hand, models.CASCADE, null=True, related_name="+")
    step = models.IntegerField(default=0)  # counts changes, undos too, so that a stale tap can be refused

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["night"], condition=Q(replaces=None), name="one_new_hand_in_play")
        ]

    def __str__(self) -> str:
        return f"In play at {self.night}"


class OwnGame(models.Model):
    """A game that the club made up. A hand stores its own copy of its game, so a change here reaches none."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="own_games")
    definition = models.JSONField()  # `Game.as_json()`, with its name and note
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.game.name

    @property
    def game(self) -> Game:
        return game_from(self.definition)


class GameCall(models.Model):
    """A game that was called at a night. The night's latest is the one being played."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="game_calls")
    night = models.ForeignKey(Night, models.CASCADE, related_name="game_calls")
    own_game = models.ForeignKey(OwnGame, models.PROTECT, null=True, related_name="calls")
    definition = models.JSONField()  # `Game.as_json()`
    for_one_hand = models.JSONField(null=True)  # the same with extra wild cards, until the next hand is saved

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.game.title

    @property
    def game(self) -> Game:
        """As the next hand is played."""
        return game_from(self.for_one_hand or self.definition)


class MiddleShare(models.Model):
    """One player's part of the chips in the middle, when those were handed out instead of played for."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    night = models.ForeignKey(Night, models.PROTECT, related_name="middle_shares")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    amount = models.BigIntegerField()  # in the night's chip unit
    at = models.DateTimeField()  # the same for everyone who shared that middle
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")  # raised the counts, if any

    def __str__(self) -> str:
        return f"{self.player}’s share of the middle"
