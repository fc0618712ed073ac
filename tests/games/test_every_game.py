"""Seeded random play of every game that has a showdown."""

import io

import pytest

from games import Hand, as_seen_by, judge, resolve, snapshots
from games.cards import UNKNOWN
from games.formats import read_hands, write_phh
from games.formats.history_json import read_history, write_history
from tests.games.any_game import PLAYED, VARIANTS, Deal


def check(deal):
    hand, outcome = deal.hand, deal.hand.outcome()
    assert hand.warnings == ()
    put_in = sum(deal.stacks.values()) - sum(hand.stacks.values())
    assert sum(outcome.payouts.values()) + outcome.carried == hand.pot == put_in + deal.carried_in

    bare = resolve(deal.bare_showdown())
    assert (outcome.payouts, outcome.carried, outcome.matches) == (bare.payouts, bare.carried, bare.matches)

    record = hand.record(outcome.payouts)
    assert read_history(write_history(record), record.game) == record
    (found,) = read_hands(io.BytesIO(write_phh(record).encode()))
    assert found.history == record
    assert (judge(record).verdict, judge(record).outcome) == ("verified", outcome)

    everyone_saw = set.intersection(*map(set, deal.seen.values()))
    for seat in (None, deal.rng.randrange(len(deal.names))):
        redacted = as_seen_by(record, [seat])
        named = {card for action in redacted.actions for card in action.cards} - {UNKNOWN}
        assert named <= (everyone_saw if seat is None else set(deal.seen[deal.names[seat]]))
        assert named >= {card for cards in deal.up.values() for card in cards if deal.game.key != "splits"}
        assert judge(redacted).outcome.payouts == outcome.payouts
    last = snapshots(redacted)[-1]
    assert [seat.stack for seat in last.seats] == [hand.stacks[name] + outcome.payouts[name] for name in deal.names]

    if record.actions[-1].kind != "ante":
        stop = deal.rng.randrange(len(record.actions) // 2, len(record.actions))
        earlier = record._replace(actions=record.actions[:stop])
        assert Hand.resume(as_seen_by(earlier, [])).moves() == Hand.resume(earlier).moves()


@pytest.mark.slow
@pytest.mark.parametrize("game", [*PLAYED, *VARIANTS], ids=lambda game: game.key)
def test_random_play(game):
    for seed in range(6):
        check(Deal(game, seed))


def test_48_of_the_50_games_have_a_showdown():
    assert len(PLAYED) == 48


@pytest.mark.parametrize(("key", "seed"), [("iron-cross", 11), ("courchevel", 89), ("cincinnati", 99)])
def test_a_board_that_is_run_twice_keeps_the_cards_that_were_out(key, seed):
    deal = Deal(next(game for game in PLAYED if game.key == key), seed)
    check(deal)
    first, second = deal.bare_showdown().board, deal.bare_showdown().more_boards[0]
    assert first != second and set(first) & set(second)


def test_folded_cards_come_back_when_extra_cards_have_used_up_the_deck():
    deal = Deal(next(game for game in PLAYED if game.key == "midnight-baseball"), 98)
    assert deal.reshuffled
    check(deal)
