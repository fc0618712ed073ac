"""Importing a club file as a new club, which is hidden until it is whole. Nothing in the file is trusted."""

from copy import deepcopy
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from tracker.clubs import services as clubs
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Player, Role, User
from tracker.clubs.writes import Actor, IdempotencyKey, run_once
from tracker.exports.club_file.declarations import Importing, Key, Row, RowType
from tracker.exports.club_file.lines import read_rows, refusal
from tracker.exports.club_file.schema import ROW_TYPE_OF, ROW_TYPES, SECTIONS
from tracker.exports.club_file.validation import checked, require
from tracker.imports import background
from tracker.imports.models import FilePart, Task, TaskKind, TaskState

_BATCH_SIZE = 100
_PART_BYTES = 2**20
_BAD_VALUE = (RefusedError, ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


def start_importing(user: User, file: IO[bytes], key: IdempotencyKey | None = None) -> Task:
    """Store the file, and have a job make a club of it. The user becomes its owner."""
    last_line = max(line for line, _ in read_rows(file))  # this refuses a damaged file at once
    abandoned = Task.objects.filter(state=TaskState.UPLOADING, made_at__lt=timezone.now() - timedelta(days=1))
    background.delete_in_batches(abandoned)
    task = Task.objects.create(
        kind=TaskKind.CLUB_FILE, state=TaskState.UPLOADING, user=user, answers={"lines": last_line}
    )
    file.seek(0)
    while content := file.read(_PART_BYTES):
        task.file_parts.create(content=content)

    def start() -> Task | Club:
        clubs.check_room_for_a_club(user)
        task.state = TaskState.RUNNING
        task.save()
        background.enqueue(task)
        return task

    try:
        with transaction.atomic():
            User.objects.select_for_update(no_key=True).get(pk=user.pk)
            first = run_once(user, key, start)
    finally:
        background.delete_in_batches(Task.objects.filter(pk=task.pk, state=TaskState.UPLOADING))
    if isinstance(first, Club):  # a receipt from version 1 names the club itself
        return Task.objects.create(kind=TaskKind.CLUB_FILE, state=TaskState.DONE, user=user, club=first)
    return first


def import_club_file(user: User, file: IO[bytes], key: IdempotencyKey | None = None) -> Club:
    """As `start_importing`, but it returns when the club is there."""
    task = start_importing(user, file, key)
    background.wait_for(task, key)
    assert task.club
    return task.club


class _BatchedImporting(Importing):
    """Saves each batch in a transaction of its own, with a record of what must be deleted if the import fails."""

    def __init__(self, user: User, version: int, task: Task) -> None:
        super().__init__(user, version)
        self.task, self.line = task, 0

    def flush(self) -> None:
        if not self.unsaved:
            return
        with transaction.atomic():
            super().flush()
            if self.row_type in ("club", "person"):
                self.task.hidden_club, self.task.new_people = self.club, list(self.ids["person"].values())
                self.task.save(update_fields=["hidden_club", "new_people"])
        background.report_progress(self.task, self.line, self.task.answers["lines"])


def run_task(task: Task) -> None:
    if task.user is None:
        raise refusal("The account that brought the file has been deleted.")
    with TemporaryFile() as file:
        for pk in task.file_parts.values_list("pk", flat=True):
            file.write(FilePart.objects.get(pk=pk).content)
        _import(task, task.user, file)


def _import(task: Task, user: User, file: IO[bytes]) -> None:
    rows = read_rows(file)
    line, heading = next(rows)
    importing = _BatchedImporting(user, heading["version"], task)
    try:
        for line, row in rows:
            importing.line = line
            try:
                _read_row(row, importing)
            except _BAD_VALUE as error:
                why = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
                raise refusal(f"This {row.get('row')!s:.20} cannot be used. {why:.200}", line) from None
        importing.flush()
    except (IntegrityError, DataError):
        raise refusal("A row here, or just above, repeats or contradicts another.", line) from None
    if not importing.ids["club"]:
        raise refusal("The file has no club in it.")
    try:
        for section in SECTIONS:
            if section.audit:
                section.audit(importing)
        with transaction.atomic():
            background.mark_done(task)
            Task.objects.filter(pk=task.pk).update(club=importing.club)
            _hand_to_owner(importing, heading.get("own_player"))
    except (RefusedError, ValueError) as error:
        raise refusal(str(error)) from None


def _hand_to_owner(importing: Importing, own_player: object) -> None:
    club, player = importing.club, None
    if isinstance(own_player, int) and own_player in importing.ids["player"]:
        player = Player.objects.get(pk=importing.ids["player"][own_player])
    User.objects.select_for_update(no_key=True).get(pk=importing.user.pk)
    clubs.check_room_for_a_club(importing.user)
    club.hidden = False
    club.save(update_fields=["hidden"])
    club.memberships.create(user=importing.user, role=Role.OWNER, player=player)
    # Saving the settings through their services validates them, and queues the jobs for the plan and the reports.
    by = Actor(club, importing.user)
    clubs.change_chip_set(by, club.chip_set)
    clubs.change_house_rules(by, club.house_rules, club.house_notes)


def _read_row(row: Row, importing: Importing) -> None:
    require(row.get("row") in ROW_TYPES, "That is no kind of row that this site knows.")
    row_type, file_id = ROW_TYPES[row["row"]], row.get("id")
    require((row_type.model is Club) != bool(importing.ids["club"]), "The club comes first, and once.")
    if row_type.name != importing.row_type or len(importing.unsaved) >= _BATCH_SIZE:
        importing.flush()
    importing.row_type = row_type.name
    is_new = file_id not in importing.ids[row_type.name] and file_id not in importing.unsaved
    require(isinstance(file_id, int) and is_new, "Its id is not new.")

    new = row_type.model()
    if row_type.club_lookup == "club":
        new.club = importing.club
    for key in row_type.keys:
        _load(new, row_type, key, _stored_value(row, key, importing.version), importing)
    if row_type.check:
        row_type.check(new, importing)
    importing.unsaved[row["id"]] = new
    if isinstance(new, Club):
        new.hidden = True
        importing.club = new
        importing.flush()


def _stored_value(row: Row, key: Key, version: int) -> Any:
    if version < key.since:
        return key.older(row) if callable(key.older) else deepcopy(key.older)
    require(key.name in row, f"It has no {key.name}.")
    return row[key.name]


def _load(new: Any, row_type: RowType, key: Key, value: Any, importing: Importing) -> None:
    if key.load:
        key.load(new, value, importing)
        return
    field = row_type.field_of(key)
    if field.is_relation and not (value is None and field.null):
        setattr(new, field.attname, importing.new_id(ROW_TYPE_OF[field.related_model], value))
    else:
        setattr(new, field.attname, checked(field, value, key.name))
