import pytest

from tests.forms import form_values
from tests.story import browser_of
from tracker.ledger.models import Kind
from tracker.nights.services import play, seating
from tracker.nights.sheet import NightSheet


@pytest.fixture
def phone(story):
    return browser_of(story.owner)


@pytest.fixture
def closed(story):
    story.start("Ana Ben Cal")
    story.count(Ana=35, Ben=15, Cal=10)
    story.close()
    return story.url("correct-night", story.night.pk)


def field(story, name, player):
    return f"{name}_{story.seat(player).pk}"


def test_a_closed_night_shows_who_gains_and_loses_saves_once_and_can_be_undone(story, phone, closed):
    before = story.results
    typed = {field(story, "count", "Ana"): "30", field(story, "count", "Cal"): "15"}
    preview = phone.post(closed, form_values(phone.get(closed), "revision") | typed)
    assert "From +$15.00 to +$10.00" in preview.text and "From −$10.00 to −$5.00" in preview.text
    assert story.results == before

    confirmed = form_values(preview, "previewed")
    assert [phone.post(closed, confirmed).status_code for _ in range(2)] == [302, 302]
    assert story.results == {"Ana": 10, "Ben": -5, "Cal": -5}
    assert story.night.table.entries.filter(kind=Kind.CASH_OUT).count() == 5

    page = phone.get(story.url("night", story.night.pk)).text
    undo = next(part.partition('"')[0] for part in page.split('action="') if "/correct/" in part[:60])
    phone.send(undo)
    assert story.results == before


def test_a_correction_that_leaves_a_gap_asks_who_bears_it_and_keeps_whole_dollars(story, phone, closed):
    asked = phone.post(closed, form_values(phone.get(closed), "revision") | {field(story, "forgotten", "Ben"): "20"})
    assert "The count would be $20.00 short" in asked.text and "Save the correction" not in asked.text
    preview = phone.post(closed, form_values(asked, "gap_to") | {"gap_to": "evenly"})
    phone.post(closed, form_values(preview, "previewed"))
    assert story.results == {"Ana": 22, "Ben": -18, "Cal": -4}


def test_a_stale_page_or_preview_overwrites_nothing(story, phone, closed):
    shown = form_values(phone.get(closed), "revision")
    mine = {field(story, "count", "Ana"): "30", field(story, "count", "Cal"): "15"}
    theirs = {field(story, "count", "Ana"): "34", field(story, "count", "Ben"): "16"}
    previews = [form_values(phone.post(closed, shown | typed), "previewed") for typed in (mine, theirs)]
    phone.post(closed, previews[1])
    for stale in (previews[0], shown | mine):
        assert "changed since you looked" in phone.post(closed, stale, follow=True).text
    assert story.results == {"Ana": 14, "Ben": -4, "Cal": -10}


def test_saving_any_entry_or_the_totals_unchanged_changes_nothing(story, phone, closed):
    entries = list(story.night.table.entries.all())
    phone.post(closed, form_values(phone.get(closed), "revision"))
    for entry in entries:
        if entry.kind != Kind.CLOSING:
            url = story.url("change-entry", story.night.pk, entry.pk)
            assert phone.post(url, form_values(phone.get(url), "player")).status_code == 302
    assert list(story.night.table.entries.all()) == entries


def test_a_cash_out_from_the_box_asks_what_was_handed(story, phone):
    night = story.start("Ana Ben Cal", cash="Ana Ben Cal")
    entry = play.cash_out(story.by, story.seat("Ben"), 5300, from_box=True)
    url = story.url("change-entry", night.pk, entry.pk)
    typed = form_values(phone.get(url), "player") | {"count": "35"}
    assert "What was Ben handed from the box?" in phone.post(url, typed).text
    phone.post(url, typed | {"handed": "35"})
    sheet = NightSheet(night)
    assert (sheet.row(story.seat("Ben")).due, sheet.box) == (0, 2500)
    assert "changed or undone since you looked" in phone.post(url, typed | {"count": "36", "handed": "36"}).text


def test_an_entry_moves_to_another_player_is_removed_and_is_put_back(story, phone):
    night = story.start("Ana Ben")
    entry = play.buy_in(story.by, story.seat("Ana"))
    url = story.url("change-entry", night.pk, entry.pk)
    phone.post(url, form_values(phone.get(url), "player") | {"player": story.player("Ben").pk, "amount": "10"})
    url = phone.get(url).url
    assert [row.bought for row in NightSheet(night).rows] == [2000, 3000]
    phone.post(url, form_values(phone.get(url), "player") | {"remove": "1"})
    assert [row.bought for row in NightSheet(night).rows] == [2000, 2000]
    phone.post(url, form_values(phone.get(url), "restore"))
    assert [row.bought for row in NightSheet(night).rows] == [2000, 3000]


def test_a_stale_options_page_keeps_what_someone_else_changed(story, phone):
    night = story.start("Ana Ben")
    url = story.url("night-options", night.pk)
    shown = form_values(phone.get(url), "shown")
    seating.change_night(story.by, night, buy_in=5000)
    phone.post(url, shown | {"dealers_choice": "on"})
    night.refresh_from_db()
    assert (night.buy_in, night.dealers_choice) == (5000, True)

    refused = phone.post(url, shown | {"buy_in": "30"})
    assert "Someone else has changed this" in refused.text
    phone.post(url, form_values(refused, "shown"))
    night.refresh_from_db()
    assert (night.buy_in, night.dealers_choice) == (3000, True)


def test_starting_a_night_says_that_one_is_open(story, phone):
    assert "still open" not in phone.get(story.url("start-night")).text
    story.start("Ana Ben")
    assert "is still open" in phone.get(story.url("start-night")).text
