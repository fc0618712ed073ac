"""Tables as CSV and as Excel workbooks, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

Cell = str | int | Decimal | date | None
TYPES = {"csv": "text/csv; charset=utf-8", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
_FORMULA_START = re.compile(r"""^(?= *[=+\-@\t\r\n＝＋－＠])|(?<=[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])""")
_ROWS_A_SHEET = 2**20 - 1


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def as_csv(table: Spreadsheet) -> bytes:
    """CSV has no types, so text that a spreadsheet would run gets an apostrophe before it.

    Where the list separator is `;` or a tab, a spreadsheet splits there too, and ignores quotes that do not begin one
    of its own cells. So the apostrophe also goes after those, and after a line break.
    """
    out = io.StringIO()
    csv.writer(out).writerows(
        [_FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for rows in ([table.header], table.rows)
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")  # without the byte order mark, Excel misreads accents


def as_xlsx(*tables: Spreadsheet) -> bytes:
    from xlsxwriter import Workbook  # large, and many sites never need it
    from xlsxwriter.worksheet import Worksheet

    out = io.BytesIO()
    with Workbook(out, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        bold = book.add_format({"bold": True})
        places = [book.add_format({"num_format": f"0.{'0' * digits}".rstrip(".")}) for digits in range(5)]

        def new_sheet(table: Spreadsheet, part: int) -> Worksheet:
            sheet = book.add_worksheet(f"{table.title} {part + 1}" if part else table.title)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(table.header) - 1, 16)
            for column, title in enumerate(table.header):
                sheet.write_string(0, column, title, bold)
            return sheet

        for table in tables:
            sheet = new_sheet(table, 0)
            for place, row in enumerate(table.rows):
                part, line = divmod(place, _ROWS_A_SHEET)
                if part and not line:
                    sheet = new_sheet(table, part)
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        # XlsxWriter treats "<r>...</r>" as rich-text markup. A trailing space prevents that.
                        sheet.write_string(line + 1, column, f"{cell} " if cell.endswith("</r>") else cell)
                    elif isinstance(cell, Decimal):
                        sheet.write_number(line + 1, column, cell, places[-int(cell.as_tuple().exponent)])
                    elif cell is not None:
                        sheet.write(line + 1, column, cell)
    return out.getvalue()


def download(name: str, kind: str, *tables: Spreadsheet) -> HttpResponse:
    """A CSV file holds only the first table."""
    if kind not in TYPES:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.{kind}") or ""}
    return HttpResponse(as_csv(tables[0]) if kind == "csv" else as_xlsx(*tables), TYPES[kind], headers=headers)
