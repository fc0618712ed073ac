"""Turning the bytes of a text file into text, for every reader."""

import codecs
import re

from games.formats.errors import FileError

# The encodings that a user can choose, by Python's name for each.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CODE_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "cp950", "cp874"]


def wide_encoding(data: bytes) -> str | None:
    """Return the encoding if the data is UTF-16 or UTF-32."""
    head = data[:400]
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    if not encoding and head.count(0) > len(head) // 3:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return encoding


def decode_narrow(line: bytes) -> str:
    """Decode as UTF-8, or else Windows-1252. A guess per line could spell one name differently on two lines."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that had to be guessed."""
    encoding = wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8").lstrip("\ufeff"), None
    except UnicodeDecodeError:
        if encoding:
            raise FileError("It is not text, or it has been cut short.") from None
    guess = _guess_code_page(data)
    return data.removeprefix(codecs.BOM_UTF8).decode(guess, errors="replace"), guess


def _guess_code_page(data: bytes) -> str:
    """A file of numbers has too few letters to go by, so look only at the words that are not ASCII."""
    if not re.search(rb"[\x80-\xff]{3}", data):
        return "cp1252"  # an accent here and there
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    words = b" ".join(word for word in re.split(rb'[\s,;"]+', data) if not word.isascii())
    best = from_bytes(words, cp_isolation=["cp1252", *_CODE_PAGES]).best()
    return best.encoding if best else "cp1252"
