"""`homegame restore`"""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import IO

from django.conf import settings

from tracker.cli.database import fewer_collections, load_django, migrate_site, site_damage
from tracker.cli.terminal import UsageError, counted, say, why_unreadable


def run(args: Namespace) -> int:
    with _open_backup(args.file) as source, load_django():
        from tracker.backups.services import restore
        from tracker.clubs.models import Club
        from tracker.jobs.services import release_all_leases
        from tracker.server.startup import startup_lock

        name = "Standard input" if args.file == "-" else args.file
        try:
            with startup_lock(), fewer_collections():
                key = restore(source, name, lambda: _save_current_site(args.replace))
            release_all_leases()
            _use_secret_key(key)
        except OSError as error:
            raise UsageError(f"{error.filename or name} cannot be used: {error.strerror}.") from None
        clubs = Club.objects.count()
    say(f"Restored, with {counted(clubs, 'club')}. If the site is running, restart it.")
    return 0


def _open_backup(path: str) -> IO[bytes]:
    if path == "-":
        return sys.stdin.buffer
    try:
        if Path(f"{path}-wal").exists():
            raise UsageError(f"{path} is a database that is in use, or was not closed. Use `homegame backup` on it.")
        return Path(path).open("rb")
    except PermissionError:
        raise UsageError(
            f"This user may not read {path}. Have a user who may read it pipe it to `homegame restore -`."
        ) from None
    except OSError as error:
        raise UsageError(f"{path} cannot be used: {why_unreadable(path, error)}") from None


def _save_current_site(may_replace: bool) -> None:
    """Back the site up, or set its file aside if that is damaged. Either way, leave a migrated database to fill."""
    from tracker.backups import automatic, damage

    path = damage.live_file()
    if path and (problem := site_damage(thorough=True)):
        if not may_replace:
            raise UsageError(f"{problem}\nTo set it aside and restore the backup, add --replace.")
        say(problem)
        say(f"The damaged file is kept as {damage.set_aside(path)}.")
    migrate_site()
    if automatic.site_has_data():
        if not may_replace:
            raise UsageError("There is a site here already. To replace all of it, add --replace.")
        say(f"The site as it was is in {automatic.take('before-restore')}.")


def _use_secret_key(key: str | None) -> None:
    if not key or key == settings.SECRET_KEY:
        return
    if os.environ.get("HOMEGAME_SECRET_KEY"):
        say("HOMEGAME_SECRET_KEY is not the backup’s, so everyone is signed out, and old links will not work.")
    else:
        (settings.DATA / "secret-key").write_text(key)
