"""Correcting a cash night, open or closed, and taking back a whole write."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction

from games.variants.game import listed
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, follow_up, lock_club, writes
from tracker.ledger.details import REVERSIBLE, SIDE_MONEY
from tracker.ledger.models import Entry, Kind
from tracker.ledger.queries import balances
from tracker.nights.changes import AnyChange, Remove, Restore
from tracker.nights.gaps import GapChoice, choice_behind, gap_shares
from tracker.nights.models import Night, State
from tracker.nights.services import closing, editing
from tracker.nights.sheet import NightSheet

MAX_CHANGES = 100


@writes(Role.SCORER)
def correct(
    by: Actor, night: Night, changes: Sequence[AnyChange], gap: GapChoice | None = None, seen: int | None = None
) -> Entry | None:
    """Make all of these changes or none, and close a closed night again. Gives the first new entry, if there is one.

    A gap is borne as `gap` says, or else as it was at the last closing. `seen` is the sheet's revision that the scorer
    was looking at.
    """
    before = NightSheet(night)
    if seen not in (None, before.revision):
        raise ConflictError("The night has changed since you looked, so nothing was saved. Check it, and try again.")
    _check_size(changes)
    made = _apply_all(by, before, changes)
    if _must_close_again(night, made):
        _reopen(by, night)
        _close(by, night, gap or _last_gap_choice(before))
    return next(iter(made), None)


@contextmanager
def closing_again(by: Actor, night: Night, gap: GapChoice | None = None) -> Iterator[None]:
    """For another app's service that changes a cash night's money. A closed night is closed again afterwards."""
    if night.is_open:
        yield
        return
    choice = gap or _last_gap_choice(NightSheet(night))
    closing.reopen(by, night)
    yield
    _close(by, night, choice)


def _check_size(changes: Sequence[AnyChange]) -> None:
    if len(changes) > MAX_CHANGES:
        raise RefusedError(f"One correction can have at most {MAX_CHANGES} changes.", "changes")


def _apply_all(by: Actor, sheet: NightSheet, changes: Sequence[AnyChange]) -> list[Entry]:
    night = sheet.night
    if night.state == State.DISCARDED:
        raise ConflictError("This night is discarded, so nothing was changed.")
    if night.state == State.CLOSED and not sheet.entries:
        raise ConflictError("This night holds only hands, so there is no count to correct.")
    return [entry for change in changes if (entry := editing.apply(by, night, change))]


def _must_close_again(night: Night, made: Sequence[Entry]) -> bool:
    """Loans and bets are in balances without a closing."""
    return night.state == State.CLOSED and any((entry.voids or entry).kind not in SIDE_MONEY for entry in made)


def _last_gap_choice(sheet: NightSheet) -> GapChoice:
    gap = next((entry for entry in sheet.entries if entry.kind == Kind.GAP and not entry.voided), None)
    return choice_behind(gap, sheet) if gap else GapChoice()


def _reopen(by: Actor, night: Night) -> NightSheet:
    closing.reopen(by, night)
    sheet = NightSheet(night)
    if names := [row.player.name for row in sheet.playing]:
        raise RefusedError(
            f"That would leave {listed(names)} with chips and no cash-out. Add a cash-out, or check the times."
        )
    return sheet


def _close(by: Actor, night: Night, gap: GapChoice) -> None:
    closing.close(by, night, gap.to, gap.sharing, gap.leave_out, step=gap.step)


@dataclass(frozen=True)
class PreviewRow:
    player: Player
    before: int  # their result
    after: int
    balance_change: int  # which also follows cash, loans, sponsors and the box; 0 until a gap is borne

    @property
    def result_change(self) -> int:
        return self.after - self.before


@dataclass(frozen=True)
class Preview:
    rows: list[PreviewRow]  # of those who gain or lose, the biggest gain first
    gap: int  # after the changes, as `NightSheet.gap`
    needs_gap_choice: bool  # it cannot be saved until someone bears the gap, which the rows leave out
    changes_anything: bool
    revision: int  # to give to `correct` as `seen`


def preview(by: Actor, night: Night, changes: Sequence[AnyChange], gap: GapChoice | None = None) -> Preview:
    """Who would gain and lose. It makes the correction and rolls it back, so that it cannot differ from `correct`."""
    by.require(Role.SCORER)
    _check_size(changes)
    with transaction.atomic():
        lock_club(by.club)
        found = _try_out(replace(by, writing=True), by.club.nights.get(pk=night.pk), changes, gap)
        transaction.set_rollback(True)
    return found


def _try_out(by: Actor, night: Night, changes: Sequence[AnyChange], gap: GapChoice | None) -> Preview:
    before, owed_before = NightSheet(night), balances(by.club)
    results_before = dict(before.results)
    made = _apply_all(by, before, changes)
    needs_choice = False
    if _must_close_again(night, made):
        reopened, choice = _reopen(by, night), gap or _last_gap_choice(before)
        size = reopened.gap
        needs_choice = gap is None and not _can_bear(reopened, choice)
        if not needs_choice:
            _close(by, night, choice)
    else:
        size = NightSheet(night).gap
    follow_up(by)
    results, owed = dict(NightSheet(night).results), balances(by.club)
    rows = [
        PreviewRow(
            player,
            results_before.get(player, 0),
            results.get(player, 0),
            owed.get(player, 0) - owed_before.get(player, 0),
        )
        for player in dict.fromkeys([*results_before, *results, *owed_before, *owed])
    ]
    rows = [row for row in rows if row.result_change or row.balance_change]
    rows.sort(key=lambda row: (-row.result_change, -row.balance_change))
    return Preview(rows, size, needs_choice, bool(made), before.revision)


def _can_bear(sheet: NightSheet, choice: GapChoice) -> bool:
    try:
        return not sheet.gap or bool(gap_shares(sheet, choice))
    except RefusedError:
        return False


@writes(Role.SCORER)
def take_back(by: Actor, night: Night, entry: Entry) -> Entry:
    """Reverse the whole write that added this entry: remove what it added, and put back what it voided."""
    sheet = NightSheet(night)
    written = sheet.written_with(entry)
    added = [each for each in written if each.kind in REVERSIBLE]
    voided = [each.voids for each in written if each.voids and each.voids.kind in REVERSIBLE]
    if not added and not voided:
        raise ConflictError("Only this night’s buy-ins, cash-outs and payments at the table can be undone.")
    if any(each.voided for each in added if each not in voided):
        raise ConflictError("That has been changed or undone already.")
    closed_by_it = any(each.kind == Kind.CLOSING and not each.voided for each in written)
    if _must_close_again(night, [*added, *voided]) and not closed_by_it:
        raise ConflictError("This night has been closed since, so nothing was changed. Correct it from its results.")

    # An entry that the write both added and voided is left as it is.
    changes: list[AnyChange] = [Remove(each, "Logged by mistake") for each in added if each not in voided]
    changes += [Restore(each) for each in voided if each not in added]
    made = _apply_all(by, sheet, changes)
    if not made:
        raise ConflictError("That changed nothing, so there is nothing to undo.")
    if _must_close_again(night, made):
        earlier_gap = next((each.voids for each in written if each.voids and each.voids.kind == Kind.GAP), None)
        _reopen(by, night)
        _close(by, night, choice_behind(earlier_gap, sheet) if earlier_gap else GapChoice())
    return made[-1]
