from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tracker.clubs.models import Club, Player, User
from tracker.clubs.names import MAX_NAME
from tracker.clubs.validation import MAX_NOTE

M = TypeVar("M", bound=models.Model)


def _refuse() -> NoReturn:
    raise TypeError("The book is append-only: void the entry instead.")


class AppendOnlyRows(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        _refuse()

    def delete(self) -> NoReturn:
        _refuse()


class AppendOnly(models.Model):
    objects: ClassVar[models.Manager[Self]] = AppendOnlyRows.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse()  # rows are added in bulk by `services.record`, which checks that they sum to zero

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse()


class TableRows(models.QuerySet["Table"]):
    def update(self, **kwargs: Any) -> int:
        """Moving tables to another tab moves their debts too, so the clubs' stored balances are rebuilt."""
        if not kwargs.keys() & {"apart", "joins", "joins_id"}:
            return super().update(**kwargs)
        from tracker.ledger.balances import rebuild

        club_ids = set(self.values_list("club", flat=True))
        updated = super().update(**kwargs)
        for club_id in club_ids:
            rebuild(club_id)
        return updated


class Table(models.Model):
    """Where a night's money sits until its closing."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    prepaid = models.BooleanField(default=False)  # settled elsewhere: its closings change results, never balances
    apart = models.BooleanField(default=False)  # settled on its own, and not netted with other nights
    joins = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # the same evening's, to settle with
    changed = models.BigIntegerField(default=0)  # the club's version when its entries or its hands last changed

    objects = TableRows.as_manager()

    class Meta:
        indexes = [models.Index(fields=["club", "changed"])]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    @property
    def tab(self) -> int | None:
        """The id of the table under which its debts are settled on their own, if they are."""
        first = self.joins or self
        return first.pk if first.apart else None


class Fund(models.Model):
    """Money that is set aside, such as a jackpot. Its holder has the cash, and its entries say how much."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="funds")
    name = models.CharField(max_length=MAX_NAME)
    holder = models.ForeignKey(Player, models.PROTECT, related_name="+")
    per_player = models.BigIntegerField(default=0)  # taken from each player, each night
    per_entry = models.BigIntegerField(default=0)  # taken out of each tournament entry
    for_high_hand = models.BooleanField(default=False)
    wilds_count = models.BooleanField(default=False)  # towards the high hand
    started = models.DateField()
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Levy(models.Model):
    """What a fund takes at one table. It starts as a copy of the fund's amounts, which may change afterwards."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="levies")
    fund = models.ForeignKey(Fund, models.PROTECT, related_name="levies")
    table = models.ForeignKey(Table, models.CASCADE, related_name="levies")
    per_player = models.BigIntegerField(default=0)
    per_entry = models.BigIntegerField(default=0)
    excused = models.JSONField(default=list)  # ids of the players who do not pay `per_player`

    class Meta:
        ordering = ["fund_id"]
        constraints = [models.UniqueConstraint(fields=["fund", "table"], name="one_levy_a_table")]

    def __str__(self) -> str:
        return f"{self.fund} at {self.table}"


class Kind(models.TextChoices):
    # At a table, and in balances only once it closes:
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    CHIPS_BOUGHT = "chips_bought"  # by `player`, from `payee`
    CHIPS_OFF = "chips_off"  # taken off the table by someone who plays on
    BOUNTY = "bounty"
    PRIZE = "prize"
    BOX_PAYOUT = "box_payout"
    BOX_PAY_IN = "box_pay_in"
    HANDED_OVER = "handed_over"  # from player to player
    GAP = "gap"
    ROUNDING = "rounding"
    CORRECTION = "correction"  # of a mispaid pot, from player to player
    STAKES = "stakes"  # it has no postings
    # In balances at once:
    CLOSING = "closing"
    PAYMENT = "payment"
    FORGIVEN = "forgiven"
    EXPENSE = "expense"
    LOAN = "loan"  # from `player` to `payee`
    SIDE_BET = "side_bet"  # lost by `player` to `payee`
    OPENING = "opening"  # what was owed before the book began
    VOID = "void"
    # Of a fund, whose holder is the `payee`. At a table they reach balances when it closes, and elsewhere at once:
    FUND_DUES = "fund_dues"  # a set amount from each player
    FUND_CUT = "fund_cut"  # a part of each tournament entry
    FUND_CHIPS = "fund_chips"  # taken off the table
    FUND_PAYMENT = "fund_payment"  # paid in by `player`
    FUND_PAYOUT = "fund_payout"  # to `player`
    FUND_COST = "fund_cost"  # pays `player` back for what the note names
    FUND_PRIZES = "fund_prizes"  # added to a tournament's pool
    FUND_HANDOVER = "fund_handover"  # from `player`, an earlier holder
    FUND_SHARES = "fund_shares"  # at a closing, keeps the funds' chips and prizes out of the results


class Sharing(models.TextChoices):
    EVENLY = "evenly", "evenly"
    BY_BUY_IN = "by_buy_in", "by buy-in"
    WINNERS = "winners", "among the winners"


class Entry(AppendOnly):
    """A line in the book. Its postings move the money; its other fields say what happened."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="entries")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="entries")
    towards = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")  # whose debts it is part of
    kind = models.CharField(max_length=20, choices=Kind)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    payee = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    fund = models.ForeignKey(Fund, models.PROTECT, null=True, related_name="entries")
    amount = models.BigIntegerField(default=0)
    cash = models.BigIntegerField(default=0)  # how much of it went into, or came out of, the box
    paid = models.BigIntegerField(default=0)  # how much of it the player paid to `payee` on the spot
    count = models.BigIntegerField(null=True)  # chips: of a cash-out that was counted so, or of a tournament's buy-in
    colours = models.JSONField(default=list)  # if it was counted by colour: [colour, value, how many]
    sharing = models.CharField(max_length=10, choices=Sharing, blank=True)  # of a gap
    step = models.BigIntegerField(default=1)  # a gap is shared in multiples of this
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    voids = models.OneToOneField("self", models.PROTECT, null=True, related_name="voided_by")
    # A correction is a new version of an entry. This is the first version, whose place in the order it keeps.
    original = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    written_in = models.BigIntegerField(null=True)  # the club's version after the write that added it
    at = models.DateTimeField(null=True)  # when it happened, if that is known
    logged_at = models.DateTimeField(default=timezone.now)
    logged_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["club", "kind"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind=Kind.VOID, voids__isnull=False) | ~Q(kind=Kind.VOID) & Q(voids=None),
                name="a_void_names_its_entry",
            ),
            models.CheckConstraint(condition=Q(amount__gte=0) | Q(kind=Kind.GAP), name="only_a_gap_is_negative"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def voided(self) -> bool:
        return hasattr(self, "voided_by")

    @property
    def first_version_id(self) -> int:
        """The same for every version of one fact."""
        return self.original_id or self.pk

    @property
    def latest_note(self) -> str:
        return self.remark.text if hasattr(self, "remark") else self.note


class Remark(models.Model):
    """A note on an entry. It is kept beside the book, so that it can be edited while the entry cannot."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="remark")
    text = models.CharField(max_length=MAX_NOTE, blank=True)
    written_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.text


class Account(models.TextChoices):
    """Above zero means being owed."""

    # The table's own:
    CHIPS = "chips"  # bought and not yet cashed out
    BOX = "box"  # below zero while the box holds cash
    # A player's at one table, emptied by its closing:
    PLAY = "play"
    CASH = "cash"
    FUNDING = "funding"  # paid into funds or out of them, and a holder's side of that
    # A player's in the club. Together they are the balance:
    RESULT = "result"
    PAID = "paid"
    KEPT = "kept"  # the box, by whoever holds it
    SHARED = "shared"  # expenses
    SIDE = "side"  # loans and side bets
    FUND = "fund"  # the same as FUNDING, once it is in the balance
    MOVED = "moved"  # debts that were forgiven, taken on by a sponsor, or there at the start


TABLE_ACCOUNTS = (Account.CHIPS, Account.BOX, Account.PLAY, Account.CASH, Account.FUNDING)
BALANCE = (Account.RESULT, Account.PAID, Account.KEPT, Account.SHARED, Account.SIDE, Account.FUND, Account.MOVED)


class Posting(AppendOnly):
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="postings")
    account = models.CharField(max_length=10, choices=Account)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="postings")
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(account__in=[Account.CHIPS, Account.BOX], player=None)
                | ~Q(account__in=[Account.CHIPS, Account.BOX]) & Q(player__isnull=False),
                name="only_the_table_has_no_player",
            )
        ]

    def __str__(self) -> str:
        return f"{self.account} {self.amount}"


class Balance(models.Model):
    """The sum of a player's postings on one tab, if it is not zero. `balances.py` keeps these rows.

    A club also has one row with no player, which says that its rows have been built.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    tab = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")  # as `Table.tab`
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # as written, before any merge
    amount = models.BigIntegerField(default=0)
    changed = models.BigIntegerField(default=0)  # the club's version when anything on this tab last changed

    class Meta:
        indexes = [models.Index(fields=["club", "tab", "player"]), models.Index(fields=["club", "changed"])]

    def __str__(self) -> str:
        return f"{self.player} {self.amount}"
