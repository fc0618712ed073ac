from typing import cast

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from tracker.clubs.models import Club, Player, User
from tracker.clubs.names import MAX_NAME
from tracker.ledger.models import Entry, Kind, Table

ROUNDINGS = [(0, "Not at all"), (1, "To 1"), (5, "To 5")]


class Options(models.Model):
    """How the club's plans are made. A club with no row has the defaults."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="+")
    banker = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    round_to = models.IntegerField(choices=ROUNDINGS, default=0)  # whole units of the currency
    pay_links = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Options of {self.club}"

    @classmethod
    def of(cls, club: Club) -> "Options":
        return cls.objects.filter(club=club).first() or cls(club=club)


class Bond(models.TextChoices):
    WALLET = "wallet", "share a wallet"
    APART = "apart", "cannot pay each other"


class Pair(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="pairs")
    bond = models.CharField(max_length=10, choices=Bond)
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_bond_a_pair"),
            models.CheckConstraint(condition=~Q(first=F("second")), name="a_pair_is_two"),
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second} {self.get_bond_display()}"


class Handle(models.Model):
    """Where a player likes to be paid."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="handles")
    player = models.ForeignKey(Player, models.PROTECT, related_name="handles")
    provider = models.CharField(max_length=10)
    handle = models.CharField(max_length=100)
    holder = models.CharField(max_length=MAX_NAME, blank=True)  # the name on a bank account

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "provider"], name="one_handle_a_provider")]

    def __str__(self) -> str:
        return self.handle


class Plan(models.Model):
    """A tab has one current plan. Replaced ones stay: payments point at their lines, and an undo brings one back."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="plans")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")  # if it is for one night alone
    minimal = models.BooleanField()
    terms = models.CharField(max_length=64)  # a digest of the options that shaped it
    rest = models.JSONField()  # by player id: what rounding and wallets leave, once every line is paid
    made_at = models.DateTimeField(default=timezone.now)
    current = models.BooleanField(default=False)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # the plan that it replaced
    changes = models.JSONField(default=list)  # made by corrections: [payer id, payee id, amount before, amount after]
    last_entry_id = models.BigIntegerField(default=0)  # the club's latest entry when it was last known to hold

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Plan {self.pk}"


class Checkpoint(models.Model):
    """How far the plan job has got. Every current plan held at this point, so only later changes need checking."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    last_entry_id = models.BigIntegerField()
    version = models.BigIntegerField(default=0)  # the club's
    options_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Plans checked up to entry {self.last_entry_id}"


class Line(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="lines")
    payer = models.ForeignKey(Player, models.PROTECT, related_name="+")
    payee = models.ForeignKey(Player, models.PROTECT, related_name="+")
    amount = models.BigIntegerField()
    unwanted = models.BooleanField(default=False)  # the options forbid it, but leave no other way

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.payer} pays {self.payee}"


class Answer(models.TextChoices):
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"


AWAITED = Q(answer="", entry__voided_by=None)  # payments that wait for the payee's answer


class Payment(models.Model):
    """The entry of a payment or a forgiven debt, the line that it went towards, and what the payee said."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="payments")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")
    line = models.ForeignKey(Line, models.PROTECT, null=True, related_name="payments")
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)
    undo_unseen = models.BooleanField(
        default=False
    )  # the payer undid it once confirmed, and the payee has not seen that

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Payment {self.pk}"

    @property
    def sides(self) -> tuple[int, int]:
        """The ids of the payer and the payee, as written."""
        return cast(int, self.entry.player_id), cast(int, self.entry.payee_id)

    @property
    def state(self) -> str:
        if self.entry.voided:
            return "disputed" if self.answer == Answer.DISPUTED else "undone"
        return "forgiven" if self.entry.kind == Kind.FORGIVEN else self.answer or "sent"


class Mail(models.Model):
    """An email that has gone out, so that it does not go again."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    about = models.CharField(max_length=100)
    sent_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user", "about"], name="one_mail_a_subject")]

    def __str__(self) -> str:
        return self.about
