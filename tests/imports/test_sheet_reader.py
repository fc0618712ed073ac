import re
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from games.formats.errors import FileError
from tests.imports.sheets import (
    BOTH,
    BUSY_SPLITWISE,
    BY_NIGHT,
    BY_PLAYER,
    FIRST,
    LONG,
    ONE_NIGHT,
    OPENING,
    SPLITWISE,
    nights,
    ods,
    parts_of,
    read,
    xls,
    xlsx,
)
from tracker.imports.readers.choices import Column, Kind, Layout
from tracker.imports.readers.files import File, read_files

SHEETS = {"long": LONG, "by-player": BY_PLAYER, "by-night": BY_NIGHT, "splitwise": SPLITWISE}
AMOUNT = r"(?<=,)(-?)(\d+(?:\.\d+)?)(?=,|\n)"


def dated(spelling):
    return lambda text: re.sub(r"2025-(\d\d)-(\d\d)", lambda m: spelling.format(date(2025, int(m[1]), int(m[2]))), text)


def each_line(change):
    return lambda text: "".join(",".join(change(line.split(","))) + "\n" for line in text.splitlines())


RESAVED = {
    "as it is": str,
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons and decimal commas": lambda text: "sep=;\n" + text.replace(",", ";").replace(".", ","),
    "signs": lambda text: re.sub(AMOUNT, r"\1$\2", text),
    "codes": lambda text: re.sub(AMOUNT, r"\1\2 kr.", text),
    "brackets": lambda text: re.sub(AMOUNT, lambda m: f"(€{m[2]})" if m[1] else m[2], text),
    "titles": lambda text: f"Friday poker\nExported,2025-06-01\nRows,5\n\n{text}",
    "reversed": each_line(reversed),
    "an empty first column": each_line(lambda cells: ["", *cells]),
    "day first": dated("{:%d/%m/%Y}"),
    "month first": dated("{0.month}/{0.day}/{0:%y}"),
    "in words": dated('"{:%a, %B %d, %Y}"'),
    "with a time": dated("{:%Y/%m/%d} 8:30 PM"),
    "with the time run on": dated("{:%Y%m%d}1930"),
    "with a game's number": dated("Game 3 {:%b %d %Y}"),
    "in Chinese": dated("{0.year}年{0.month}月{0.day}日"),
    "in German": lambda text: dated("{0.day}. {0:%b} {0.year}")(text).replace("Mar ", "März "),
    "serial dates": lambda text: text.replace("2025-03-14", "45730").replace("2025-03-21", "45737"),
    "xlsx": lambda text: xlsx({"Sheet1": text, "Sheet2": ""}),
    "ods": lambda text: ods({"Sheet1": text}),
    "xls": lambda text: xls({"Sheet1": text}),
}


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("layout", SHEETS)
def test_each_layout_gives_the_same_nights_however_it_is_saved(layout, way):
    part = read(RESAVED[way](SHEETS[layout]))
    assert (part.layout, sorted(nights(part), key=lambda night: night[0])) == (layout, BOTH)


@pytest.mark.parametrize(
    "header",
    [
        "Datum,Spieler,Einsatz (€),Auszahlung (€),Gewinn",
        "Date,Joueur,Cave,Sortie,Résultat",
        "Fecha,Jugador,Entrada,Salida,Ganancia",
        "Data,Gracz,Wpłata,Wypłata,Wynik",
        "Дата,Игрок,Закуп,Выход,Результат",
        "日期,玩家,买入,兑现,盈亏",
    ],
)
def test_a_header_in_another_language_is_understood(header):
    part = read(header + LONG[LONG.index("\n") :])
    assert (nights(part), part.notes) == (BOTH, [])


@pytest.mark.parametrize("kept", [(0, 1, 2, 3, 4), (4, 3, 2, 1, 0), (0, 1, 3, 2), (1, 4, 0)])
@pytest.mark.parametrize("header", ["Siku,Mchezaji,Weka,Toa,Faida\n", ""])
def test_unknown_words_or_no_header_are_read_by_the_figures_and_it_says_so(header, kept):
    part = read(each_line(lambda cells: [cells[place] for place in kept])(header + LONG.partition("\n")[2]))
    assert nights(part) == BOTH
    assert "read by its figures" in part.notes[0]


TOTALLED = {
    "Left out (a total): line 7.": LONG + "Total,,120,120,0\n",
    "Left out (a total): lines 5, 8.": LONG.replace("30,10\n", "30,10\n2025-03-14,Total,80,80,0\n") + ",,120,120,0\n",
    "Left out (a total): lines 8–9.": LONG + "Totals,,,,\n,Ana,40,32.50,-7.50\n,Ben,60,57.50,-2.50\n",
    "Left out (a total): line 4.": BY_PLAYER + "Jumla,-7.50,-2.50,10\n",
    "not used: E (Jumla), F (Sufuria).": "Siku,Ana,Ben,Zoë,Jumla,Sufuria\n2025-03-14,12.50,-22.50,10,0,80\n"
    "2025-03-21,-20,20,x,0,40\nTotal,-7.50,-2.50,10,0,120\n",
    "not used: D (Jumla).": "Jina,2025-03-14,2025-03-21,Jumla\nAna,12.50,-20,-7.50\nBen,-22.50,20,-2.50\nZoë,10,-,10\n"
    "Jumla,0,0,0\n",
    "Left out (no amounts): line 7.": LONG + "2025-03-21,Zoë,,,\n",
    "Left out (no amounts): line 4.": BY_PLAYER + "2025-03-28,,,\n",
    "Left out (the header again): line 5.": LONG.replace("30,10\n", "30,10\nDate,Player,Buy-in,Cash-out,Net\n"),
    "Dated as the row above: lines 3–4, 6.": re.sub(r"2025-03-\d\d(?=,[BZ])", "", LONG),
    "Its date is taken from line 1.": "14 March 2025\nName,Net\nAna,12.5\nBen,-22.5\nZoë,10\n"
    "21 March 2025\nAna,-20\nBen,20\n",
}


@pytest.mark.parametrize("note", TOTALLED)
def test_totals_and_empty_rows_are_left_out_and_named(note):
    part = read(TOTALLED[note])
    assert nights(part) == BOTH
    assert note in " ".join(part.notes)


@pytest.mark.parametrize("layout", SHEETS)
@pytest.mark.parametrize("name", ["Total", "Suma", "Net", "Jan 2", "<b>&", "007"])
def test_a_player_may_have_any_name(layout, name):
    found = nights(read(SHEETS[layout].replace("Ana", name)))
    assert [nets[name] for _, nets in found] == [Decimal("12.5"), -20]


def test_a_zero_is_a_night_played_and_a_blank_is_not():
    assert nights(read(BY_PLAYER.replace("20,\n", "20,0\n")))[1][1] == {"Ana": -20, "Ben": 20, "Zoë": 0}


def test_a_player_is_not_dropped_to_make_a_night_balance():
    assert read("Date,Ana,Ben,Cy\n2025-03-14,5,-10,10\n").items[0].gap == 5


@pytest.mark.parametrize("rebuys", [("", "20", "40"), ("0", "1", "2")])
def test_rebuys_may_be_amounts_or_a_count(rebuys):
    sheet = "Name,Buy-in,Rebuys,Winnings\nAna,20,{},100\nBen,20,{},20\nCy,20,{},0\n".format(*rebuys)
    assert nights(read(sheet, "2025-03-14.csv"))[0][1] == {"Ana": 80, "Ben": -20, "Cy": -60}


def test_a_column_of_games_does_not_break_up_a_night_and_one_of_numbers_tells_two_apart():
    rows = "Date,Game,Name,Net\n2025-03-14,{},Ana,5\n2025-03-14,{},Ben,-5\n2025-03-14,{},Cy,7\n2025-03-14,{},Di,-7\n"
    assert len(read(rows.format("NLH", "PLO", "PLO", "NLH")).items) == 1
    assert len(read(rows.format(1, 1, 2, 2)).items) == 2


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,First name,Last name,Net\n2025-03-14,Al,Ng,5\n2025-03-14,Al,Wu,-5\n",
        "Date,Name,Buy-ins,Buy-in amount,Cash-out\n2025-03-14,Al Ng,1,20,25\n2025-03-14,Al Wu,2,40,35\n",
        "Session,Date,Name,Net\n1,2025-03-14 23:10,Al Ng,5\n1,2025-03-15 00:20,Al Wu,-5\n",
    ],
)
def test_a_surname_a_count_of_buy_ins_or_midnight_does_not_change_a_night(sheet):
    assert nights(read(sheet)) == [(date(2025, 3, 14), {"Al Ng": 5, "Al Wu": -5})]


def test_the_noise_of_a_spreadsheets_arithmetic_is_not_money():
    sheet = f"Name,Net\nAna,{100.1 - 100}\nBen,-0.1\nCy,{0.1 + 0.2 - 0.3}\n"
    assert nights(read(xlsx({"14 Mar 2025": sheet})))[0][1] == {"Ana": Decimal("0.1"), "Ben": Decimal("-0.1"), "Cy": 0}


@pytest.mark.parametrize("name", ["g1_bank_3_14_25", "Poker 14.03.2025 (2)", "20250314", "game 12 March 14th, 2025"])
def test_one_night_is_dated_by_its_files_name(name):
    assert nights(read(ONE_NIGHT, f"{name}.csv")) == [FIRST]


def test_one_files_name_says_how_to_read_anothers():
    parts = read_files([File(name, ONE_NIGHT.encode()) for name in ("7_4_25.csv", "7_15_25.csv")])
    assert [day for day, _ in nights(*parts)] == [date(2025, 7, 4), date(2025, 7, 15)]


@pytest.mark.parametrize("workbook", [xlsx, xls])
@pytest.mark.parametrize("totals", ["Standings", "Jumla"])
def test_a_workbook_has_a_night_on_each_sheet_and_its_totals_are_not_counted_again(workbook, totals):
    sheets = {
        totals: "Player,Net\nAna,-7.5\nBen,-2.5\nZoë,10",
        "14.3.2025": ONE_NIGHT,
        "21.3.2025": "Name,Net\nAna,-20\nBen,20",
        "Rules": "Bring snacks",
    }
    parts = parts_of(workbook(sheets), "poker.xlsx")
    assert (nights(*parts), [bool(part.skipped) for part in parts]) == (BOTH, [True, False, False, True])


QUESTIONS = [
    ("Date,Ana,Ben\n03/04/2025,5,-5\n", "date_order", "mdy", (date(2025, 3, 4), 5)),
    ("Name,03/04/25\nAna,5\nBen,-5\n", "date_order", "dmy", (date(2025, 4, 3), 5)),
    ('Date,Ana,Ben\n2025-03-04,"1,200","-1,200"\n', "decimal_mark", ".", (date(2025, 3, 4), 1200)),
    ("Date;Ana;Ben\n2025-03-04;1.200;-1.200\n", "decimal_mark", ".", (date(2025, 3, 4), Decimal("1.2"))),
    ("Name,Net\nAna,5\nBen,-5\n", "date", date(2025, 3, 4), (date(2025, 3, 4), 5)),
    ("Date,Ana,Ben\n27 Dec,1,-1\n3 Jan,5,-5\n", "date", date(2024, 12, 27), (date(2025, 1, 3), 5)),
    ("Name,Game 1,Game 2\nAna,1,5\nBen,-1,-5\n", "date", date(2025, 3, 4), (date(2025, 3, 4), 5)),
]


@pytest.mark.parametrize(("sheet", "asks", "answer", "expected"), QUESTIONS)
def test_what_the_file_does_not_say_is_asked(sheet, asks, answer, expected):
    assert read(sheet).asks == asks
    day, nets = nights(read(sheet, **{asks: answer}))[-1]
    assert (day, nets["Ana"]) == expected


@pytest.mark.parametrize(
    ("rest", "ana"),
    [
        ("-1,200;0\n2025-03-05;2,50;-2,50;0", Decimal("1.2")),
        ("-1,200;0\n2025-03-05;2.50;-2.50;0", 1200),
        ("-700;-500", 1200),
    ],
)
def test_a_mark_is_decided_by_the_other_amounts_or_by_what_balances(rest, ana):
    assert nights(read(f"Date;Ana;Ben;Cy\n2025-03-04;1,200;{rest}\n"))[0][1]["Ana"] == ana


def test_our_own_export_in_a_currency_with_three_decimals_needs_no_question():
    rows = "1,2025-03-14,Ana,5.000,6.200,1.200\n1,2025-03-14,Ben,5.000,3.800,-1.200\n"
    assert nights(read(f"Night,Date,Player,Buy-in,Cash-out,Result\n{rows}"))[0][1]["Ana"] == Decimal("1.2")


def test_splitwise_rows_that_are_not_poker_are_told_apart_and_can_be_corrected():
    assert [item.kind for item in read(BUSY_SPLITWISE).items] == ["night", "expense", "payment", "expense", "night"]
    assert read(BUSY_SPLITWISE, kinds={2: Kind.EXPENSE}).items[0].kind == "expense"


def test_splitwise_in_another_language_is_known_by_its_shape():
    sheet = "Siku,Maelezo,Aina,Gharama,Sarafu" + SPLITWISE[SPLITWISE.index(",Ana") :].replace("Total balance", "Jumla")
    part = read(sheet)
    assert (part.layout, part.currency, nights(part)) == ("splitwise", "USD", BOTH)


@pytest.mark.parametrize("sheet", [OPENING, "Player,Owes\nAna,-30\nBen,30\n", "Who,Is owed,Owes\nAna,30,\nBen,,30\n"])
def test_opening_balances(sheet):
    part = read(sheet)
    assert (part.items[0].kind, nights(part)) == ("opening", [(None, {"Ana": 30, "Ben": -30})])


def test_a_balance_carried_into_a_grid_is_no_night():
    for sheet in (
        "Date,Ana,Ben\nCarried over,3,-3\n2025-03-14,5,-5\n",
        "Name,Opening,2025-03-14\nAna,3,5\nBen,-3,-5\n",
    ):
        assert [item.kind for item in read(sheet).items] == ["opening", "night"]


def test_the_hosts_word_on_the_columns_is_followed():
    columns = [Column.DATE, Column.PLAYER, Column.CASH_OUT, Column.BUY_IN, Column.IGNORED]
    assert nights(read(LONG, layout=Layout.LONG, columns=columns))[1][1] == {"Ana": 20, "Ben": -20}


PROBLEMS = {
    "Line 3, Net: “lots” is not an amount": LONG.replace("-22.50", "lots"),
    "Line 2, Ben: “#REF!” is not an amount": BY_PLAYER.replace("-22.50", "#REF!"),
    "Line 2, Zoë: “1o” is not an amount": BY_PLAYER.replace(",10", ",1o"),
    "Line 3, 2025-03-14: .* too large": BY_NIGHT.replace("-22.50", "9" * 20),
    "Line 3, Cash-out: it is blank": ONE_NIGHT.replace("$17.50", ""),
    "Line 3, Cash-out: a cash-out cannot be negative": ONE_NIGHT.replace("$17.50", "-17.50"),
    "Line 3 has amounts but no name": LONG.replace("Ben,40", ",40"),
    "Line 3 has more cells": ONE_NIGHT.replace("17.50", "17,50"),
    "Line 3, Net: “-22,50” is not written like": LONG.replace("-22.50", '"-22,50"'),
    "Line 5, Date: “2025-02-31” is not a date": LONG.replace("03-21", "02-31"),
    "Line 3, Date: it is blank": BY_PLAYER.replace("2025-03-21", ""),
    "Line 1, column C: “Easter” is not a date": BY_NIGHT.replace("2025-03-21", "Easter"),
    "not written like the other dates": BY_PLAYER.replace("2025-03-14", "14/3/25").replace("2025-03-21", "3/21/25"),
    "Line 3 is a second header": "Date,Ana,Ben,Cy\n2025-03-14,5,-5,\nDate,Ben,Ana,Cy\n2025-03-21,5,-7,2\n",
    "Line 2 has amounts but no name": "Player,Net,Paid?\n,5,Yes\n,-5,No\n",
    "It has no column of players’ names": "Net,Paid?,Share\n5,Yes,1%\n-2,Yes,2%\n-2,No,3%\n-1,Yes,4%\n",
    "Line 8 is under a heading for totals": LONG + "Totals,,,,\n,Ana,40,30,-10\n",
    "Ana is on line 2 and on line 5": BY_NIGHT + "Ana,12.50,-7.50\n",
    "Nobody in it ever lost": "Date,Ana in,Ana out\n2025-03-14,20,25\n2025-03-21,20,10\n",
    "two columns called Ana": BY_PLAYER.replace("Zoë", "ana"),
    "two columns called Name": "Name,Net,Name,Net\nAna,5,Ana,2\nBen,-5,Ben,-2\n",
    r"USD \(line 3\) and EUR \(line 4\)": SPLITWISE.replace("20.00,USD", "20.00,EUR"),
    "no column of players": "Date,Buy-in,Cash-out\n2025-03-14,20,50\n2025-03-21,20,0\n",
    "one person’s record": "Date,Name,Buy-in,Cash-out\n2025-03-14,Ana,20,50\n2025-03-21,Ana,20,0\n",
}


@pytest.mark.parametrize("why", PROBLEMS)
def test_a_sheet_that_cannot_be_read_says_where_and_why(why):
    part = read(PROBLEMS[why])
    assert part.items == []
    assert re.search(why, str(part.problem))


REFUSED = {
    "Poker Bankroll Tracker export, which is one person’s": '"---PBT Bankroll Export---"\nid,buyin,cashout\n1,5,9\n',
    "no table of players and amounts": LONG.partition("\n")[0],
    "Line 2 has a quotation mark that is not closed": 'Name,Net,Note\nAna,5,"lucky\nBen,-2,\nCy,-3,\n',
    "limit of 10,000 rows": LONG + "2025-03-21,Ana,20,20,0\n" * 10_000,
    "limit of 1,000 columns": "a," * 2000 + "\n1,2",
    "at most 2,000 nights": BY_PLAYER + "2025-03-21,-20,20,\n" * 2000,
    "at most 500 names": "Name,Net\n" + "".join(f"p{n}x,1\n" for n in range(501)),
}


@pytest.mark.parametrize("why", REFUSED)
def test_a_file_that_no_correction_could_help_is_refused(why):
    with pytest.raises(FileError, match=why):
        read(REFUSED[why])


@settings(max_examples=60)
@given(st.lists(st.lists(st.integers(-200_000, 200_000).filter(bool), min_size=2, max_size=5), min_size=1, max_size=6))
@example([[-1, -1], [-1, -1]])  # Ben is not the total of Ana
def test_any_results_are_read_back_from_every_layout_whether_or_not_they_balance(results):
    assume(min(map(min, results)) < 0)  # a grid in which nobody ever lost is refused
    names = ["Ana", "Ben", "Cy", "Di", "Ed"]
    expected = [
        (date(2025, 3, 1 + n), {name: Decimal(net).scaleb(-2) for name, net in zip(names, nets, strict=False)})
        for n, nets in enumerate(results)
    ]
    long = [["Date", "Name", "Net"], *([day, name, net] for day, nets in expected for name, net in nets.items())]
    wide = [["Date", *names], *([day, *(nets.get(name, "") for name in names)] for day, nets in expected)]
    for rows in (long, wide, zip(["Name", *names], *wide[1:], strict=True)):
        assert nights(read("\n".join(",".join(map(str, row)) for row in rows))) == expected
