"""Adding many entries so that they all appear at once, without holding a lock while they are written.

They are written in short batches under a hidden club, where no query for a real club finds them. One UPDATE then
hands them to the real club.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from tracker.clubs.models import Club, User
from tracker.ledger import balances
from tracker.ledger.drafts import Draft, DraftPosting, PlainDraft
from tracker.ledger.inserting import insert, insert_values
from tracker.ledger.models import BALANCE, Balance, Entry, Kind, Posting, Table


class StagedEntries:
    """Entries that wait under `hidden_club`. Use one object either for new entries or for voids."""

    def __init__(self, hidden_club: Club, user: User | None) -> None:
        self._hidden_club, self._user_id = hidden_club, user.pk if user else None
        self._changes = Counter[tuple[int | None, int]]()  # to balances, by `towards` and player id

    def _save(self, drafts: Sequence[Draft | PlainDraft]) -> None:
        logged = {"club_id": self._hidden_club.pk, "logged_by_id": self._user_id, "logged_at": timezone.now()}
        entries = []
        for draft in drafts:
            values = vars(draft.entry) if isinstance(draft, Draft) else draft.values
            if sum(posting.amount for posting in draft.postings):
                raise RuntimeError(f"The postings of a {values['kind']} do not sum to zero.")
            entries.append(values | logged)
        postings = []
        for draft, pk in zip(drafts, insert_values(Entry, entries), strict=True):
            if isinstance(draft, Draft):
                draft.entry.pk = pk
            postings += [
                {"entry_id": pk, "account": account, "player_id": player_id, "amount": amount}
                for account, player_id, amount in draft.postings
            ]
        insert_values(Posting, postings)

    def _entries(self) -> QuerySet[Entry]:
        return Entry._base_manager.filter(club=self._hidden_club)  # the usual manager refuses updates

    def add(self, drafts: Sequence[Draft | PlainDraft]) -> None:
        """Their tables must be the hidden club's, and all of one table's entries must come in one call."""
        self._save(drafts)
        own_tabs = Counter[tuple[int, int]]()
        for draft in drafts:
            towards = draft.entry.towards if isinstance(draft, Draft) else None
            for posting in draft.postings:
                if posting.player_id and posting.account in BALANCE:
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
        void = {"kind": Kind.STAKES, "at": timezone.now(), "note": reason}
        self._save(
            [PlainDraft(void | {"count": pk, "player_id": player}, postings[pk]) for pk, (player, _) in found.items()]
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
