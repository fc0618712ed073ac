"""Taking and restoring backups.

A backup is an SQLite file, whichever database the site uses, with one more table for the secret key. So an old backup
is brought up to date by the same migrations as an old site.
"""

import gzip
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connections

from tracker.backups.damage import SQLITE_MAGIC, find_damage
from tracker.backups.databases import copy_rows, migrated_file
from tracker.backups.drafts import draft_file
from tracker.clubs.errors import RefusedError
from tracker.clubs.snapshots import snapshot

_GZIP_MAGIC = b"\x1f\x8b"


def back_up(path: Path) -> None:
    """Write a backup. The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise RefusedError(f"{path} is already there. Give a new name.")
    site = connections["default"]
    with draft_file(path.parent) as draft:
        if site.vendor == "sqlite":
            with site.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with migrated_file(draft, str(path)) as file, snapshot():
                copy_rows(site, file)
        # VACUUM copies a damaged index as it is, and such backups would push out the good daily ones.
        if damage := find_damage(draft, thorough=True):
            raise RefusedError(f"No backup was made, since the copy is damaged. {damage} Run `homegame check`.")
        with closing(sqlite3.connect(draft)) as database, database:
            database.execute("DROP TABLE IF EXISTS homegame_backup")  # if a backup was put in place by hand
            database.execute("CREATE TABLE homegame_backup (secret_key TEXT)")
            database.execute("INSERT INTO homegame_backup VALUES (?)", [settings.SECRET_KEY])
        draft.chmod(0o600)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def restore(source: IO[bytes], name: str, before_replacing: Callable[[], object]) -> str | None:
    """Replace the site's data with the backup in `source`, which may be a pipe. Messages call it `name`.

    `before_replacing` is called once the backup is known to be good. Returns the backup's secret key, or None for a
    plain copy of a database.
    """
    with draft_file(settings.DATA) as copy:
        _unpack(source, name, copy)
        key = _check_backup(copy, name)
        with migrated_file(copy, name) as file:
            before_replacing()
            copy_rows(file, connections["default"])
    return key


def _unpack(source: IO[bytes], name: str, copy: Path) -> None:
    head = source.read(len(SQLITE_MAGIC))
    if not head:
        raise RefusedError(f"{name} is empty, so nothing was changed.")
    is_gzipped = head.startswith(_GZIP_MAGIC)
    if not is_gzipped and head != SQLITE_MAGIC:
        raise _not_a_backup(name)
    with copy.open("wb") as out:
        out.write(head)
        shutil.copyfileobj(source, out)
    if is_gzipped:
        packed = copy.rename(f"{copy}-gzip")
        try:
            with gzip.open(packed) as file, copy.open("wb") as out:
                if file.read(len(SQLITE_MAGIC)) != SQLITE_MAGIC:
                    raise _not_a_backup(name)
                out.write(SQLITE_MAGIC)
                shutil.copyfileobj(file, out)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise RefusedError(f"{name} is damaged or cut short, so nothing was changed.") from None


def _check_backup(copy: Path, name: str) -> str | None:
    """Refuse a file that is damaged or is not Homegame's. Return the secret key in it, if any."""
    if damage := find_damage(copy, thorough=True):
        raise RefusedError(f"{name} is damaged, so nothing was changed. {damage}")
    with closing(sqlite3.connect(copy)) as database:
        tables = {table for (table,) in database.execute("SELECT name FROM sqlite_master")}
        if not tables >= {"django_migrations", "ledger_entry"}:
            raise _not_a_backup(name)
        if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
            raise RefusedError(f"{name} is damaged, so nothing was changed. {orphan[0]} names a row that is gone.")
        if "homegame_backup" in tables:
            return next((str(key) for (key,) in database.execute("SELECT secret_key FROM homegame_backup")), None)
    return None


def _not_a_backup(name: str) -> RefusedError:
    return RefusedError(f"{name} is not a backup of Homegame. A club’s own file is imported on the site.")
