import io
import json
from datetime import date, datetime

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.bankroll.made_up import export, overview, values
from tests.corpus import corpus
from tests.story import api_of, browser_of, run_jobs
from tracker.bankroll.importing import import_export
from tracker.bankroll.models import Entry, Upload

IMPORTS = "/api/v1/bankroll/imports/"


def bring(story, data):
    return import_export(story.owner, None, "made-up.csv", data)


def test_a_real_export(story):
    name = "g13_pbt-bankroll-export.csv"
    expected = json.loads(corpus("sheets/expected.json").read_text("utf-8"))["files"][name]
    data = corpus(f"sheets/{name}").read_bytes()
    first, again = bring(story, data), bring(story, data)
    assert (first.added, first.notes, again.added, again.repeats) == (expected["games"], [], 0, expected["games"])
    minutes = sum(int(line.split(b",")[4]) for line in data.splitlines()[2:])
    found = values(story.owner, currency="CAD")
    assert (found["result"], found["hours"]) == (expected["sum_of_net"], f"{minutes / 60:.2f}")


def test_a_grown_export_adds_only_what_is_new_and_is_undone_alone(story):
    browser = browser_of(story.owner)
    for rows in ([{}] * 2, [{}] * 2, [{}] * 3):
        answer = browser.send("/bankroll/imports/", {"file": SimpleUploadedFile("a.csv", export(*rows))})
    assert "Imported 1 game. Passed over 2 that you already had." in browser.get(answer.url).text
    assert values(story.owner)["result"] == "90.00"
    browser.send(f"/bankroll/imports/{Upload.objects.first().pk}/undo/")
    assert values(story.owner)["result"] == "60.00"
    assert api_of(story.owner).post(f"{IMPORTS}{Upload.objects.last().pk}/undo/").status_code == 204
    assert (values(story.owner)["result"], bring(story, export({})).added) == (None, 1)


@pytest.mark.parametrize(
    ("first", "second", "added", "told"),
    [
        ([{}], [{"id": "500,001.00", "starttime": "1/13/2025 19:30"}], 0, False),
        ([{}], [{"id": "5.00E+05"}], 0, False),
        ([{}], [{"id": 900009}], 0, False),
        ([{}], [{"netprofit": 31, "cashout": 181}], 0, True),
        ([{}], [{"starttime": "2025-01-20 10:00:00"}], 0, True),
        (
            [{}],
            [{"id": 900009, "starttime": "2025-01-13 19:30:12"}, {"id": 500001, "starttime": "2025-01-13 19:30"}],
            1,
            False,
        ),
        ([{"id": 1}], [{"id": 1, "starttime": "2024-01-20 10:00:00"}], 1, False),
        ([{"id": ""}], [{"id": "", "starttime": "2025-01-13 19:30"}] * 3, 2, False),
        ([{"id": 900009, "starttime": "2024-01-01"}], [{"id": 500001, "starttime": "2025-01-13"}] * 2, 1, False),
    ],
)
def test_a_game_is_known_again(story, first, second, added, told):
    bring(story, export(*first))
    upload = bring(story, export(*second))
    assert (upload.added, "What is here was kept" in str(upload.notes)) == (added, told)


def test_an_edited_game_is_kept_and_not_added_again(story):
    bring(story, export({}))
    api_of(story.owner).patch(f"/api/v1/bankroll/entries/{Entry.objects.get().pk}/", {"cash_out": "200"})
    assert (bring(story, export({})).added, values(story.owner)["result"]) == (0, "50.00")


def test_it_tells_of_a_game_that_may_be_a_clubs_night(story):
    story.played(day=date(2025, 1, 13), Ana=30, Ben=-30)
    run_jobs()
    assert bring(story, export({}, {"netprofit": 1, "cashout": 151})).notes[0].startswith("1 game may also be in one")
    assert overview(story.owner)["in_doubt"] == 1


@pytest.mark.parametrize(
    ("row", "change", "minutes", "note"),
    [
        ({"netprofit": 23}, 2300, 120, "net profit is what counts"),
        ({"netprofit": 500}, 50000, 120, "net profit is what counts"),
        ({"netprofit": "", "addoncosts": 10}, 2000, 120, ""),
        ({"netprofit": "10.3333"}, 1033, 120, "were rounded"),
        ({"currency": "jpy"}, 30, 120, ""),
        ({"playingminutes": "", "endtime": "2025-01-14 00:30:12", "breakminutes": 20}, 3000, 280, ""),
        ({"playingminutes": 0}, 3000, None, ""),
        ({"playingminutes": 99999}, 3000, None, "left unknown"),
    ],
)
def test_what_a_row_comes_to(story, row, change, minutes, note):
    notes = "".join(bring(story, export(row)).notes)
    assert (Entry.objects.values_list("change", "minutes").get(), note in notes) == ((change, minutes), True)
    assert bool(notes) == bool(note)


def workbook():
    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "d/m/yy h:mm"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 0, ["ID", "Start Time", "Location", "Currency", "Buy-in", "Cash out", "Net profit"])
        sheet.write_row(
            3, 0, [500001, datetime.fromisoformat("2025-01-13 19:30:12"), "Café Kanaal", "USD", 1000, 1030.5, 30.5]
        )
    return data.getvalue()


BIG = {"buyin": 1000, "rebuycosts": 0, "cashout": "1030.5", "netprofit": "30.5"}


@pytest.mark.parametrize(
    "data",
    [
        export(BIG, encoding="utf-8-sig"),
        export(BIG, encoding="utf-16", separator="\t"),
        export(BIG, encoding="cp1252"),
        export(BIG | {"cashout": "1.030,50 €", "netprofit": "30,50", "starttime": "13.01.2025 19:30"}, separator=";"),
        export(BIG) + b"\r\n,,,\r\n" + export(BIG),
        export(BIG | {"currency": "ＵＳＤ."}) + b"Total,,,,,,,,1000,1030.5,30.5",
        workbook(),
    ],
    ids=["bom", "utf-16", "windows", "german", "pasted twice", "total", "workbook"],
)
def test_a_file_as_people_save_it_gives_the_same(story, data):
    bring(story, data)
    found = Entry.objects.values_list("date", "place", "buy_in", "change").get()
    assert (found, bring(story, export(BIG)).added) == ((date(2025, 1, 13), "Café Kanaal", 1000_00, 30_50), 0)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "It is empty"),
        (b"milk,eggs\n1,2\n", "not a Poker Bankroll Tracker export"),
        (export(), "no games"),
        (export({}).replace(b"currency", b"money"), "no column “currency”"),
        (export({}).replace(b"variant", b"buyin"), "two columns called “buyin”"),
        (export({}, {"cashout": "lots"}), "Line 4, cashout: “lots”"),
        (export({}, {"buyin": -5}), "Line 4, buyin: it cannot be negative"),
        (export({}, {"buyin": "9" * 30}), "Line 4, buyin: That amount is too large"),
        (export({}, {"currency": "BTC"}), "Line 4, currency: “BTC”"),
        (export({}, {"starttime": ""}), "Line 4 has no starttime"),
        (export({}, {"cashout": "", "netprofit": ""}), "Line 4 has neither"),
        (export({}, {"starttime": "2199-01-01 10:00:00"}), "Line 4: That date has not come yet"),
        (export({"starttime": "01/02/2025 10:00"}), "day or the month first"),
        (export({}, {"id": 500001}), "Lines 3 and 4 have the same id"),
        (export({}, {})[:-10], "Line 4 is cut short"),
        (export({}, {})[:-8], "Line 4 is cut short"),
        (export({"sessionnote": "x"}).replace(b"Cash Game", b"Cash, Game"), "Line 3 has more cells"),
        (export(*[{}] * 10_001), "limit of 10,000 rows"),
        (b"x" * (2 * 2**20 + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause_and_nothing_is_imported(story, data, words):
    told = api_of(story.owner).post(IMPORTS, {"file": SimpleUploadedFile("a.csv", data)}, format="multipart")
    shown = browser_of(story.owner).send("/bankroll/imports/", {"file": SimpleUploadedFile("a.csv", data)})
    assert (told.status_code, shown.status_code, Entry.objects.count(), Upload.objects.count()) == (400, 422, 0, 0)
    assert (words in told.json()["file"][0], words in shown.text) == (True, True)


def transfer(net, variant="Deposit/Payout", **cells):
    return {"variant": variant, "buyin": 0, "cashout": net, "netprofit": net, "rebuycosts": 0} | cells


def test_deposits_and_payouts_move_the_bankroll_and_are_not_results(story):
    rows = [{}, transfer(500), transfer(-200), transfer(-50, buyin=50, cashout=0), transfer(20, "Payout"), transfer(0)]
    first, again = (import_export(story.owner, None, "a.csv", export(*rows)) for _ in range(2))
    assert (first.games, first.transfers, again.added, again.notes) == (1, 4, 0, [])
    figures = values(story.owner)
    assert [figures[key] for key in ("result", "best", "hours", "bankroll")] == ["30.00", "30.00", "2.00", "260.00"]


def test_a_deposit_that_was_imported_as_a_game_is_pointed_out(story):
    import_export(story.owner, None, "a.csv", export(transfer(500, "Cash Game")))
    (note,) = import_export(story.owner, None, "a.csv", export(transfer(500))).notes
    assert note.startswith("An earlier import took deposits or payouts for 1 game.")
