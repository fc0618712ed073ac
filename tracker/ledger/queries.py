"""Sums over the book."""

from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet, Sum

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.ledger import balances as stored
from tracker.ledger.models import TABLE_ACCOUNTS, Account, Entry, Kind, Posting, Table


def in_force(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    # Not `voids=None`: SQLite expects one row from that unique index, and would walk every club's entries through it.
    return entries.filter(voided_by=None).exclude(kind=Kind.VOID)


def balances(club: Club) -> dict[Player, int]:
    """What each player is owed, or below zero owes, for those who are not square. They sum to zero."""
    rows = sorted(stored.by_player(club.pk).items())
    # The roster is read second, so that it has any player whom a write in between has added.
    return {player: amount for player, amount in Roster(club).add_up(rows).items() if amount}


def tabs(club: Club, only: Collection[int | None] | None = None) -> dict[int | None, dict[Player, int]]:
    """The balances, split by what is settled together: a table that stands apart, by its id, or None for the rest."""
    rows = defaultdict(list)
    for (tab, player_id), amount in stored.by_tab(club.pk, only).items():
        rows[tab].append((player_id, amount))
    roster, found = Roster(club), {}
    for tab in sorted(rows, key=lambda tab: tab or 0):
        if owed := {player: amount for player, amount in roster.add_up(sorted(rows[tab])).items() if amount}:
            found[tab] = owed
    return found


def open_tabs(club: Club, changed_after: int = -1) -> list[int | None]:
    """The tabs on which anything is owed, oldest first, of those that changed after this version of the club.

    It ignores merges, so it may list a tab that a merge has squared.
    """
    return sorted(stored.changed_tabs(club.pk, changed_after), key=lambda tab: tab or 0)


def results_by_table(club: Club, only: list[int] | None = None) -> dict[int, dict[Player, int]]:
    """Everyone's result at each table, by its id, from the closing that is in force there."""
    closings = in_force(club.entries.filter(kind=Kind.CLOSING))
    if only is not None:
        closings = closings.filter(table__in=only)
    postings = Posting.objects.filter(entry__in=closings, account=Account.RESULT).order_by("pk")
    tables = defaultdict(list)
    for table_id, player_id, amount in postings.values_list("entry__table", "player", "amount"):
        tables[table_id].append((player_id, amount))
    roster = Roster(club)
    return {table_id: roster.add_up(rows) for table_id, rows in tables.items()}


def night_accounts(table: Table) -> Counter[tuple[str, int | None]]:
    """By account and player, the sum of all that a night has booked but its closing.

    That is the table's own accounts, and what is in balances already: loans, bets, costs, and paying for them.
    """
    entries = in_force(Entry.objects.filter(Q(table=table) | Q(towards=table)).exclude(kind=Kind.CLOSING))
    postings = Posting.objects.filter(entry__in=entries)
    rows = postings.values_list("account", "player").annotate(total=Sum("amount")).order_by("account", "player")
    return Counter({(account, player_id): int(total) for account, player_id, total in rows})


def positions(table: Table) -> Counter[tuple[str, int | None]]:
    """Each account at a table, by account and player, as it would stand with no closing."""
    return Counter({key: amount for key, amount in night_accounts(table).items() if key[0] in TABLE_ACCOUNTS})
