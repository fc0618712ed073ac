"""The cells of an .xlsx, .xls or .ods workbook.

Calamine reads them, with two gaps that are filled here. It loads a sheet as a full grid, so one far-off cell in a small
file could take all the memory. And it gives an error cell, such as #REF!, as a blank.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from xml.parsers import expat

from games.formats.errors import FileError

MAX_UNPACKED = 20 * 2**20
MAX_SHEETS = 500
MAX_SPANNED_CELLS = 3_000_000
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Sheets = list[tuple[str, Sequence[Sequence[object]]]]  # each one's name and rows

_DAMAGED = "It looks like a workbook, but is damaged or has a password. Save it as CSV."
_TOO_LARGE = f"It unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB."
_TOO_WIDE = f"Its sheets span more than {MAX_SPANNED_CELLS:,} cells. Delete far-off ones, or save it as CSV."
_XLSX_REFERENCE = re.compile(rb"""<(?:\w+:)?c [^>]{0,200}?\br=["']([A-Z]+)([0-9]{1,9})""")
_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]{0,200}?\bt=["'])e(?=["'])""")
_ODS_ERROR = re.compile(rb"""<table:table-cell\s[^<>]{0,5000}?calcext:value-type=["']error["'][^<>]{0,5000}>""")
_ODS_VALUE = re.compile(rb"""\s(?:office|calcext):[\w-]*value[\w-]*=("[^"]*"|'[^']*')""")
# A BOOLERR record, or a FORMULA record, whose flag says that its value is an error's code and not a boolean.
_XLS_ERRORS = (
    re.compile(rb"\x05\x02\x08\x00(?P<row>..)(?P<column>.)\x00..(?P<code>.)(?P<flag>\x01)", re.DOTALL),
    re.compile(rb"\x06\x00..(?P<row>..)(?P<column>.)\x00..(?P<flag>\x02)\x00(?P<code>.)\0\0\0\xff\xff", re.DOTALL),
)
_XLS_ERROR_NAMES = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


def is_workbook(archive: zipfile.ZipFile) -> bool:
    names = set(archive.namelist())
    return "xl/workbook.xml" in names or {"mimetype", "content.xml"} <= names


def read_workbook(data: bytes) -> Sheets:
    """An error cell is given as its text."""
    try:
        return _load(_checked_archive(data)) if data.startswith(b"PK") else _load_xls(data)
    except FileError:
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError):
        raise FileError(_DAMAGED) from None
    except (EOFError, OSError, RuntimeError, ValueError, LookupError, OverflowError):
        raise FileError(_DAMAGED) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # a Rust panic in calamine; its class cannot be imported
            raise FileError(_DAMAGED) from None
        raise


def _load(data: bytes) -> Sheets:
    from python_calamine import CalamineError, CalamineWorkbook  # large, and needed only for an import

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) > MAX_SHEETS:
            raise FileError(f"It has more than the limit of {MAX_SHEETS} sheets.")
        return [(name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in book.sheet_names]
    except CalamineError:
        raise FileError(_DAMAGED) from None


def _checked_archive(data: bytes) -> bytes:
    """Refuse an .xlsx or .ods that is too large, and return it with its error cells turned into text cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not is_workbook(archive):
            raise FileError("It is an archive or a kind of workbook that is not read. Give CSV, .xlsx, .xls or .ods.")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise FileError(_TOO_LARGE)
        members = {member.filename: archive.read(member) for member in archive.infolist()}
    if sum(map(_xlsx_span, members.values())) > MAX_SPANNED_CELLS:
        raise FileError(_TOO_WIDE)
    if "content.xml" in members:
        _OdsMeter().check(members["content.xml"])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, _ODS_ERROR.sub(_as_ods_text_cell, _XLSX_ERROR.sub(rb"\1str", content)))
    return packed.getvalue()


def _as_ods_text_cell(tag: re.Match[bytes]) -> bytes:
    return _ODS_VALUE.sub(b"", tag[0]).replace(b"-cell", b'-cell office:value-type="string"', 1)


def _xlsx_span(sheet: bytes) -> int:
    cells = _XLSX_REFERENCE.findall(sheet)
    columns = (
        sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1][:9])) for name in {c for c, _ in cells}
    )
    return max(columns, default=0) * max((int(row) for _, row in cells), default=0)


class _OdsMeter:
    """Measures what an .ods expands to, since a cell, a row or a space can say that it repeats any number of times."""

    def __init__(self) -> None:
        self.earlier_span = self.text_size = 0
        self.row = self.column = 0  # where the current cell ends
        self.height = self.width = 0  # of the current sheet, up to its last filled cell
        self.rows = self.columns = 1  # how often the current cell repeats

    def check(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._count_text(len(text))
        parser.Parse(content, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.earlier_span += self.height * self.width
            self.row = self.height = self.width = 0
        elif tag == "table:table-row":
            self.rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.rows, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.column += self.columns
            if values := [value for name, value in attributes.items() if "value" in name or "formula" in name]:
                self.height, self.width = self.row, max(self.width, self.column)
                if self.earlier_span + self.height * self.width > MAX_SPANNED_CELLS:
                    raise FileError(_TOO_WIDE)
                self._count_text(sum(map(len, values)))
        elif tag == "text:s":
            self._count_text(abs(int(attributes.get("text:c", 1))))

    def _count_text(self, size: int) -> None:
        if self.row == self.height and self.column <= self.width:  # not the white space after a run of empty cells
            size *= max(self.rows * self.columns, 1)
        self.text_size += size
        if self.text_size > MAX_UNPACKED:
            raise FileError(_TOO_LARGE)


def _load_xls(data: bytes) -> Sheets:
    """To find each error's sheet, a copy is loaded in which the errors are flagged as booleans."""
    sheets, copy, errors = _load(data), bytearray(data), {}
    for match in (match for pattern in _XLS_ERRORS for match in pattern.finditer(data)):
        copy[match.start("flag")] -= 1
        errors[int.from_bytes(match["row"], "little"), match["column"][0]] = _XLS_ERROR_NAMES.get(match["code"][0])
    if not errors:
        return sheets
    return [
        (
            name,
            [
                [
                    errors.get((row, column)) or "#N/A" if cell == "" and type(flagged) is bool else cell
                    for column, (cell, flagged) in enumerate(zip(*pair, strict=True))
                ]
                for row, pair in enumerate(zip(rows, flagged_rows, strict=True))
            ],
        )
        for (name, rows), (_, flagged_rows) in zip(sheets, _load(bytes(copy)), strict=True)
    ]
