"""Reading the files that an import has stored."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256

from tracker.imports.models import Booking, Source
from tracker.imports.readers.choices import Choices
from tracker.imports.readers.files import File, read_files
from tracker.imports.readers.parts import Item, ParsedSheet

# The files that were read last: an upload, its preview and its booking follow each other, and each needs them.
_last_read: dict[object, list[ParsedSheet]] = {}


def _cache_key(sources: Sequence[Source]) -> object:
    # It tells one upload from another, because a preview adds its club's problems to the sheets.
    return tuple(
        (each.batch.made_at, each.name, sha256(each.content).digest(), json.dumps(each.choices, sort_keys=True))
        for each in sources
    )


def remember_reading(sources: Sequence[Source], parts: Sequence[ParsedSheet]) -> None:
    _last_read.clear()
    _last_read[_cache_key(sources)] = list(parts)


def read_sources(sources: Iterable[Source]) -> list[ParsedSheet]:
    if not (sources := list(sources)):  # an import of hand histories alone
        return []
    if (parts := _last_read.get(_cache_key(sources))) is None:
        parts = read_files([_as_file(each) for each in sources])
        remember_reading(sources, parts)
    return parts


def _as_file(source: Source) -> File:
    choices = {int(at): Choices.from_json(stored) for at, stored in source.choices.items()}
    return File(source.name, bytes(source.content), choices)


def read_stored_ledger(ledger: Booking) -> Item:
    """Parse the stored PokerNow ledger that this booking was made from."""
    return next(part.items[0] for part in read_sources([ledger.source]) if part.sheet == ledger.sheet)
