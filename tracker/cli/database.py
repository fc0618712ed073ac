"""Opening the site's database, for the commands that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError

from tracker.cli.terminal import UsageError
from tracker.clubs.errors import RefusedError
from tracker.clubs.names import name_key

if TYPE_CHECKING:
    from tracker.clubs.models import Club


@contextmanager
def open_site() -> Iterator[None]:
    """Load Django and migrate. Models can be imported only inside this."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
    try:
        django.setup()
    except OSError as error:
        raise UsageError(f"The data folder cannot be used: {error}. Set HOMEGAME_DATA to another.") from None
    except ImproperlyConfigured as error:
        raise UsageError(f"The settings cannot be used. {error}") from None
    except ValueError as error:
        raise UsageError(f"The settings cannot be used; check DATABASE_URL. {error}") from None
    try:
        from tracker.backups.automatic import before_migration
        from tracker.server.startup import startup_lock

        with startup_lock():
            before_migration()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        yield
    except OperationalError as error:
        raise UsageError(f"The database cannot be used: {error}") from None
    except RefusedError as refusal:
        raise UsageError(str(refusal)) from None


def find_club(name: str) -> "Club | None":
    from tracker.clubs.models import Club

    found = [club for club in Club.objects.all() if name_key(club.name) == name_key(name)]
    if len(found) > 1:
        raise UsageError(f"{len(found)} clubs are called {name}. Rename one on its settings page.")
    return found[0] if found else None
