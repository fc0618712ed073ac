"""The backups that a site takes by itself, in its data folder."""

import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.utils import timezone

from tracker.backups.databases import checked_executor
from tracker.backups.services import back_up
from tracker.clubs.models import Club, User

JOB = "backup"
LOOK_EVERY = timedelta(hours=1)
KEPT = {"daily": 14, "before-migration": 5, "before-restore": 5}


def take(kind: str, stamp: str = "%Y-%m-%d-%H%M%S-%f") -> Path:
    """The oldest of its kind go only once the new one is whole."""
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(".homegame-*"):  # of a backup that was killed
        if time.time() - draft.stat().st_mtime > LOOK_EVERY.total_seconds():
            shutil.rmtree(draft, ignore_errors=True)
    path = folder / f"{kind}-{timezone.now():{stamp}}.sqlite3"
    if not path.exists():
        back_up(path)
    for old in sorted(each for each in folder.glob(f"{kind}-*.sqlite3") if each != path)[: 1 - KEPT[kind]]:
        old.unlink(missing_ok=True)
    return path


def site_has_data() -> bool:
    return User.objects.exists() or Club.objects.exists()


def daily() -> None:
    if connections["default"].vendor == "sqlite" and not settings.DEMO and site_has_data():
        take("daily", "%Y-%m-%d")


def before_migration() -> None:
    site = connections["default"]
    executor = checked_executor(site)
    due = executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes())
    if due and site.vendor == "sqlite":
        take("before-migration")
