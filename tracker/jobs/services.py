"""Enqueuing jobs, publishing them to Celery, and running them.

A request only writes a row, so it never waits on the broker. The broker may lose or repeat a
message, and a worker may die: the row is published again until a run finishes. So every handler
must be safe to run twice.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tracker.jobs.models import Job

LEASE = timedelta(seconds=30)
PUBLISH_AGAIN = timedelta(seconds=10)
PULSE = timedelta(seconds=20)

log = logging.getLogger(__name__)
work_waiting = threading.Event()
_running: ContextVar[tuple[tuple[str, QuerySet[Job]], ...]] = ContextVar("running", default=())  # outermost first
_awaited = ContextVar("awaited", default=False)  # a request or a command is running the job, and waits for it
_renewed_at = ContextVar("renewed_at", default=0.0)
HANDLERS: dict[str, Callable[[str], None]] = {"pulse": lambda key: None}
PERIODIC = {"pulse": PULSE}  # kind -> interval, for jobs that run on a schedule; their key is blank


class LeaseLostError(RuntimeError):
    """This run outlasted its lease, and another has taken over."""


def enqueue(kind: str, key: str) -> None:
    job = Job.objects.filter(kind=kind, key=key)
    if not job.update(asked=F("asked") + 1):
        Job.objects.get_or_create(kind=kind, key=key)
        job.update(asked=F("asked") + 1)
    transaction.on_commit(work_waiting.set)


def enqueue_periodic() -> None:
    """Enqueue the periodic jobs that are due. The schedule is in the rows, so any process may call this."""
    now, periodic_jobs = timezone.now(), Job.objects.filter(kind__in=PERIODIC, key="")
    pending_or_fresh = {
        job.kind
        for job in periodic_jobs
        if job.asked > job.done or (job.finished_at and abs(now - job.finished_at) < PERIODIC[job.kind])
    }
    for kind in PERIODIC.keys() - pending_or_fresh:
        enqueue(kind, "")


def is_failing(kind: str, key: str) -> bool:
    return Job.objects.filter(kind=kind, key=key, failures__gt=0).exists()


def _ready() -> QuerySet[Job]:
    return Job.objects.filter(Q(leased_until=None) | Q(leased_until__lt=timezone.now()), asked__gt=F("done"))


def dispatch(publish: Callable[[int], object]) -> None:
    """Publish each job that is ready, unless a message for it went out a moment ago."""
    now = timezone.now()
    due = _ready().filter(Q(published_at=None) | Q(published_at__lt=now - PUBLISH_AGAIN))
    for pk in list(due.order_by("pk").values_list("pk", flat=True)):
        if due.filter(pk=pk).update(published_at=now):  # 0 if a long job has just run it between its steps
            publish(pk)


def run(pk: int) -> None:
    job = Job.objects.get(pk=pk)
    # The conditional update lets only one of two workers with the same message go on.
    if (
        not _ready()
        .filter(pk=pk, runs=job.runs)
        .update(runs=job.runs + 1, leased_until=timezone.now() + LEASE, published_at=None)
    ):
        return
    this_run = Job.objects.filter(pk=pk, runs=job.runs + 1)  # empty, if this run outlasts its lease and is replaced
    outer = _running.set((*_running.get(), (job.kind, this_run)))
    try:
        HANDLERS[job.kind](job.key)
    except Exception as error:
        pause = timedelta(seconds=2 ** min(job.failures, 8))
        this_run.update(leased_until=timezone.now() + pause, failures=job.failures + 1, error=repr(error))
        if _awaited.get():
            raise
        log.exception("The job “%s” failed, and will be tried again.", job)
    else:
        this_run.update(done=job.asked, leased_until=None, finished_at=timezone.now(), failures=0, error="")
        work_waiting.set()  # it may have been asked for again meanwhile
    finally:
        _running.reset(outer)


def run_now(kind: str, key: str) -> None:
    """Return when an enqueued job is done. It runs in this thread, unless a worker has already taken it."""
    pending = Job.objects.filter(kind=kind, key=key, asked__gt=F("done"))
    outer = _awaited.set(True)
    try:
        while pk := pending.values_list("pk", flat=True).first():
            if _ready().filter(pk=pk).exists():
                run(pk)
            else:
                time.sleep(0.05)
    finally:
        _awaited.reset(outer)


def give_way() -> None:
    """For a job that writes many batches to call after each. About once a second it lets other jobs run."""
    if time.monotonic() - _renewed_at.get() > 1:
        renew_lease_and_run_waiting()
        _renewed_at.set(time.monotonic())


def renew_lease() -> None:
    """Raises if another run has taken over. Inside a transaction, none can take over until that ends."""
    if not all(this_run.update(leased_until=timezone.now() + LEASE) for _, this_run in _running.get()):
        raise LeaseLostError("The lease ran out, and another run has taken over.")


def renew_lease_and_run_waiting() -> None:
    """For a long job to call between steps. It keeps its lease, and the short jobs do not wait for it to end."""
    renew_lease()
    running = _running.get()
    if not running or _awaited.get():
        return
    for pk in list(_ready().exclude(kind__in=[kind for kind, _ in running]).values_list("pk", flat=True)):
        run(pk)


def release_all_leases() -> None:
    """Forget the leases and messages of a process that is known to be gone."""
    Job.objects.update(leased_until=None, published_at=None)


def worker_is_alive() -> bool:
    """A no-op job is enqueued every PULSE, so a live worker has always finished something recently."""
    return Job.objects.filter(finished_at__gt=timezone.now() - 3 * PULSE).exists()


def is_pending(kind: str, key: str) -> bool:
    """Whether the job has been asked for since it last finished."""
    return Job.objects.filter(kind=kind, key=key, asked__gt=F("done")).exists()
