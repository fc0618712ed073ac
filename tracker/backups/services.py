"""A backup is an SQLite file, whichever database the site uses, with one more table for the secret key.

So an old one is brought up to date by the same migrations as an old site.
"""

import gzip
import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connections

from tracker.backups.databases import copy_rows, migrated_file, snapshot
from tracker.clubs.errors import RefusedError

_SQLITE, _GZIP = b"SQLite format 3\0", b"\x1f\x8b"


def back_up(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise RefusedError(f"{path} is already there. Give a new name.")
    site = connections["default"]
    with TemporaryDirectory(dir=path.parent, prefix=".homegame-") as folder:
        draft = Path(folder) / "backup"
        if site.vendor == "sqlite":
            with site.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with migrated_file(draft) as file, snapshot():
                copy_rows(site, file)
        with closing(sqlite3.connect(draft)) as made, made:
            made.execute("DROP TABLE IF EXISTS homegame_backup")  # if a backup was put in place by hand
            made.execute("CREATE TABLE homegame_backup (secret_key TEXT)")
            made.execute("INSERT INTO homegame_backup VALUES (?)", [settings.SECRET_KEY])
        draft.chmod(0o600)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def restore(path: Path, before: Callable[[], object]) -> str | None:
    """Make the site what the file has. `before` is called once the file is known to be good.

    Gives the secret key, which a plain copy of a database does not have.
    """
    with TemporaryDirectory(dir=settings.DATA, prefix=".homegame-") as folder:
        copy = Path(folder) / "backup"
        key = _unpack(path, copy)
        with migrated_file(copy) as file:
            before()
            copy_rows(file, connections["default"])
    return key


def _unpack(path: Path, copy: Path) -> str | None:
    not_ours = RefusedError(f"{path} is not a backup of Homegame. A club’s own file is imported on the site.")
    damaged = RefusedError(f"{path} is damaged or cut short, so nothing was changed.")
    with path.open("rb") as file:
        opener = gzip.open if file.read(2) == _GZIP else open
    if path.with_name(f"{path.name}-wal").exists():
        raise RefusedError(f"{path} is a database that is in use, or was not closed. Use `homegame backup` on it.")
    try:
        with opener(path, "rb") as file, copy.open("wb") as out:
            if file.read(len(_SQLITE)) != _SQLITE:
                raise not_ours
            out.write(_SQLITE)
            shutil.copyfileobj(file, out)
        with closing(sqlite3.connect(copy)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise damaged
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"django_migrations", "ledger_entry"}:
                raise not_ours
            if "homegame_backup" in tables:
                return str(database.execute("SELECT secret_key FROM homegame_backup").fetchone()[0])
    except (sqlite3.DatabaseError, gzip.BadGzipFile, EOFError, zlib.error):
        raise damaged from None
    return None
