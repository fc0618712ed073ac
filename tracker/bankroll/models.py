from django.db import models
from django.db.models import F, Q, QuerySet

from tracker.clubs.models import Club, User
from tracker.clubs.names import MAX_NAME
from tracker.clubs.validation import MAX_NOTE

MOST_MINUTES = 7 * 24 * 60


class Type(models.TextChoices):
    GAME = "game"
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"


class Upload(models.Model):
    """One import of an export. The file itself is not kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="bankroll_uploads")
    name = models.CharField(max_length=MAX_NOTE)
    made_at = models.DateTimeField(auto_now_add=True)
    added = models.IntegerField()
    transfers = models.IntegerField(default=0)  # how many of those added are deposits or withdrawals
    repeats = models.IntegerField()  # games that were here already
    notes = models.JSONField(default=list)
    undone_at = models.DateTimeField(null=True)  # its entries are hidden while this is set

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def games(self) -> int:
        return self.added - self.transfers


class Money(models.Model):
    """A row whose amounts are minor units of its own currency, at its own scale."""

    currency = models.CharField(max_length=3)
    digits = models.PositiveSmallIntegerField()
    digits_confirmed = models.BooleanField(default=True)  # false while `digits` is only assumed: see scale.py

    class Meta:
        abstract = True


class Entry(Money):
    """A game played outside the clubs, a deposit or a withdrawal."""

    user = models.ForeignKey(User, models.CASCADE, related_name="bankroll_entries")
    type = models.CharField(max_length=10, choices=Type)
    date = models.DateField()
    change = models.BigIntegerField()  # to the bankroll
    note = models.CharField(max_length=MAX_NOTE, blank=True)

    place = models.CharField(max_length=MAX_NAME, blank=True)
    buy_in = models.BigIntegerField(default=0)  # the first, which is the game's stakes
    rebuys = models.BigIntegerField(default=0)
    cash_out = models.BigIntegerField(default=0)
    costs = models.BigIntegerField(default=0)
    minutes = models.IntegerField(null=True)
    same_as_night = models.BooleanField(null=True)  # whether it duplicates a club's night; null if not asked

    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="entries")
    source = models.JSONField(null=True)  # identifies the file's row, even after edits: see importing.py
    removed_at = models.DateTimeField(null=True)  # see removal.py

    class Meta:
        ordering = ["-date", "-pk"]
        indexes = [models.Index(fields=["user", "date"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(type=Type.GAME, change=F("cash_out") - F("buy_in") - F("rebuys") - F("costs"))
                | Q(type=Type.DEPOSIT, change__gt=0)
                | Q(type=Type.WITHDRAWAL, change__lt=0),
                name="a_bankroll_entry_adds_up",
            )
        ]

    def __str__(self) -> str:
        return f"{self.place or self.type} on {self.date.day} {self.date:%b %Y}"

    @property
    def amount(self) -> int:
        """Of a deposit or a withdrawal."""
        return 0 if self.type == Type.GAME else abs(self.change)


def entries_of(user: User) -> QuerySet[Entry]:
    """Their entries, without those that are removed or whose import is undone."""
    return user.bankroll_entries.filter(removed_at=None, upload__undone_at=None)


class FormerClub(models.Model):
    """A club that someone is no longer in. The nights that it had by then stay in their bankroll, and no later one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_clubs")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    player_ids = models.JSONField()  # their player, and those merged with it at the time
    last_night_id = models.BigIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user", "club"], name="one_former_club_a_user")]

    def __str__(self) -> str:
        return f"{self.user}, formerly of {self.club}"


class Limit(Money):
    """The most that someone means to lose in a calendar month."""

    user = models.ForeignKey(User, models.CASCADE, related_name="loss_limits")
    amount = models.BigIntegerField()

    class Meta:
        ordering = ["currency"]
        constraints = [models.UniqueConstraint(fields=["user", "currency"], name="one_limit_a_currency")]

    def __str__(self) -> str:
        return f"Limit in {self.currency}"


class Summary(models.Model):
    """A cache of someone's totals, which can always be rebuilt."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    changes = models.BigIntegerField(default=0)  # counts their own writes
    key = models.CharField(max_length=64, blank=True)  # a digest of all that `data` was built from
    data = models.JSONField(default=dict)  # see summary.py

    def __str__(self) -> str:
        return f"Bankroll of {self.user}"
