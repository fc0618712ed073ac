import secrets
from datetime import date, datetime
from fractions import Fraction
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.signing import BadSignature, Signer
from django.db import models
from django.db.models import F, Q

from tracker.clubs.names import MAX_NAME, name_key
from tracker.money.amounts import Unit


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=name_key(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(max_length=MAX_NAME, unique=True)  # as `name_key` gives it
    name = models.CharField(max_length=MAX_NAME)
    email = models.EmailField(blank=True)
    confirmed_email = models.EmailField(blank=True)  # the last address that was saved together with the password
    wants_summaries = models.BooleanField(default=True)
    wants_reminders = models.BooleanField(default=True)
    reset_asked_at = models.DateTimeField(null=True)
    reset_due = models.BooleanField(default=False)  # a password link was asked for and is not yet sent
    via_link = models.BooleanField(
        default=False
    )  # not an account: what is done through a player's link is logged as it

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return f"{self.name} (via link)" if self.via_link else self.name

    @property
    def email_confirmed(self) -> bool:
        """Whether the address may receive password links."""
        return bool(self.email) and self.email == self.confirmed_email


class EmailChange(models.Model):
    """An address that an account has stopped using, and that a job tells so."""

    user = models.ForeignKey(User, models.CASCADE, related_name="email_changes")
    old_email = models.EmailField()
    changed_at = models.DateTimeField(auto_now_add=True)
    due = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.old_email


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Stakes(models.Model):
    """The buy-in, chip rate and house rules. A club holds the defaults, and each night a copy.

    With no rate, chips are marked in money and counted in minor units.
    """

    buy_in = models.BigIntegerField()
    rate_chips = models.BigIntegerField(null=True)
    rate_money = models.BigIntegerField(null=True)
    smallest_chip = models.BigIntegerField(default=1)
    house_rules = models.JSONField(default=dict)  # every house rule of Splits: see stored_rules.py

    class Meta:
        abstract = True

    @property
    def unit(self) -> Unit:
        raise NotImplementedError

    @property
    def chip_unit(self) -> Unit:
        return Unit(None, self.unit.locale) if self.rate_chips else self.unit

    def worth(self, count: int) -> Fraction:
        """The exact value of a stack, in minor units."""
        return Fraction(count * (self.rate_money or 1), self.rate_chips or 1)


class VisibleClubs(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(hidden=False)


class Club(Stakes):
    name = models.CharField(max_length=MAX_NAME)
    currency = models.CharField(max_length=3)  # never changes: the whole book is in it
    digits = models.PositiveSmallIntegerField()  # the decimals of every amount that the club stores
    digits_confirmed = models.BooleanField(default=True)  # false while `digits` is only assumed: see scale.py
    locale = models.CharField(max_length=20, default="en_US")
    time_zone = models.CharField(max_length=64, default="UTC")
    house_notes = models.TextField(blank=True)  # the club's other rules, in its own words
    chip_set = models.JSONField(default=list)  # [colour, value in the chip unit], smallest first
    settles_nightly = models.BooleanField(default=False)
    version = models.BigIntegerField(default=0)  # counts the club's writes
    hidden = models.BooleanField(default=False)  # it holds the rows of an unfinished import, and has no members

    objects: ClassVar[VisibleClubs] = VisibleClubs()
    with_hidden: ClassVar[models.Manager["Club"]] = models.Manager()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def unit(self) -> Unit:
        return Unit(self.currency, self.locale, self.digits)

    def date_at(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()


class Player(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    key = models.TextField()  # the name, as `name_key` gives it
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    archived = models.BooleanField(default=False)
    hidden = models.BooleanField(
        default=False
    )  # archived, and on no list: only an unfinished or undone import has them
    guest = models.BooleanField(default=False)  # settles only with those who were at their last night
    ranked = models.BooleanField(default=True)  # is in the standings
    left_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # the member it was, if they left

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["club", "key"], name="one_player_a_name"),
            models.CheckConstraint(condition=~Q(merged_into=F("id")), name="not_merged_into_self"),
        ]

    def __str__(self) -> str:
        return self.name


class Alias(models.Model):
    """Another name by which files know a player. Of two rows with one key, the later counts."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="aliases")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    name = models.TextField()
    key = models.TextField()  # the name, as `name_key` gives it
    site_ids = models.JSONField(default=list)  # PokerNow's ids that were seen with it

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    MEMBER = "member"
    SCORER = "scorer"
    OWNER = "owner"

    def covers(self, other: "Role") -> bool:
        return Role.values.index(self) >= Role.values.index(other)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    player = models.OneToOneField(Player, models.PROTECT, null=True, related_name="membership")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"


def new_nonce() -> str:
    return secrets.token_urlsafe(12)


class Shareable(models.Model):
    """Something that a link can show to anyone, until the link is revoked."""

    nonce = models.CharField(max_length=32, blank=True, db_index=True)

    class Meta:
        abstract = True

    @classmethod
    def signer(cls) -> Signer:
        return Signer(salt=cls._meta.label, sep=".")

    @classmethod
    def shared_by(cls, token: str) -> Q:
        try:
            return Q(nonce=cls.signer().unsign(token)) & ~Q(nonce="")
        except BadSignature:
            return Q(pk=None)

    @property
    def token(self) -> str:
        return self.signer().sign(self.nonce) if self.nonce else ""

    def set_shared(self, shared: bool) -> None:
        self.nonce = (self.nonce or new_nonce()) if shared else ""
        self.save(update_fields=["nonce"])


class Invitation(models.Model):
    """A link that works once. With no club, it makes the site's first account."""

    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    nonce = models.CharField(max_length=32, unique=True, default=new_nonce)
    expires_at = models.DateTimeField()
    spent = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation as {self.role}"

    @staticmethod
    def signer() -> Signer:
        return Signer(salt="invitation", sep=".")

    @property
    def token(self) -> str:
        """Signed, so that a copy of the database alone lets nobody in."""
        return self.signer().sign(self.nonce)


class Receipt(models.Model):
    """Records that a write with this idempotency key was done, and which row it returned. It is never removed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    answer_model = models.CharField(max_length=60, blank=True)
    answer_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_write_a_key")]

    def __str__(self) -> str:
        return self.key


class StoredResponse(models.Model):
    """The API's response to a write with an idempotency key, kept for a day so that a retry gets the same one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    body = models.TextField(blank=True)  # JSON
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_response_a_key")]

    def __str__(self) -> str:
        return self.key
