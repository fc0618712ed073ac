"""What must hold of any club's book."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import BigIntegerField, Count, F, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from tracker.clubs.models import Club
from tracker.ledger import balances
from tracker.ledger.details import EntryDetails
from tracker.ledger.drafts import DraftPosting
from tracker.ledger.funds import FUND_KINDS, WITH_A_PLAYER
from tracker.ledger.models import BALANCE, Entry, Kind, Posting
from tracker.ledger.queries import in_force

_OF_A_PLAYER = (
    Kind.BUY_IN,
    Kind.CASH_OUT,
    Kind.BOUNTY,
    Kind.PRIZE,
    Kind.BOX_PAYOUT,
    Kind.BOX_PAY_IN,
    Kind.EXPENSE,
    Kind.CHIPS_OFF,
)
_OF_TWO = (Kind.HANDED_OVER, Kind.PAYMENT, Kind.FORGIVEN, Kind.CHIPS_BOUGHT, Kind.LOAN, Kind.SIDE_BET)
_OF_A_FUND_AND_A_PLAYER = (*WITH_A_PLAYER, Kind.FUND_HANDOVER)
_AT_NO_TABLE = (Kind.PAYMENT, Kind.FORGIVEN, Kind.EXPENSE, Kind.OPENING, *_OF_A_FUND_AND_A_PLAYER)


def faults(club: Club, closed_tables: Any) -> Iterator[str]:
    """Each thing that is wrong, in words. `closed_tables` are ids, or a query for them."""
    postings, entries = Posting.objects.filter(entry__club=club), club.entries.all()

    def not_zero(rows: Any, *by: str) -> Any:
        return rows.order_by().values(*by).annotate(total=Sum("amount")).exclude(total=0)

    for row in not_zero(postings, "entry"):
        yield f"The postings of entry {row['entry']} do not sum to zero."
    for row in not_zero(postings.filter(account__in=BALANCE), "entry"):
        yield f"Entry {row['entry']} changes the sum of the balances."
    left = not_zero(
        postings.filter(entry__table__in=closed_tables).exclude(account__in=BALANCE),
        "entry__table",
        "account",
        "player",
    )
    for table_id in sorted({row["entry__table"] for row in left}):
        yield f"Table {table_id} is closed, but still has money on it."
    undone = postings.filter(Q(entry__voids__isnull=False) | Q(entry__voided_by__isnull=False))
    pairs = not_zero(undone.annotate(pair=Coalesce("entry__voids", "entry")), "pair", "account", "player")
    for entry_id in sorted({row["pair"] for row in pairs}):
        yield f"The void of entry {entry_id} does not cancel it."
    incomplete = (
        Q(kind__in=_OF_A_PLAYER + _OF_TWO + _OF_A_FUND_AND_A_PLAYER, player=None)
        | Q(kind__in=FUND_KINDS) & (Q(fund=None) | Q(payee=None))
        | Q(fund__isnull=False) & ~Q(kind__in=FUND_KINDS)
        | Q(kind__in=_OF_TWO, payee=None)
        | Q(table=None) & ~Q(kind__in=[*_AT_NO_TABLE, Kind.VOID])
        | Q(kind__in=[Kind.CLOSING, Kind.LOAN, Kind.SIDE_BET]) & (Q(towards=None) | ~Q(towards=F("table")))
        | Q(payee=None) & ~Q(paid=0)
        | Q(voids__kind=Kind.VOID)
    )
    for entry_id in entries.filter(incomplete).values_list("pk", flat=True):
        yield f"Entry {entry_id} lacks the player or the table that its kind needs."
    yield from _posting_faults(entries.exclude(pk__in=entries.filter(incomplete)))
    yield from _version_faults(entries)
    if not balances.match_the_book(club.pk):
        yield "The stored balances differ from the book."


def _posting_faults(entries: QuerySet[Entry]) -> Iterator[str]:
    def lines(postings: Iterable[Posting | DraftPosting]) -> Counter[tuple[str, int | None, int]]:
        return Counter((posting.account, posting.player_id, posting.amount) for posting in postings)

    checked = entries.filter(
        Q(kind__in=[Kind.CHIPS_BOUGHT, Kind.CHIPS_OFF, Kind.LOAN, Kind.SIDE_BET]) | Q(kind=Kind.BUY_IN) & ~Q(paid=0)
    )
    for entry in checked.select_related("table").prefetch_related("postings").iterator(1000):
        if entry.table and lines(entry.postings.all()) != lines(EntryDetails.of(entry).draft(entry.table).postings):
            yield f"The postings of entry {entry.pk} do not match what it says."


def _version_faults(entries: QuerySet[Entry]) -> Iterator[str]:
    versions = entries.exclude(original=None)
    strays = Q(original__original__isnull=False) | Q(original__gte=F("pk")) | ~Q(original__table=F("table"))
    for entry_id in versions.filter(strays).exclude(table=None).values_list("pk", flat=True):
        yield f"Entry {entry_id} corrects an entry that it cannot be a version of."
    facts = in_force(entries).filter(Q(pk__in=versions) | Q(pk__in=versions.values("original")))
    counted = facts.order_by().values(fact=Coalesce("original", "pk", output_field=BigIntegerField()))
    for row in counted.annotate(versions=Count("pk")).filter(versions__gt=1):
        yield f"Entry {row['fact']} has more than one version in force."
