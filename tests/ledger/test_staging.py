"""An import's quick way to the book must store the rows that the usual drafts do."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tracker.imports.night_rows import ResultRow, cash_game_drafts
from tracker.ledger import drafts
from tracker.ledger.drafts import DraftPosting, PlainDraft
from tracker.ledger.models import Account, Entry, Kind, Table
from tracker.ledger.staging import StagedEntries


def stored(table):
    different = dict.fromkeys(["id", "table_id", "logged_at"])
    entries = Entry.objects.filter(table=table)
    return [
        (values | different, list(entry.postings.order_by("pk").values_list("account", "player", "amount")))
        for entry, values in zip(entries, entries.values(), strict=True)
    ]


def test_plain_drafts_store_what_full_ones_do(story):
    plain, full = (Table.objects.create(club=story.club) for _ in range(2))
    bare = ResultRow(story.player("Ana").pk, 2000, 0, None, None, "")
    began, ended = (datetime(2025, 3, 1, hour, tzinfo=UTC) for hour in (19, 23))
    rows = [bare, replace(bare, cash_out=3500, began=began, ended=ended, note="Follows the net")]
    staged = StagedEntries(story.club, story.owner)

    staged.add(cash_game_drafts(plain, rows))
    for row in rows:
        staged.add([drafts.buy_in(full, row.player_id, row.buy_in).dated(row.began)])
        staged.add([drafts.cash_out(full, row.player_id, row.cash_out, row.cash_out).dated(row.ended, row.note)])

    assert len(stored(plain)) == 4
    assert stored(plain) == stored(full)


def test_a_plain_draft_must_sum_to_zero(story):
    draft = PlainDraft({"kind": Kind.BUY_IN}, [DraftPosting(Account.CHIPS, None, 1)])
    with pytest.raises(RuntimeError, match="buy_in do not sum to zero"):
        StagedEntries(story.club, story.owner).add([draft])
    assert not Entry.objects.exists()
