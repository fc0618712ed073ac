"""Turning bytes into text, for every reader."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from games.formats.errors import FileError

# The encodings that are detected, by Python's name for each. With more, short Western files are taken for them.
_DETECTED = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western European (Windows-1252)",
    "iso8859-1": "Western European (ISO 8859-1)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
}
ENCODINGS = _DETECTED | {
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_OTHER_NAMES = {"shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "euc_kr": "cp949"}


def encoding_named(name: str) -> str:
    """The key in ENCODINGS for any usual spelling of its name, such as windows-1251."""
    try:
        found = codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        found = ""
    if (found := _OTHER_NAMES.get(found, found)) not in ENCODINGS:
        raise ValueError(f"“{name:.40}” is not one of {', '.join(ENCODINGS)}.")
    return found


class Decoder:
    """Decodes one file, a block at a time. A byte that does not fit the encoding becomes U+FFFD."""

    def __init__(self, encoding: str | None = None) -> None:
        self.encoding = encoding  # if none is chosen, it stays None for as long as the file is ASCII

    def decode(self, blocks: Iterable[bytes]) -> Iterator[str]:
        blocks = iter(blocks)
        for block in blocks:
            if self.encoding is None and _is_ascii(block):
                yield block.decode()
                continue
            block += next(blocks, b"")  # its first letter beyond ASCII may be its last byte
            self.encoding = self.encoding or _detect(block)
            try:
                yield from codecs.iterdecode(chain([block], blocks), self.encoding, "replace")
            except UnicodeError:
                raise FileError(f"It is not text in {ENCODINGS.get(self.encoding, self.encoding)}.") from None


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of a whole file, and the encoding that it was read in."""
    decoder = Decoder(encoding)
    return "".join(decoder.decode([data])).lstrip("\ufeff"), decoder.encoding or "utf-8"


def _is_ascii(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _detect(data: bytes) -> str:
    import chardet  # slow to load

    found = chardet.detect(  # by default it would stop at 200 kB, before a late accent
        data, max_bytes=len(data) + 1, include_encodings=_DETECTED, prefer_superset=True, compat_names=False
    )
    return found["encoding"] or "utf-8"  # binary data has none; nor has text that is padded with NULs
