from datetime import UTC, date, datetime

import pytest

from games.formats.errors import FileError
from tracker.bankroll.pbt_reader import read_export
from tracker.imports.readers.cells import read_times
from tracker.imports.readers.choices import Choices, QuestionError
from tracker.imports.readers.dates import NO_YEAR, day_in


def read(text, order=None):
    return read_times({(2, "start"): text}, Choices(date_order=order))[2, "start"]


@pytest.mark.parametrize(
    ("text", "hour", "minute"),
    [
        ("1 Mar 2025", 12, 0),
        ("2025-03-01", 12, 0),
        ("1. März 2025 19:30", 19, 30),
        ("March 1st, 2025 at 7:30 p.m.", 19, 30),
        ("01/03/25, 12:05 AM", 0, 5),
        ("2025-03-01T19:30:00.000Z", 19, 30),
        ("2025/03/01 19:30:00 UTC", 19, 30),
        ("Sat Mar 01 2025 19:30:00 GMT+0100", 18, 30),
        ("45717.8125", 19, 30),
        ("1 Mar 2025 7pm", 19, 0),
        ("01.03.2025 19.30", 19, 30),
        ("1. März 2025, 19.30 Uhr", 19, 30),
        ("1 mars 2025 19h30", 19, 30),
        ("202503011930", 19, 30),
        ("20250301_193000", 19, 30),
        ("Game 12, 1 March 2025", 12, 0),
        ("March 2025", 12, 0),
    ],
)
def test_a_ledgers_times_and_a_sheets_dates_are_read_alike(text, hour, minute):
    assert read(text, "dmy") == datetime(2025, 3, 1, hour, minute, tzinfo=UTC)
    assert day_in(text, "dmy") == date(2025, 3, 1)


@pytest.mark.parametrize(
    "text", ["1 Mar", "30 Feb 2025", "1 Mar 2025 25:00", "13.03.2025 1930", "1 Mar 2025 19:30 PST"]
)
def test_a_time_that_cannot_be_read_in_full_is_refused(text):
    with pytest.raises(FileError, match=r"Line 2, start: .* is not a time"):
        read(text)


def test_a_time_that_could_have_the_day_or_the_month_first_is_asked_about():
    with pytest.raises(QuestionError, match="the day or the month first"):
        read("01/03/2025 19:30")


@pytest.mark.parametrize(("text", "year"), [("31/12/99", 1999), ("31 Dec 99", 1999), ("31.12.05", 2005)])
def test_a_year_of_two_digits_may_be_in_the_last_century(text, year):
    assert day_in(text, "dmy") == date(year, 12, 31)


@pytest.mark.parametrize(
    "text", ["2/20 -1", "2/20 (2)", "2/20 #2", "2/20b", "Game 3 Feb 20", "2/20 game 2", "2/20 7pm"]
)
def test_a_games_number_or_a_time_is_not_taken_for_a_year(text):
    assert day_in(text, "mdy") == date(NO_YEAR, 2, 20)


@pytest.mark.parametrize(
    "text",
    [
        *("1 Mar 2025", "March 1st 2025 7pm", "202503011930", "2025年3月1日", "45717", "March 2025"),
        *("1 Mar 2025 19:30 PST", "19:30 1 Mar 2025", "01.03.2025 19.30", "Game 3 - 1 Mar 2025"),
    ],
)
def test_the_bankroll_takes_the_same_spellings_as_a_sheet(text):
    rows = f"starttime;currency;buyin;cashout;netprofit\n{text};EUR;20;32,50;12,50\n"
    (game,), _ = read_export(rows.encode(), lambda currency: 2)
    assert game.start.date() == day_in(text, "dmy") == date(2025, 3, 1)
