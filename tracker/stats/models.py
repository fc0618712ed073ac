from django.db import models
from django.db.models import F, Q

from tracker.clubs.models import Club, Player, Shareable
from tracker.clubs.names import MAX_NAME
from tracker.nights.models import Night


class DecidedBy(models.TextChoices):
    MONEY = "money", "Money won"
    LEAGUE = "league", "League points"


class Season(Shareable):
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    start = models.DateField()
    end = models.DateField(null=True)  # its last day, once it has been ended
    formula = models.CharField(max_length=10, default="beaten")  # for league points; see league.py
    best = models.IntegerField(null=True)  # only this many of a player's tournaments count
    decided_by = models.CharField(max_length=10, choices=DecidedBy, default=DecidedBy.MONEY)

    class Meta:
        ordering = ["-start", "-pk"]
        constraints = [models.CheckConstraint(condition=Q(end=None) | Q(end__gte=F("start")), name="a_season_has_days")]

    def __str__(self) -> str:
        return self.name


class Award(models.Model):
    """A title that an owner gives a player for a season, such as "Best bluff"."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, related_name="awards")
    title = models.CharField(max_length=MAX_NAME)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


# The models below are a cache of the book and the hands, and can always be rebuilt.


class Progress(models.Model):
    """How up to date a club's digests are."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    method = models.IntegerField(default=0)  # the `building.FIGURES_VERSION` that built them
    version = models.BigIntegerField(default=-1)  # they include the club's writes up to this `Club.version`
    epoch = models.BigIntegerField(default=0)  # goes up whenever a digest or a merge changes
    broken_at = models.BigIntegerField(default=0)  # reports older than this epoch need a full rebuild
    merges = models.CharField(max_length=64, blank=True)  # a hash of who is merged into whom
    choices = models.JSONField(default=dict)  # the games and the stakes that the filter offers

    def __str__(self) -> str:
        return f"Epoch {self.epoch}"


class Digest(models.Model):
    """The summary of one closed night, from which reports are added up."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="digests")
    night = models.OneToOneField(Night, models.CASCADE, related_name="digest")
    source = models.BigIntegerField()  # its table's `changed`, when it was read
    epoch = models.BigIntegerField()
    mark = models.CharField(max_length=64)  # a hash of everything in it that reports use
    date = models.DateField()
    game = models.CharField(max_length=100, blank=True)  # see game_keys.py; blank if no hand was logged
    stakes = models.BigIntegerField()  # its usual buy-in, or 0 if that is not known
    pot = models.JSONField(null=True)  # the biggest in money: [amount, hand id]
    count = models.IntegerField()  # of its hands
    hands = models.JSONField()  # ids, in the order of play
    recap = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "epoch"]), models.Index(fields=["club", "date", "night"])]

    def __str__(self) -> str:
        return f"Digest of {self.night}"


class Result(models.Model):
    """One player's figures in a digest. Merges are not applied here, but when a report is built."""

    digest = models.ForeignKey(Digest, models.CASCADE, related_name="results")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    result = models.BigIntegerField(null=True)  # None, if they were in hands but had no money in the night
    bought = models.BigIntegerField(null=True)  # None, if it is not known
    seconds = models.IntegerField(null=True)  # at the table; None, if it is not known
    facts = models.JSONField()  # see facts.py
    marks = models.JSONField()  # for each fact, which of the digest's hands had it, as bits in hexadecimal

    def __str__(self) -> str:
        return f"{self.player} in {self.digest}"


class Report(models.Model):
    """The digests of one scope, added up."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="reports")
    scope = models.CharField(max_length=200, blank=True)  # `Scope.key`, which contains a game's key
    epoch = models.BigIntegerField(default=-1)
    wanted = models.BooleanField(default=False)  # someone is waiting for it
    data = models.JSONField(null=True)  # see totals.py
    rivals = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "scope"], name="one_report_a_scope")]

    def __str__(self) -> str:
        return f"Report {self.scope}"


class PlayerReport(models.Model):
    """The part of a report that only one player's page needs."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="players")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "player"], name="one_part_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.report}"
