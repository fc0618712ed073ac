"""Streaming the text of a file of any size, compressed or not, a block at a time."""

import codecs
import csv
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePosixPath
from typing import IO, cast

from games.formats.errors import FileError
from games.formats.spreadsheets import MAX_UNPACKED, WORKBOOK_MARKS, sheets_of
from games.formats.text import decode_narrow, wide_encoding

MAX_UNPACKED_TEXT = 2**30
MAX_HAND = 2**20
MAX_MEMBERS = 20_000
_BLOCK = 2**16
_UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, lzma.LZMAError, OSError)
_DAMAGED_MESSAGE = "It is damaged or cut short, and cannot be unpacked any further."


class Unpacker:
    """Opens one file. The limit on what it unpacks to is shared by everything inside it."""

    def __init__(self) -> None:
        self.left = MAX_UNPACKED_TEXT

    def texts(self, file: IO[bytes], name: str = "", depth: int = 0) -> Iterator[tuple[str, Iterator[str]]]:
        """Yield each text file inside: its name (blank unless it is in an archive) and its blocks of text."""
        try:
            head = file.read(4)
            if head.startswith((b"\x1f\x8b", *WORKBOOK_MARKS)) and depth > 2:
                raise FileError("It has archives inside archives. Unpack it first.")
            if head.startswith(b"\x1f\x8b"):
                with gzip.open(_rewound(file, head, depth)) as inner:
                    yield from self.texts(cast(IO[bytes], inner), name, depth + 1)
            elif head.startswith(WORKBOOK_MARKS):
                yield from self._archive(_rewound(file, head, depth), name, depth)
            else:
                yield name, _decoded(chain([head + file.read(_BLOCK)], self._chunks(file, depth)))
        except _UNPACKING_ERRORS:
            raise FileError(_DAMAGED_MESSAGE) from None

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[tuple[str, Iterator[str]]]:
        try:
            archive = zipfile.ZipFile(file) if file.read(2) == b"PK" else None
        except (ValueError, NotImplementedError):
            raise FileError(_DAMAGED_MESSAGE) from None
        if archive is None or "xl/workbook.xml" in archive.namelist():
            file.seek(0)
            for sheet in sheets_of(_read_whole(file)):
                yield name, iter([_as_text([cells for _, cells in sheet])])
            return
        if len(archive.infolist()) > MAX_MEMBERS:
            raise FileError(f"It holds more than the limit of {MAX_MEMBERS:,} files.")
        self._count_against_limit(sum(member.file_size for member in archive.infolist()), check_only=True)
        for member in archive.infolist():
            if not member.filename.endswith("/") and not PurePosixPath(member.filename).name.startswith("."):
                try:
                    inner = archive.open(member)
                except (RuntimeError, ValueError):
                    raise FileError(
                        f"{member.filename} has a password, or is packed in a way that is not read."
                    ) from None
                with inner:
                    yield from self.texts(inner, f"{name}/{member.filename}".lstrip("/"), depth + 1)

    def _count_against_limit(self, size: int, check_only: bool = False) -> None:
        if size > self.left:
            raise FileError(f"It unpacks to more than the limit of {MAX_UNPACKED_TEXT // 2**30} GB.")
        self.left -= 0 if check_only else size

    def _chunks(self, file: IO[bytes], depth: int) -> Iterator[bytes]:
        try:
            while chunk := file.read(_BLOCK):
                self._count_against_limit(len(chunk) if depth else 0)
                yield chunk
        except _UNPACKING_ERRORS:
            raise FileError(_DAMAGED_MESSAGE) from None


def _read_whole(file: IO[bytes]) -> bytes:
    data = file.read(MAX_UNPACKED + 1)
    if len(data) > MAX_UNPACKED:
        raise FileError(
            f"A workbook, or an archive that is nested or piped, can be at most {MAX_UNPACKED // 2**20} MB."
        )
    return data


def _rewound(file: IO[bytes], head: bytes, depth: int) -> IO[bytes]:
    if depth or not file.seekable():
        return io.BytesIO(head + _read_whole(file))
    file.seek(-len(head), io.SEEK_CUR)
    return file


def _as_text(rows: list[list[str]]) -> str:
    if all(len(row) < 2 for row in rows):  # text that was pasted into a column
        return "\n".join("".join(row) for row in rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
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
