"""Adding many entries so that they all appear at once, without holding a lock while they are written.

They are written in short batches under a hidden club, where no query for a real club finds them. One UPDATE then
hands them to the real club.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import chain, groupby
from operator import itemgetter

from django.db import connections
from django.db.models import F, Field, Model, OuterRef, QuerySet, Subquery
from django.utils import timezone

from tracker.clubs.models import Club, User
from tracker.ledger import balances
from tracker.ledger.drafts import Draft, DraftPosting
from tracker.ledger.models import BALANCE, Account, Balance, Entry, Kind, Posting, Table

_VALUES_A_STATEMENT = 10_000
_PLAIN_TYPES = {int, bool, str, type(None), Account, Kind}  # the database takes these as they are


@cache
def _columns(model: type[Model]) -> list["Field[object, object]"]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def insert(rows: Sequence[Model]) -> None:
    """Save new rows of one model, and set their ids. Make them only after saving the rows that they refer to.

    Unlike `bulk_create`, this builds each statement before it takes SQLite's write lock, which is then held far more
    briefly.
    """
    if not rows:
        return
    fields = _columns(type(rows[0]))
    values = [vars(row) for row in rows]
    columns = {field.attname: list(map(itemgetter(field.attname), values)) for field in fields}
    for row, pk in zip(rows, _insert_columns(type(rows[0]), columns), strict=True):
        row.pk = pk


def _for_database(field: "Field[object, object]", values: Sequence[object]) -> Sequence[object]:
    """A run of equal values is converted once."""
    if set(map(type, values)) <= _PLAIN_TYPES:
        return values
    connection, converted = connections["default"], list[object]()
    for value, run in groupby(values):
        converted += [field.get_db_prep_save(value, connection)] * len(list(run))
    return converted


def _insert_columns(model: type[Model], columns: Mapping[str, Sequence[object]]) -> list[int]:
    """`columns` has each field's values, by its attribute's name. Returns the ids of the new rows."""
    connection, fields = connections["default"], _columns(model)
    quote = connection.ops.quote_name
    rows = list(zip(*(_for_database(field, columns[field.attname]) for field in fields), strict=True))
    start = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    one_row, size = f"({', '.join(['%s'] * len(fields))})", _VALUES_A_STATEMENT // len(fields)
    ids: list[int] = []
    for first in range(0, len(rows), size):
        some = rows[first : first + size]
        statement, values = f"{start} VALUES {', '.join([one_row] * len(some))}", list(chain.from_iterable(some))
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                # With RETURNING the lock is held until the last row is fetched, and each fetch waits for the GIL.
                cursor.execute(statement, values)
                ids += range(cursor.lastrowid - len(some) + 1, cursor.lastrowid + 1)
            else:
                cursor.execute(f"{statement} RETURNING id", values)
                ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


class StagedEntries:
    """Entries that wait under `hidden_club`. Use one object either for new entries or for voids."""

    def __init__(self, hidden_club: Club, user: User | None) -> None:
        self._hidden_club, self._user_id = hidden_club, user.pk if user else None
        self._changes = Counter[tuple[int | None, int]]()  # to balances, by `towards` and player id

    def _save(self, drafts: Sequence[Draft]) -> None:
        now = timezone.now()
        for draft in drafts:
            if sum(posting.amount for posting in draft.postings):
                raise RuntimeError(f"The postings of a {draft.entry.kind} do not sum to zero.")
            draft.entry.club_id, draft.entry.logged_by_id = self._hidden_club.pk, self._user_id
            draft.entry.logged_at = now
        insert([draft.entry for draft in drafts])
        if postings := [(draft.entry.id, *posting) for draft in drafts for posting in draft.postings]:
            names = ("entry_id", *DraftPosting._fields)
            _insert_columns(Posting, dict(zip(names, zip(*postings, strict=True), strict=True)))

    def _entries(self) -> QuerySet[Entry]:
        return Entry._base_manager.filter(club=self._hidden_club)  # the usual manager refuses updates

    def add(self, drafts: Sequence[Draft]) -> None:
        """Their tables must be the hidden club's, and all of one table's entries must come in one call."""
        self._save(drafts)
        own_tabs = Counter[tuple[int, int]]()
        for draft in drafts:
            for posting in draft.postings:
                if posting.player_id and posting.account in BALANCE:
                    towards = draft.entry.towards
                    if towards and towards.apart:
                        own_tabs[towards.pk, posting.player_id] += posting.amount
                    else:
                        self._changes[None, posting.player_id] += posting.amount
        insert(
            [
                Balance(club_id=self._hidden_club.pk, tab_id=tab, player_id=player_id, amount=amount)
                for (tab, player_id), amount in own_tabs.items()
                if amount
            ]
        )

    def move_to(self, club: Club) -> None:
        """The slow half of publishing. It needs no lock, but `update_balances` must share its transaction."""
        self._entries().update(club=club)

    def update_balances(self, club: Club) -> None:
        """The caller holds the club's lock."""
        changed = club.version + 1
        Table.objects.filter(club=self._hidden_club).update(club=club, changed=changed)
        Balance.objects.filter(club=self._hidden_club).update(club=club, changed=changed)
        balances.add_amounts(club, self._changes)

    def add_voids(self, entries: QuerySet[Entry], reason: str) -> None:
        """A void that named its entry or its table would count at once, so until then `count` holds the entry's id."""
        found = {row[0]: row[1:] for row in entries.values_list("pk", "player", "towards")}
        postings: defaultdict[int, list[DraftPosting]] = defaultdict(list)
        originals = Posting.objects.filter(entry__in=entries.values("pk")).order_by("pk")
        for entry_id, account, player_id, amount in originals.values_list("entry", "account", "player", "amount"):
            postings[entry_id].append(DraftPosting(account, player_id, -amount))
            if entry_id in found and account in BALANCE:
                self._changes[found[entry_id][1], player_id] -= amount
        now = timezone.now()
        self._save(
            [
                Draft(Entry(kind=Kind.STAKES, count=pk, player_id=player_id, at=now, note=reason), postings[pk])
                for pk, (player_id, _) in found.items()
            ]
        )

    def publish_voids(self, club: Club, table_ids: Collection[int]) -> None:
        """The caller holds the club's lock, and has checked that none of the entries has been voided meanwhile."""
        voided = Entry.objects.filter(pk=OuterRef("count")).order_by()
        self._entries().update(
            club=club,
            kind=Kind.VOID,
            voids=F("count"),
            count=None,
            table=Subquery(voided.values("table")),
            towards=Subquery(voided.values("towards")),
        )
        Table.objects.filter(pk__in=table_ids).update(changed=club.version + 1)
        tables = Table.objects.filter(pk__in={towards for towards, _ in self._changes if towards}).select_related(
            "joins"
        )
        tab_of: dict[int | None, int | None] = {None: None, **{table.pk: table.tab for table in tables}}
        by_tab = Counter[tuple[int | None, int]]()
        for (towards, player_id), amount in self._changes.items():
            by_tab[tab_of[towards], player_id] += amount
        balances.add_amounts(club, by_tab)
