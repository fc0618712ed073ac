"""What `homegame check` verifies about a club's funds."""

from collections import Counter
from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.funds.levies import amounts_due
from tracker.ledger import funds
from tracker.ledger import services as book
from tracker.ledger.drafts import Draft, DraftPosting
from tracker.ledger.models import Entry, Kind
from tracker.ledger.queries import in_force, results_by_table


def club_faults(club: Club) -> Iterator[str]:
    by_id = {fund.pk: fund for fund in club.funds.all()}
    if not by_id:
        return
    for fund_id, held in funds.holdings(club).items():
        fund = by_id[fund_id]
        if held.total() < 0:
            yield f"The fund “{fund}” has paid out more than it took in."
        if any(amount for player_id, amount in held.items() if player_id != fund.holder_id):
            yield f"Some of the fund “{fund}” is not with its holder."
    entries = club.entries.exclude(fund=None).exclude(payee=None).select_related("table").prefetch_related("postings")
    for entry in entries.iterator(1000):
        if not _matches_its_postings(entry):
            yield f"The postings of entry {entry.pk} do not match what it says."
    booked = {
        (entry.table_id, entry.fund_id, entry.kind): funds.parts_of(entry)
        for entry in in_force(entries.filter(kind__in=funds.LEVIED))
    }
    for night in club.nights.filter(table__levies__isnull=False).select_related("table").distinct():
        for levy, kind, parts in amounts_due(night):
            if booked.pop((night.table_id, levy.fund_id, kind), {}) != parts:
                yield f"What the fund “{levy.fund}” took on {night} differs from that night’s amounts."
    for table_id, _, _ in booked:
        yield f"A fund took a set amount at table {table_id}, which has none."
    for table_id, results in results_by_table(club).items():
        if sum(results.values()):
            yield f"The results at table {table_id} do not sum to zero."


def _matches_its_postings(entry: Entry) -> bool:
    def lines(draft: Draft) -> Counter[tuple[str, int | None, int]]:
        return Counter((posting.account, posting.player_id, posting.amount) for posting in draft.postings)

    if entry.kind in funds.LEVIED and entry.table and entry.fund_id and entry.payee_id:
        expected = funds.levied(Kind(entry.kind), entry.table, entry.fund_id, entry.payee_id, funds.parts_of(entry))
    else:
        expected = funds.draft_of(book.copy_of(entry).entry)
    stored = Draft(entry, [DraftPosting(each.account, each.player_id, each.amount) for each in entry.postings.all()])
    return (
        expected.entry.amount == entry.amount and entry.paid in (0, entry.amount) and lines(expected) == lines(stored)
    )
