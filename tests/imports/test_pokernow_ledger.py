import csv
import io
from datetime import UTC, datetime
from decimal import Decimal

import openpyxl
import pytest

from games.formats.errors import FileError
from tests.imports.sheets import parts_of, read, xlsx
from tests.story import HEADER
from tracker.imports.readers.people import group_people

CLEAN = f"""{HEADER}
"Zoë",aaa1,2025-03-14T03:00:00.000Z,,2000,,3250,1250
"Ben, Jr",bbb2,2025-03-14T03:05:00.000Z,2025-03-14T05:00:00.000Z,2000,750,0,-1250
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def read_ledger(name, data):
    return read(data, name).items[0]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append([int(cell) if cell.lstrip("-").isdigit() else cell for cell in row])
    book.save(data)
    return data.getvalue()


def changed(old, new):
    return CLEAN.replace(old, new).encode()


RESAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "old Mac line ends": changed("\n", "\r"),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "title and empty rows": saved([["March game"], [], *ROWS, [""] * 8]),
    "total row": saved([*ROWS, ["Total", "", "", "", "4000", "750", "3250", "0"]]),
    "columns reversed": saved([row[::-1] for row in ROWS]),
    "header retyped": changed("player_nickname", " Player Nickname "),
    "thousands": changed("-1250", '"-1,250"'),
    "brackets": changed("-1250", "(1250)"),
    "decimal comma": changed("-1250", '"−1250,00"'),
    "local times": CLEAN.replace("2025-03-14T", "3/14/2025 ").replace(":00.000Z", "").encode(),
    "workbook": workbook(),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_resaved_ledger_reads_as_the_clean_one(way):
    ledger = read_ledger("x", RESAVED[way])
    assert [(row.nickname, row.net) for row in ledger.sittings] == [("Zoë", 1250), ("Ben, Jr", -1250)]
    assert ledger.fingerprint == read_ledger("x", CLEAN.encode()).fingerprint


REFUSED = {
    "It is empty": b" \n",
    "not a ledger": bytes(range(256)),
    "picture or a PDF": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "log, not a ledger": b"entry,at,order\nx,y,1\n",
    "header but no rows": HEADER.encode(),
    "no net column": changed(",net", ",gain"),
    "Line 3, net: “lots” is not an amount": changed("-1250", "lots"),
    "Line 3, net: “NaN”": changed("-1250", "NaN"),
    "Line 3, net: it is blank": changed("-1250", ""),
    "Line 2, buy_in: “-2000” cannot be negative": changed(",2000,", ",-2000,"),
    "Line 3, net: .* too large": changed("-1250", "9" * 20),
    "Line 3, net: .* too finely divided": changed("-1250", "-12.50001"),
    "Line 3 has more cells": changed('"Ben, Jr"', "Ben, Jr"),
    "Line 4 is a second header": (CLEAN * 2).encode(),
    "replaced the name with #NAME": changed("Zoë", "#NAME?"),
    "limit of 2 MB": CLEAN.encode() * 20_000,
    "damaged": workbook()[:900],
}


@pytest.mark.parametrize("why", REFUSED)
def test_a_file_that_cannot_be_used_says_why(why):
    with pytest.raises(FileError, match=why):
        read_ledger("x", REFUSED[why])


def test_a_date_that_could_be_read_two_ways_is_not_guessed():
    text = CLEAN.replace("2025-03-14T", "03/04/2025 ").replace(":00.000Z", "")
    assert "day or the month first" in str(read(text).problem)
    assert read(text, date_order="dmy").items[0].began.month == 4


def test_a_workbook_may_have_a_ledger_on_each_sheet():
    sheets = {name: f"{HEADER}\nAna,aaa1,,,5,,{5 + net},{net}" for name, net in {"One": 1, "Two": 2}.items()}
    assert [(part.layout, part.items[0].gap) for part in parts_of(xlsx(sheets))] == [("ledger", 1), ("ledger", 2)]


def test_net_is_followed_where_the_other_columns_disagree():
    ledger = read_ledger("x", changed("-1250", "-1200"))
    assert (ledger.gap, ledger.notes) == (
        Decimal(50),
        ["On line 3, net disagrees with the other columns. Net is followed."],
    )


def test_a_night_is_dated_by_most_of_its_rows():
    ledger = read_ledger("x", f"{CLEAN}Cy,ccc3,2024-11-01T03:00:00.000Z,,5,,5,0".encode())
    assert ledger.began == datetime(2025, 3, 14, 3, tzinfo=UTC)
    assert "span 134 days" in ledger.notes[0]


def test_ids_tie_names_within_a_ledger_and_not_across_them():
    def rows(*people):
        return read_ledger("x", "\n".join([HEADER, *(f"{person},,,1,,1,0" for person in people)]).encode())

    people = group_people([rows("Ben,id1", "Benny,id1", "Cy,id2"), rows("BENNY,id3", "B,id3", "Di,id2")])
    assert [person.spellings for person in people] == [["Ben", "Benny", "BENNY", "B"], ["Cy"], ["Di"]]
