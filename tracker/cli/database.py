"""Opening the site's database, for the commands that need it."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connections

from tracker.cli.terminal import UsageError
from tracker.clubs.errors import RefusedError
from tracker.clubs.names import name_key

if TYPE_CHECKING:
    from tracker.clubs.models import Club


class DamagedDatabaseError(UsageError):
    """The site's SQLite file is damaged. The message names the damage, and says how to restore."""

    def __init__(self, damage: str) -> None:
        from tracker.backups.automatic import newest

        lines = [damage, "Stop the site, and run `homegame restore BACKUP --replace`, which keeps the damaged file."]
        if backup := newest():
            lines.append(f"The newest automatic backup is {backup}.")
        else:
            lines.append("There is no automatic backup. To start an empty site instead, move the file away.")
        super().__init__("\n".join(lines))


@contextmanager
def fewer_collections() -> Iterator[None]:
    """For importing and migrating, where the garbage collector's default pace takes a fifth of the time."""
    before = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def open_site(thorough_check: bool = False) -> Iterator[None]:
    """Load Django, refuse a damaged database, and migrate. Models can be imported only inside this."""
    with load_django():
        from tracker.server.startup import startup_lock

        with startup_lock():
            if damage := site_damage(thorough_check):
                raise DamagedDatabaseError(damage)
            migrate_site()
        yield


@contextmanager
def load_django() -> Iterator[None]:
    """Load Django without opening the database. Expected failures inside become a UsageError."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
    try:
        with fewer_collections():
            django.setup()
    except OSError as error:
        raise UsageError(f"The data folder cannot be used: {error}. Set HOMEGAME_DATA to another.") from None
    except ImproperlyConfigured as error:
        raise UsageError(f"The settings cannot be used. {error}") from None
    except ValueError as error:
        raise UsageError(f"The settings cannot be used; check DATABASE_URL. {error}") from None
    gc.freeze()  # the modules stay, so neither a collection nor the exit needs to look through them
    try:
        yield
    except RefusedError as refusal:
        raise UsageError(str(refusal)) from None
    except DatabaseError as error:
        from tracker.server.outages import is_corruption

        if is_corruption(error):
            raise DamagedDatabaseError(f"The database is damaged: {error}.") from None
        if isinstance(error, OperationalError):
            raise UsageError(f"The database cannot be used: {error}") from None
        raise


def site_damage(thorough: bool) -> str | None:
    from tracker.backups.damage import find_damage, live_file

    path = live_file()
    try:
        damage = path and find_damage(path, thorough)
    except OSError as error:
        raise UsageError(f"The database cannot be used: {error}") from None
    return f"The database {path} is damaged. {damage}" if damage else None


@fewer_collections()
def migrate_site() -> None:
    from tracker.backups.automatic import before_migration
    from tracker.backups.databases import checked_executor, create_tables

    executor = checked_executor(connections["default"], "The site’s database")
    if not executor.loader.applied_migrations:
        create_tables(executor)  # `migrate` then adds only the rows of Django's own apps
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        before_migration()
    else:
        return
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def find_club(name: str) -> "Club | None":
    from tracker.clubs.models import Club

    found = [club for club in Club.objects.all() if name_key(club.name) == name_key(name)]
    if len(found) > 1:
        raise UsageError(f"{len(found)} clubs are called {name}. Rename one on its settings page.")
    return found[0] if found else None
