import json

import pytest

from tests.corpus import corpus
from tests.formats.reading import SAMPLES
from tests.imports import sheets
from tests.story import ledger

QUARTERED = {
    "game": "splits",
    "targets": ["13", "33"],
    "players": [
        {"name": name, "cards": cards.split(), "contributed": 40}
        for name, cards in {"Ann": "7d 5s", "Bob": "8c 6h", "Cal": "Th Td 9s 2h"}.items()
    ],
}
FILES = {
    "hand.json": json.dumps(QUARTERED),
    "twice.json": json.dumps([QUARTERED, QUARTERED]).replace("2h", "7d"),
    "nan.json": json.dumps(QUARTERED).replace("40", "NaN"),
    "empty.json": "",
    "hand.phh": SAMPLES["hand.phh"],
    "march.csv": ledger(Ann=1250, Bob=-1250),
    "april.csv": ledger("2025-04-05", ann=-250, Cal=250),
    "short.csv": ledger("2025-05-03", Ann=100, Bob=-600),
    "long.csv": sheets.LONG,
    "club.xlsx": sheets.xlsx({"Nights": sheets.BY_NIGHT, "Start": sheets.OPENING}),
    "edited.csv": sheets.BY_PLAYER.replace("-20,20", "-25,25"),
    "rupees.csv": sheets.BUSY_SPLITWISE.replace("USD", "INR"),
    "undated.csv": sheets.ONE_NIGHT,
    "unclear.csv": "Date;Ann;Bob\n03/04/2025;1,200;-1,200\n",
    "2025-02-07.csv": "Name,Net\nAnn,1\nBob,-2\n",
    "other.csv": "Name,Net\nAnn,1\nBob,-3\n",
    "owed.csv": sheets.OPENING.replace("-30", "-29"),
}


def test_showdown_says_who_gets_what_and_why(homegame):
    said = homegame("showdown", "hand.json", files=FILES).stdout
    assert said.startswith("Ann gets 30, Bob gets 30, Cal gets 60.")
    assert "Cal’s 31 is nearest 33 and takes half." in said


def test_showdown_passes_the_splits_cases(homegame):
    path = corpus("splits/showdowns.json")
    answers = [json.loads(line)["payouts"] for line in homegame("showdown", path, "--json").stdout.splitlines()]
    assert len(answers) == 40
    assert answers == [case["expected"] for case in json.loads(path.read_text("utf-8"))]


def test_equity_is_exact_or_says_that_it_is_not(homegame):
    answer = json.loads(homegame("equity", "AsKs", "QhQd", "--json").stdout)
    assert (answer["equity"], answer["exact"]) == ([0.462145, 0.537855], True)
    assert "An estimate, from a seeded sample" in homegame("equity", "AsKs", "??", "--board", "2c 3c 4d").stdout


def test_settle_merges_names_and_says_so(homegame):
    answer = json.loads(homegame("settle", "march.csv", "april.csv", "--cents", "--json", files=FILES).stdout)
    assert answer["balances"] == {"Ann": "10.00", "Cal": "2.50", "Bob": "-12.50"}
    assert {"from": "Bob", "to": "Cal", "amount": "2.50"} in answer["transfers"]
    assert (len(answer["transfers"]), answer["minimal"], answer["merged"]) == (2, True, {"Ann": ["ann"]})
    assert "Bob pays Ann 1250" in homegame("settle", "march.csv").stdout


@pytest.mark.parametrize(
    ("args", "ana"),
    [
        ("long.csv", "-7.50"),
        ("long.csv club.xlsx", "22.50"),
        ("club.xlsx --skip-sheet start", "-7.50"),
        ("long.csv edited.csv --different 2025-03-21", "-32.50"),
        ("rupees.csv", "-4.50"),
        ("undated.csv --cents", "0.1250"),
    ],
)
def test_settle_reads_sheets_and_counts_each_night_once(homegame, args, ana):
    assert json.loads(homegame("settle", *args.split(), "--json", files=FILES).stdout)["balances"]["Ana"] == ana


@pytest.mark.parametrize(
    "args",
    [
        ("showdown", "hand.json"),
        ("settle", "march.csv", "club.xlsx"),
        ("verify", "hand.phh"),
        ("equity", "AsKs", "QhQd"),
    ],
)
def test_commands_that_need_no_database_do_not_load_django(homegame, tmp_path, args):
    done = homegame(*args, files=FILES, PYTHONPROFILEIMPORTTIME="1", HOMEGAME_DATA=str(tmp_path / "unmade"))
    assert (done.returncode, "games" in done.stderr or "money" in done.stderr) == (0, True)
    assert "django" not in done.stderr
    assert not (tmp_path / "unmade").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "why"),
    [
        ("showdown twice.json", "showdown 1: 7♦ is given twice"),
        ("showdown march.csv", "It is not JSON. Line 1"),
        ("showdown nan.json", "Ann’s “contributed” must be a whole number"),
        ("showdown empty.json", "It is empty"),
        ("showdown missing.json", "No such file"),
        ("verify march.csv", "It is a PokerNow ledger"),
        ("verify hand.phh --phh hand.phh", "hand.phh: File exists"),
        ("equity AsKs AsQd", "A♠ is given twice"),
        ("equity AsKs Qh", "Write ? for a card"),
        ("equity AsKs QhQd --board 2c3x4d", "“3x” is not a card"),
        ("settle short.csv --cents", "It is 5.00 short"),
        ("settle hand.json", "not a ledger"),
        ("settle unclear.csv", "“1,200” could have a decimal mark or a mark for thousands. Give --decimal-mark"),
        ("settle unclear.csv long.csv --decimal-mark .", "day or the month first. Give --date-order"),
        ("settle long.csv edited.csv", "with other rows. Give only one. If it is not, give --different 2025-03-21"),
        ("settle club.xlsx --skip-sheet Nope", "with one called “Nope”"),
        ("settle owed.csv", "It is 1 over"),
        ("settle long.csv --date 14/3", "is not a date such as"),
        ("import unclear.csv --club Fridays --decimal-mark .", "day or the month first. Give --date-order"),
        ("import undated.csv --club Fridays", "There is no date in it or in its name. When was it played? Give --date"),
        ("import rupees.csv --club Fridays --currency USD", "in INR, and the club’s book is in USD"),
        ("import march.csv hand.json --club Fridays", "hand.json: It is not a ledger"),
        ("import march.csv --club Fridays --time-zone Mars", "“Mars” is not a time zone"),
        ("standings --club Fridays", "no club called Fridays"),
    ],
)
def test_input_that_cannot_be_used_exits_2(homegame, args, why):
    done = homegame(*args.split(), files=FILES)
    assert (done.returncode, done.stdout) == (2, "")
    assert why in done.stderr
    assert "Traceback" not in done.stderr


def test_import_and_standings(homegame, site_settings):
    def run(*args):
        done = homegame(*args, "--club", "Fridays", files=FILES, **site_settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Left open: Sat 3 May 2025 is $5.00 short" in run("import", "march.csv", "short.csv", "--cents")
    assert "Imported 1 night " in run("import", "march.csv", "april.csv", "--cents", "--paid")
    assert json.loads(run("standings", "--json"))["players"] == [
        {"name": "Ann", "nights": 2, "result": "10.00", "balance": "12.50"},
        {"name": "Cal", "nights": 1, "result": "2.50", "balance": "0.00"},
        {"name": "Bob", "nights": 1, "result": "-12.50", "balance": "-12.50"},
    ]


@pytest.mark.slow
def test_import_reads_sheets_with_the_answers_that_its_flags_give(homegame, site_settings):
    def run(*args):
        done = homegame(*args, "--club", "Fridays", files=FILES, **site_settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Booked 2 expenses.\nBooked 1 payment." in run("import", "rupees.csv")
    assert "Imported 0 nights" in run("import", "club.xlsx", "--skip-sheet", "Start")
    assert "Imported 1 night " in run("import", "edited.csv", "--different", "2025-03-21", "--paid")
    assert "Imported 1 night " in run("import", "unclear.csv", "--date-order", "dmy", "--decimal-mark", ",")
    said = run("import", "2025-02-07.csv", "other.csv", "--date", "2025-01-03")
    assert ("Fri 7 Feb 2025 is ₹1.00 short" in said, "Fri 3 Jan 2025 is ₹2.00 short" in said) == (True, True)
    assert "₹" in run("standings")
    standings = {
        row["name"]: (row["result"], row["balance"]) for row in json.loads(run("standings", "--json"))["players"]
    }
    assert (standings["Ana"], standings["Ann"]) == (("-32.50", "-4.50"), ("1.20", "1.20"))
