import json
import re
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from tests.corpus import corpus
from tests.imports.sheets import BOTH, SAMPLES, nights, parts_of, xlsx
from tracker.imports.readers.choices import Choices
from tracker.imports.readers.duplicates import compare
from tracker.imports.readers.files import File, read_files

LEDGER = (SAMPLES / "donkhouse.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [
        LEDGER,
        LEDGER.replace("\n\n", "\n"),
        LEDGER.replace("\n", "\r\r\n"),
        xlsx({"Ledger": LEDGER}),
        LEDGER.replace("End time:,2025-03-22", "Total,40,40,0,,\nEnd time:,2025-03-22") + "Total,,120,-40,31.5,\n",
    ],
    ids=len,
)
def test_each_finished_session_is_a_night_of_the_evening_before_it_ended(content):
    parts = parts_of(content)
    assert (nights(*parts), "still running" in parts[0].skipped) == (BOTH[::-1], True)


def test_sessions_with_no_end_time_are_dated_one_by_one():
    undated = re.sub("End time.*\n", "", LEDGER).encode()
    parts = read_files([File("a.csv", undated)])
    assert [part.asks for part in parts] == [None, "date", "date"]
    answers = {part.sheet: Choices(date=date(2025, 3, day)) for part, day in zip(parts[1:], (21, 14), strict=True)}
    assert nights(*read_files([File("a.csv", undated, answers)])) == BOTH[::-1]


def test_downloads_that_overlap_repeat_a_session():
    earlier = re.sub(r"(?s)(?<=Contact\n).*?00:54:35\n\n", "", LEDGER)
    parts = read_files([File("a.csv", LEDGER.encode()), File("b.csv", earlier.encode())])
    assert [item.name for item in compare(parts).repeats] == ["b.csv"]


@pytest.mark.parametrize("name", ["g01/Degen_ledger.csv", "g01/FISH TANK_ledger.csv", "g02/test2.csv"])
def test_real_ledgers(name):
    expected = json.loads(corpus("donkhouse/expected.json").read_text("utf-8"))["files"][name]["nights"]
    for part, night in zip(parts_of(corpus(f"donkhouse/{name}").read_bytes()), expected, strict=True):
        assert bool(part.skipped) == (night.get("still_running", False) or len(night["net"]) == 1)
        if not part.skipped:
            (item,) = part.items
            ended = night["end_time"] and datetime.fromisoformat(night["end_time"])
            assert item.day == (ended and (ended - timedelta(hours=6)).date())
            assert {row.nickname: row.net for row in item.sittings} == {k: Decimal(v) for k, v in night["net"].items()}
