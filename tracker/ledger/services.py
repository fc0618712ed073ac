"""The only code that adds to the book. It runs inside the write of a later app, which holds the club's lock."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet
from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.validation import MAX_NOTE
from tracker.clubs.writes import Actor, writes
from tracker.ledger import balances, drafts
from tracker.ledger.drafts import Draft, DraftPosting
from tracker.ledger.models import Account, Entry, Kind, Posting, Remark, Table
from tracker.ledger.queries import in_force, positions

_COPIED = (
    *("table_id", "towards_id", "kind", "player_id", "payee_id", "fund_id"),
    *("amount", "cash", "paid", "count", "colours", "sharing", "step"),
)


def record_all(by: Actor, batch: Sequence[Draft]) -> list[Entry]:
    if not by.writing:
        raise RuntimeError("Entries are added only inside a service.")
    for draft in batch:
        if sum(posting.amount for posting in draft.postings):
            raise RuntimeError(f"The postings of a {draft.entry.kind} do not sum to zero.")
        draft.entry.club, draft.entry.logged_by, draft.entry.written_in = by.club, by.user, by.club.version + 1
    entries = Entry.objects.bulk_create(draft.entry for draft in batch)
    Posting.objects.bulk_create(
        Posting(entry=draft.entry, **posting._asdict()) for draft in batch for posting in draft.postings
    )
    balances.add(by.club, batch)
    mark_changed(by, {draft.entry.table_id for draft in batch})
    return entries


def mark_changed(by: Actor, table_ids: Iterable[int | None]) -> None:
    """Tell the reports that something at these tables changes with this write."""
    Table.objects.filter(pk__in=[pk for pk in table_ids if pk]).update(changed=by.club.version + 1)


def record(by: Actor, draft: Draft, note: str = "") -> Entry:
    """Add something that is happening now."""
    return record_all(by, [draft.dated(by.at or timezone.now(), note[:MAX_NOTE])])[0]


def void(by: Actor, entry: Entry, reason: str) -> Entry:
    if not in_force(Entry.objects.filter(pk=entry.pk)).exists():
        raise ConflictError("That has already been undone.")
    return record(by, drafts.void(entry), reason)


def void_all(by: Actor, entries: QuerySet[Entry], reason: str) -> None:
    now = timezone.now()
    record_all(by, [drafts.void(entry).dated(now, reason) for entry in in_force(entries).prefetch_related("postings")])


def replace_entry(by: Actor, old: Entry, draft: Draft, reason: str = "Corrected") -> Entry:
    """Add a new version of an entry, voiding the old one unless it is undone already.

    The new version keeps the old one's note and its place in the order, and also its time unless the draft has one.
    """
    if in_force(Entry.objects.filter(pk=old.pk)).exists():
        record(by, drafts.void(old), reason)
    draft.entry.original_id = old.first_version_id
    [entry] = record_all(by, [draft.dated(draft.entry.at or old.at, draft.entry.note or old.note)])
    if remark := Remark.objects.filter(entry=old).first():
        Remark.objects.create(club=by.club, entry=entry, text=remark.text, written_by_id=remark.written_by_id)
    return entry


def copy_of(entry: Entry) -> Draft:
    """A draft that says the same as an entry, with which `replace_entry` puts back one that was undone."""
    postings = [
        DraftPosting(posting.account, posting.player_id, posting.amount) for posting in entry.postings.order_by("pk")
    ]
    return Draft(Entry(**{name: getattr(entry, name) for name in _COPIED}), postings)


def close_table(by: Actor, table: Table, box_holder_id: int | None, sponsors: Mapping[int, int]) -> Entry:
    """Carry a table into results and balances, in place of its last closing."""
    held = positions(table)
    if held[Account.CHIPS, None]:
        raise RuntimeError("A table closes only at zero.")
    closing = closing_draft(table, held, box_holder_id, sponsors)
    void_all(by, table.entries.filter(kind=Kind.CLOSING), "Replaced by a new closing")
    return record(by, closing)


def closing_draft(
    table: Table, held: Counter[tuple[str, int | None]], box_holder_id: int | None, sponsors: Mapping[int, int]
) -> Draft:
    """`held` is what each account at the table holds, as `queries.positions` gives it."""
    postings = []
    for (account, player_id), amount in held.items():
        if account == Account.PLAY:  # a zero too: it says that the player played
            postings += drafts.move(amount, (Account.PLAY, player_id), (Account.RESULT, player_id))
            if table.prepaid:
                postings.append(DraftPosting(Account.PAID, player_id, -amount))
        elif amount and table.prepaid:
            postings.append(DraftPosting(account, player_id, -amount))
        elif amount and account == Account.FUNDING:
            postings += drafts.move(amount, (Account.FUNDING, player_id), (Account.FUND, player_id))
        elif amount and player_id:
            postings += drafts.move(amount, (Account.CASH, player_id), (Account.PAID, player_id))
        elif amount:  # the box, whose contents its holder now owes
            postings += drafts.move(amount, (Account.BOX, None), (Account.KEPT, box_holder_id))
    for guest, sponsor in () if table.prepaid else sponsors.items():
        due = sum(held[account, guest] for account in (Account.PLAY, Account.CASH, Account.FUNDING))
        postings += drafts.taken_on(sponsor, guest, due)
    return Draft(Entry(table=table, towards=table, kind=Kind.CLOSING), postings)


def check_note(note: str) -> None:
    if len(note) > MAX_NOTE:
        raise RefusedError(f"A note can have at most {MAX_NOTE} characters.", "note")


@writes(Role.SCORER)
def edit_note(by: Actor, entry: Entry, note: str, seen_note: str | None = None) -> Entry:
    """`seen_note` is the note that the form showed, so that it never overwrites someone else's."""
    check_note(note)
    if note in (entry.latest_note, seen_note):
        return entry
    if seen_note not in (None, entry.latest_note):
        raise ConflictError(f"Since you looked, the note has become “{entry.latest_note}”. Nothing was saved.", "note")
    written = {"text": note, "written_by": by.user}
    entry.remark, _ = Remark.objects.update_or_create(club=by.club, entry=entry, defaults=written)
    return entry
