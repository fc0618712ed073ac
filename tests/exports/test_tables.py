import csv
import io
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from unittest import mock

import pytest
from openpyxl import load_workbook

from tests.story import Story, browser_of
from tracker.imports import services as imports
from tracker.ledger.services import edit_note
from tracker.nights.services import play

HOSTILE = ["=1+1", "+1", "-1", "@SUM(A1)", "<r>x</r>", "http://example.test", "007", 'a,"b"']


def exported(story, table, kind):
    data = browser_of(story.owner).get(story.url("export", table, kind)).content
    if kind == "csv":
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    header, *rows = load_workbook(io.BytesIO(data)).active.rows
    return [{title.value: cell for title, cell in zip(header, row, strict=True)} for row in rows]


@pytest.mark.parametrize("table", ["nights", "book", "standings"])
def test_names_and_notes_stay_text(story, table):
    story.played(Ana=-len(HOSTILE), **dict.fromkeys(HOSTILE, 1))
    edit_note(story.by, story.club.entries.first(), "\t=cmd()")
    cells = [cell for row in exported(story, table, "xlsx") for cell in row.values()]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    assert {cell.value.strip() for cell in cells if cell.data_type == "s"} >= set(HOSTILE)
    rows = exported(story, table, "csv")
    assert {row["Player"] for row in rows} >= {f"'{name}" for name in HOSTILE[:4]} | set(HOSTILE[4:])
    assert {row.get("Note", "") for row in rows} <= {"", "'\t'=cmd()"}


def test_amounts_are_numbers_and_the_book_sums_to_zero(story):
    story.played(Ana="-12.10", Ben="12.10")
    ana = exported(story, "nights", "xlsx")[0]
    assert [ana[name].value for name in ("Player", "Buy-in", "Cash-out", "Result")] == ["Ana", 100, 87.9, -12.1]
    assert (ana["Date"].value.date(), ana["Result"].number_format) == (story.night.date, "0.00")
    assert sum(Decimal(row["Amount"]) for row in exported(story, "book", "csv")) == 0
    assert list(exported(story, "standings", "csv")[1].values()) == ["Ana", "1", "0", "-12.10", "-12.10"]


def test_a_friday_in_los_angeles_is_all_fridays(db):
    story = Story(time_zone="America/Los_Angeles")
    with mock.patch("django.utils.timezone.now", return_value=datetime(2025, 3, 8, 4, 0, tzinfo=UTC)):
        story.start("Ana Ben")
    play.buy_in(replace(story.by, at=datetime(2025, 3, 8, 8, 40, tzinfo=UTC)), story.seat("Ben"))
    story.count(Ana=60, Ben=0)
    story.close()
    book = exported(story, "book", "csv")
    assert {row["Date"] for row in [*book, *exported(story, "nights", "csv")]} == {"2025-03-07"}
    assert {row["Time"] for row in book if row["Kind"] == "buy_in"} == {"20:00", "00:40"}
    assert "Fri 7 Mar 2025" in browser_of(story.owner).get(story.url("statement", story.player("Ben").pk)).text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_nights_import_into_another_club(story, kind):
    story.played(Ana="-12.10", **{"=1+1": "12.10"})
    story.played(Ana=7, Ben=-7)
    data, other = browser_of(story.owner).get(story.url("export", "nights", kind)).content, Story()
    imports.confirm(other.by, imports.upload(other.by, [(f"nights.{kind}", data)]), paid=True)
    assert (other.results, other.club.nights.count()) == (story.results, 2)


def test_chips_bought_from_a_player_or_taken_off_are_in_the_buy_in_and_cash_out_columns(story):
    story.start("Ana Ben")
    play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 500)
    play.take_chips_off(story.by, story.seat("Ben"), 300)
    story.count(Ana=17, Ben=20)
    story.close()
    rows = {row["Player"]: (row["Buy-in"], row["Cash-out"], row["Result"]) for row in exported(story, "nights", "csv")}
    assert rows == {"Ana": ("20.00", "22.00", "2.00"), "Ben": ("25.00", "23.00", "-2.00")}
