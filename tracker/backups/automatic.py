"""The backups that a site takes by itself, in its data folder."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.utils import timezone

from tracker.backups.drafts import clear_abandoned_drafts
from tracker.backups.services import back_up
from tracker.clubs.models import Club, User

JOB = "backup"
CHECK_INTERVAL = timedelta(hours=1)
KEPT = {"daily": 14, "before-migration": 5, "before-restore": 5}


def take(kind: str, stamp: str = "%Y-%m-%d-%H%M%S-%f") -> Path:
    """Take a backup of this kind, and only then delete the oldest ones of that kind."""
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    clear_abandoned_drafts(settings.DATA)  # of a killed restore
    clear_abandoned_drafts(folder)
    path = folder / f"{kind}-{timezone.now():{stamp}}.sqlite3"
    if not path.exists():
        back_up(path)
    for old in sorted(each for each in folder.glob(f"{kind}-*.sqlite3") if each != path)[: 1 - KEPT[kind]]:
        old.unlink(missing_ok=True)
    return path


def newest() -> Path | None:
    folder: Path = settings.DATA / "backups"
    return max(folder.glob("*.sqlite3"), key=lambda path: path.stat().st_mtime, default=None)


def site_has_data() -> bool:
    return User.objects.exists() or Club.objects.exists()


def daily() -> None:
    if connections["default"].vendor == "sqlite" and not settings.DEMO and site_has_data():
        take("daily", "%Y-%m-%d")


def before_migration() -> None:
    if connections["default"].vendor == "sqlite":
        take("before-migration")
