from contextlib import contextmanager
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.imports.sheets import BUSY_SPLITWISE, BY_NIGHT, BY_PLAYER, LONG, ONE_NIGHT, OPENING, SPLITWISE, xlsx
from tests.story import Story, api_of, browser_of, ledger
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.roster import Roster
from tracker.imports import gaps, services
from tracker.imports.preview import Preview
from tracker.ledger.models import Entry, Sharing
from tracker.nights.services import closing
from tracker.nights.sheet import NightSheet

RESULTS = {"Ana": "-7.50", "Ben": "-2.50", "Zoë": 10}
MARCH_14 = date(2025, 3, 14)
SHORT = """Date,Name,Buy-in,Cash-out
2025-03-14,Ana,20,50
2025-03-14,Ben,40,14
2025-03-14,Cy,40,30
2025-03-21,Ana,20,0
2025-03-21,Ben,20,43
"""


def upload(story, text, name="poker.csv"):
    return services.upload(story.by, [(name, text if isinstance(text, bytes) else text.encode())])


def load(story, text, name="poker.csv", paid=False, **choices):
    batch = services.correct(story.by, upload(story, text, name), {1: choices})
    return services.confirm(story.by, batch, paid=paid)


def repeats(story, text, name="poker.csv"):
    return [bool(each.duplicate) for each in Preview.of(upload(story, text, name)).found]


@pytest.mark.parametrize(
    ("sheet", "nets_only"), [(LONG, False), (BY_PLAYER, True), (BY_NIGHT, True), (SPLITWISE, True)]
)
def test_each_layout_is_booked_and_says_whether_buy_ins_are_known(story, sheet, nets_only):
    _, first = services.nights_of(load(story, sheet))
    assert story.results == story.balances == RESULTS
    assert (first.date, first.buy_ins_known) == (MARCH_14, not nets_only)
    assert [row.bought for row in NightSheet(first).rows] == ([0, 2250, 0] if nets_only else [2000, 4000, 2000])


def test_a_sheet_that_has_grown_adds_only_its_new_nights(story):
    load(story, BY_PLAYER)
    with pytest.raises(ConflictError, match="already in the book"):
        load(story, BY_PLAYER, "copy.csv")
    # The same results again, on the same date and on the next.
    load(story, BY_PLAYER + "2025-03-21,-20,20,\n2025-03-22,-20,20,\n")
    assert (story.club.nights.count(), story.results["Ana"]) == (4, "-47.50")


@pytest.mark.parametrize("again", [BY_PLAYER, BY_NIGHT, SPLITWISE, xlsx({"a": LONG})])
def test_the_same_nights_in_another_layout_are_repeats(story, again):
    load(story, LONG)
    assert repeats(story, again, "other.csv") == [True, True]


def test_a_night_that_was_edited_in_the_sheet_is_flagged_and_not_doubled(story):
    load(story, BY_PLAYER)
    _, edited = Preview.of(upload(story, BY_PLAYER.replace("-20,20", "-25,25"), "poker (1).csv")).found
    assert "The rows differ" in edited.duplicate


def test_a_night_is_known_again_after_its_gap_was_shared_and_its_players_renamed(story):
    batch = services.confirm(story.by, upload(story, SHORT), paid=False, names={"Ana": "Annie", "Cy": "Ben"})
    gaps.share_gaps(story.by, batch, Sharing.EVENLY)
    assert repeats(story, SHORT, "again.csv") == [True, True]


def test_answering_the_date_order_the_other_way_does_not_double_a_sheet(story):
    sheet = "Date,Ana,Ben\n03/04/2025,5,-5\n"
    load(story, sheet, date_order="dmy")
    with pytest.raises(ConflictError):
        load(story, sheet, date_order="mdy")


@pytest.mark.parametrize(("day", "flagged"), [(13, True), (14, True), (15, True), (16, False)])
def test_a_typed_night_is_found_within_a_day_whatever_the_names(story, day, flagged):
    story.played(day=date(2025, 3, day), Annie="12.50", Ben="-22.50", Zo=10)
    assert repeats(story, LONG) == [flagged, False]


def test_a_night_logged_live_is_found(story):
    story.start("Ana Ben")
    story.count(Ana=5, Ben=35)
    story.close()
    assert repeats(story, "Name,Net\nAna,-15\nBen,15\n", f"{story.night.date}.csv") == [True]
    assert repeats(story, "Name,Net\nAna,15\nBen,-15\n", f"{story.night.date}.csv") == [False]


def test_a_ledger_and_a_sheet_find_each_other_in_either_order_and_in_one_import(db):
    game = ("l.csv", ledger("2025-03-15", ana99=1250, Ben=-2250, Zoë=1000))
    first, second, both = Story(), Story(), Story()
    services.confirm(first.by, services.upload(first.by, [game]), True, False)
    load(second, LONG)
    assert (repeats(first, LONG), repeats(second, game[1])) == ([True, False], [True])
    services.confirm(both.by, services.upload(both.by, [("s.csv", LONG.encode()), game]), True, False)
    assert both.results == {"ana99": "12.50", "Ana": -20, "Ben": "-2.50", "Zoë": 10}


def test_the_host_can_say_that_a_flagged_night_is_a_different_one(story):
    story.played(day=MARCH_14, Ana="12.50", Ben="-22.50", Zoë=10)
    batch, browser = upload(story, LONG), browser_of(story.owner)
    assert "as the night of Fri 14 Mar 2025" in browser.get(story.url("import", batch.pk)).text
    browser.send(story.url("import-repeats", batch.pk), {"different": "1-2"})
    services.confirm(story.by, batch, paid=False)
    assert (story.results["Zoë"], repeats(story, LONG)) == (20, [True, True])


def test_opening_balances_change_balances_once_and_never_results(story):
    batch = load(story, OPENING, paid=True)
    assert (story.plan, story.results, story.club.nights.count()) == ({("Ben", "Ana"): 30}, {}, 0)
    assert repeats(story, OPENING, "b.csv") == repeats(story, OPENING.replace("30", "35"), "c.csv") == [True]
    services.undo(story.by, batch)
    assert (story.balances, repeats(story, OPENING)) == ({}, [False])


def test_opening_balances_that_do_not_sum_to_zero_say_by_how_much(story):
    with pytest.raises(RefusedError, match=r"Those owed have \$2\.50 more than those owing"):
        load(story, OPENING.replace("-30", "-27.50"))
    assert not Entry.objects.exists()


def test_a_workbook_of_nights_and_opening_balances_is_undone_whole(story):
    batch = load(story, xlsx({"Nights": LONG, "Start": OPENING}), "club.xlsx")
    assert (story.results, story.balances) == (RESULTS, {"Ana": "22.50", "Ben": "-32.50", "Zoë": 10})
    services.undo(story.by, batch)
    assert (story.results, story.balances, [each.name for each in Roster(story.club).current]) == ({}, {}, ["Ana"])


def test_splitwise_payments_and_expenses_reach_balances_and_not_results(story):
    load(story, BUSY_SPLITWISE)
    assert (story.results, story.balances) == (RESULTS, {"Ana": "-4.50", "Ben": "0.50", "Zoë": 4})
    assert repeats(story, BUSY_SPLITWISE) == [True] * 5


def test_splitwise_rows_imported_as_paid_stay_paid_when_the_export_has_grown(story):
    load(story, BUSY_SPLITWISE, paid=True)
    assert story.balances == {}
    load(story, BUSY_SPLITWISE.replace("2025-04-01", "2025-03-28,Friday,General,5,USD,5,-5,0\n2025-04-01"))
    assert story.balances == {"Ana": 5, "Ben": -5}


def test_another_currency_is_not_booked_unless_the_host_says_so(story):
    rupees = SPLITWISE.replace("USD", "INR")
    with pytest.raises(RefusedError, match="in INR, and the club’s book is in USD"):
        load(story, rupees)
    load(story, rupees, any_currency=True)
    assert story.results == RESULTS


def test_an_amount_finer_than_the_currency_names_its_line(db):
    with pytest.raises(RefusedError, match="Line 2, Ana: That is too finely divided"):
        load(Story(currency="JPY"), LONG)


def test_a_sheet_is_in_cents_only_if_that_is_said_of_the_sheet(story):
    sheet = "Date,Ana,Ben\n2025-03-14,250,-250\n"
    with pytest.raises(RefusedError, match="correct that sheet"):
        services.confirm(story.by, upload(story, sheet), cents=True, paid=False)
    load(story, sheet, cents=True)
    assert story.results == {"Ana": "2.50", "Ben": "-2.50"}


def test_the_clubs_own_export_is_read_back(story):
    export = """Night,Date,Player,Buy-in,Cash-out,Result
7,2025-03-14,'=Ana,20.00,30.00,10.50
7,2025-03-14,'-Ben,20.00,9.00,-10.50
8,2025-03-14,'=Ana,20.00,0.00,-20.50
8,2025-03-14,Total,30.00,30.00,0.00
8,2025-03-14,'t Hart,20.00,41.00,20.50
"""
    assert len(services.nights_of(load(story, export))) == 2
    assert story.results == {"'t Hart": "20.50", "Total": 0, "=Ana": -10, "-Ben": "-10.50"}


@pytest.mark.parametrize(
    ("way", "left_out", "results"),
    [
        (Sharing.EVENLY, [], {"Ana": "10.50", "Ben": "-2.50", "Cy": -8}),
        (Sharing.BY_BUY_IN, [], {"Ana": "9.70", "Ben": "-2.10", "Cy": "-7.60"}),
        (Sharing.WINNERS, [], {"Ana": 16, "Ben": -6, "Cy": -10}),
        (Sharing.EVENLY, ["Ana"], {"Ana": 10, "Ben": -3, "Cy": -7}),
    ],
)
def test_the_gaps_of_a_whole_import_are_shared_at_once(story, way, left_out, results):
    batch = load(story, SHORT)
    data = {"share_gap": way, "leave_out": [story.player(name).pk for name in left_out], "seen_gaps": 900}
    browser_of(story.owner).send(story.url("import-gaps", batch.pk), data)
    assert story.results == results


def test_if_one_gap_cannot_be_shared_no_night_is_closed(story):
    batch = load(story, SHORT)
    data = {"share_gap": "winners", "leave_out": [story.player("Ben").pk]}
    answer = browser_of(story.owner).send(story.url("import-gaps", batch.pk), data)
    assert "No night was closed. On Fri 21 Mar 2025 there is no winner left" in answer.text
    assert [night.is_open for night in services.nights_of(batch)] == [True, True]


def test_each_gap_is_shared_in_a_write_of_its_own_and_the_same_request_closes_what_is_left(story, monkeypatch):
    batch, api, key = load(story, SHORT), api_of(story.owner), {"Idempotency-Key": "k"}
    url = f"/api/v1/clubs/{story.club.pk}/imports/{batch.pk}/share-gaps/"
    story.night = services.nights_of(batch)[0]
    meanwhile = [lambda: story.count(Ana=1)]

    @contextmanager
    def then_recounting():
        yield
        while meanwhile:
            meanwhile.pop()()

    monkeypatch.setattr(gaps, "_then_giving_way", then_recounting)
    stopped = api.post(url, {"share_gap": "evenly"}, headers=key)
    assert "It stopped after 1 of 2 nights. Fri 21 Mar 2025: The count has changed" in stopped.text
    assert [night.is_open for night in services.nights_of(batch)] == [True, False]
    assert [api.post(url, {"share_gap": "evenly"}, headers=key).json()["open"] for _ in range(2)] == [[], []]


def test_gaps_are_not_shared_by_buy_ins_that_are_not_known_or_if_they_have_changed(story):
    batch = load(story, "Date,Ana,Ben\n2025-03-14,5,-6\n2025-03-21,5,-7\n")
    with pytest.raises(RefusedError, match="no buy-ins to share by"):
        gaps.share_gaps(story.by, batch, Sharing.BY_BUY_IN)
    closing.close(story.by, services.nights_of(batch)[0], share_gap=Sharing.EVENLY)
    with pytest.raises(ConflictError, match="have changed"):
        gaps.share_gaps(story.by, batch, Sharing.EVENLY, seen_gaps=300)


def test_a_night_with_no_date_is_given_one_on_the_page(story):
    batch, browser = upload(story, ONE_NIGHT), browser_of(story.owner)
    assert "There is no date in it" in browser.get(story.url("import", batch.pk)).text
    assert browser.send(story.url("import-sheet", batch.pk, 1), {"answer": 1, "date": "soon"}).status_code == 422
    browser.send(story.url("import-sheet", batch.pk, 1), {"answer": 1, "date": "2025-03-14"})
    assert [each.date for each in Preview.of(batch).new] == [MARCH_14]


def test_a_sheets_text_stays_text_on_its_pages(story):
    batch = upload(story, SPLITWISE.replace("Ana", "<i>A").replace("Friday", "<i>F"), "<i>.csv")
    for url in (story.url("import", batch.pk), story.url("import-sheet", batch.pk, 1)):
        text = browser_of(story.owner).get(url).text
        assert ("&lt;i&gt;A" in text, "<i>" in text) == (True, False)


def test_a_guess_is_corrected_and_the_gaps_are_shared_through_the_api(story):
    api, url = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/imports/"
    sheet = SimpleUploadedFile("a.csv", b"Siku;Jina;A;B\n03/04/2025;Ana;1,500;1\n03/04/2025;Ben;2;1,500\n")
    batch = api.post(url, {"files": [sheet]}, format="multipart").json()
    url, (guessed,) = f"{url}{batch['id']}/", batch["preview"]["sheets"]
    assert (guessed["layout"], guessed["asks"], guessed["rows"][0][1]) == ("long", "decimal_mark", "Ana")
    assert api.post(f"{url}confirm/", {"paid": False}).status_code == 400
    for wrong in ({"sheet": 2}, {"columns": ["date"]}, {"layout": "ledger"}, {"kinds": {"x": "night"}}):
        assert list(api.post(f"{url}correct/", {"sheet": 1} | wrong).json()) == list(wrong)
    api.post(f"{url}correct/", {"sheet": 1, "decimal_mark": ",", "date_order": "dmy"})
    corrected = api.post(f"{url}correct/", {"sheet": 1, "columns": ["date", "player", "cash-out", "buy-in"]}).json()
    (night,) = corrected["preview"]["items"]
    assert (night["date"], night["nets"], night["gap"]) == ("2025-04-03", {"Ana": "0.5", "Ben": "0.5"}, "1")
    assert list(api.post(f"{url}confirm/", {}).json()) == ["paid"]
    assert [each["gap"] for each in api.post(f"{url}confirm/", {"paid": False}).json()["open"]] == ["1.00"]
    shared = api.post(f"{url}share-gaps/", {"share_gap": "evenly", "leave_out": [story.player("Ana").pk]})
    assert (shared.json()["open"], story.results) == ([], {"Ana": "0.50", "Ben": "-0.50"})
    assert api.post(f"{url}share-gaps/", {"share_gap": "evenly"}).status_code == 409


def test_a_club_that_settles_nightly_is_not_asked_again_for_what_splitwise_shows_as_paid(story):
    story.settle_by(nightly=True)
    rows = ["2025-03-14,Poker,General,20.00,USD,20.00,-20.00", "2025-03-15,Ben paid Ana,Payment,20.00,USD,-20.00,20.00"]
    sheet = "\n".join(["Date,Description,Category,Cost,Currency,Ana,Ben", *rows]).encode()
    services.confirm(story.by, services.upload(story.by, [("export.csv", sheet)]), paid=False)
    assert (story.results, story.plan) == ({"Ana": 20, "Ben": -20}, {})
