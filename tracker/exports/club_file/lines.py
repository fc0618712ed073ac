"""Reading a club's file, a row at a time."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import IO, Any

from tracker.clubs.errors import RefusedError
from tracker.exports.club_file import schema
from tracker.exports.club_file.declarations import Row

MAX_UNPACKED = 500 * 2**20
MAX_LINE = 8 * 2**20


def refusal(problem: str, line: int = 0) -> RefusedError:
    if line:
        return RefusedError(f"Line {line}: {problem} Nothing was imported.", "file")
    return RefusedError(f"{problem} Nothing was imported.", "file")


def _numbered_lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line that is not blank. Some browsers unpack a download, and an editor may then change its encoding."""
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream: Any = gzip.GzipFile(fileobj=file, mode="rb") if packed else file
    size = line = 0
    try:
        is_utf16 = stream.read(2) in (b"\xff\xfe", b"\xfe\xff")
        stream.seek(0)
        reader = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig")
        try:
            while text := reader.readline(MAX_LINE + 1):
                line, size = line + 1, size + len(text)
                if len(text) > MAX_LINE or size > MAX_UNPACKED:
                    limits = f"{MAX_UNPACKED >> 20} MB, or {MAX_LINE >> 20} MB a line"
                    raise refusal(f"The file is past the limit of {limits}.")
                if not text.isspace():
                    yield line, text
        finally:
            if not file.closed:
                reader.detach()  # or else it would close the file, which is read twice
    except UnicodeError:
        raise refusal("This is not a club’s file from Homegame, or it is no longer in UTF-8.") from None
    except (OSError, EOFError, zlib.error):
        raise refusal("The file is damaged or cut short. Download it again.") from None


def _parsed(text: str) -> Row | None:
    try:
        row = json.loads(text, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def read_rows(file: IO[bytes]) -> Iterator[tuple[int, Row]]:
    """The heading and then each row, with its line. Raises at the end if the count of rows is wrong."""
    texts = _numbered_lines(file)
    line, text = next(texts, (0, ""))
    heading = _parsed(text) or {}
    if heading.get("format") != schema.FORMAT:
        raise refusal("This is not a club’s file from Homegame. Spreadsheets are imported from a club’s Nights page.")
    version = heading.get("version")
    if type(version) is not int or version < 1:
        raise refusal("Its version is not 1, 2 or the like, so another program has rewritten it. Download it again.")
    if version > schema.VERSION:
        raise refusal(
            f"The file is of version {version!s:.20}, and this site reads up to {schema.VERSION}: update Homegame here."
        )
    yield line, heading
    for count, (line, text) in enumerate(texts):
        if (row := _parsed(text)) is None:
            raise refusal("It is not one whole JSON object, so the file is damaged.", line)
        if row.get("row") == "end":
            if row.get("rows") != count or next(texts, None):
                raise refusal("The file has lost or gained rows since it was made.")
            return
        yield line, row
    raise refusal("The file is cut short. Download it again.")
