"""The data folder, and the secret key that lives in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("HOMEGAME_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("homegame", appauthor=False)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        try:
            # A link, unlike a rename, fails if another process got there first, so all agree on one key.
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # a file system with no hard links
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
