"""The text files inside a gzip file, a zip archive or a workbook."""

import csv
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePosixPath
from typing import IO, cast

from games.formats.errors import FileError
from games.formats.spreadsheets import sheets_of
from games.formats.streams import BLOCK, decoded
from games.formats.workbooks import MAX_UNPACKED, WORKBOOK_MARKS, is_workbook

MAX_UNPACKED_TEXT = 2**30
MAX_MEMBERS = 20_000
_UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, lzma.LZMAError, OSError)
_DAMAGED_MESSAGE = "It is damaged or cut short, and cannot be unpacked any further."


class Unpacker:
    """Opens one file. The limit on what it unpacks to is shared by everything inside it."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.left = MAX_UNPACKED_TEXT

    def texts(
        self, file: IO[bytes], name: str = "", depth: int = 0, head: bytes = b""
    ) -> Iterator[tuple[str, Iterator[str]]]:
        """Yield each text file inside: its name (blank unless it is in an archive) and its blocks of text.

        `head` is the file's first four bytes, if they have been read.
        """
        try:
            head = head or file.read(4)
            if head.startswith((b"\x1f\x8b", *WORKBOOK_MARKS)) and depth > 2:
                raise FileError("It has archives inside archives. Unpack it first.")
            if head.startswith(b"\x1f\x8b"):
                with gzip.open(_rewound(file, head, depth)) as inner:
                    yield from self.texts(cast(IO[bytes], inner), name, depth + 1)
            elif head.startswith(WORKBOOK_MARKS):
                yield from self._archive(_rewound(file, head, depth), name, depth)
            else:
                yield name, decoded(chain([head + file.read(BLOCK)], self._chunks(file, depth)), self.encoding)
        except _UNPACKING_ERRORS:
            raise FileError(_DAMAGED_MESSAGE) from None

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[tuple[str, Iterator[str]]]:
        try:
            archive = zipfile.ZipFile(file) if file.read(2) == b"PK" else None
        except (ValueError, NotImplementedError):
            raise FileError(_DAMAGED_MESSAGE) from None
        if archive is None or is_workbook(archive):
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
            while chunk := file.read(BLOCK):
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
