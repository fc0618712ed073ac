import logging
import socket
from contextlib import suppress

from celery import signals
from django.conf import settings
from django.db import Error, close_old_connections

from tracker.celery import app
from tracker.jobs import services

log = logging.getLogger(__name__)


@app.task(name="homegame.run_job")
def run_job(pk: int) -> None:
    close_old_connections()
    services.run(pk)


@app.task(name="homegame.tick")
def tick() -> None:
    """Sent by Celery beat: enqueue periodic jobs and publish lost ones again, even with no web process running."""
    close_old_connections()
    try:
        services.enqueue_periodic()
        services.dispatch(run_job.delay)
    except Error as error:
        log.warning("Jobs are waiting, because the database did not answer: %s", error)


def _touch_heartbeat_file(role: str) -> None:
    """A container's health check looks at the age of this file."""
    with suppress(OSError):
        (settings.DATA / "alive").mkdir(exist_ok=True)
        (settings.DATA / "alive" / f"{role}@{socket.gethostname()}").touch()


@signals.task_received.connect
def _worker_is_receiving(**_: object) -> None:
    if not settings.CELERY_BROKER_URL.startswith("memory:"):
        _touch_heartbeat_file("worker")


@signals.after_task_publish.connect
def _beat_is_sending(sender: str, **_: object) -> None:
    if sender == tick.name:
        _touch_heartbeat_file("beat")
