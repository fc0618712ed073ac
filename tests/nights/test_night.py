from datetime import UTC, date, datetime
from unittest import mock

import pytest

from tests.story import Story
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.services import Settings, change_settings
from tracker.ledger.models import Entry
from tracker.nights.feed import words
from tracker.nights.models import Night
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet
from tracker.settleup.services.payments import pay_line


def test_an_open_night_with_cash_in_the_box_makes_no_debt(story):
    story.start("Ana Ben Cy", cash="Ben Cy")
    play.cash_out(story.by, story.seat("Ben"), 3500, from_box=True)
    assert (NightSheet(story.night).on_table, NightSheet(story.night).box) == (2500, 500)
    assert story.balances == story.plan == story.results == {}


def test_the_holder_of_the_box_owes_what_is_in_it(story):
    story.start("Ana Ben Cy", cash="Ben")
    story.count(Ana=20, Ben=0, Cy=40)
    story.close()
    assert story.results == {"Cy": 20, "Ana": 0, "Ben": -20}
    assert story.plan == {("Ana", "Cy"): 20}


def test_an_all_cash_night_paid_from_the_box_leaves_nobody_owing(story):
    story.start("Ana Ben Cy", cash="Ana Ben Cy")
    story.count(Ana=5, Ben=15, Cy=40)
    story.close(pay_from_box=True)
    assert story.balances == {}
    assert story.results == {"Cy": 20, "Ben": -5, "Ana": -15}


def test_the_box_cannot_pay_more_than_it_holds(story):
    story.start("Ana Ben", cash="Ben")
    with pytest.raises(RefusedError, match=r"holds only \$20\.00"):
        play.cash_out(story.by, story.seat("Ben"), 4000, from_box=True)


def test_reopening_a_paid_night_asks_nobody_for_a_refund(story):
    story.played(Ana=30, Ben=-30)
    pay_line(story.by, story.lines[0].line)
    closing.reopen(story.by, story.night)
    assert story.balances == story.plan == {}
    assert story.results == {"Ana": 30, "Ben": -30}
    story.close()
    assert story.plan == {}


def test_a_correction_after_paying_keeps_the_payment(story):
    story.played(Ana=30, Ben=-30)
    pay_line(story.by, story.lines[0].line)
    closing.reopen(story.by, story.night)
    story.count(Ana=120, Ben=80)
    story.close()
    assert story.plan == {("Ana", "Ben"): 10}


def test_a_night_booked_as_paid_never_moves_balances(story):
    story.played(paid=True, Ana=30, Ben=-30)
    closing.reopen(story.by, story.night)
    story.count(Ana=90, Ben=110)
    story.close()
    assert (story.results, story.balances) == ({"Ben": 10, "Ana": -10}, {})


def test_a_short_count_says_so_and_does_not_close(story):
    story.start("Ana Ben Cy")
    play.buy_in(story.by, story.seat("Cy"), 14000)
    story.count(Ana=120, Ben=75)
    with pytest.raises(ConflictError, match="Still to be counted: Cy"):
        story.close(share_gap="evenly")
    story.count(Cy=0)
    with pytest.raises(ConflictError, match=r"\$5\.00 short"):
        story.close()
    assert Night.objects.get().is_open


@pytest.mark.parametrize(
    ("stack", "to", "results"),
    [
        (19, "Ben", {"Ana": -1, "Ben": 1, "Cy": 0}),
        (21, "Cy", {"Ana": 1, "Ben": 0, "Cy": -1}),
        (19, None, {"Ana": "-0.66", "Ben": "0.33", "Cy": "0.33"}),
        (21, None, {"Ana": "0.66", "Ben": "-0.33", "Cy": "-0.33"}),
    ],
)
def test_a_gap_goes_to_one_player_or_is_shared(story, stack, to, results):
    story.start("Ana Ben Cy")
    story.count(Ana=stack, Ben=20, Cy=20)
    story.close(gap_to=to and story.seat(to), share_gap=None if to else "evenly")
    assert story.results == results


def test_a_gap_that_has_changed_is_not_given_away(story):
    story.start("Ana Ben")
    story.count(Ana=10, Ben=20)
    with pytest.raises(ConflictError, match="changed since you looked"):
        story.close(share_gap="evenly", seen_gap=-100)


def test_reopening_brings_the_gap_back_to_be_recounted(story):
    story.start("Ana Ben")
    story.count(Ana=15, Ben=20)
    story.close(share_gap="evenly")
    closing.reopen(story.by, story.night)
    assert NightSheet(story.night).gap_words == "$5.00 short"
    story.count(Ben=25)
    story.close()
    assert story.results == {"Ben": 5, "Ana": -5}


def test_what_the_chip_rate_leaves_over_is_no_gap(db):
    story = Story(rate_chips=3000, rate_money=2000)
    story.start("Ana Ben Cy")
    story.count(Ana=1000, Ben=1000, Cy=7000)
    assert NightSheet(story.night).gap == 0
    story.close()
    assert story.results == {"Cy": "26.66", "Ana": "-13.33", "Ben": "-13.33"}


def test_a_night_keeps_the_stakes_that_it_began_with(db):
    story = Story(rate_chips=100, rate_money=2000)
    story.start("Ana Ben")
    change_settings(story.by, Settings("Fridays", 5000, rate_chips=1, rate_money=100))
    assert play.buy_in(story.by, story.seat("Ana")).amount == 2000
    assert play.cash_out(story.by, story.seat("Ana"), 50).amount == 1000


def test_a_rebuy_after_midnight_is_still_fridays(db):
    story = Story(time_zone="America/Los_Angeles")
    with mock.patch("django.utils.timezone.now", return_value=datetime(2025, 3, 8, 4, 0, tzinfo=UTC)):
        story.start("Ana Ben")
    with mock.patch("django.utils.timezone.now", return_value=datetime(2025, 3, 8, 8, 40, tzinfo=UTC)):
        play.buy_in(story.by, story.seat("Ben"))
    assert str(Night.objects.get()) == "Fri 7 Mar 2025"


def test_cashing_out_and_coming_back(story):
    story.start("Ana Ben")
    play.cash_out(story.by, story.seat("Ben"), 3000)
    with pytest.raises(ConflictError, match="already cashed out"):
        play.cash_out(story.by, story.seat("Ben"), 3000)
    play.buy_in(story.by, story.seat("Ben"), 1000)
    story.count(Ana=20, Ben=0)
    story.close()
    assert story.results == {"Ana": 0, "Ben": 0}


def test_an_undo_stays_in_the_feed_with_who_made_it(story):
    story.start("Ana")
    scorer = story.account("Sam", "scorer")
    rebuy = play.buy_in(story.by, story.seat("Ana"), 500)
    play.undo(scorer, story.night, rebuy, "Wrong seat")
    with pytest.raises(ConflictError, match="already been undone"):
        play.undo(scorer, story.night, rebuy)
    sheet = NightSheet(story.night)
    assert [(words(entry, sheet), entry.logged_by.name) for entry in reversed(sheet.entries)] == [
        ("Undone: Ana rebuys for $5.00", "Sam"),
        ("Ana rebuys for $5.00", "Ana"),
        ("Ana buys in for $20.00", "Ana"),
    ]
    assert NightSheet(story.night).on_table == 2000


def test_the_next_night_remembers_who_played_and_how_they_pay(story):
    story.start("Cy Ben", cash="Cy")
    last = seating.last_players(story.club)
    seats = seating.start(story.by, last).seats.all()
    assert [(seat.player.name, seat.pays_cash) for seat in seats] == [("Cy", True), ("Ben", False)]


def test_a_seat_with_money_cannot_be_given_up(story):
    story.start("Ana")
    with pytest.raises(ConflictError, match="has money"):
        seating.leave(story.by, story.seat("Ana"))


def test_a_closed_night_takes_no_more_money(story):
    story.played(Ana=5, Ben=-5)
    with pytest.raises(ConflictError, match="closed"):
        play.buy_in(story.by, story.seat("Ana"))


def test_a_discarded_night_counts_for_nothing(story):
    closing.discard(story.by, story.played(Ana=5, Ben=-5))
    assert story.balances == story.results == {}


@pytest.mark.parametrize(("amount", "why"), [(-1, "negative"), (0, "above zero"), (10**9, "too large")])
def test_a_bad_buy_in_writes_nothing(story, amount, why):
    story.start("Ana")
    with pytest.raises(RefusedError, match=why):
        play.buy_in(story.by, story.seat("Ana"), amount)
    assert Entry.objects.count() == 1


def test_a_bad_row_leaves_no_part_of_a_past_night(story):
    rows = [closing.TypedRow("New", 2000, 0, "0"), closing.TypedRow("Newer", 0, 2000, "1")]
    with pytest.raises(RefusedError) as refusal:
        closing.add_past_night(story.by, date(2025, 1, 1), rows, paid=False)
    assert refusal.value.field == "1.buy_in"
    assert (Night.objects.count(), story.club.players.count()) == (0, 1)
