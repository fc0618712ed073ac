"""Made-up sheets of the same two nights, in each layout."""

import io
import zipfile
from datetime import date
from decimal import Decimal
from pathlib import Path

import openpyxl
import xlwt

from tracker.imports.readers.choices import Choices
from tracker.imports.readers.files import File, read_files

SAMPLES = Path(__file__).parent / "samples"
LONG = """Date,Player,Buy-in,Cash-out,Net
2025-03-14,Ana,20,32.50,12.50
2025-03-14,Ben,40,17.50,-22.50
2025-03-14,Zoë,20,30,10
2025-03-21,Ana,20,0,-20
2025-03-21,Ben,20,40,20
"""
BY_PLAYER = """Date,Ana,Ben,Zoë
2025-03-14,12.50,-22.50,10
2025-03-21,-20,20,
"""
BY_NIGHT = """Player,2025-03-14,2025-03-21
Ana,12.50,-20
Ben,-22.50,20
Zoë,10,
"""
SPLITWISE = """Date,Description,Category,Cost,Currency,Ana,Ben,Zoë

2025-03-14,Friday,General,22.50,USD,12.50,-22.50,10.00
2025-03-21,Friday,General,20.00,USD,-20.00,20.00,0.00

2025-04-01,Total balance, , ,USD,-7.50,-2.50,10.00
"""
BUSY_SPLITWISE = """Date,Description,Category,Cost,Currency,Ana,Ben,Zoë
2025-03-14,Friday,General,22.50,USD,12.50,-22.50,10.00
2025-03-14,Pizza for poker,General,30.00,USD,20.00,-10.00,-10.00
2025-03-15,Ben paid Ana,Payment,15.00,USD,-15.00,15.00,0.00
2025-03-18,New chips,Household supplies,6.00,USD,-2.00,-2.00,4.00
2025-03-21,Friday,General,20.00,USD,-20.00,20.00,0.00
2025-04-01,Total balance, , ,USD,-4.50,0.50,4.00
"""
ONE_NIGHT = """Player,Buy-in,Cash-out
Ana,$20.00,$32.50
Ben,$40.00,$17.50
Zoë,$20.00,$30.00
"""
OPENING = "Name,Opening balance\nAna,30\nBen,-30\n"
FIRST = (date(2025, 3, 14), {"Ana": Decimal("12.5"), "Ben": Decimal("-22.5"), "Zoë": 10})
BOTH = [FIRST, (date(2025, 3, 21), {"Ana": -20, "Ben": 20})]


def parts_of(content, name="poker.csv", **choices):
    return read_files(
        [File(name, content if isinstance(content, bytes) else content.encode(), usual=Choices(**choices))]
    )


def read(content, name="poker.csv", **choices):
    (part,) = parts_of(content, name, **choices)
    return part


def nights(*parts):
    assert [part.problem for part in parts] == [None] * len(parts)
    items = [item for part in parts if not part.skipped for item in part.items]
    return [(item.day, {row.nickname: row.net for row in item.sittings}) for item in items]


def _typed(cell):
    for kind in (date.fromisoformat, float):
        try:
            return kind(cell)
        except ValueError:
            pass
    return cell or None


def xlsx(sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append([_typed(cell) for cell in line.split(",")])
    book.save(data)
    return data.getvalue()


def xls(sheets):
    book, data, dated = xlwt.Workbook(), io.BytesIO(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, text in sheets.items():
        sheet = book.add_sheet(name)
        for row, line in enumerate(text.splitlines()):
            for column, cell in enumerate(map(_typed, line.split(","))):
                if isinstance(cell, date):
                    sheet.write(row, column, cell, dated)
                elif cell == "#REF!":
                    sheet.row(row).set_cell_error(column, cell)
                else:
                    sheet.write(row, column, cell)
    book.save(data)
    return data.getvalue()


def _ods_cell(text):
    value = _typed(text)
    if isinstance(value, date):
        kind = f'office:value-type="date" office:date-value="{value}"'
    elif isinstance(value, float):
        kind = f'office:value-type="float" office:value="{value}"'
    elif text.startswith("#"):  # as LibreOffice saves an error
        kind = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    else:
        kind = 'office:value-type="string"' if text else ""
    return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"


def ods(sheets, more_rows=""):
    """Each row and each sheet ends in a long run of empty cells, as LibreOffice saves them."""
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    tables = ""
    for name, text in sheets.items():
        cells = ("".join(map(_ods_cell, line.split(","))) for line in text.splitlines())
        rows = "".join(f"<table:table-row>{row}{padding}</table:table-row>" for row in cells) + more_rows
        rows += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
        tables += f'<table:table table:name="{name}">{rows}</table:table>'
    return zipped_ods(f"<office:spreadsheet>{tables}</office:spreadsheet>")


def zipped_ods(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", content)
    return data.getvalue()
