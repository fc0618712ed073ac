"""Sums over the book."""

from collections import Counter, defaultdict

from django.db.models import Case, QuerySet, Sum, When

from tracker.clubs.models import Club, Player
from tracker.clubs.roster import Roster
from tracker.ledger.models import BALANCE, Account, Entry, Kind, Posting, Table


def in_force(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.filter(voided_by=None, voids=None)


def _by_player(postings: QuerySet[Posting]) -> list[tuple[int, int]]:
    rows = postings.values_list("player").annotate(total=Sum("amount")).order_by("player")
    return [(player_id, int(total)) for player_id, total in rows]


def balances(club: Club) -> dict[Player, int]:
    """What each player is owed, or below zero owes, for those who are not square. They sum to zero."""
    rows = _by_player(Posting.objects.filter(entry__club=club, account__in=BALANCE))
    # The roster is read second, so that it has any player whom a write in between has added.
    return {player: amount for player, amount in Roster(club).add_up(rows).items() if amount}


def tabs(club: Club) -> dict[int | None, dict[Player, int]]:
    """The balances, split by what is settled together: a table that stands apart, by its id, or None for the rest."""
    postings = Posting.objects.filter(entry__club=club, account__in=BALANCE)
    tab = Case(  # as `Table.tab`
        When(entry__towards__joins__apart=True, then="entry__towards__joins"),
        When(entry__towards__joins=None, entry__towards__apart=True, then="entry__towards"),
    )
    rows = defaultdict(list)
    for table_id, player_id, total in postings.values_list(tab, "player").annotate(total=Sum("amount")):
        rows[table_id].append((player_id, int(total)))
    roster, found = Roster(club), {}
    for table_id in sorted(rows, key=lambda table_id: table_id or 0):
        if owed := {player: amount for player, amount in roster.add_up(sorted(rows[table_id])).items() if amount}:
            found[table_id] = owed
    return found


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


def positions(table: Table) -> Counter[tuple[str, int | None]]:
    """Each account at a table, by account and player, as it would stand with no closing."""
    postings = Posting.objects.filter(entry__in=in_force(table.entries.exclude(kind=Kind.CLOSING)))
    rows = postings.values_list("account", "player").annotate(total=Sum("amount")).order_by("account", "player")
    return Counter({(account, player_id): int(total) for account, player_id, total in rows})
