"""Running an import's long work as a job, so that it appears whole or not at all.

The work writes its rows in short batches under a hidden club, and publishes them in one short write. Whatever a killed
run left is under that club, so the next run deletes it and starts again.
"""

from collections.abc import Callable
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.models import SET_NULL, ManyToOneRel, QuerySet

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Receipt, User
from tracker.clubs.writes import IdempotencyKey
from tracker.imports.models import Booking, Stage, Task, TaskKind, TaskState
from tracker.jobs import services as jobs

JOB = "import"
WORK: dict[str, Callable[[Task], None]] = {}  # by TaskKind. Each ends by calling `mark_done` in its last write
_ATTEMPTS = 3
_DELETED_AT_ONCE = 300


class ClubChangedError(Exception):
    """The club has changed in a way that affects the rows that were written, so the work starts again."""


def enqueue(task: Task) -> None:
    jobs.enqueue(JOB, str(task.pk))


def wait_for(task: Task, key: IdempotencyKey | None = None) -> None:
    """Do the work here, or wait for the worker that has begun it. Raises its refusal, if it has one."""
    jobs.run_now(JOB, str(task.pk))
    task.refresh_from_db()
    if task.state == TaskState.REFUSED:
        if key:  # a refused request does not use up its key
            Receipt.objects.filter(user=task.user, key=key.text).delete()
        raise (ConflictError if task.is_conflict else RefusedError)(task.refusal, task.refused_field or None)


def is_failing(task: Task) -> bool:
    return jobs.is_failing(JOB, str(task.pk))


def run_task(key: str) -> None:
    task = Task.objects.filter(pk=key).first()
    if task is None:  # its preview has expired
        return
    if task.state == TaskState.RUNNING:
        try:
            _attempt(task)
        except RefusedError as refusal:
            _mark_refused(task, refusal)
        except (OperationalError, jobs.LeaseLostError):
            raise  # the job is run again
        except Exception:
            _mark_refused(task, RefusedError("It stopped, and nothing was changed. The server’s log has the cause."))
            raise
    _delete_staged_rows(task)
    delete_in_batches(task.file_parts.all(), at_once=1)


def _attempt(task: Task) -> None:
    for _ in range(_ATTEMPTS):
        _delete_staged_rows(task)
        try:
            WORK[task.kind](task)
        except ClubChangedError:
            continue
        return
    raise ConflictError("The club kept changing meanwhile, so nothing was done. Try again.")


def _mark_refused(task: Task, refusal: RefusedError) -> None:
    Task.objects.filter(pk=task.pk, state=TaskState.RUNNING).update(
        state=TaskState.REFUSED,
        refusal=str(refusal).replace("\0", "").encode(errors="replace").decode(),
        refused_field=refusal.field or "",
        is_conflict=isinstance(refusal, ConflictError),
    )


@transaction.atomic
def new_hidden_club(task: Task) -> Club:
    task.hidden_club = Club.with_hidden.create(hidden=True, name="Unfinished import", buy_in=1, digits=0)
    task.save(update_fields=["hidden_club"])
    return task.hidden_club


def report_progress(task: Task, done: int, total: int) -> None:
    """For the work to call between batches."""
    percent = min(99, 100 * done // max(total, 1))
    if percent >= task.percent + 3 or percent < task.percent:
        task.percent = percent
        task.save(update_fields=["percent"])
    jobs.give_way()


def mark_done(task: Task) -> None:
    """Call it in the transaction that publishes the work, which it rolls back if another run has taken over."""
    jobs.renew_lease()
    Task.objects.filter(pk=task.pk).update(state=TaskState.DONE, percent=100, answers={}, new_people=[])


def _delete_staged_rows(task: Task) -> None:
    task.refresh_from_db()
    if task.kind == TaskKind.CONFIRM:
        staged = Booking.objects.filter(source__batch=task.batch_id, source__batch__stage=Stage.PREVIEW)
        if not Task.objects.filter(batch=task.batch_id, pk__gt=task.pk).exists():  # or else they are the next task's
            delete_in_batches(staged)
    delete_in_batches(Club.with_hidden.filter(pk=task.hidden_club_id or 0, hidden=True))
    delete_in_batches(User.objects.filter(pk__in=task.new_people))
    task.hidden_club, task.new_people = None, []
    Task.objects.filter(pk=task.pk).update(hidden_club=None, new_people=[])


def delete_in_batches(rows: QuerySet[Any], at_once: int = _DELETED_AT_ONCE) -> None:
    """Delete rows that nobody can see, and first everything that refers to them, in many short transactions."""
    meta = rows.model._meta
    links = [each for each in meta.get_fields(include_hidden=True) if isinstance(each, ManyToOneRel)]
    while ids := list(rows.order_by("-pk").values_list("pk", flat=True)[:at_once]):
        for link in links:
            referring = link.field.model._base_manager.filter(**{f"{link.field.name}__in": ids})
            if link.on_delete is SET_NULL:
                referring.update(**{link.field.name: None})
            else:
                delete_in_batches(referring)
        with connection.cursor() as cursor:  # QuerySet.delete would look for the referring rows again, under the lock
            table = connection.ops.quote_name(meta.db_table)
            cursor.execute(f"DELETE FROM {table} WHERE {meta.pk.column} IN ({', '.join(['%s'] * len(ids))})", ids)
        jobs.give_way()
        if len(ids) < at_once:
            return
