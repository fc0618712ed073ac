"""Reading the files that a command is given, and printing its answer."""

import errno
import glob
import io
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class UsageError(Exception):
    """The input cannot be used: exit 2, with a message and no traceback."""


def set_up_output() -> None:
    """Write UTF-8 to files and pipes. Windows would use its code page, which cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def counted(count: int, noun: str) -> str:
    """Such as "1 club" or "2 clubs"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def say(text: str = "") -> None:
    """Print a line. Control characters are replaced, so that a name from a file cannot send escape sequences."""
    print(_CONTROLS.sub("?", text))


def complain(text: str) -> None:
    for line in text.splitlines():
        print(f"homegame: {_CONTROLS.sub('?', line)}", file=sys.stderr)


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is a name, and the others are figures."""
    from rich.console import Console  # slow to load, and not needed for JSON
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(title, justify="right" if place else "left") for place, title in enumerate(header)]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console(width=200).print(table)


def expand_wildcards(path: str) -> list[str]:
    """Expand * and ?, which Windows shells leave to the program. A pattern that matches nothing is returned as is."""
    if not _has_wildcard(path) or glob.glob(glob.escape(path)):  # noqa: PTH207
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207


def _has_wildcard(path: str) -> bool:
    return "*" in path or "?" in path


def why_unreadable(path: str, error: OSError) -> str:
    # Windows calls a name with a wildcard in it an invalid argument.
    if _has_wildcard(path) and error.errno in (errno.ENOENT, errno.EINVAL):
        return "No file matches."
    return f"{error.strerror}."


def read_file(path: str, limit: int) -> tuple[str, bytes]:
    """Return the file's name and at most `limit` + 1 bytes, so that the caller can tell that it is too large."""
    if path == "-":
        return "standard input", sys.stdin.buffer.read(limit + 1)
    try:
        with Path(path).open("rb") as file:
            return Path(path).name, file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"{path}: {why_unreadable(path, error)}") from None
