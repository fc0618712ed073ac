import errno
from contextlib import contextmanager
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import OperationalError, connection
from django.test import Client

from tests.story import Story, api_of, browser_of
from tracker.clubs.writes import Actor
from tracker.ledger.audit import faults
from tracker.nights.sheet import NightSheet
from tracker.server.outages import outage_of


@contextmanager
def no_room():
    """The database itself refuses, half way through the write: the entry is in, and its postings cannot be."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("CREATE TABLE filler (bytes)")
            cursor.execute(
                "CREATE TRIGGER fill AFTER INSERT ON ledger_posting BEGIN INSERT INTO filler SELECT zeroblob(5e7); END"
            )
            cursor.execute("PRAGMA max_page_count = 5000")
            undo = ["DROP TRIGGER fill", "DROP TABLE filler", "PRAGMA max_page_count = 1073741823"]
        else:
            cursor.execute("CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
            cursor.execute("CREATE TRIGGER fill AFTER INSERT ON ledger_posting EXECUTE FUNCTION fill()")
            undo = ["DROP FUNCTION fill CASCADE"]
        try:
            yield
        finally:
            for statement in undo:
                cursor.execute(statement)


def test_a_full_disk_is_named_and_the_same_tap_counts_once_when_there_is_room(transactional_db):
    story = Story()
    story.start("Ana")
    ana, api, seat = browser_of(story.owner), api_of(story.owner), story.seat("Ana").pk
    url = story.url("buy-in", story.night.pk, seat)
    with no_room():
        page = ana.send(url, {"key": "tap"}, htmx=True)
        answer = api.post(f"/api/v1/clubs/{story.club.pk}/nights/{story.night.pk}/seats/{seat}/buy-in/", {})
        assert '"onTable": 2000' in ana.get(story.url("night", story.night.pk)).text
    assert (page.status_code, "disk is full" in page.text) == (507, True)
    assert (answer.status_code, "disk is full" in answer.json()["detail"]) == (507, True)
    assert story.club.entries.count() == 1
    assert [ana.send(url, {"key": "tap"}, htmx=True).status_code for _ in range(2)] == [200, 200]
    assert (NightSheet(story.night).on_table, list(faults(story.club, []))) == (4000, [])


def test_a_database_that_is_away_is_named_without_asking_it_anything(story):
    ana, api = browser_of(story.owner), api_of(story.owner)
    ana.raise_request_exception = False  # a page's user is loaded in a middleware, and a token's in the view
    with connection.execute_wrapper(mock.Mock(side_effect=OperationalError("connection refused"))):
        answers = [ana.get(story.url("nights")), api.get("/api/v1/clubs/")]
    for answer in answers:
        assert (answer.status_code, answer["Retry-After"], "not answering" in answer.text) == (503, "2", True)


def test_a_disk_that_fills_while_an_upload_is_read_is_named_too(db, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)  # whose check reads it, before any view
    browser.get("/sign-in/")
    full = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch.object(TemporaryFileUploadHandler, "receive_data_chunk", side_effect=full):
        assert browser.post("/clubs/import/", {"file": SimpleUploadedFile("club", b"text")}).status_code == 507


def test_a_bug_gets_a_page_or_json_that_does_not_quote_it(story):
    ana, api = browser_of(story.owner), api_of(story.owner)
    ana.raise_request_exception = api.raise_request_exception = False
    with mock.patch.object(Actor, "of", side_effect=KeyError("private")):
        page, answer = ana.get(story.url("nights")), api.get(f"/api/v1/clubs/{story.club.pk}/nights/")
    assert (page.status_code, "<h1>Something went wrong</h1>" in page.text) == (500, True)
    assert (answer.status_code, answer.json()["detail"].startswith("Something went wrong")) == (500, True)
    assert "private" not in page.text + answer.text


def test_a_bug_is_not_passed_off_as_an_outage(db):
    with pytest.raises(Exception, match="nowhere") as caught, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")
    assert (outage_of(caught.value), outage_of(FileNotFoundError())) == (None, None)
