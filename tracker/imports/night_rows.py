"""The rows of a night from a file, made without a query. They are what `nights.services.closing.book_night` saves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.utils import timezone

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club
from tracker.imports.amounts import in_money
from tracker.imports.readers.parts import Item
from tracker.ledger.drafts import Draft, PlainDraft, off_table
from tracker.ledger.models import Account, Kind, Table
from tracker.ledger.services import closing_draft
from tracker.money.amounts import AmountError


@dataclass(frozen=True)
class ResultRow:
    """A row of a file, in minor units."""

    player_id: int
    buy_in: int
    cash_out: int
    began: datetime | None
    ended: datetime | None
    note: str


def result_rows(item: Item, player_ids: dict[str, int], club: Club, cents: bool) -> list[ResultRow]:
    """`player_ids` is by nickname, as the file spells it."""
    rows, now = [], timezone.now()
    for row in sorted(item.sittings, key=lambda row: row.began or row.ended or now):
        try:
            buy_in, net = in_money(row.buy_in or Decimal(0), club, cents), in_money(row.net, club, cents)
        except AmountError as error:
            raise RefusedError(f"{item.part.name}, line {row.line}: {error}", "cents") from None
        buy_in = max(buy_in, -net)  # the net is followed, and nobody loses more than they bought
        note = f"Follows the net on line {row.line}, which disagrees with the other columns" if row.disagrees else ""
        ended = max(row.ended, row.began) if row.ended and row.began else row.ended
        rows.append(ResultRow(player_ids[row.nickname], buy_in, buy_in + net, row.began, ended, note))
    return rows


def usual_buy_in(rows: Sequence[ResultRow]) -> int | None:
    most_common = Counter(row.buy_in for row in rows if row.buy_in).most_common(1)
    return most_common[0][0] if most_common else None


def cash_game_drafts(table: Table, rows: Sequence[ResultRow]) -> list[PlainDraft]:
    """What `drafts.buy_in` and `drafts.cash_out` give for each row, with no cash."""
    entries = []
    for row in rows:
        both: dict[str, object] = {"table_id": table.pk, "player_id": row.player_id}
        buy_in = {"kind": Kind.BUY_IN, "amount": row.buy_in, "at": row.began}
        cash_out = {"kind": Kind.CASH_OUT, "amount": row.cash_out, "count": row.cash_out, "at": row.ended}
        entries.append(PlainDraft(both | buy_in, off_table(row.player_id, -row.buy_in)))
        entries.append(PlainDraft(both | cash_out | {"note": row.note}, off_table(row.player_id, row.cash_out)))
    return entries


def closing_of(table: Table, entries: Sequence[Draft | PlainDraft]) -> Draft | None:
    """None if the night does not balance."""
    held = Counter[tuple[str, int | None]]()
    for posting in (posting for draft in entries for posting in draft.postings):
        held[posting.account, posting.player_id] += posting.amount
    if held[Account.CHIPS, None]:
        return None
    in_order = Counter(dict(sorted(held.items(), key=lambda each: (each[0][0], each[0][1] or 0))))
    return closing_draft(table, in_order, None, {}).dated(timezone.now())
