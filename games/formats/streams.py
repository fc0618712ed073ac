"""Streaming the text of a file of any size, a block at a time."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TypeVar

from games.formats.errors import FileError
from games.formats.text import decode_narrow, wide_encoding

T = TypeVar("T")
MAX_HAND = 2**20
BLOCK = 2**16


def plain_text(file: IO[bytes], head: bytes) -> Iterator[str]:
    """`head` is what has been read of it so far."""
    try:
        yield from decoded(chain([head + file.read(BLOCK)], iter(lambda: file.read(BLOCK), b"")))
    except OSError as error:
        raise FileError(f"It cannot be read any further: {error.strerror}.") from None


def decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks)
    if encoding := wide_encoding(first):
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        texts: Iterable[str] = (decoder.decode(chunk) for chunk in chain([first], chunks))
    else:
        texts = (_decode_by_line(chunk) for chunk in _whole_characters(chain([first], chunks)))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in texts:
            yield newlines.decode(text).replace("\ufeff", "").replace("\xa0", " ")
    except UnicodeError:
        raise FileError("It is not text.") from None


def _whole_characters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut after a space or a line's end, which is never in the middle of a character."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        cut = data.rfind(b"\n") + 1 or data.rfind(b" ") + 1 or len(data)
        yield data[:cut]
        rest = data[cut:]
    yield rest


def _decode_by_line(data: bytes) -> str:
    """Files get joined end to end, so each line may have an encoding of its own."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(decode_narrow, data.splitlines(keepends=True)))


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
