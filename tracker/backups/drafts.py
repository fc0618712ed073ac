"""Hidden working folders for backups and restores, and clearing those that a killed process left behind."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files import locks

_PREFIX = ".homegame-"
_DRAFT, _LOCK = "backup", "lock"
_GRACE_SECONDS = 3600


@contextmanager
def draft_file(parent: Path) -> Iterator[Path]:
    """Yield an unused path in a private folder under `parent`. The folder is locked until it is removed."""
    clear_abandoned_drafts(parent)
    with TemporaryDirectory(dir=parent, prefix=_PREFIX) as folder, Path(folder, _LOCK).open("w") as lock:
        with suppress(OSError):  # on a file system without locks, the draft is never cleared as abandoned
            locks.lock(lock, locks.LOCK_EX)
        yield Path(folder, _DRAFT)


def clear_abandoned_drafts(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}????????"):
        with suppress(OSError):  # not a folder, someone else's, or just removed by its owner
            if _is_abandoned(folder):
                shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    names = {path.name for path in folder.iterdir()}
    if any(name != _LOCK and name.partition("-")[0] != _DRAFT for name in names):
        return False  # it holds a file that we did not write
    if _LOCK in names and len(names) > 1:
        # The owner took the lock before it wrote the draft, and the system releases the lock when the owner dies.
        with (folder / _LOCK).open("r+") as lock:
            return locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
    # Its owner may be about to take the lock, or be the first release, which takes none.
    return time.time() - folder.stat().st_mtime > _GRACE_SECONDS
