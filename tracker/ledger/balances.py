"""Stored running balances, so that asking who owes what does not sum the club's whole history.

The postings stay the truth: `rebuild` makes the rows again from them, and the audit compares the two. A club whose
rows are not built yet, such as one just brought in from a file, is summed from its postings until its next entry.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from django.db.models import Case, Q, QuerySet, Sum, When

from tracker.clubs.models import Club
from tracker.ledger.drafts import Draft
from tracker.ledger.models import BALANCE, Balance, Posting, Table

ByTab = dict[tuple[int | None, int], int]  # amounts by tab and player id


def _rows(club_id: int) -> QuerySet[Balance]:
    return Balance.objects.filter(club=club_id).exclude(player=None)


def _are_built(club_id: int) -> bool:
    return Balance.objects.filter(club=club_id, tab=None, player=None).exists()


def _on_tabs(tabs: Collection[int | None]) -> Q:
    named = Q(tab__in=[tab for tab in tabs if tab])
    return named | Q(tab=None) if None in tabs else named


def _sum_postings(club_id: int) -> ByTab:
    tab = Case(  # as `Table.tab`
        When(entry__towards__joins__apart=True, then="entry__towards__joins"),
        When(entry__towards__joins=None, entry__towards__apart=True, then="entry__towards"),
    )
    postings = Posting.objects.filter(entry__club=club_id, account__in=BALANCE)
    sums = postings.values_list(tab, "player").annotate(total=Sum("amount"))
    return {(table_id, player_id): int(total) for table_id, player_id, total in sums if total}


def by_tab(club_id: int, only: Collection[int | None] | None = None) -> ByTab:
    if not _are_built(club_id):
        return {key: amount for key, amount in _sum_postings(club_id).items() if only is None or key[0] in only}
    rows = _rows(club_id) if only is None else _rows(club_id).filter(_on_tabs(only))
    return {(tab, player_id): amount for tab, player_id, amount in rows.values_list("tab", "player", "amount")}


def by_player(club_id: int) -> dict[int, int]:
    if _are_built(club_id):
        rows = _rows(club_id).values_list("player").annotate(total=Sum("amount"))
        return {player_id: int(total) for player_id, total in rows}
    totals = Counter[int]()
    for (_, player_id), amount in _sum_postings(club_id).items():
        totals[player_id] += amount
    return totals


def changed_tabs(club_id: int, after: int) -> set[int | None]:
    if _are_built(club_id):
        return set(_rows(club_id).filter(changed__gt=after).values_list("tab", flat=True).distinct())
    return {tab for tab, _ in _sum_postings(club_id)}


def match_the_book(club_id: int) -> bool:
    return by_tab(club_id) == _sum_postings(club_id)


def rebuild(club_id: int) -> None:
    """The caller holds the club's lock."""
    changed = Club.with_hidden.values_list("version", flat=True).get(pk=club_id) + 1
    rows = [
        Balance(club_id=club_id, tab_id=tab, player_id=player_id, amount=amount, changed=changed)
        for (tab, player_id), amount in _sum_postings(club_id).items()
    ]
    Balance.objects.filter(club=club_id).delete()
    Balance.objects.bulk_create([Balance(club_id=club_id), *rows])


def add(club: Club, recorded: Sequence[Draft]) -> None:
    """Bring the rows up to date with entries that have just been saved."""
    postings = [
        (draft.entry.towards_id, posting)
        for draft in recorded
        for posting in draft.postings
        if posting.account in BALANCE
    ]
    if not postings:
        return
    tables = Table.objects.filter(pk__in={towards for towards, _ in postings}).select_related("joins")
    tab_of: dict[int | None, int | None] = {None: None, **{table.pk: table.tab for table in tables}}
    changes = Counter[tuple[int | None, int]]()
    for towards, posting in postings:
        assert posting.player_id  # only a table's own accounts have none
        changes[tab_of[towards], posting.player_id] += posting.amount
    add_amounts(club, changes)


def add_amounts(club: Club, changes: ByTab) -> None:
    """The same for postings that have been summed already."""
    if not _are_built(club.pk):
        rebuild(club.pk)
        return
    touched = _rows(club.pk).filter(_on_tabs({tab for tab, _ in changes}))
    stored: ByTab = {(tab, pk): amount for tab, pk, amount in touched.values_list("tab", "player", "amount")}
    amounts = Counter(stored)
    amounts.update(changes)
    touched.delete()
    Balance.objects.bulk_create(
        Balance(club=club, tab_id=tab, player_id=player_id, amount=amount, changed=club.version + 1)
        for (tab, player_id), amount in amounts.items()
        if amount
    )
