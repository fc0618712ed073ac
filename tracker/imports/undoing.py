"""The job that undoes an import of results, one of hands, or the two that came in together."""

from dataclasses import dataclass

from django.db.models import QuerySet

from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.models import LISTED, DealtIn
from tracker.hands.services.corrections import undo_correction
from tracker.imports import background, hand_services
from tracker.imports.hand_nights import keep_hands
from tracker.imports.models import Batch, Booking, HandBatch, HandStage, Stage, Tally, Task
from tracker.imports.players import take_off_lists
from tracker.ledger.models import Entry, Table
from tracker.ledger.queries import in_force
from tracker.ledger.services import mark_changed
from tracker.ledger.staging import StagedEntries
from tracker.nights.models import NOT_DISCARDED, Night, State

_REASON = "Import undone"
_NIGHTS_A_BATCH = 20
_ENTRIES_A_BATCH = 300


@dataclass(frozen=True)
class _Contents:
    """What an import has in the book."""

    tables: dict[int, int]  # of its nights: each one's id, and when it last changed
    entry_ids: list[int]  # of its entries that are at no table


@dataclass(frozen=True)
class _StagedUndo:
    task: Task
    contents: _Contents
    voids: StagedEntries


def entries_of(batch: Batch) -> QuerySet[Entry]:
    """Its opening balances, payments and expenses that are in force."""
    return in_force(batch.club.entries.filter(pk__in=Booking.objects.filter(source__batch=batch).values("entry")))


def _contents(task: Task) -> _Contents:
    nights = Night.objects.filter(NOT_DISCARDED).order_by("pk")
    tables, entry_ids = dict[int, int](), list[int]()
    if task.batch:
        tables |= nights.filter(booking__source__batch=task.batch).values_list("table", "table__changed")
        entry_ids += entries_of(task.batch).values_list("pk", flat=True)
    if task.hand_batch:
        made = task.hand_batch.tallies.filter(made=True).values("night")
        tables |= nights.filter(pk__in=made).values_list("table", "table__changed")
    return _Contents(tables, entry_ids)


def undo(task: Task) -> None:
    assert task.club
    contents, voids = _contents(task), StagedEntries(background.new_hidden_club(task), task.user)
    table_ids = list(contents.tables)
    for first in range(0, len(table_ids), _NIGHTS_A_BATCH):
        voids.add_voids(in_force(Entry.objects.filter(table__in=table_ids[first : first + _NIGHTS_A_BATCH])), _REASON)
        background.report_progress(task, first, len(table_ids))
    for first in range(0, len(contents.entry_ids), _ENTRIES_A_BATCH):
        voids.add_voids(Entry.objects.filter(pk__in=contents.entry_ids[first : first + _ENTRIES_A_BATCH]), _REASON)
        background.report_progress(task, 1, 1)
    _publish(Actor(task.club, task.user), _StagedUndo(task, contents, voids))


@writes(Role.SCORER)
def _publish(by: Actor, staged: _StagedUndo) -> None:
    task, table_ids = staged.task, list(staged.contents.tables)
    if _contents(task) != staged.contents:
        raise background.ClubChangedError
    background.mark_done(task)
    staged.voids.publish_voids(by.club, table_ids)
    nights = Night.objects.filter(table__in=table_ids)
    nights.update(state=State.DISCARDED)
    player_ids = set[int]()
    if task.hand_batch:
        player_ids |= _hide_hands(by, task.hand_batch)
    keep_hands(by, nights)
    if task.batch:
        player_ids |= set(task.batch.answers.values_list("player", flat=True))
        by.club.aliases.filter(pk__in=task.batch.answers.values("alias")).delete()
        task.batch.stage = Stage.UNDONE
        task.batch.save()
    take_off_lists(by.club, player_ids)


def _hide_hands(by: Actor, batch: HandBatch) -> set[int]:
    """Take its hands off their nights, for its own job to delete. Returns the ids of their players."""
    hands = by.club.hands.filter(origin__startswith=batch.tag)
    player_ids = set(DealtIn.objects.filter(hand__in=hands).values_list("player", flat=True).distinct())
    night_ids = list(batch.tallies.values_list("night", flat=True))
    player_ids |= set(by.club.seats.filter(night__in=night_ids).values_list("player", flat=True))
    for other in Tally.objects.filter(night__in=night_ids).exclude(batch=batch).exclude(repeated=[]):
        hands.filter(fingerprint__in=other.repeated).update(
            origin=f"{other.batch.tag}repeated"
        )  # its file has them too
    for hand in hands.filter(LISTED, correction__isnull=False):
        undo_correction(by, hand, _REASON)
    mark_changed(by, Table.objects.filter(night__in=night_ids).values_list("pk", flat=True))
    hands.update(night=None)
    batch.tallies.all().delete()
    batch.stage = HandStage.UNDONE
    batch.save()
    hand_services.enqueue(batch)
    return player_ids
