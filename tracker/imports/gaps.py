"""Closing all of an import's open nights by sharing their gaps.

Every night is checked before any is closed. Each is then closed in a write of its own, so that tables can play on.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import connection, transaction

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Receipt, Role
from tracker.clubs.writes import Actor, writes
from tracker.imports.models import Batch
from tracker.imports.services import nights_in
from tracker.ledger.models import Sharing
from tracker.nights.gaps import GapChoice, gap_shares
from tracker.nights.models import Night, State
from tracker.nights.services.closing import close
from tracker.nights.sheet import NightSheet
from tracker.tournaments.services.ending import finish


def open_sheets(batch: Batch) -> list[NightSheet]:
    return [NightSheet(night, with_feed=False) for night in nights_in(batch).filter(state=State.OPEN)]


def share_gaps(
    by: Actor, batch: Batch, sharing: Sharing, leave_out: Collection[Player] = (), seen_gaps: int | None = None
) -> Batch:
    """`seen_gaps` is the sum of the gaps' sizes, as last shown."""
    by.require(Role.SCORER)
    is_repeat = by.key and Receipt.objects.filter(user=by.user, key=by.key.text).exists()
    if not is_repeat:
        _close_all(replace(by, key=None), batch, sharing, leave_out, seen_gaps)
    return _use_key(by, batch)


@writes(Role.SCORER)
def _use_key(by: Actor, batch: Batch) -> Batch:
    """It comes last, so that a request that was cut short can be sent again to close the rest."""
    return batch


def _close_all(by: Actor, batch: Batch, sharing: Sharing, leave_out: Collection[Player], seen_gaps: int | None) -> None:
    sheets = open_sheets(batch)[::-1]
    if not sheets:
        raise ConflictError("None of this import’s nights is open.")
    if seen_gaps not in (None, sum(abs(sheet.gap) for sheet in sheets)):
        raise ConflictError("The gaps have changed since you looked. Check them, and close again.")
    choices = [
        GapChoice(sharing=sharing, leave_out=[*leave_out, *(row.player for row in sheet.played if row.settled)])
        for sheet in sheets
    ]
    for sheet, choice in zip(sheets, choices, strict=True):
        with _naming(sheet.night, closed=0, total=len(sheets)):
            _check(by, sheet, choice)
    for closed, (sheet, choice) in enumerate(zip(sheets, choices, strict=True)):
        with _naming(sheet.night, closed, len(sheets)), _then_giving_way():
            _close(by, sheet.night, choice, sheet.gap)


def _check(by: Actor, sheet: NightSheet, choice: GapChoice) -> None:
    """Raise what closing it would. A counted cash game needs no lock for that; any other is closed and rolled back."""
    if sheet.night.is_tournament or not sheet.counted:
        with _then_giving_way(), transaction.atomic():
            _close(by, sheet.night, choice, sheet.gap)
            transaction.set_rollback(True)
    elif sheet.gap:
        gap_shares(sheet, choice)


@writes(Role.SCORER)
def _close(by: Actor, night: Night, choice: GapChoice, seen_gap: int) -> None:
    if not night.is_open:  # a second tap has closed it, or the import has been undone
        return
    if not night.is_tournament:
        close(by, night, share_gap=choice.sharing, leave_out=choice.leave_out, seen_gap=seen_gap)
    elif NightSheet(night, with_feed=False).gap == seen_gap:
        finish(by, night.tournament, gap=choice)
    else:
        raise ConflictError("Its gap has changed since you looked. Check it, and close again.")


@contextmanager
def _naming(night: Night, closed: int, total: int) -> Iterator[None]:
    """Have a refusal say which night it is about, and how far the work got."""
    try:
        yield
    except RefusedError as refusal:
        cause = refusal if str(night) in str(refusal) else f"{night}: {refusal}"
        outcome = f"It stopped after {closed} of {total} nights." if closed else "No night was closed."
        raise type(refusal)(f"{outcome} {cause}", refusal.field) from None


@contextmanager
def _then_giving_way() -> Iterator[None]:
    """SQLite's waiting writers poll for the lock instead of queuing, so leave it free for longer than it was held."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min(2 * (time.monotonic() - began), 1))
