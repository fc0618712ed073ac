"""Detecting a damaged SQLite file, and moving it out of the way of a restore."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tracker.server.outages import is_corruption

SQLITE_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100  # its fields are at https://sqlite.org/fileformat.html#the_database_header


def live_file() -> Path | None:
    """The site's SQLite file, or None on PostgreSQL."""
    return Path(settings.DATABASES["default"]["NAME"]) if connection.vendor == "sqlite" else None


def find_damage(path: Path, thorough: bool) -> str | None:
    """Say in a sentence how the file is damaged, without changing it. `thorough` also compares indexes with tables.

    Call it only while this process has no connection to the file: closing any handle drops SQLite's POSIX locks.
    """
    if not path.is_file():
        return None
    if damage := _header_damage(path):
        return damage
    try:
        # Read-only, so that closing does not merge the write-ahead log into a damaged file.
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=20)) as database:
            (report,) = database.execute(
                "PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)"
            ).fetchone()
    except UnicodeDecodeError:  # SQLite's message quotes the damaged bytes
        return "Its list of tables cannot be read."
    except sqlite3.DatabaseError as error:
        # A damaged format number gives the generic SQLITE_ERROR.
        if not is_corruption(error) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            return None  # it is locked, or may not be opened, which the next real query reports
        report = str(error)
    return None if report == "ok" else f"SQLite cannot read all of it ({report.splitlines()[-1]})."


def _header_damage(path: Path) -> str | None:
    """Find what SQLite would pass over in silence, or report only as "malformed"."""
    log = Path(f"{path}-wal")
    log_size = _size(log)
    with path.open("rb") as file:
        header = file.read(_HEADER_SIZE)
    if not header:
        return "It is empty."
    if len(header) < _HEADER_SIZE or not header.startswith(SQLITE_MAGIC):
        return "It does not begin with SQLite’s header."
    if log_size and header[18] == 1:  # the file is not in write-ahead mode, as when a backup is copied into place
        return f"The {log.name} beside it was left by another database."
    page_size = 65536 if header[16:18] == b"\0\1" else int.from_bytes(header[16:18])
    expected, size = page_size * int.from_bytes(header[28:32]), _size(path)
    if size < expected and not log_size and not _size(log):  # pages past the end may still be in the log
        return f"It is cut short: {size:,} of its {expected:,} bytes are there."
    return None


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def set_aside(path: Path) -> Path:
    """Rename the file and SQLite's companion files, so that a new database can take its place. Return its new path."""
    connection.close()
    target = Path(f"{path}.damaged-{timezone.now():%Y-%m-%d-%H%M%S-%f}")
    path.rename(target)  # first: left without its log, the file could pass for sound while it lacks the last writes
    for suffix in ("-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
