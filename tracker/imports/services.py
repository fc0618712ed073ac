from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.formats.errors import FileError
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.names import tidy_name
from tracker.clubs.writes import Actor, writes
from tracker.imports import background
from tracker.imports.file_kinds import sort_files
from tracker.imports.models import (
    Batch,
    HandBatch,
    HandFile,
    HandStage,
    Money,
    Source,
    Stage,
    Task,
    TaskKind,
    TaskState,
)
from tracker.imports.readers.choices import Choices
from tracker.imports.readers.files import File, read_files
from tracker.imports.readers.parts import ParsedSheet
from tracker.imports.sources import read_sources, remember_reading
from tracker.nights.models import NOT_DISCARDED, Night

_PREVIEW_LIFE = timedelta(days=2)

Upload = tuple[str, bytes]


def upload(by: Actor, files: Sequence[Upload]) -> Batch:
    """Store files of any kind for a preview. They are read first, so that the club is not locked meanwhile."""
    try:
        results, hands = sort_files([File(tidy_name(name), data) for name, data in files])
        return store_files(by, results, read_files(results) if results else [], hands)
    except FileError as error:
        raise RefusedError(str(error), "files") from None


@writes(Role.SCORER)
def store_files(
    by: Actor, files: Sequence[File], parts: Sequence[ParsedSheet], hands: Sequence[File] = (), encoding: str = ""
) -> Batch:
    """Store files that have been read, with the choices that they were read by, and any hand histories."""
    expired = by.club.batches.filter(stage=Stage.PREVIEW, made_at__lt=timezone.now() - _PREVIEW_LIFE)
    expired.exclude(tasks__state=TaskState.RUNNING).exclude(tasks__hidden_club__isnull=False).delete()
    batch = Batch.objects.create(club=by.club, made_by=by.user)
    sources = [Source(batch=batch, name=file.name, content=file.data) for file in files]
    for part in parts:
        if part.choices != Choices():
            sources[part.file].choices[str(part.sheet)] = part.choices.as_json()
    Source.objects.bulk_create(sources)
    remember_reading(sources, parts)
    if hands:
        hand_batch = HandBatch.objects.create(
            club=by.club, came_with=batch, stage=HandStage.PREVIEW, money=Money.NONE, encoding=encoding, made_by=by.user
        )
        HandFile.objects.bulk_create(HandFile(batch=hand_batch, name=file.name, content=file.data) for file in hands)
    return batch


@writes(Role.SCORER)
def choose_encoding_of_hands(by: Actor, batch: Batch, encoding: str) -> Batch:
    _require_preview(batch)
    HandBatch.objects.filter(came_with=batch).update(encoding=encoding)
    return batch


def _require_preview(batch: Batch) -> None:
    if batch.stage != Stage.PREVIEW:
        raise ConflictError("This import has already been made.")
    if batch.running_task:
        raise ConflictError("This import is being booked, so it cannot be changed.")


def correct(by: Actor, batch: Batch, changes: Mapping[int, Mapping[str, Any]]) -> Batch:
    """Change how sheets are read. `changes` has fields of `Choices`, by the number of a sheet in the preview."""
    by.require(Role.SCORER)
    _require_preview(batch)
    sources = list(batch.sources.all())
    seen = [dict(source.choices) for source in sources]
    parts = dict(enumerate(read_sources(sources), 1))
    for number, change in changes.items():
        if number not in parts:
            raise RefusedError(f"This import has sheets 1 to {len(parts)}.", "sheet")
        part = parts[number]
        if change.get("columns") and part.shape and len(change["columns"]) != len(part.shape.header):
            raise RefusedError(f"Say what each of its {len(part.shape.header)} columns is.", "columns")
        now = {"layout": part.layout, "header_line": part.shape and part.shape.header_line}
        reshaped = any(change.get(name, value) != value for name, value in now.items())
        # Choices about columns and rows do not apply if the layout or the header line changes.
        choices = replace(part.choices, columns=None, kinds={}, different=()) if reshaped else part.choices
        stored = sources[part.file].choices
        stored[str(part.sheet)] = replace(choices, **change).as_json()
        if "encoding" in change:  # it is the whole file's
            for other in parts.values():
                if other.file == part.file:
                    stored.setdefault(str(other.sheet), other.choices.as_json())
                    stored[str(other.sheet)] = stored[str(other.sheet)] | {"encoding": change["encoding"]}
    try:
        read_sources(sources)
    except FileError as error:
        raise RefusedError(str(error)) from None
    return _save_choices(by, batch, sources, seen)


@writes(Role.SCORER)
def _save_choices(by: Actor, batch: Batch, sources: list[Source], seen: list[Any]) -> Batch:
    _require_preview(batch)
    if list(batch.sources.values_list("choices", flat=True)) != seen:
        raise ConflictError("Someone else has just changed how these files are read. Look again.")
    changed = [source for source, before in zip(sources, seen, strict=True) if source.choices != before]
    Source.objects.bulk_update(changed, ["choices"])
    return batch


@writes(Role.SCORER)
def start_confirming(
    by: Actor,
    batch: Batch,
    cents: bool | None = None,
    paid: bool | None = None,
    names: Mapping[str, str] | None = None,
    money: str | None = None,
    hands_in_cents: bool = False,
) -> Batch:
    """Have a job book what is new.

    `cents` is for ledgers, and `names` maps nicknames to players where the guess is wrong. The last two are for hand
    histories that have no ledger.
    """
    if batch.stage != Stage.PREVIEW or batch.running_task:
        raise ConflictError("This import has already been made.")
    if batch.waiting_hands and not money:
        raise RefusedError("Say what the chips in the hand histories are.", "money")
    answers = {"cents": cents, "paid": paid, "names": names or {}, "money": money, "hands_in_cents": hands_in_cents}
    background.enqueue(batch.tasks.create(kind=TaskKind.CONFIRM, club=by.club, user=by.user, answers=answers))
    return batch


def confirm(
    by: Actor,
    batch: Batch,
    cents: bool | None = None,
    paid: bool | None = None,
    names: Mapping[str, str] | None = None,
    money: str | None = None,
    hands_in_cents: bool = False,
) -> Batch:
    """As `start_confirming`, but it returns when the nights are booked. Any hands follow in their own job."""
    batch = start_confirming(by, batch, cents, paid, names, money, hands_in_cents)
    finish(by, batch)
    return batch


def finish(by: Actor, batch: Batch | HandBatch) -> None:
    """Wait until the import's latest task is done, or raise its refusal."""
    if task := batch.tasks.first():
        background.wait_for(task, by.key)
    batch.refresh_from_db()
    by.club.refresh_from_db()


def nights_in(batch: Batch) -> QuerySet[Night]:
    return batch.club.nights.filter(NOT_DISCARDED, booking__source__batch=batch).select_related("table")


def nights_of(batch: Batch) -> list[Night]:
    return list(nights_in(batch))


@writes(Role.SCORER)
def start_undoing(by: Actor, batch: Batch) -> Batch:
    """Have a job take back its nights, balances, answers and players, and the hands that were uploaded with it."""
    if batch.stage != Stage.DONE or batch.running_task:
        raise ConflictError("This import is not in the book, so there is nothing to undo.")
    hands = HandBatch.objects.filter(came_with=batch).first()
    if hands and (hands.stage == HandStage.WAITING or hands.running_task):
        raise ConflictError("Its hands are still being worked on. Undo it when that is done.")
    if hands and hands.stage != HandStage.DONE:
        hands = None
    background.enqueue(
        Task.objects.create(kind=TaskKind.UNDO, club=by.club, user=by.user, batch=batch, hand_batch=hands)
    )
    return batch


def undo(by: Actor, batch: Batch) -> Batch:
    """As `start_undoing`, but it returns when it is done."""
    batch = start_undoing(by, batch)
    finish(by, batch)
    return batch
