import pytest

from tests.funds.jar import Jar, all_faults
from tests.story import ledger, run_jobs
from tests.tournaments.cup import Cup
from tracker.clubs.errors import RefusedError
from tracker.clubs.roster import Roster
from tracker.clubs.services import merge, unmerge
from tracker.exports import spreadsheets
from tracker.funds.services import money, setup
from tracker.imports import services as imports
from tracker.ledger.models import Entry, Levy
from tracker.nights.changes import Add
from tracker.nights.feed import feed_items
from tracker.nights.gaps import GapChoice
from tracker.nights.services import closing, corrections, play, seating, taps
from tracker.nights.sheet import NightSheet
from tracker.settleup.statements import Statement
from tracker.tournaments.changes import Refund
from tracker.tournaments.services.ending import make_deal


@pytest.fixture(autouse=True)
def the_book_holds(story):
    yield
    assert all_faults(story.club) == []


def feed(story):
    return [item.words for item in feed_items(NightSheet(story.night), private=False)]


@pytest.mark.parametrize("nightly", [False, True])
def test_set_amounts_and_chips_reach_the_holder_and_are_no_gap_and_no_result(story, nightly):
    story.settle_by(nightly=nightly)
    jar = Jar(story, holder="Di", per_player=2)
    night = story.start("Ana Ben Cy")
    play.buy_in(story.by, story.seat("Ben"))
    play.chips_to_fund(story.by, night, jar.it, 600)
    assert (jar.holds, story.balances) == (12, {})
    story.count(Ana=54, Ben=0, Cy=20)
    story.close()
    assert story.results == {"Ana": 36, "Ben": -38, "Cy": 2}
    assert story.balances == {"Ana": 32, "Ben": -42, "Cy": -2, "Di": 12}
    assert {"3 players pay $2.00 each into Jackpot", "$6.00 in chips goes from the table to Jackpot"} < set(feed(story))
    assert story.statement("Ben") == [("Result", -38), ("Funds", -4)]
    assert (
        Statement(story.club, Roster(story.club), story.player("Di")).folded[0].details
        == ["Collects $6.00 for Jackpot, as its holder"] * 2
    )
    assert [row[5] - (row[4] - row[3]) for row in spreadsheets.nights(story.club).rows] == [0, 0, 0]
    story.pay_all()
    jar.add("payout", 12, "Cy")
    assert (jar.holds, story.plan) == (0, {("Di", "Cy"): 12})
    assert story.statement("Cy")[-1] == ("Payout from Jackpot", 12)


def test_the_set_amount_follows_corrections_a_reopening_and_a_discard(story):
    jar = Jar(story, per_player=2)
    night = story.start("Ana Ben")
    mistake = play.buy_in(story.by, seating.sit_down_by_name(story.by, night, "Cy"))
    assert jar.holds == 6
    corrections.take_back(story.by, night, mistake)
    story.count(Ana=20, Ben=20)
    story.close()
    setup.change_fund(story.by, jar.it, per_player=500)
    late = [Add("buy_in", story.player("Di")), Add("cash_out", story.player("Di"), amount=2000)]
    assert {row.player.name: row.balance_change for row in corrections.preview(story.by, night, late).rows} == {
        "Ana": 200,
        "Di": -200,
    }
    corrections.correct(story.by, night, late)
    setup.set_levy(story.by, jar.it, night, excused=[story.player("Ben")])
    assert (jar.holds, story.balances) == (4, {"Ana": 2, "Di": -2})
    closing.reopen(story.by, night)
    assert (jar.holds, story.balances) == (4, {"Ana": 2, "Di": -2})
    closing.discard(story.by, night)
    assert (jar.holds, story.balances) == (0, {})


def test_settle_now_and_a_sponsor_cover_the_set_amount(story):
    Jar(story, per_player=2)
    story.start("Ana Ben Cy")
    seating.change_tab(story.by, story.seat("Cy"), story.player("Ben"))
    story.count(Ben=20, Cy=20)
    assert play.settle_now(story.by, story.seat("Ben"), story.seat("Ana")).amount == 400
    story.count(Ana=20)
    story.close()
    assert story.balances == {}


def test_nights_added_afterwards_pay_nothing_and_a_paid_night_makes_no_debt(story):
    jar = Jar(story, holder="Di", per_player=2)
    imports.confirm(story.by, imports.upload(story.by, [("a.csv", ledger(Ana=5, Ben=-5))]), cents=True, paid=True)
    run_jobs()
    night = story.played(paid=True, Ana=6, Ben=-10)
    assert jar.holds == 0
    jar.add("chips", 4, night=night)
    story.close()
    setup.set_levy(story.by, jar.it, night, per_player=100)
    assert (jar.holds, story.balances, story.results) == (6, {}, {"Ana": "8.05", "Ben": "-8.05"})


def test_chips_that_were_forgotten_take_the_place_of_a_gap(story):
    jar = Jar(story)
    night = story.start("Ana Ben")
    story.count(Ana=6, Ben=30)
    story.close(gap_to=story.seat("Ben"))
    chips = jar.add("chips", 4, night=night)
    assert (story.balances, story.results) == ({"Ana": -10, "Ben": 10}, {"Ana": -12, "Ben": 12})
    with pytest.raises(RefusedError, match="short"):
        money.remove_entry(story.by, chips)
    money.remove_entry(story.by, chips, GapChoice(story.seat("Ben")))
    assert (jar.holds, story.results) == (0, {"Ana": -14, "Ben": 14})


def test_a_tap_for_chips_is_booked_once_and_can_be_undone(story):
    jar = Jar(story)
    night, by = story.start("Ana Ben"), story.by
    for _ in range(2):
        taps.book_tap(by, night.pk, "one", "fund_chips", {"fund": jar.it.pk, "amount": 300})
    assert (jar.holds, NightSheet(night).on_table) == (3, 3700)
    taps.book_tap(by, night.pk, "two", "undo", {"key": "one"})
    assert (jar.holds, NightSheet(night).on_table) == (0, 4000)


def test_a_fund_never_goes_below_zero(story):
    jar = Jar(story, per_player=2)
    night, gift = story.start("Ana Ben"), jar.add("payment", 5, "Ben")
    with pytest.raises(RefusedError, match=r"Jackpot has only \$9.00 to pay out"):
        jar.add("payout", "9.01", "Ben")
    payout = jar.add("payout", 9, "Ben")
    entries = Entry.objects.count()
    for act in (
        lambda: money.remove_entry(story.by, gift),
        lambda: money.change_entry(story.by, gift, amount=499),
        lambda: play.undo(story.by, night, night.table.entries.first()),
        lambda: setup.set_levy(story.by, jar.it, night, per_player=0),
        lambda: closing.discard(story.by, night),
    ):
        with pytest.raises(RefusedError, match="below zero"):
            act()
    assert (Entry.objects.count(), Levy.objects.get().per_player) == (entries, 200)
    money.remove_entry(story.by, payout)
    jar.add("cost", 1, "Ana", note="Dice")
    with pytest.raises(RefusedError, match="has only"):
        money.restore_entry(story.by, payout)


def test_the_cash_follows_a_change_of_holder_and_a_merge(story):
    jar = Jar(story, opening=30)
    gift = jar.add("payment", 10, "Ben", paid=True)
    assert story.balances == {}
    setup.change_fund(story.by, jar.it, holder=story.player("Cy"))
    assert story.plan == {("Ana", "Cy"): 40}
    money.remove_entry(story.by, gift)
    assert story.plan == {("Ana", "Cy"): 30}
    story.pay_all()
    cy = story.player("Cy")
    merge(story.by, cy, story.player("Di"))
    jar.add("cost", 8, "Ben", note="Cards")
    assert story.plan == {("Di", "Ben"): 8}
    unmerge(story.by, cy)
    assert (jar.holds, story.plan) == (22, {("Cy", "Ben"): 8})
    with pytest.raises(RefusedError, match=r"still holds \$22"):
        setup.change_fund(story.by, jar.it, retired=True)


def test_a_part_of_each_entry_goes_into_the_prizes_of_a_final(story):
    jar = Jar(story, holder="Ed", name="Final", per_entry=5)
    cup = Cup(story, "Ana Ben Cy Di", bounty=100)
    cup.correct(Refund(story.player("Di")))
    assert (jar.holds, cup.state.pool) == (15, 4500)
    cup.out("Cy Ben", by="Ana")
    cup.finish()
    assert story.results == {"Ana": 32, "Ben": -16, "Cy": -16}
    assert story.balances == {"Ana": 27, "Ben": -21, "Cy": -21, "Ed": 15}
    story.pay_all()

    setup.change_fund(story.by, jar.it, per_entry=0)
    final = Cup(story, "Ben Cy")
    make_deal(story.by, final.it, final.offer("chips", Ben=5000, Cy=5000))
    final.finish()
    added = jar.add("prizes", 10, night=final.night)
    assert (jar.holds, final.state.pool, final.night.is_open) == (5, 5000, False)
    assert story.balances == {"Ben": 5, "Cy": 5, "Ed": -10}
    assert story.results == {"Ana": 32, "Ben": -16, "Cy": -16}
    money.remove_entry(story.by, added)
    assert (jar.holds, story.balances) == (15, {})


def test_nobody_pays_twice_on_an_evening_with_two_games(story):
    jar = Jar(story, per_player=2)
    Cup(story, "Ana Ben")
    story.start("Ben Cy")
    assert jar.holds == 6


def test_the_audit_finds_a_fund_that_has_been_tampered_with(story):
    jar = Jar(story, per_player=2, opening=5)
    story.start("Ana Ben")
    opening = Entry._base_manager.filter(kind="fund_payment")
    opening.update(amount=1)
    Levy.objects.update(per_player=100)
    story.club.funds.update(holder=story.player("Ben"))
    found = " ".join(all_faults(story.club))
    assert all(words in found for words in ("not with its holder", "do not match", "differs from that night"))
    opening.update(amount=500)
    Levy.objects.update(per_player=200)
    story.club.funds.update(holder=jar.it.holder)
