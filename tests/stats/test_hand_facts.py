"""Each playing stat, on small worked hands and against a recount of the real ones."""

from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from games import Blinds, Hand, Holdem, Limit, Player, Showdown, Splits, judge, parse_cards
from games.formats import read_hands
from tests.corpus import corpus
from tests.stats.recount import expected_recount, hand_recount
from tracker.hands.records import Record
from tracker.stats.facts import BB, hand_facts


def facts_of(hand, complete=True, ruling=None):
    record = Record(hand, range(len(hand.players if isinstance(hand, Showdown) else hand.names)), "USD", 2)
    found = hand_facts(record, ruling or judge(hand), complete, Fraction(1))
    return {
        name: Counter({fact.removeprefix(f"{hand.game.key}/"): n for fact, n in seat.items()})
        for name, seat in zip(record.names, found.seats, strict=True)
    }


def told(moves, blinds=None, **stacks):
    """Seats go from the dealer's left."""
    hand = Hand(
        Holdem(), stacks or dict.fromkeys(["sb", "bb", "co", "btn"], 200), blinds or Blinds(1, 2), Limit("no-limit", 2)
    )
    for move in moves.split(", "):
        verb, _, what = move.partition(" ")
        getattr(hand, {"raise": "raise_to"}.get(verb, verb))(*([int(what) if what.isdigit() else what] if what else []))
    return hand.record(hand.outcome().payouts)


def rate(facts, fact, out_of):
    return facts[fact], facts[out_of]


def test_whoever_straddles_and_folds_has_none_of_one():
    facts = facts_of(told("raise 12, fold, fold, fold", Blinds(1, 2, straddles=[4])))
    assert rate(facts["co"], "vpip", "dealt") == (0, 1)
    assert rate(facts["btn"], "pfr", "dealt") == (1, 1)
    assert (facts["co"]["bb+"], facts["btn"]["position/Button/bb+"]) == (-2 * BB, 3.5 * BB)


def test_a_walk_is_a_hand_but_no_chance_to_play():
    facts = facts_of(told("fold, fold, fold"))
    assert (facts["bb"]["hands"], facts["bb"]["dealt"], facts["sb"]["dealt"]) == (1, 0, 1)


def test_a_3_bet_is_only_when_facing_exactly_one_raise():
    facts = facts_of(told("raise 6, call, raise 20, fold, fold, fold"))
    assert [rate(facts[name], "3bets", "3bet_chances") for name in ("co", "btn", "sb", "bb")] == [
        (0, 0),
        (0, 1),
        (1, 1),
        (0, 0),
    ]


def test_a_c_bet_and_aggression_after_the_flop():
    facts = facts_of(
        told("raise 6, fold, fold, call, deal 2c7d9h, check, raise 8, raise 20, call, deal Js, raise 30, fold")
    )
    assert (rate(facts["co"], "cbets", "cbet_chances"), rate(facts["bb"], "cbets", "cbet_chances")) == ((1, 1), (0, 0))
    assert (rate(facts["co"], "bets", "calls"), rate(facts["bb"], "bets", "calls")) == ((1, 1), (2, 0))
    assert rate(facts["co"], "showdowns", "flops") == (0, 1)


def test_a_raiser_who_is_all_in_has_no_chance_to_c_bet_and_luck_is_against_equity():
    hand = told("raise 100, call, deal 2c7d9h, deal Js, deal Kh, show QhQd, show AsKs", bb=100, btn=100)
    facts = facts_of(hand)
    assert rate(facts["btn"], "cbets", "cbet_chances") == (0, 0)
    assert (rate(facts["btn"], "showdowns_won", "showdowns"), facts["btn"]["shown/AKs"]) == ((1, 1), 1)
    assert facts["btn"]["luck+"] == -facts["bb"]["luck+"] == pytest.approx(100 * (1 - 0.462145) * BB, abs=1)


def test_a_hand_that_was_picked_out_counts_only_head_to_head():
    assert facts_of(told("raise 6, fold, fold, fold"), complete=False)["co"] == {
        "game/holdem/dealt_in": 1,
        "game/holdem/priced": 1,
        "game/holdem/net+": 3,
        **{"vs/0": 1, "vs/0/net+": 1},
        **{"vs/1": 1, "vs/1/net+": 2},
    }


def splits(**hands):
    return facts_of(Showdown(Splits(13, 33), tuple(Player(n, parse_cards(c), 40) for n, c in hands.items())))


def test_halves_quarters_and_scoops():
    facts = splits(ann="7d 5s", bob="8c 6h", cal="Th Td 9s 2h")
    shares = [[facts[name][fact] for fact in ("low", "high", "quarters", "scoops", "drawn+")] for name in facts]
    assert shares == [[1, 0, 1, 0, 0], [1, 0, 1, 0, 0], [0, 1, 0, 0, 2]]
    assert (facts["cal"]["targets/13–33/net+"], facts["cal"]["vs/0/net+"]) == (20, 10)
    assert splits(ann="Ad As Ts Kh", bob="8c 8h")["ann"]["scoops"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["phh/pluribus/*", "pokernow/*/*log*", "pokerstars/**/*.txt", "ohh/home-game/*"])
def test_every_count_matches_a_recount_of_the_real_hands(pattern):
    checked = all_ins = 0
    for path in sorted(corpus("").glob(pattern)):
        if "LICENSE" in path.name.upper():
            continue
        with path.open("rb") as file:
            histories = [found.history for found in islice(read_hands(file), 400)]
        for history in filter(None, histories):
            ruling = judge(history)
            blinds = any(action.kind == "big-blind" and action.amount for action in history.actions)
            if history.game.dealing != "board" or history.bomb_pot or not blinds or not ruling.net:
                continue
            facts, checked = facts_of(history, ruling=ruling), checked + 1
            for name, (counts, won) in zip(history.names, hand_recount(history, ruling), strict=True):
                plain = {fact: n for fact, n in facts[name].items() if not {"/", "+"} & set(fact) and fact != "all_ins"}
                assert plain == counts, (path.name, history, name)
                assert abs(facts[name]["bb+"] - won * BB) <= Fraction(1, 2)
                assert (
                    sum(n for fact, n in facts[name].items() if fact.startswith("position/") and "+" not in fact) == 1
                )
                if not (history.rake and history.rake.total) and sum(ruling.net.values()) == 0:
                    taken = sum(n for fact, n in facts[name].items() if fact.startswith("vs/") and "+" in fact)
                    assert abs(taken - ruling.net[name]) < len(history.names)
            if history.game.key == "holdem" and (expected := expected_recount(history, ruling)):
                big, all_ins = max(a.amount for a in history.actions if a.kind == "big-blind"), all_ins + 1
                for name in ruling.outcome.pots[0].players:
                    got = ruling.outcome.payouts[name] - ruling.outcome.returned.get(name, 0)
                    assert facts[name]["luck+"] == round((got - expected[name]) * BB / big)
    assert (checked > 500, all_ins > 0) == (True, True), (checked, all_ins)
