"""Telling from its content what kind of file a host has brought."""

import io
import zlib
from collections.abc import Sequence
from contextlib import suppress

from games.formats import FileError, read_hands
from tracker.imports.readers.files import MAX_FILES, File

MAX_BYTES = 40 * 2**20  # of one import
_CLUB_FILE = (
    "It is a whole club’s file from Homegame, which becomes a club of its own. "
    "On the site, choose New club, and then Bring a club from another site."
)


def sort_files(files: Sequence[File]) -> tuple[list[File], list[File]]:
    """The files with results (spreadsheets, ledgers, tournaments), and those with hands."""
    if not 1 <= len(files) <= MAX_FILES:
        raise FileError(f"Choose 1 to {MAX_FILES} files.")
    if sum(len(file.data) for file in files) > MAX_BYTES:
        raise FileError(f"One import takes at most {MAX_BYTES // 2**20} MB. Zip hand histories, or give fewer files.")
    results: list[File] = []
    hands: list[File] = []
    for file in files:
        if _is_club_file(file.data):
            raise FileError(f"{file.name}: {_CLUB_FILE}")
        (hands if _has_hands(file.data) else results).append(file)
    return results, hands


def _is_club_file(data: bytes) -> bool:
    head = data[:500]
    with suppress(zlib.error):
        head = zlib.decompressobj(wbits=31).decompress(data[:5000], 500)
    return b'"homegame-club"' in head and b'"format"' in head


def _has_hands(data: bytes) -> bool:
    try:
        return next(read_hands(io.BytesIO(data)), None) is not None
    except FileError:
        return False
