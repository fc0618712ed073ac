"""The postings of a fund's entries, and the sums over them.

A fund has no balance of its own. Whoever pays in owes its holder, and the holder owes whoever is paid out. So the
balances sum to zero, and once everyone has settled, the holder has the fund's cash.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypedDict

from django.db.models import Case, F, QuerySet, Sum, When

from tracker.clubs.models import Club
from tracker.ledger.drafts import Draft, DraftPosting, move
from tracker.ledger.models import Account, Entry, Fund, Kind, Table
from tracker.ledger.queries import in_force

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations

    class _Holds(TypedDict):
        holds: int

    CountedFund = WithAnnotations[Fund, _Holds]

PAID_IN = (Kind.FUND_DUES, Kind.FUND_CUT, Kind.FUND_CHIPS, Kind.FUND_PAYMENT)
PAID_OUT = (Kind.FUND_PAYOUT, Kind.FUND_COST, Kind.FUND_PRIZES)
LEVIED = (Kind.FUND_DUES, Kind.FUND_CUT)
WITH_A_PLAYER = (Kind.FUND_PAYMENT, Kind.FUND_PAYOUT, Kind.FUND_COST)
WITH_THE_TABLE = (Kind.FUND_CHIPS, Kind.FUND_PRIZES)
FUND_KINDS = (*PAID_IN, *PAID_OUT, Kind.FUND_HANDOVER)


def change_in_fund(kind: str, amount: int) -> int:
    if kind in PAID_IN:
        return amount
    return -amount if kind in PAID_OUT else 0


def draft_of(entry: Entry) -> Draft:
    """Give an unsaved entry its postings. It is of any of a fund's kinds but the levied ones."""
    own, cash = (Account.FUNDING, Account.CASH) if entry.table_id else (Account.FUND, Account.PAID)
    to_holder = -entry.amount if entry.kind in PAID_OUT else entry.amount
    source = (Account.CHIPS, None) if entry.kind in WITH_THE_TABLE else (own, entry.player_id)
    postings = move(to_holder, source, (own, entry.payee_id))
    if entry.paid:  # the cash changed hands on the spot, so it makes no debt
        postings += move(to_holder, (cash, entry.payee_id), (cash, entry.player_id))
    return Draft(entry, postings)


def levied(kind: Kind, table: Table, fund_id: int, holder_id: int, parts: Mapping[int, int]) -> Draft:
    """`parts` are by player id. A cut comes out of the pool, and so is not part of what they lose."""
    entry = Entry(table=table, kind=kind, fund_id=fund_id, payee_id=holder_id, amount=sum(parts.values()))
    postings = [DraftPosting(Account.FUNDING, holder_id, entry.amount)]
    for player_id, part in parts.items():
        postings.append(DraftPosting(Account.FUNDING, player_id, -part))
        if kind == Kind.FUND_CUT:
            postings += move(part, (Account.CHIPS, None), (Account.PLAY, player_id))
    return Draft(entry, postings)


def parts_of(entry: Entry) -> dict[int, int]:
    """What each player paid towards a levied entry, by id."""
    paid = (each for each in entry.postings.all() if each.account == Account.FUNDING and each.amount < 0)
    return {each.player_id: -each.amount for each in paid if each.player_id}


def kept_out_of_results(table: Table, shares: Mapping[int, int]) -> Draft:
    """Move each share, by player id, from what a player has paid to funds into their result. Balances stay."""
    entry = Entry(table=table, kind=Kind.FUND_SHARES, amount=abs(sum(shares.values())))
    moves = (move(part, (Account.FUNDING, pk), (Account.PLAY, pk)) for pk, part in shares.items() if part)
    return Draft(entry, [posting for pair in moves for posting in pair])


def counted_funds(club: Club) -> "QuerySet[CountedFund]":
    """Each has `holds`. High-hand jackpots come first."""
    change = Case(
        When(entries__kind__in=PAID_IN, entries__voided_by=None, then=F("entries__amount")),
        When(entries__kind__in=PAID_OUT, entries__voided_by=None, then=-F("entries__amount")),
    )
    return club.funds.annotate(holds=Sum(change, default=0)).order_by("-for_high_hand", "pk")


def holds(fund: Fund) -> int:
    return counted_funds(fund.club).get(pk=fund.pk).holds


def holdings(club: Club) -> dict[int, Counter[int]]:
    """By fund id and then by player id, who has how much of a fund by the book."""
    entries = in_force(Entry.objects.filter(fund__club=club)).order_by()
    found: dict[int, Counter[int]] = {}
    sums = entries.values_list("fund", "kind", "player", "payee").annotate(total=Sum("amount"))
    for fund_id, kind, player_id, holder_id, total in sums:
        held = found.setdefault(fund_id, Counter())
        if kind == Kind.FUND_HANDOVER:
            held[player_id] -= int(total)
            held[holder_id] += int(total)
        else:
            held[holder_id] += change_in_fund(kind, int(total))
    return found


def added_to_pool(table_id: int, as_closed: bool = False) -> int:
    """What funds add to a tournament's prizes, less what they take from its entries."""
    entries: QuerySet[Entry] = Entry.objects.filter(table=table_id, kind__in=[Kind.FUND_CUT, Kind.FUND_PRIZES])
    if as_closed and (closing := in_force(Entry.objects.filter(table=table_id, kind=Kind.CLOSING)).last()):
        entries = entries.filter(pk__lt=closing.pk).exclude(voided_by__pk__lt=closing.pk)
    else:
        entries = in_force(entries)
    return -sum(change_in_fund(kind, amount) for kind, amount in entries.values_list("kind", "amount"))
