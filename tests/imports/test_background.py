"""Confirming, undoing and bringing in a club's file are jobs that appear whole or not at all."""

import re
from contextlib import contextmanager
from datetime import date
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.imports.seen import seen, seen_in_full
from tests.imports.sheets import BUSY_SPLITWISE, LONG
from tests.meanwhile import on_another_connection
from tests.story import Story, api_of, browser_of, run_jobs
from tracker.clubs import services as clubs
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, User
from tracker.exports import views as export_views
from tracker.exports.club_file import reader
from tracker.exports.club_file.writer import write_club_file
from tracker.imports import background, confirming, preview, services, views
from tracker.imports.models import Booking, FilePart
from tracker.imports.preview import Preview
from tracker.jobs import services as jobs
from tracker.ledger.models import Entry
from tracker.ledger.queries import in_force
from tracker.nights.services import closing, play

RESULTS = {"Ana": "-7.50", "Ben": "-2.50", "Zoë": 10}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(confirming, "_ROWS_A_BATCH", 1)
    monkeypatch.setattr(reader, "_BATCH_SIZE", 5)


def upload(story, text=LONG):
    return services.upload(story.by, [("a.csv", text.encode())])


@contextmanager
def between_batches(*steps):
    """Call each step after one batch has been written, in turn."""
    waiting = list(steps)
    with mock.patch.object(background, "report_progress", lambda *_: waiting and waiting.pop(0)()):
        yield
    assert not waiting


def kill_after(batches):
    def kill():
        raise KeyboardInterrupt

    with between_batches(*[list] * (batches - 1), kill), pytest.raises(KeyboardInterrupt):
        run_jobs()
    jobs.release_all_leases()


@pytest.mark.parametrize("nightly", [False, True])
def test_a_killed_import_and_a_killed_undo_show_nothing_and_finish_when_run_again(story, nightly):
    story.settle_by(nightly=nightly)
    story.played(Ana=5, Ben=-5)
    at_first, before = seen(story), seen_in_full(story)
    batch = services.start_confirming(story.by, upload(story, LONG if nightly else BUSY_SPLITWISE), paid=False)
    kill_after(2)
    assert Entry.objects.filter(club__hidden=True).exists()
    assert seen_in_full(story) == before
    assert (len(seen(story)["nights"]), story.results["Zoë"]) == (3, 10)

    before = seen_in_full(story)
    services.start_undoing(story.by, batch)
    kill_after(1)
    assert Entry.objects.filter(club__hidden=True).exists()
    assert seen_in_full(story) == before
    assert (seen(story), Club.with_hidden.count()) == (at_first, 1)


@pytest.mark.parametrize("paid", [False, True])
def test_an_imported_night_is_booked_as_a_typed_one_is(db, paid):
    imported, typed = Story(), Story()
    sheet = "Date,Name,Buy-in,Cash-out\n2025-03-14,Ana,20,50\n2025-03-14,Ben,40,10\n2025-03-14,Cy,20,20\n"
    (night,) = services.nights_of(services.confirm(imported.by, upload(imported, sheet), paid=paid))
    rows = [("Ana", 2000, 5000), ("Ben", 4000, 1000), ("Cy", 2000, 2000)]
    twin = closing.add_past_night(typed.by, night.date, [closing.TypedRow(*row, "") for row in rows], paid)

    def rows_of(night):
        fields = ("kind", "player__name", "amount", "count", "postings__account", "postings__player__name")
        return (
            list(night.table.entries.order_by("pk", "postings").values_list(*fields, "postings__amount")),
            list(night.seats.values_list("player__name", "position")),
            (night.state, night.buy_in, night.house_rules, night.box_holder.name, night.table.prepaid),
        )

    assert rows_of(night) == rows_of(twin)


def test_the_table_plays_on_and_a_player_added_meanwhile_is_the_imports_player(story):
    story.start("Ana Di")
    with between_batches(lambda: play.buy_in(story.by, story.seat("Di")), lambda: clubs.add_player(story.by, "ben")):
        services.confirm(story.by, upload(story), paid=False)
    assert seen(story)["results"] == {"Ana": "-7.50", "ben": "-2.50", "Zoë": 10}


def after_the_roster_is_read(write):
    """Another request writes just as a preview begins to compare its files with the book."""
    read, waiting = preview.already_booked, [write]

    def interrupted(*arguments):
        if waiting:
            on_another_connection(waiting.pop())
        return read(*arguments)

    return mock.patch.object(preview, "already_booked", interrupted)


def test_a_night_with_a_new_player_is_booked_while_a_preview_is_read(transactional_db):
    story = Story()
    batch = upload(story)
    with after_the_roster_is_read(lambda: story.played(day=date(2025, 3, 17), Ana=5, Di=-5)):
        assert browser_of(story.owner).get(f"/clubs/{story.club.pk}/imports/{batch.pk}/").status_code == 200
    with after_the_roster_is_read(lambda: story.played(day=date(2025, 3, 18), Ana=-5, Ed=5)):
        services.confirm(story.by, batch, paid=False)
    assert seen(story)["results"] == RESULTS | {"Di": -5, "Ed": 5}


def test_an_import_that_ends_while_the_api_reads_it_is_shown_as_it_was_and_then_as_done(transactional_db):
    story = Story()
    batch, api = services.start_confirming(story.by, upload(story), paid=False), api_of(story.owner)
    url = f"/api/v1/clubs/{story.club.pk}/imports/{batch.pk}/"
    with after_the_roster_is_read(run_jobs):
        during = api.get(url).json()
    assert (during["stage"], during["percent"], during["nights"]) == ("preview", 0, [])
    assert [item["new"] for item in during["preview"]["items"]] == [True, True]
    after = api.get(url).json()
    assert (after["stage"], after["percent"], len(after["nights"])) == ("done", None, 2)


def test_a_tables_entries_are_found_without_walking_every_imported_one(story):
    story.start("Ana Di")
    plan = in_force(story.night.table.entries.all()).explain()
    assert not re.search(r"SEARCH ledger_entry .*\(voids_id=", plan)


def test_two_previews_of_one_file_book_it_once(story):
    first, second = upload(story), upload(story)
    with (
        between_batches(lambda: services.confirm(story.by, second, paid=False)),
        pytest.raises(ConflictError, match="already in the book"),
    ):
        services.confirm(story.by, first, paid=False)
    assert (seen(story)["results"], Booking.objects.count(), Club.with_hidden.count()) == (RESULTS, 2, 1)


def test_a_night_that_is_changed_during_an_undo_is_undone_too(story):
    before, batch = seen(story), services.confirm(story.by, upload(story), paid=False)
    story.night = services.nights_of(batch)[0]

    def correct():
        closing.reopen(story.by, story.night)
        story.count(Ana=1)

    with between_batches(correct):
        services.undo(story.by, batch)
    assert seen(story) == before


def test_the_page_shows_progress_and_takes_each_tap_once(story, monkeypatch):
    monkeypatch.setattr(views, "_ITEMS_TO_WAIT_FOR", 0)
    batch, browser = upload(story), browser_of(story.owner)
    url, answers = story.url("import", batch.pk), {f"as_{n.lower().encode().hex()}": n for n in RESULTS}
    for paid in ("no", "yes"):
        assert browser.send(url, answers | {"paid": paid}).url == url
    assert "Importing…" in browser.get(url).text
    assert "Importing…" in browser.get(story.url("imports")).text
    assert browser.send(story.url("import-repeats", batch.pk)).status_code == 409
    run_jobs()
    assert browser.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert ("Imported 2 nights" in browser.get(url).text, story.balances) == (True, RESULTS)
    for _ in range(2):
        assert browser.send(story.url("undo-import", batch.pk)).url == url
    assert "Undoing…" in browser.get(url).text
    run_jobs()
    assert "This import was undone" in browser.get(url).text


def test_a_preview_that_has_changed_since_it_was_shown_books_nothing(story):
    batch, browser = upload(story), browser_of(story.owner)
    url, answers = story.url("import", batch.pk), {"paid": "no", "seen": Preview.of(batch).digest}
    services.correct(story.by, batch, {1: {"encoding": "cp1251"}})
    page = browser.send(url, answers).text
    assert ("has changed since you looked" in page, "is required" in page, story.results) == (True, False, {})
    assert f'name="seen" value="{Preview.of(batch).digest}"' in page


def test_a_refusal_in_the_job_brings_back_the_preview_with_its_answers(story):
    batch = services.start_confirming(story.by, upload(story), paid=True, names={"Ben": "Benedict"}, cents=True)
    run_jobs()
    page = browser_of(story.owner).get(story.url("import", batch.pk)).text
    assert "This is for PokerNow ledgers" in page
    assert 'value="Benedict"' in page


def test_a_confirmation_that_was_refused_does_not_use_up_its_key(story):
    api, url = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/imports/{upload(story).pk}/confirm/"
    answers = [api.post(url, body, headers={"Idempotency-Key": "k"}) for body in ({}, {"paid": True}, {"paid": True})]
    assert ([each.status_code for each in answers], story.results) == ([400, 200, 200], RESULTS)


def test_a_killed_club_file_shows_no_club_and_arrives_when_run_again(story, monkeypatch):
    monkeypatch.setattr(export_views, "_LINES_TO_WAIT_FOR", 0)
    story.played(Ana=5, Ben=-5)
    run_jobs()
    user = User.objects.create(username="new", name="New")
    browser = browser_of(user)
    url = browser.send("/clubs/import/", {"file": SimpleUploadedFile("c", write_club_file(story.by).read())}).url
    kill_after(5)
    assert (Club.objects.count(), Club.with_hidden.count(), user.memberships.count()) == (1, 2, 0)
    assert "Importing…" in browser.get(url).text
    assert browser_of(story.owner).get(url).status_code == 404
    run_jobs()
    assert "Fridays is here" in browser.get(url, follow=True).text
    assert (Club.with_hidden.count(), User.objects.count(), FilePart.objects.count()) == (2, 3, 0)


def test_a_club_file_that_is_refused_at_its_end_leaves_no_row(story, monkeypatch):
    story.played(Ana=5, Ben=-5)
    before = Entry.objects.count(), User.objects.count()
    monkeypatch.setattr(reader, "_hand_to_owner", mock.Mock(side_effect=ValueError("It is wrong.")))
    with pytest.raises(RefusedError, match="It is wrong"):
        reader.import_club_file(story.owner, write_club_file(story.by))
    assert ((Entry.objects.count(), User.objects.count()), Club.with_hidden.count()) == (before, 1)
