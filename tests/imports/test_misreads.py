"""Sheets whose figures are easily taken for something that they are not."""

import json
import re
from datetime import date
from decimal import Decimal

import pytest

from games.formats.errors import FileError
from tests.imports.sheets import BOTH, BY_NIGHT, BY_PLAYER, LONG, SAMPLES, nights, ods, parts_of, read, xls, xlsx
from tracker.cli import main
from tracker.imports import services
from tracker.imports.preview import Preview
from tracker.imports.readers.choices import Choices, Column

BALANCES = {
    "date-and-time-run-together.csv": "Ana 45 Ben 5 Cy -50",
    "game-numbers-among-dates.csv": "Ana 3 Ben 18 Cy -21",
    "second-game-of-a-day.csv": "Ana 10 Ben -28 Cy 18",
    "big-blind-row.csv": "Ana 950 Ben -1350 Cy 400",
    "spliit-export.csv": "Ana 21 Ben -6 Cy -15",
    "running-totals.csv": "Ana 35 Ben -65 Carl 30",
    "balance-column.csv": "Ana 35 Ben -35",
    "in-and-out-for-each-night.csv": "Ana -10 Ben 15 Carl -5",
    "in-and-out-for-each-player.csv": "Ana 30.5 Ben 30.5 Carl -52.5 Dee -90.5 Eve 14 Per 72.5 Max 15.5 Jan -20",
    "months.csv": "Ana -2 Ben -2 Carl 4",
    "plain.ods": "Ana 10 Ben -10",
}


@pytest.fixture
def settle(capsys, monkeypatch):
    monkeypatch.setattr("tracker.cli.set_up_output", lambda: None)

    def run(path, *flags):
        status, printed = main(["settle", "--json", *flags, str(SAMPLES / path)]), capsys.readouterr()
        return json.loads(printed.out) if status == 0 else (status, printed.err)

    return run


@pytest.mark.parametrize("name", BALANCES)
def test_the_samples_settle(settle, name):
    answer, words = settle(name), BALANCES[name].split()
    expected = dict(zip(words[::2], map(Decimal, words[1::2]), strict=True))
    assert {player: Decimal(amount) for player, amount in answer["balances"].items()} == expected
    assert any("--running-totals" in each for each in answer["warnings"]) == (name == "balance-column.csv")


@pytest.mark.parametrize(("name", "why"), [("league-places-no-money.csv", "results"), ("broken-cells.xlsx", "#REF!")])
def test_the_samples_that_cannot_settle_say_why(settle, name, why):
    status, message = settle(name)
    assert (status, why in message) == (2, True)


RUNNING = {
    "a title": "Running totals\nDate,Ana,Ben,Zoë\n2025-03-14,12.5,-22.5,10\n2025-03-21,-7.5,-2.5,10\n",
    "newest first": "Cumulative\nDate,Ana,Ben,Zoë\n2025-03-21,-7.5,-2.5,\n2025-03-14,12.5,-22.5,10\n",
    "a title, with the last row again": "Running totals\nDate,Ana,Ben,Zoë,Sum\n2025-03-14,12.5,-22.5,10,0\n"
    "2025-03-21,-7.5,-2.5,10,0\nTotal,-7.5,-2.5,10,0\n",
    "the corner": "Total so far,2025-03-14,2025-03-21\nAna,12.5,-7.5\nBen,-22.5,-2.5\nZoë,10,10\n",
    "each title": "Date,Ana (running total),Ben (running total),Zoë (running total)\n"
    "2025-03-14,12.5,-22.5,10\n2025-03-21,-7.5,-2.5,10\n",
    "a column": "Date,Name,Running total\n2025-03-14,Ana,12.5\n2025-03-14,Ben,-22.5\n2025-03-14,Zoë,10\n"
    "2025-03-21,Ana,-7.5\n2025-03-21,Ben,-2.5\n",
    "cumulative profit": "Date,Name,Cumulative profit\n2025-03-14,Ana,12.5\n2025-03-14,Ben,-22.5\n2025-03-14,Zoë,10\n"
    "2025-03-21,Ana,-7.5\n2025-03-21,Ben,-2.5\n",
}


@pytest.mark.parametrize("where", RUNNING)
def test_running_totals_are_read_where_the_sheet_says_so(where):
    part = read(RUNNING[where])
    assert (sorted(nights(part), key=lambda night: night[0]), part.looks_like_totals) == (BOTH, False)
    assert not read(RUNNING[where], running_totals=False).running_totals


@pytest.mark.parametrize(
    "sheet",
    [
        "Running totals\n" + LONG,
        "Running totals\n" + BY_PLAYER + "Total,-7.5,-2.5,10\n",
        "Results and running totals\n" + BY_NIGHT,
        "Date,Ana,Ana total,Ben,Ben total,Zoë,Zoë total\n2025-03-14,12.5,12.5,-22.5,-22.5,10,10\n"
        "2025-03-21,-20,-7.5,20,-2.5,,10\n",
    ],
)
def test_results_beside_running_totals_are_read_as_results(sheet):
    assert nights(read(sheet)) == BOTH


def test_figures_that_only_look_like_running_totals_are_marked_until_the_host_answers():
    sheet = (SAMPLES / "running-totals.csv").read_text().partition("\n")[2]
    parts = [read(sheet, running_totals=answer) for answer in (None, False, True)]
    assert [(part.looks_like_totals, nights(part)[-1][1]["Ben"]) for part in parts] == [
        (True, -65),
        (False, -65),
        (False, -20),
    ]


def test_running_totals_with_their_sum_below_are_asked_about():
    assert read((SAMPLES / "running-totals.csv").read_text() + "Total,75,-145,70\n").looks_like_totals


def test_running_totals_that_start_again_are_refused():
    sheet = "Running totals\nDate,Ana,Ben\n2025-03-07,5,-5\n2025-03-14,0,0\n2025-03-21,2,-2\n"
    assert "go back to zero" in str(read(sheet).problem)


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ana,Ben,Cy,Di\n2025-03-14,5,-5,#REF!,#REF!\n2025-03-21,1,-1,#REF!,#REF!",
        "Game,Ana,Ben\nFirst,5,-5\nSecond,#REF!,#REF!",
        "Name,2025-03-14\nAna,5\nBen,-5\nCy,#REF!",
        "Name,Net\nAna,5\nBen,-5\nCy,#REF!",
    ],
)
def test_an_error_cell_is_not_a_blank(workbook, sheet):
    assert "“#REF!” is not an amount" in str(read(workbook({"Poker": sheet})).problem)


def test_an_error_in_a_column_that_is_not_used_does_no_harm():
    sheet = LONG.replace("\n", ",#REF!\n").replace("Net,#REF!", "Net,Average")
    assert nights(read(xlsx({"Poker": sheet}))) == BOTH


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ('<table:table-cell table:number-columns-repeated="9999999"/>{}', "span more than"),
        ("<table:table-cell office:value-type='string'><text:s text:c='9999999999'/></table:table-cell>", "unpacks to"),
    ],
)
def test_an_ods_that_expands_past_the_limits_is_refused(row, why):
    row = row.format('<table:table-cell office:value-type="float" office:value="1"/>')
    with pytest.raises(FileError, match=why):
        read(ods({"Poker": LONG}, f"<table:table-row>{row}</table:table-row>"))


@pytest.mark.parametrize(
    "sheet",
    [
        BY_NIGHT.replace("\nAna", "\nSB,0.25,0.5\nBig blind,0.5,1\nAna"),
        BY_NIGHT + "Stakes,0.25/0.50,1/2\nLocation,Ana's,Ben's\n",
        "Date,BB,Ana,Ben,Zoë\n2025-03-14,1,12.50,-22.50,10\n2025-03-21,2,-20,20,\n",
        "Date,Ana,Ben,Zoë,Knockouts\n2025-03-14,12.50,-22.50,10,3\n2025-03-21,-20,20,,\n",
        "Date,Name,Net\n2025-03-14,Big blind,1\n2025-03-14,Ana,12.5\n2025-03-14,Ben,-22.5\n2025-03-14,Zoë,10\n"
        "2025-03-21,Ana,-20\n2025-03-21,Ben,20\n",
    ],
)
def test_stakes_are_not_a_player(sheet):
    assert nights(read(sheet)) == BOTH


def test_a_row_in_any_language_is_no_player_if_every_night_balances_without_it():
    part = read("Jina,2025-03-07,2025-03-14,2025-03-21\nKipofu,1,1,2\nAna,5,-3,4\nBen,-5,3,-4\n")
    assert ([item.gap for item in part.items], part.notes) == ([0, 0, 0], ["Left out (not a player): line 2."])


@pytest.mark.parametrize("sheet", [LONG, BY_PLAYER, BY_NIGHT])
@pytest.mark.parametrize("name", ["BB", "KO"])
def test_a_winner_may_have_the_initials_of_a_stake(sheet, name):
    assert nights(read(sheet.replace("Zoë", name)))[0][1][name] == 10


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Name,Place,Knockouts\n2025-03-14,Ana,1,2\n2025-03-14,Ben,2,0\n2025-03-14,Cy,3,0\n",
        "Name,Points,KOs\nAna,100,12\nBen,70,11\nCy,50,0\n",
        "Name,Buy-in,Result\nAna,20,1\nBen,20,3\nCy,20,2\n",
        "Name,Games,Wins\nAna,12,5\nBen,11,4\nCy,12,3\n",
        "Jina,Kwanza,Pili\nAna,2,0\nBen,0,1\nCy,4,1\n",
        "Name,2025-03-14,2025-03-21\nAna,1,3\nBen,2,1\nCy,3,2\n",
        "Date,Ana,Ben,Cy\n2025-03-14,1,2,3\n2025-03-21,3,1,2\n",
    ],
)
def test_places_and_counts_are_not_money(sheet):
    part = read(sheet, "2025-03-14.csv")
    assert (part.items, "results" in str(part.problem)) == ([], True)


def test_a_tournaments_money_is_found_among_its_counts():
    sheet = "Name,Place,Knockouts,Buy-in,Prize\nAna,1,2,20,40\nBen,2,0,20,20\nCy,3,0,20,0\n"
    assert nights(read(sheet, "2025-03-14.csv"))[0][1] == {"Ana": 20, "Ben": 0, "Cy": -20}


@pytest.mark.parametrize("tab", ["All time", "Jumla"])
def test_a_tab_of_totals_is_no_night_though_a_name_is_misspelt(tab):
    sheets = {
        "14.3.2025": "Name,Net\nAna,12\nBen,-22\nZoë,10",
        "21.3.2025": "Name,Net\nAna,-20\nBenn,25\nZoë,-5",
        tab: "Name,Net\nAna,-8\nBen,3\nZoë,5",
    }
    assert [bool(part.skipped) for part in parts_of(xlsx(sheets), "poker.xlsx")] == [False, False, True]


PAIRED = {
    "Date,Ana in,Ana out,Ben in,Ben out,Zoë in,Zoë out,Total in,Total out\n": "by-player",
    "Date,Buy-in Ana,Cash-out Ana,Buy-in Ben,Cash-out Ben,Buy-in Zoë,Cash-out Zoë,,\n": "by-player",
    ",Ana,,Ben,,Zoë,,Total,\nDate,In,Out,In,Out,In,Out,In,Out\n": "by-player",
    "Player,14/3/25 buy-in,14/3/25 cash-out,21/3/25 buy-in,21/3/25 cash-out\n": "by-night",
    "Player,2025-03-14,,2025-03-21,\n,Buy-in,Cash-out,Buy-in,Cash-out\n": "by-night",
}
PAIRED_ROWS = {
    "by-player": "2025-03-14,20,32.50,40,17.50,20,30,80,80\n2025-03-21,20,0,20,40,,,40,40\n",
    "by-night": "Ana,20,32.50,20,0\nBen,40,17.50,20,40\nZoë,20,30,,\nTotal,80,80,40,40\n",
}


@pytest.mark.parametrize("header", PAIRED)
def test_a_buy_in_and_a_cash_out_column_for_each_player_or_night(header):
    sheet = header + PAIRED_ROWS[PAIRED[header]]
    part = read(sheet)
    assert (part.layout, nights(part)) == (PAIRED[header], BOTH)
    assert [row.buy_in for row in part.items[0].sittings] == [20, 40, 20]
    assert "it is blank" in str(read(sheet.replace("17.50", "")).problem)


@pytest.mark.parametrize("spelling", ["%b %Y", "%B %Y", "%Y-%m", "%m/%Y", "%b-%y"])
def test_a_month_is_dated_its_first_day_and_it_says_so(spelling):
    part = read(f"Month,Ana,Ben\n{date(2023, 1, 9):{spelling}},5,-5\n{date(2023, 2, 9):{spelling}},-1,1\n")
    assert [day for day, _ in nights(part)] == [date(2023, 1, 1), date(2023, 2, 1)]
    assert "first of that month" in part.notes[0]


def test_a_month_among_days_is_a_subtotal_and_a_month_in_a_files_name_is_no_date():
    assert nights(read(BY_PLAYER + "March 2025,-7.5,-2.5,10\n")) == BOTH
    assert "not written like the other dates" in str(read(BY_PLAYER + "March 2025,1,-1,\n").problem)
    assert read("Name,Net\nAna,5\nBen,-5\n", "March 2025.csv").asks == "date"


@pytest.mark.parametrize("sheet", [LONG, BY_PLAYER, BY_NIGHT])
def test_a_games_number_among_dates_is_asked_about(sheet):
    sheet = sheet.replace("2025-03-21", "7")
    assert (read(sheet).asks, read(sheet).money_problem) == ("date", None)
    assert nights(read(sheet, date=date(2025, 3, 21))) == BOTH


SPLIIT = (SAMPLES / "spliit-export.csv").read_text().partition("\n")[0] + "\n2026-02-06,"


@pytest.mark.parametrize(
    ("row", "kind", "nets"),
    [
        ("Chips,General,USD,10.00,No,Evenly,3.33,-3.33,-3.33", "expense", ["6.66", "-3.33", "-3.33"]),
        ("Poker,General,USD,30.00,No,By amount,0,-10,-20", "night", ["30", "-10", "-20"]),
        ("Thanks,Payment,USD,5.00,Yes,Evenly,5,-5,0", "payment", ["5", "-5"]),
    ],
)
def test_spliits_payer_is_owed_the_other_shares(row, kind, nets):
    (item,) = read(SPLIIT + row).items
    assert (item.kind, [each.net for each in item.sittings]) == (kind, list(map(Decimal, nets)))


def test_a_hosts_remarks_beside_spliits_columns_are_no_player():
    (item,) = read(SPLIIT.replace("\n", ",Remarks\n") + "Chips,General,USD,9.00,No,Evenly,3,-3,-3,checked").items
    assert [each.net for each in item.sittings] == [6, -3, -3]


def test_spliit_that_does_not_name_the_payer_is_refused():
    assert "does not say who paid" in str(read(SPLIIT + "Thanks,Payment,USD,5.00,Yes,Evenly,0,-5,0").problem)


IDS = (
    "Date,{},Player name,Net\n2025-03-14,17,Ana,5\n2025-03-14,42,Ben,-5\n2025-03-21,17,Shark,1\n2025-03-21,42,Ben,-1\n"
)


@pytest.mark.parametrize("title", ["Player ID", "ID"])
def test_a_changed_nickname_is_suggested_by_its_id_and_not_merged(settle, tmp_path, title):
    (tmp_path / "ids.csv").write_text(IDS.format(title))
    answer = settle(tmp_path / "ids.csv")
    assert answer["balances"] == {"Ana": "5", "Shark": "1", "Ben": "-6"}
    assert "Ana and Shark have the same id" in " ".join(answer["warnings"])


@pytest.mark.parametrize("typed", ["Ana B.", "AnaB", "ana-b", "Ana_B"])
def test_names_that_differ_only_in_punctuation_are_pointed_out(settle, tmp_path, typed):
    (tmp_path / "night.csv").write_text(f"Name,Net\nAna B,5\n{typed},1\nAna C,-6\n")
    answer = settle(tmp_path / "night.csv")
    assert answer["balances"] == {"Ana B": "5", typed: "1", "Ana C": "-6"}
    assert [each.split(",")[0] for each in answer["warnings"]] == [f"Ana B and {typed} differ only in punctuation"]


def test_the_preview_suggests_a_changed_nickname_by_its_id(story):
    preview = Preview.of(services.upload(story.by, [("ids.csv", IDS.format("Player ID").encode())]))
    suggestions = {each.nickname: each.suggestions for each in preview.nicknames_with_suggestions}
    assert suggestions["Shark"] == [("Ana", "same id on another night")]


def test_a_column_of_games_ids_does_not_make_everyone_one_person():
    sheet = re.sub(r"(\d\d),\d\d,", r"\1,g\1,", IDS.format("ID"))
    assert Column.PLAYER_ID not in read(sheet).columns


def test_choices_that_were_stored_before_there_was_an_encoding_still_load():
    stored = {key: value for key, value in Choices().as_json().items() if key not in ("encoding", "running_totals")}
    assert Choices.from_json(stored) == Choices()
