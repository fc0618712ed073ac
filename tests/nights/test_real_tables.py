"""What happens at real tables: chips between players, loans, bets, paying on the spot, and sharing a gap."""

from dataclasses import replace

import pytest
from django.db import connection
from django.utils import timezone

from tests.story import api_of, dollars
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.ledger.audit import faults
from tracker.ledger.models import Balance, Sharing
from tracker.ledger.queries import open_tabs, tabs
from tracker.money.sharing import share_in_steps
from tracker.nights.feed import action_words, feed_items
from tracker.nights.services import corrections, play, seating, side_money
from tracker.nights.sheet import NightSheet
from tracker.settleup.services import costs, payments


def row(story, name):
    return NightSheet(story.night).row(story.seat(name))


def latest(story):
    return feed_items(NightSheet(story.night), private=True)[0]


def pizza(story, payer, amount, names):
    among = [story.player(name) for name in names.split()]
    costs.add_expense(story.by, "Pizza", story.player(payer), amount, among, night=story.night)


@pytest.mark.parametrize(("paid", "owed"), [(False, {"Ana": 10, "Ben": -10}), (True, {"Ana": -10, "Ben": 10})])
def test_ben_buys_20_of_anas_chips_and_the_total_stays(story, paid, owed):
    story.start("Ana Ben")
    play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 2000, paid)
    sheet = NightSheet(story.night)
    assert (sheet.on_table, len(sheet.playing), row(story, "Ben").bought) == (4000, 2, 4000)
    assert latest(story).words.startswith("Ben buys $20.00 of Ana’s chips")
    story.count(Ana=10, Ben=30)
    assert NightSheet(story.night).gap == 0
    story.close()
    assert (story.results, story.balances) == ({"Ana": 10, "Ben": -10}, owed)


def test_ana_takes_chips_off_from_the_box_and_plays_on(story):
    story.start("Ana Ben", cash="Ben")
    play.take_chips_off(story.by, story.seat("Ana"), 1500, from_box=True)
    sheet = NightSheet(story.night)
    assert (sheet.on_table, sheet.box, row(story, "Ana").state) == (2500, 500, "playing")
    story.count(Ana=20, Ben=5)
    story.close()
    assert story.results == {"Ana": 15, "Ben": -15}


def test_nobody_sells_or_takes_off_more_than_the_table_held_at_the_time(story):
    story.start("Ana Ben")
    waited = replace(story.by, at=timezone.now())
    play.cash_out(story.by, story.seat("Ben"), 3000)
    with pytest.raises(RefusedError, match=r"The table holds only \$10.00"):
        play.take_chips_off(story.by, story.seat("Ana"), 1001)
    with pytest.raises(RefusedError, match=r"The table holds only \$10.00"):
        play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 1001)
    assert play.take_chips_off(waited, story.seat("Ana"), 1500).amount == 1500


def test_nobody_sells_or_takes_off_chips_after_leaving(story):
    story.start("Ana Ben")
    play.cash_out(story.by, story.seat("Ana"), 1000)
    with pytest.raises(ConflictError, match="Ana has already cashed out"):
        play.buy_chips(story.by, story.seat("Ben"), story.seat("Ana"), 500)
    with pytest.raises(ConflictError, match="Ana has already cashed out"):
        play.take_chips_off(story.by, story.seat("Ana"), 500)


def test_a_rebuy_paid_by_an_app_is_not_owed(story):
    story.start("Ana Cy", cash="Cy")
    play.buy_in(story.by, story.seat("Cy"), paid_to=story.player("Ana"))
    cy = row(story, "Cy")
    assert (cy.due, cy.bought - cy.paid_in, NightSheet(story.night).box) == (0, 0, 2000)
    assert latest(story).words == "Cy rebuys for $20.00, paid to Ana"
    story.count(Ana=60, Cy=0)
    story.close()
    assert (story.results, story.balances) == ({"Ana": 40, "Cy": -40}, {})


def test_loans_and_bets_change_balances_and_not_results_and_their_notes_are_private(story):
    story.start("Ana Ben")
    ana, ben = story.player("Ana"), story.player("Ben")
    side_money.lend(story.by, story.night, ana, ben, 3000, "Rent")
    side_money.side_bet(story.by, story.night, ana, ben, 500, "Red flop")
    assert (latest(story).words, latest(story).note) == ("Ana loses a side bet of $5.00 to Ben", "Red flop")
    shown = feed_items(NightSheet(story.night), private=False)
    assert "Rent" not in str([(item.words, item.detail, item.note, item.was) for item in shown])
    with pytest.raises(RefusedError, match="two different"):
        side_money.lend(story.by, story.night, ana, ana, 100)
    story.count(Ana=19, Ben=21)
    story.close()
    assert (story.results, story.balances) == ({"Ana": -1, "Ben": 1}, {"Ana": 24, "Ben": -24})


@pytest.mark.parametrize("nightly", [False, True])
@pytest.mark.parametrize("to", [None, "Cy"])
def test_a_settled_player_is_in_no_plan_before_or_after_the_close(story, to, nightly):
    story.settle_by(nightly=nightly)
    story.start("Ana Ben Cy Di")
    seating.change_tab(story.by, story.seat("Di"), story.player("Ben"))
    pizza(story, "Ana", 1200, "Ana Ben Cy Di")
    side_money.lend(story.by, story.night, story.player("Cy"), story.player("Ben"), 1000)
    story.count(Ben=15, Di=18)
    assert row(story, "Ben").owes == 500 + 200 + 600 + 1000
    play.settle_now(story.by, story.seat("Ben"), to and story.seat(to))
    assert row(story, "Ben").settled
    assert "Ben" not in story.balances
    story.count(Ana=27, Cy=20)
    story.close()
    assert not {"Ben", "Di"} & story.balances.keys()


def test_pizza_that_was_paid_through_the_plan_is_not_asked_for_again(story):
    story.start("Ana Ben")
    pizza(story, "Ana", 1000, "Ana Ben")
    payments.pay(story.by, story.player("Ben"), story.player("Ana"), 500)
    story.count(Ben=12)
    assert row(story, "Ben").owes == 800


def test_a_gap_is_shared_in_whole_dollars(story):
    story.start("Ana Ben Cy Di Ed")
    story.count(Ana=30, Ben=27, Cy=20, Di=10, Ed=10)
    assert NightSheet(story.night).gap_steps[0] == (100, "unit")
    story.close(share_gap=Sharing.EVENLY, step=100)
    assert story.results == {"Ana": 11, "Ben": 8, "Cy": 1, "Di": -10, "Ed": -10}


def test_what_is_less_than_a_step_goes_to_whoever_got_least():
    assert share_in_steps(-250, {"a": 1, "b": 1, "c": 1, "d": 0}, 100) == {"a": -100, "b": -100, "c": -50, "d": 0}


def test_buy_everyone_in_is_one_write_with_one_undo(story):
    story.night = night = seating.start(story.by, guests=["Ana", "Ben", "Cy"])
    play.buy_in(story.by, story.seat("Ana"), 5000)
    entry = play.buy_everyone_in(story.by, night)
    assert action_words(entry, NightSheet(night)) == "Ben and Cy buy in for $20.00 each"
    with pytest.raises(ConflictError, match="already"):
        play.buy_everyone_in(story.by, night)
    corrections.take_back(story.by, night, entry)
    assert [each.bought for each in NightSheet(night).rows] == [5000, 0, 0]


def test_seats_that_are_not_named_follow_in_their_old_order(story):
    story.start("Ana Ben Cy Di")
    seating.order_seats(story.by, story.night, [story.seat("Di"), story.seat("Ben")])
    assert [each.player.name for each in NightSheet(story.night).rows] == ["Di", "Ben", "Ana", "Cy"]


def test_balances_are_read_without_the_postings_and_a_rebuy_changes_no_tab(story, django_assert_max_num_queries):
    story.settle_by(nightly=True)
    first = story.played(Ana=10, Ben=-10)
    story.start("Ana Ben")
    version = story.club.version
    play.buy_in(story.by, story.seat("Ana"))
    with django_assert_max_num_queries(7) as asked:
        assert (open_tabs(story.club), open_tabs(story.club, version)) == ([first.table_id], [])
        assert list(tabs(story.club)) == [first.table_id]
    assert not any("ledger_posting" in query["sql"] for query in asked)
    story.settle_by(nightly=False)
    assert {player.name: dollars(n) for player, n in tabs(story.club)[None].items()} == {"Ana": 10, "Ben": -10}


def test_the_audit_finds_a_wrong_stored_balance_and_a_loan_that_differs_from_its_postings(story):
    story.start("Ana Ben")
    loan = side_money.lend(story.by, story.night, story.player("Ana"), story.player("Ben"), 500)
    assert list(faults(story.club, [])) == []
    Balance.objects.filter(player=story.player("Ana")).update(amount=1)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE ledger_entry SET amount = 600 WHERE id = %s", [loan.pk])
    assert list(faults(story.club, [])) == [
        f"The postings of entry {loan.pk} do not match what it says.",
        "The stored balances differ from the book.",
    ]


def test_the_api_previews_and_saves_a_correction(story):
    night = story.played(Ana=10, Ben=-10)
    api, url = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/nights/{night.pk}/"
    change = {"action": "change", "entry": row(story, "Ana").last_count.pk, "count": "115"}
    rebuy = {"action": "add", "kind": "buy_in", "player": story.player("Ben").pk, "amount": "5"}
    assert api.post(f"{url}calculate-correction/", {"changes": [change]}).json()["needs_gap_choice"]
    preview = api.post(f"{url}calculate-correction/", {"changes": [change, rebuy]}).json()
    assert [(each["name"], each["balance_change"]) for each in preview["rows"]] == [("Ana", "5.00"), ("Ben", "-5.00")]
    assert api.post(f"{url}correct/", {"changes": [{"action": "add"}]}).status_code == 400
    body = {"changes": [change, rebuy], "seen": preview["revision"]}
    assert [api.post(f"{url}correct/", body).status_code for _ in range(2)] == [200, 409]
    assert story.balances == {"Ana": 15, "Ben": -15}
