"""Reading the files that an import has stored."""

from collections.abc import Iterable

from tracker.imports.models import Booking, Source
from tracker.imports.readers.choices import Choices
from tracker.imports.readers.files import File, read_files
from tracker.imports.readers.parts import Item, ParsedSheet


def read_sources(sources: Iterable[Source]) -> list[ParsedSheet]:
    if not (sources := list(sources)):  # an import of hand histories alone
        return []
    return read_files(
        [
            File(
                each.name,
                bytes(each.content),
                {int(at): Choices.from_json(stored) for at, stored in each.choices.items()},
            )
            for each in sources
        ]
    )


def read_stored_ledger(ledger: Booking) -> Item:
    """Parse the stored PokerNow ledger that this booking was made from."""
    return next(part.items[0] for part in read_sources([ledger.source]) if part.sheet == ledger.sheet)
