"""Setting a site up, when several of its processes may be starting at once."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command
from django.db import Error, connection

_ADVISORY_LOCK = int.from_bytes(b"homegame")
_held = ContextVar("held", default=False)


@contextmanager
def startup_lock() -> Iterator[None]:
    """Exclude other processes with the same data folder or database. Both locks are released if this one dies."""
    if _held.get():  # re-entered: taking the lock again would deadlock
        yield
        return
    with (settings.DATA / "starting.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        _on_postgresql("SELECT pg_advisory_lock(%s)")
        _held.set(True)
        try:
            yield
        finally:
            _held.set(False)
            with suppress(Error):  # a lost connection has already released its lock
                _on_postgresql("SELECT pg_advisory_unlock(%s)")


def _on_postgresql(query: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(query, [_ADVISORY_LOCK])


def collect_static_files() -> None:
    """Run collectstatic, but only if the files have changed, since another process may be serving them."""
    digest = hashlib.sha256()
    sources = {(name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])}
    for name, path in sorted(sources):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    mark = Path(settings.STATIC_ROOT) / ".collected"
    if not mark.exists() or mark.read_text() != digest.hexdigest():
        mark.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, clear=True)
        mark.write_text(digest.hexdigest())
