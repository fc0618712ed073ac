"""Detecting a file's format from its content, and reading its hands."""

import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from games.formats import ohh, phh, pokernow, pokerstars
from games.formats.errors import FileError
from games.formats.found import Found
from games.formats.streams import Unpacker

# Each module has `MARK`, a pattern that matches near the top of its files, and `read`, which yields the hands.
FORMATS = [
    pokernow,
    ohh,
    phh,
    pokerstars,
]
_UNKNOWN = "It is not PHH, a PokerNow log, PokerStars text or Open Hand History."


def read_hands(
    file: str | os.PathLike[str] | IO[bytes], passed_over: Callable[[str], object] | None = None
) -> Iterator[Found]:
    """Read a path or an open binary file, a hand at a time. A broken hand does not stop the others.

    FileError says that the file, or the rest of it, cannot be used. `passed_over` is told of each file in an
    archive that has no hands.
    """
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as opened:
            yield from read_hands(opened, passed_over)
        return
    total, why_none = 0, "It has no hands."
    for member, blocks in Unpacker().texts(file):
        head = next(blocks, "") + next(blocks, "")
        marks = _marks(head[:1000]) or _marks(head)
        if not marks:
            why_none = _why_unknown(head)
            if member and passed_over:
                passed_over(f"{member}: {why_none}")
            continue
        try:
            for position, hand in enumerate(FORMATS[min(marks)[1]].read(chain([head], blocks)), 1):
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


def _marks(head: str) -> list[tuple[int, int]]:
    """For each format that matches: where it first matches, and its index in FORMATS."""
    return [(found.start(), place) for place, each in enumerate(FORMATS) if (found := each.MARK.search(head))]


def _why_unknown(head: str) -> str:
    if "player_nickname" in head[:1000]:
        return "It is a PokerNow ledger, which has no hands. Download the log of that game."
    return _UNKNOWN if head.strip() else "It is empty."
