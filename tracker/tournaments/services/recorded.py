"""A tournament from a file, whose recorded prizes need not add up to the money paid in."""

from tracker.clubs.errors import ConflictError
from tracker.clubs.writes import Actor
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Kind
from tracker.nights.gaps import GapChoice, choice_behind, gap_shares
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet


def bear_gap(by: Actor, night: Night, choice: GapChoice | None) -> None:
    """Call it once the prizes are booked. With no `choice`, a gap is borne as it was last time."""
    sheet = NightSheet(night)
    if not sheet.gap:
        return
    if choice is None:
        last = night.table.entries.filter(kind=Kind.GAP).last()
        if last is None:
            raise ConflictError(
                f"The file’s prizes leave this tournament {sheet.gap_words}. "
                "Share that on its import’s page, or change the prizes."
            )
        choice = choice_behind(last, sheet)
    book.record(by, drafts.shared_out(night.table, Kind.GAP, gap_shares(sheet, choice), choice.sharing or ""))
