"""A mistake is put right where it is seen."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from tests.story import dollars
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.ledger.details import Way
from tracker.ledger.models import Kind, Sharing
from tracker.ledger.services import edit_note
from tracker.ledger.timeline import seconds_played
from tracker.nights.changes import Add, Change, Remove, Restore
from tracker.nights.counting import Count
from tracker.nights.errors import GapError, HandedUnknownError, StaleCountError
from tracker.nights.feed import feed_items
from tracker.nights.hints import hints
from tracker.nights.services import closing, corrections, play, seating
from tracker.nights.sheet import NightSheet


def row(story, name):
    return NightSheet(story.night).row(story.seat(name))


def ago(story, hours):
    return replace(story.by, at=timezone.now() - timedelta(hours=hours))


def last_night(story, names):
    story.night = seating.start(story.by, guests=names.split())
    play.buy_everyone_in(ago(story, 14), story.night)


def correct(story, *changes, **more):
    return corrections.correct(story.by, story.night, changes, **more)


def test_the_hints_rebuy_is_booked_for_cy_and_the_count_balances(story):
    story.start("Ana Ben Cy")
    story.count(Ana=25, Ben=20, Cy=35)
    hint = hints(NightSheet(story.night), {})[0]
    play.buy_in(story.by, story.seat("Cy"), hint.rebuy, forgotten=True)
    story.count(Cy=35)
    story.close()
    assert story.results == {"Ana": 5, "Ben": 0, "Cy": -5}


def test_a_rebuy_that_waited_offline_leaves_him_out_and_a_waiting_cash_out_is_not_booked_twice(story):
    last_night(story, "Ana Ben")
    play.cash_out(ago(story, 11), story.seat("Ben"), 4500)
    play.buy_in(ago(story, 12), story.seat("Ben"))
    assert (row(story, "Ben").state, row(story, "Ben").result) == ("out", 500)
    with pytest.raises(ConflictError, match="already cashed out"):
        play.cash_out(ago(story, 11.5), story.seat("Ben"), 4500)


def test_a_cash_out_timed_before_its_buy_in_still_acts(story):
    story.start("Ana Ben")
    play.cash_out(ago(story, 1), story.seat("Ben"), 1000)
    assert row(story, "Ben").state == "out"


def test_a_night_closed_by_the_order_of_logging_keeps_everyone_out(story):
    story.start("Ana Ben")
    story.count(Ana=30, Ben=10)
    story.close()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE ledger_entry SET at = '2020-01-01 00:00:00' WHERE kind = 'cash_out'")
    closing.reopen(story.by, story.night)
    story.count(Ana=31, Ben=9)
    story.close()
    assert story.results == {"Ana": 11, "Ben": -11}


def test_a_stale_count_overwrites_nothing(story):
    story.start("Ana Ben")
    ana, ben = story.seat("Ana").pk, story.seat("Ben").pk
    play.cash_out(story.by, story.seat("Ben"), 4500)
    with pytest.raises(StaleCountError, match=r"Ben was cashed out for \$45"):
        play.count_out(story.by, story.night, {ana: Count(0), ben: Count(0)}, seen={ana: None, ben: None})
    assert (row(story, "Ana").state, row(story, "Ben").cashed) == ("playing", 4500)


@pytest.mark.parametrize(("handed", "due"), [(3500, 0), (5300, -1800)])
def test_changing_a_cash_out_from_the_box_asks_what_was_handed(story, handed, due):
    story.start("Ana Ben Cy", cash="Ana Ben Cy")
    entry, ben = play.cash_out(story.by, story.seat("Ben"), 5300, from_box=True), story.seat("Ben").pk
    with pytest.raises(HandedUnknownError, match="What was Ben handed"):
        correct(story, Change(entry, amount=3500))
    with pytest.raises(HandedUnknownError):
        play.count_out(story.by, story.night, {ben: Count(3500)}, handed={})
    correct(story, Change(entry, amount=3500, handed=handed))
    assert (row(story, "Ben").due, NightSheet(story.night).box) == (due, 6000 - handed)


@pytest.mark.parametrize("at_the_count", [False, True])
def test_a_cash_out_typed_again_next_morning_keeps_its_time(story, at_the_count):
    last_night(story, "Ana Ben")
    play.undo(story.by, story.night, play.cash_out(ago(story, 10), story.seat("Ben"), 5300))
    if at_the_count:
        story.count(Ben=35)
    else:
        play.cash_out(story.by, story.seat("Ben"), 3500)
    assert seconds_played(row(story, "Ben").moves) == pytest.approx(4 * 3600, abs=60)


@pytest.mark.parametrize(("stacks", "hours"), [({"Ana": 60}, 4), ({"Ana": 30, "Ben": 20}, 4), ({"Ana": 30}, None)])
def test_someone_first_counted_next_morning_played_until_no_chips_or_no_opponent_was_left(story, stacks, hours):
    last_night(story, "Ana Ben Cy")
    for name, stack in stacks.items():
        play.cash_out(ago(story, 10), story.seat(name), 100 * stack)
    if "Ben" in stacks:
        play.cash_out(story.by, story.seat("Cy"), 1000)
    else:
        story.count(Ben=0, Cy=0)
    assert seconds_played(row(story, "Cy").moves) == (hours and pytest.approx(hours * 3600, abs=60))


@pytest.mark.parametrize(("counted_ago", "hours"), [(7, 7), (0, None)])
def test_a_table_that_is_first_counted_next_morning_has_no_hours_until_they_are_given(story, counted_ago, hours):
    last_night(story, "Ana Ben Cy")
    counts = [play.cash_out(ago(story, counted_ago), story.seat(name), 2000) for name in ("Ana", "Ben")]
    play.count_out(ago(story, counted_ago), story.night, {story.seat("Cy").pk: Count(2000)})
    played = [seconds_played(row(story, name).moves) for name in ("Ana", "Ben", "Cy")]
    assert played == [hours and pytest.approx(hours * 3600, abs=60)] * 3
    closing.close(story.by, story.night)
    correct(story, Change(counts[0], at=ago(story, 10).at))
    assert seconds_played(row(story, "Ana").moves) == pytest.approx(4 * 3600, abs=60)


def test_someone_who_comes_back_with_the_same_chips_plays_until_he_really_leaves(story):
    last_night(story, "Ana Ben")
    play.undo(ago(story, 12.9), story.night, play.cash_out(ago(story, 13), story.seat("Ben"), 1000))
    play.cash_out(ago(story, 10), story.seat("Ben"), 3500)
    assert seconds_played(row(story, "Ben").moves) == pytest.approx(4 * 3600, abs=60)


def test_a_form_that_showed_an_older_entry_or_note_overwrites_nothing(story):
    story.start("Ana Ben")
    entry = row(story, "Ben").entries[0]
    edit_note(story.by, entry, "Late")
    with pytest.raises(ConflictError, match="Late"):
        correct(story, Change(entry, amount=100, note="Early", seen_note=""))
    correct(story, Change(entry, amount=3000, note="", seen_note=""))
    with pytest.raises(ConflictError, match="since you looked"):
        correct(story, Change(entry, amount=4000))
    [item] = [item for item in feed_items(NightSheet(story.night), True) if "Ben" in item.words]
    assert (item.words, item.was, item.note) == ("Ben buys in for $30.00", "Ben buys in for $20.00", "Late")


def test_a_closed_night_is_previewed_and_then_corrected_all_at_once(story):
    story.start("Ana Ben")
    story.count(Ana=30, Ben=10)
    story.close()
    cy = story.player("Cy")
    changes = [
        Add(Kind.BUY_IN, cy),
        Add(Kind.CASH_OUT, cy, amount=500),
        Change(row(story, "Ana").last_count, amount=4500),
    ]
    before = list(story.club.entries.all())
    with pytest.raises(RefusedError, match="Cy with chips and no cash-out"):
        correct(story, changes[0])
    with pytest.raises(GapError, match=r"\$15.00 short"):
        correct(story, *changes[:2])
    preview = corrections.preview(story.by, story.night, changes)
    assert [(each.player.name, dollars(each.result_change)) for each in preview.rows] == [("Ana", 15), ("Cy", -15)]
    assert (list(story.club.entries.all()), story.night.seats.count()) == (before, 2)
    correct(story, *changes, seen=preview.revision)
    assert (story.night.state, story.balances) == ("closed", {"Ana": 25, "Ben": -10, "Cy": -15})


def test_a_corrected_night_bears_its_gap_as_before(story):
    story.start("Ana Ben Cy Di")
    story.count(Ana=20, Ben=20, Cy=20, Di=18)
    story.close(share_gap=Sharing.EVENLY, step=100, leave_out=[story.player("Ana")])
    correct(story, Change(row(story, "Di").last_count, amount=1700))
    assert story.results == {"Ana": 0, "Ben": 1, "Cy": 1, "Di": -2}


def test_an_undo_from_the_live_table_does_not_reach_a_night_that_has_closed(story):
    story.start("Ana Ben")
    entry = play.buy_in(story.by, story.seat("Ben"))
    story.count(Ana=30, Ben=30)
    story.close()
    with pytest.raises(ConflictError, match="closed since"):
        corrections.take_back(story.by, story.night, entry)


def test_an_undone_entry_is_put_back_once(story):
    story.start("Ana Ben")
    entry = row(story, "Ben").entries[0]
    correct(story, Remove(entry))
    seating.leave(story.by, story.seat("Ben"))
    assert correct(story, Restore(entry)).at == entry.at
    with pytest.raises(ConflictError, match="already"):
        correct(story, Restore(entry))
    assert row(story, "Ben").bought == 2000


def test_a_payment_at_the_table_moves_from_the_box_to_a_player(story):
    story.start("Ana Ben Cy", cash="Ana")
    story.count(Ben=30)
    correct(story, Change(play.settle_now(story.by, story.seat("Ben")), way=Way.PAID, other=story.player("Cy")))
    assert (row(story, "Ben").settled, row(story, "Cy").due, NightSheet(story.night).box) == (True, -1000, 2000)


def test_another_app_can_warn_before_a_closing(story, monkeypatch):
    monkeypatch.setattr(closing, "CLOSING_CHECKS", [lambda night: None, lambda night: "A hand is half logged."])
    assert closing.closing_warnings(story.start("Ana Ben")) == ["A hand is half logged."]
