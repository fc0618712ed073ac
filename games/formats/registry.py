"""Detecting a file's format from its content, and reading its hands."""

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO

from games.formats import marks
from games.formats.errors import FileError
from games.formats.found import Found
from games.formats.streams import plain_text

# The module of each format, whose `read` yields the hands. It is imported only when a file needs it.
FORMATS = {
    "pokernow": marks.POKERNOW,
    "pokernow_json": marks.POKERNOW_JSON,
    "mavens": marks.MAVENS,
    "ohh": marks.OHH,
    "phh": marks.PHH,
    "pokerstars": marks.POKERSTARS,
}
_UNKNOWN = "It is not PHH, Open Hand History, or the hands of PokerNow, PokerStars, GGPoker or Poker Mavens."


def read_hands(
    file: str | os.PathLike[str] | IO[bytes],
    passed_over: Callable[[str], object] | None = None,
    encoding: str | None = None,
) -> Iterator[Found]:
    """Read a path or an open binary file, a hand at a time. A broken hand does not stop the others.

    FileError says that the file, or the rest of it, cannot be used. `passed_over` is told of each file in an
    archive that has no hands. The encoding is detected, unless one of `text.ENCODINGS` is given.
    """
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as opened:
            yield from read_hands(opened, passed_over, encoding)
        return
    total, why_none = 0, "It has no hands."
    for member, blocks in _texts(file, encoding):
        head = next(blocks, "") + next(blocks, "")
        name = _format_of(head[:1000]) or _format_of(head)
        if name is None:
            why_none = _why_unknown(head)
            if member and passed_over:
                passed_over(f"{member}: {why_none}")
            continue
        reader = import_module(f"games.formats.{name}")
        try:
            for position, hand in enumerate(reader.read(chain([head], blocks)), 1):
                total += 1
                yield (
                    hand._replace(number=hand.number or str(position), member=member)
                    if member or not hand.number
                    else hand
                )
        except FileError as error:
            raise FileError(f"{member}: {error}" if member else str(error)) from None
    if not total:
        raise FileError(why_none)


def _texts(file: IO[bytes], encoding: str | None) -> Iterator[tuple[str, Iterator[str]]]:
    """Each text in the file, with its name if the file is an archive."""
    try:
        head = file.read(4)
    except OSError as error:
        raise FileError(f"It cannot be read: {error.strerror}.") from None
    if head.isascii() and head.decode().replace("\n", "").isprintable():  # no archive or workbook begins so
        yield "", plain_text(file, head, encoding)
    else:
        from games.formats.archives import Unpacker  # its libraries are slow to load

        yield from Unpacker(encoding).texts(file, head=head)


def _format_of(head: str) -> str | None:
    """The one whose mark comes first."""
    starts = {name: found.start() for name, mark in FORMATS.items() if (found := mark.search(head))}
    return min(starts, key=starts.__getitem__, default=None)


def _why_unknown(head: str) -> str:
    if "player_nickname" in head[:1000]:
        return "It is a PokerNow ledger, which has no hands. Download the log of that game."
    return _UNKNOWN if head.strip() else "It is empty."
