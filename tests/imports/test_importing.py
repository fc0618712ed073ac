import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.story import Story, browser_of, ledger
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.roster import Roster
from tracker.imports import services
from tracker.imports.models import Batch
from tracker.imports.preview import Preview
from tracker.ledger.models import Entry
from tracker.nights.sheet import NightSheet

MARCH = ("march.csv", ledger(Ana=1250, Benjamin=-1250))
APRIL = ("april.csv", ledger("2025-04-05", ana=-500, Benjamn=500))


def load(story, *files, cents=True, paid=False, **names):
    return services.confirm(story.by, services.upload(story.by, files), cents, paid, names)


def test_a_near_spelling_is_suggested_and_the_answer_remembered(story):
    preview = Preview.of(services.upload(story.by, [MARCH, APRIL]))
    assert {each.nickname: each.suggestions for each in preview.nicknames_with_suggestions} == {
        "Ana": [],
        "Benjamin": [],
        "Benjamn": [("Benjamin", "similar spelling")],
    }
    load(story, MARCH, APRIL, Benjamin="Ben", Benjamn="Ben")
    load(story, ("may.csv", ledger("2025-05-03", Benjamn=100, Ana=-100)))
    assert story.plan == {("Ben", "Ana"): "6.50"}


def test_the_unit_is_asked_and_remembered(story):
    load(story, MARCH, cents=False)
    assert story.results == {"Ana": 1250, "Benjamin": -1250}
    assert Preview.of(services.upload(story.by, [APRIL])).last_unit_was_cents is False


def test_a_night_is_dated_in_the_clubs_time_zone(db):
    story = Story(time_zone="America/New_York")
    assert [str(night) for night in services.nights_of(load(story, MARCH))] == ["Fri 28 Feb 2025"]


def test_importing_a_file_again_changes_nothing(story):
    load(story, MARCH, ("copy.csv", MARCH[1].replace(b"\n", b"\r\n")))
    entries = Entry.objects.count()
    with pytest.raises(ConflictError, match="already in the book"):
        load(story, ("renamed.csv", MARCH[1]))
    assert (Entry.objects.count(), story.club.nights.count()) == (entries, 1)


def test_an_unbalanced_ledger_is_an_open_night_and_stays_paid_when_closed(story):
    (story.night,) = services.nights_of(load(story, ("x.csv", ledger(Ana=1000, Ben=-1250)), paid=True))
    assert (story.night.is_open, NightSheet(story.night).gap_words) == (True, "$2.50 short")
    story.close(gap_to=story.seat("Ana"))
    assert (story.results, story.balances) == ({"Ana": "12.50", "Ben": "-12.50"}, {})


def test_an_import_is_undone_whole_and_can_be_made_again(story):
    story.played(Ana=5, Cy=-5)
    services.undo(story.by, load(story, MARCH, APRIL, Benjamn="Cy"))
    assert story.balances == story.results == {"Ana": 5, "Cy": -5}
    assert [player.name for player in Roster(story.club).current] == ["Ana", "Cy"]
    load(story, APRIL)
    assert story.balances == {"Benjamn": 5, "Cy": -5}


def test_an_amount_finer_than_the_currency_books_none_of_the_files(db):
    story = Story(currency="JPY")
    with pytest.raises(RefusedError, match=r"odd\.csv, line 2: That is too finely divided"):
        load(story, ("even.csv", ledger("2025-01-01", Cy=100, Di=-100)), ("odd.csv", MARCH[1]))
    assert (story.club.nights.count(), story.club.players.count()) == (0, 1)


def test_the_page_names_each_file_that_is_no_ledger(story):
    files = [SimpleUploadedFile(*file) for file in (MARCH, ("notes.txt", b"milk, eggs"), ("empty.csv", b""))]
    answer = browser_of(story.owner).send(story.url("imports"), {"files": files})
    assert re.findall(r"([\w.]+): It is", answer.text) == ["notes.txt", "empty.csv"]
    assert not Batch.objects.exists()
