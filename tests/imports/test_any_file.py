"""One place takes every kind of file, and the preview leads with each player's total."""

import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.imports.seen import seen
from tests.imports.sheets import BY_PLAYER, LONG
from tests.imports.test_hand_histories import GAME, LOG, RESULTS, load
from tests.story import HEADER, api_of, browser_of, ledger, run_jobs
from tracker.clubs.errors import RefusedError
from tracker.exports.club_file.writer import write_club_file
from tracker.imports import hand_services, services
from tracker.imports.tallies import report
from tracker.nights.services import closing, play
from tracker.web.spreadsheets import Spreadsheet, as_csv


def files(*named):
    return [SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text) for name, text in named]


def test_a_sheet_a_ledger_and_its_log_come_in_together_and_go_together(story):
    rows = [("Annie", "aaaaaaaaaa", 820), ("Ben", "bbbbbbbbb-", 90), ("Cy", "ccccccccc_", -910)]
    lines = [f"{who},{key},2025-03-08T02:00:00Z,,2000,,{2000 + net},{net}" for who, key, net in rows]
    given = files(LOG, ("sheet", LONG), (f"ledger_{GAME}.csv", "\n".join([HEADER, *lines])))
    before, api, url = seen(story), api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/"
    batch = api.post(f"{url}imports/", {"files": given}, format="multipart").json()
    assert (batch["hand_files"], api.get(f"{url}hand-imports/").json()["count"]) == ([LOG[0]], 0)
    assert {"name": "Ben", "nights": 3, "total": "-2.5", "ledger_total": "90"} in batch["preview"]["totals"]
    here, answers = f"{url}imports/{batch['id']}/", {"cents": True, "paid": False}
    assert list(api.post(f"{here}confirm/", answers).json()) == ["money"]
    done = api.post(f"{here}confirm/", answers | {"money": "owed"}).json()
    run_jobs()
    (night,) = api.get(f"{url}hand-imports/{done['hand_import']}/").json()["nights"]
    assert (night["night"] in done["nights"], night["differences"], story.results["Cy"]) == (True, [], "-9.10")
    assert api.post(f"{here}undo/").json()["stage"] == "undone"
    assert seen(story) == before


@pytest.mark.parametrize(
    "start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe1", b"GIF89a", b"RIFF\n\0\0\0WEBP", b"\0\0\0\x18ftypheic", b"%PDF-1.7"]
)
@pytest.mark.parametrize("repeats", [4, 12_000], ids=["small", "past the limit"])
def test_a_photo_of_the_notepad_is_refused_as_one(story, start, repeats):
    with pytest.raises(RefusedError, match="notepad: It is a picture or a PDF"):
        services.upload(story.by, [("notepad", start + bytes(range(256)) * repeats)])
    assert not story.club.batches.exists()


def test_hands_alone_are_asked_about_money_and_nothing_else(story):
    browser = browser_of(story.owner)
    url = browser.send(story.url("imports"), {"files": files(LOG)}).url
    assert browser.send(url).status_code == 422
    browser.send(url, {"money": "owed"})
    run_jobs()
    assert ("Imported 1 hand" in browser.get(url, follow=True).text, story.balances) == (True, RESULTS)


def test_a_clubs_file_and_a_bankroll_export_are_pointed_to_their_places(story):
    with pytest.raises(RefusedError, match="Bring a club from another site"):
        services.upload(story.by, [("x.csv", write_club_file(story.by).read())])
    with pytest.raises(RefusedError, match="one person’s record"):
        services.upload(story.by, [("x.csv", b"---PBT Bankroll Export---\nid,playingminutes,netprofit\n1,2,3\n")])


def test_a_log_imported_again_with_another_answer_says_what_to_do(story):
    first = load(story, LOG, money="none")
    assert report(load(story, LOG, money="none"))["warnings"] == []
    again = load(story, LOG, money="owed")
    page = browser_of(story.owner).get(story.url("hand-import", again.pk)).text
    assert "imported before as “No money”" in page
    assert story.url("hand-import", first.pk) in page
    hand_services.undo(story.by, first)
    load(story, LOG, money="owed")
    assert story.balances == RESULTS


def test_the_preview_leads_with_totals_and_a_grown_sheet_shows_its_whole_total(story):
    services.confirm(story.by, services.upload(story.by, [("a", BY_PLAYER.encode())]), paid=False)
    batch = services.upload(story.by, [("a", (BY_PLAYER + "2025-04-04,4,-4,\n").encode())])
    text = " ".join(re.sub(r"<[^>]*>", " ", browser_of(story.owner).get(story.url("import", batch.pk)).text).split())
    assert text.index("Ana With the repeats: −$3.50 1 night +$4.00") < text.index("already paid?")


def test_the_encoding_is_shown_beside_the_names_and_can_be_changed(story):
    sheet = "Date,Дима,Ben\n2025-03-14,5,-5\n".encode("koi8-r")
    batch, browser = services.upload(story.by, [("a.csv", sheet)]), browser_of(story.owner)
    url = story.url("import-sheet", batch.pk, 1)
    browser.send(
        url,
        {
            "layout": "by-player",
            "header_line": 1,
            "encoding": "cp1252",
            "column_0": "date",
            "column_1": "net",
            "column_2": "net",
        },
    )
    page = browser.get(story.url("import", batch.pk)).text
    assert ("Read as Western European (Windows-1252)" in page, "Дима" in page) == (True, False)
    correct = f"/api/v1/clubs/{story.club.pk}/imports/{batch.pk}/correct/"
    preview = api_of(story.owner).post(correct, {"sheet": 1, "encoding": "koi8-r"}).json()["preview"]
    assert (preview["sheets"][0]["encoding"], preview["totals"][0]["name"]) == ("koi8-r", "Дима")


def test_the_page_asks_about_running_totals_where_the_api_warns(story):
    sheet = b"Date,Ana,Ben,Cy\n" + b"".join(
        b"2025-03-%02d,%d,%d,%d\n" % (n, 9 * n, -4 * n, -5 * n) for n in range(1, 13)
    )
    batch, browser = services.upload(story.by, [("a.csv", sheet)]), browser_of(story.owner)
    preview = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/imports/{batch.pk}/").json()["preview"]
    assert "`running_totals`" in preview["warnings"][0]
    assert "What are the amounts?" in browser.get(story.url("import", batch.pk)).text
    browser.send(story.url("import-sheet", batch.pk, 1), {"answer": 1, "running_totals": "False"})
    assert "Import 12 nights" in browser.get(story.url("import", batch.pk)).text


def test_a_night_with_chips_bought_and_taken_off_is_known_by_its_count(story):
    story.start("Ana Ben")
    play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 700)
    play.take_chips_off(story.by, story.seat("Ana"), 300)
    story.count(Ana=25, Ben=10)
    closing.close(story.by, story.night, share_gap="evenly")
    batch = services.upload(story.by, [("a", ledger(str(story.night.date), Ana=1500, Ben=-1700))])
    with pytest.raises(RefusedError, match="already in the book"):
        services.confirm(story.by, batch, cents=True, paid=False)


@pytest.mark.parametrize("name", ["a;=1+1", "a\t@SUM(1)", 'a;"+1', "a; -1", "a\n=1", "=1;=2"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_exported_name_is_a_formula_under_any_separator(name, separator):
    text = as_csv(Spreadsheet("", ["Night", "Name"], [[1, name]])).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
