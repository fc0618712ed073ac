"""Streaming the text of a file of any size, a block at a time."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TypeVar

from games.formats.errors import FileError
from games.formats.text import Decoder

T = TypeVar("T")
MAX_HAND = 2**20
BLOCK = 2**16


def plain_text(file: IO[bytes], head: bytes, encoding: str | None) -> Iterator[str]:
    """`head` is what has been read of it so far."""
    try:
        yield from decoded(chain([head + file.read(BLOCK)], iter(lambda: file.read(BLOCK), b"")), encoding)
    except OSError as error:
        raise FileError(f"It cannot be read any further: {error.strerror}.") from None


def decoded(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """The text with plain spaces and line ends, and without the byte-order marks of files that were joined."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in Decoder(encoding).decode(chunks):
        yield newlines.decode(text).replace("\ufeff", "").replace("\xa0", " ")


def split_before(blocks: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Split the text before each match. Yield each piece with its line number, including any before the first match."""
    line, text = 1, ""
    for block in blocks:
        text += block
        begin = 0
        for match in start.finditer(text):
            if match.start() > begin:
                piece = text[begin : match.start()]
                yield line, piece
                line, begin = line + piece.count("\n"), match.start()
        text = text[begin:]
        if len(text) > MAX_HAND:
            raise FileError(
                f"From line {line}, more than the limit of {MAX_HAND // 2**20} MB goes by with no new hand."
            )
    yield line, text


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Doing one stage to many hands, and then the next, keeps each stage's code in the processor's cache.

    If the file turns out to be damaged, what was read before that is still given.
    """
    batch: list[T] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except FileError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
