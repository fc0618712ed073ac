"""Whatever a club does, in whatever order, the book holds."""

from contextlib import suppress

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.story import Story
from tracker.clubs.errors import RefusedError
from tracker.clubs.roster import Roster
from tracker.clubs.services import change_player, merge, unmerge
from tracker.funds import audit as fund_audit
from tracker.funds.services import money, setup
from tracker.ledger.audit import faults
from tracker.ledger.details import CHANGEABLE
from tracker.ledger.funds import holds
from tracker.ledger.models import Entry, Kind, Posting, Sharing
from tracker.ledger.queries import balances, in_force, results_by_table
from tracker.nights.changes import Change
from tracker.nights.counting import Count
from tracker.nights.gaps import GapChoice
from tracker.nights.services import closing, corrections, play, seating, side_money
from tracker.nights.sheet import NightSheet
from tracker.settleup.services import costs, options, payments
from tracker.settleup.statements import Statement

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]
who, amounts, any_one = st.sampled_from(NAMES), st.integers(1, 6000), st.integers(0, 50)
FUND_KINDS, EVENLY = [Kind.FUND_PAYMENT, Kind.FUND_PAYOUT, Kind.FUND_COST], GapChoice(sharing=Sharing.EVENLY)
refusals = suppress(RefusedError, PermissionDenied)


def pick(rows, place):
    if not (rows := list(rows)):
        raise RefusedError("There is none.")
    return rows[place % len(rows)]


class Club(RuleBasedStateMachine):
    kinds_seen = set()

    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.story, self.written = Story(rate_chips=3000, rate_money=2000), ([], [])
        self.by, self.club = self.story.by, self.story.club
        self.players = {name: self.story.player(name) for name in NAMES}

    def night(self, place):
        return pick(self.club.nights.all(), place)

    def seat(self, place):
        return pick(self.club.seats.filter(night__state="open"), place)

    @initialize(holder=who)
    def begin(self, holder):
        self.fund = setup.start_fund(self.by, "Jackpot", self.players[holder], per_player=150, opening=3000)
        self.story.played(Ana=10, Ben=5, Cy=-15)
        self.story.start("Ana Ben Cy Di", cash="Ben Cy")

    @rule(names=st.lists(who, min_size=2, unique=True))
    def start(self, names):
        night = seating.start(self.by, [self.players[name] for name in names])
        for seat in night.seats.all():
            play.buy_in(self.by, seat)

    @rule(seat=any_one, amount=amounts, cash=st.booleans())
    def buy_in(self, seat, amount, cash):
        with refusals:
            play.buy_in(self.by, self.seat(seat), amount, cash)

    @rule(seat=any_one, other=any_one, amount=amounts, paid=st.booleans())
    def move_chips(self, seat, other, amount, paid):
        with refusals:
            buyer = self.seat(seat)
            seller = pick(buyer.night.seats.exclude(pk=buyer.pk), other)
            play.buy_chips(self.by, buyer, seller, amount, paid)
            play.take_chips_off(self.by, seller, amount // 2, from_box=paid)
            play.buy_in(self.by, buyer, amount, paid_to=seller.player)

    @rule(seat=any_one, other=who, amount=amounts, act=st.sampled_from([side_money.lend, side_money.side_bet]))
    def lend_or_bet(self, seat, other, amount, act):
        with refusals:
            act(self.by, self.seat(seat).night, self.seat(seat).player, self.players[other], amount)

    @rule(place=any_one, amount=amounts, player=st.none() | who, take_back=st.booleans())
    def correct(self, place, amount, player, take_back):
        with refusals:
            entry = pick(in_force(self.club.entries.filter(kind__in=CHANGEABLE)), place)
            change = Change(entry, amount=amount, player=self.players.get(player), handed=0)
            made = corrections.correct(self.by, entry.table.night, [change], GapChoice(sharing=Sharing.EVENLY))
            if made and take_back:
                corrections.take_back(self.by, made.table.night, made)

    @rule(seat=any_one, count=amounts, other=st.none() | any_one)
    def leave_early(self, seat, count, other):
        with refusals:
            play.cash_out(self.by, self.seat(seat), count)
            play.settle_now(self.by, self.seat(seat), None if other is None else self.seat(other))

    @rule(seat=any_one, sponsor=who)
    def sponsor(self, seat, sponsor):
        with refusals:
            seating.change_tab(self.by, self.seat(seat), self.players[sponsor])

    @rule(place=any_one)
    def void(self, place):
        with refusals:
            entry = pick(self.club.entries.filter(table__night__state="open"), place)
            play.undo(self.by, entry.table.night, entry)

    @rule(seat=any_one, counts=st.lists(amounts, min_size=1), way=st.sampled_from(Sharing), box=st.booleans())
    def close(self, seat, counts, way, box):
        with refusals:
            night = self.seat(seat).night
            play.count_out(
                self.by, night, {r.seat.pk: Count(pick(counts, i)) for i, r in enumerate(NightSheet(night).playing)}
            )
            closing.close(self.by, night, share_gap=way, pay_from_box=box)

    @rule(night=any_one, discard=st.sampled_from([False, False, False, True]))
    def reopen(self, night, discard):
        with refusals:
            (closing.discard if discard else closing.reopen)(self.by, self.night(night))

    @rule(payer=who, amount=amounts, among=st.lists(who, min_size=1), night=st.none() | any_one)
    def expense(self, payer, amount, among, night):
        with refusals:
            people, at = [self.players[name] for name in among], None if night is None else self.night(night)
            costs.add_expense(self.by, "Pizza", self.players[payer], amount, people, night=at)

    @rule(payer=who, payee=who, amount=amounts)
    def pay(self, payer, payee, amount):
        with refusals:
            payments.pay(self.by, self.players[payer], self.players[payee], amount)

    @rule(place=any_one, amount=amounts, act=st.sampled_from([payments.pay_line, payments.forgive]))
    def pay_part_of_a_line(self, place, amount, act):
        with refusals:
            before = {each.line: each.left for each in self.story.lines}
            line = pick(before, place)
            act(self.by, line, amount=(amount := min(amount, before[line])))
            before[line] -= amount
            if self.story.balances:
                assert {each.line: each.left for each in self.story.lines} == {k: n for k, n in before.items() if n}

    @rule(place=any_one, expense=st.booleans())
    def void_later(self, place, expense):
        with refusals:
            if expense:
                costs.void_expense(self.by, pick(self.club.entries.filter(kind=Kind.EXPENSE), place))
            else:
                payments.void_payment(self.by, pick(self.club.payments.all(), place))

    @rule(name=who, into=st.none() | who)
    def merge_or_unmerge(self, name, into):
        with refusals:
            merge(self.by, self.players[name], self.players[into]) if into else unmerge(self.by, self.players[name])

    @rule(nightly=st.booleans(), banker=st.none() | who, step=st.sampled_from([0, 1, 5]))
    def choose_options(self, nightly, banker, step):
        self.story.settle_by(nightly, banker, step)

    @rule(first=who, second=who, bond=st.sampled_from(["wallet", "apart"]), guest=st.booleans())
    def choose_people(self, first, second, bond, guest):
        with refusals:
            change_player(self.by, self.players[first], guest=guest)
            options.add_pair(self.by, self.players[first], self.players[second], bond)

    @rule(kind=st.sampled_from(FUND_KINDS), name=who, amount=amounts, night=st.none() | any_one, paid=st.booleans())
    def use_the_fund(self, kind, name, amount, night, paid):
        with refusals:
            at = None if night is None else self.night(night)
            money.add_entry(self.by, self.fund, kind, amount, self.players[name], at, paid, "Cards")

    @rule(night=any_one, amount=st.integers(1, 900))
    def take_chips_for_the_fund(self, night, amount):
        with refusals:
            money.add_entry(self.by, self.fund, Kind.FUND_CHIPS, amount, night=self.night(night), gap=EVENLY)

    @rule(place=any_one, amount=st.none() | amounts)
    def correct_the_fund(self, place, amount):
        with refusals:
            entry = pick(self.fund.entries.filter(kind__in=money.BY_HAND), place)
            if entry.voided:
                money.restore_entry(self.by, entry, EVENLY)
            elif amount:
                money.change_entry(self.by, entry, amount, gap=EVENLY)
            else:
                money.remove_entry(self.by, entry, EVENLY)

    @rule(name=who, night=any_one, amount=st.integers(0, 300))
    def change_the_fund(self, name, night, amount):
        with refusals:
            setup.change_fund(self.by, self.fund, holder=self.players[name])
            setup.set_levy(self.by, self.fund, self.night(night), amount, excused=[self.players[name]])

    @invariant()
    def balances_sum_to_zero(self):
        assert sum(balances(self.club).values()) == 0
        assert not any(sum(results.values()) for results in results_by_table(self.club).values())

    @invariant()
    def no_entry_ever_changes(self):
        now = tuple(list(model.objects.order_by("pk").values_list()) for model in (Entry, Posting))
        assert tuple(rows[: len(old)] for rows, old in zip(now, self.written, strict=True)) == self.written
        self.written = now

    def teardown(self):
        try:
            self.check_the_end()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)

    def check_the_end(self):
        self.kinds_seen.update(self.club.entries.values_list("kind", flat=True))
        assert list(faults(self.club, self.club.nights.exclude(state="open").values("table"))) == []
        assert list(fund_audit.club_faults(self.club)) == []
        assert holds(self.fund) >= 0
        roster, owed = Roster(self.club), balances(self.club)
        for player in roster.current:
            assert sum(item.amount for item in Statement(self.club, roster, player).items) == owed.get(player, 0)
        assert all(each.left > 0 for each in self.story.lines)

        self.story.settle_by(nightly=self.club.settles_nightly)
        for pair in self.club.pairs.all():
            options.remove_pair(self.by, pair)
        for player in self.players.values():
            change_player(self.by, player, guest=False)
        lines = self.story.lines
        assert not {(each.night, each.line.payer) for each in lines} & {(each.night, each.line.payee) for each in lines}
        self.story.pay_all()
        assert (self.story.balances, self.story.plan) == ({}, {})


@pytest.mark.slow
def test_balances_sum_to_zero_entries_never_change_and_the_plain_plan_clears_everyone(db):
    quick = settings(max_examples=30, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(Club, settings=quick)
    assert Club.kinds_seen >= {"buy_in", "void", "expense", "payment", "forgiven", "closing", "gap"}
    assert Club.kinds_seen >= {"chips_bought", "chips_off", "loan", "side_bet"}
    assert Club.kinds_seen >= {*FUND_KINDS, "fund_dues", "fund_chips", "fund_shares", "fund_handover"}
