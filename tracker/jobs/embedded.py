"""The dispatcher and the Celery worker that run as threads of `serve`."""

import logging
import threading
import time

from django.conf import settings
from django.db import close_old_connections

from tracker.celery import app
from tracker.jobs import services
from tracker.jobs.tasks import run_job

log = logging.getLogger(__name__)


def start() -> None:
    if not settings.WEB_ONLY:
        _start_worker()
    threading.Thread(target=_dispatch_for_ever, name="dispatcher", daemon=True).start()


def _start_worker() -> None:
    if settings.CELERY_BROKER_URL.startswith("memory:"):
        services.release_all_leases()  # this broker and its one worker died with the last process
    worker = app.WorkController(
        pool_cls="solo", concurrency=1, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()


def _dispatch_for_ever() -> None:
    while True:
        services.work_waiting.clear()
        try:
            close_old_connections()
            if not settings.WEB_ONLY:  # otherwise Celery beat does this
                services.enqueue_periodic()
            services.dispatch(run_job.delay)
        except Exception as error:
            log.warning("Jobs are waiting, because the broker or the database did not answer: %s", error)
            time.sleep(2)
        services.work_waiting.wait(1)  # time out, to pick up jobs that other processes enqueued


def wait_for_worker(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not (settings.WEB_ONLY or services.worker_is_alive()) and time.monotonic() < deadline:
        time.sleep(0.05)
