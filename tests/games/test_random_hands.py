import io
import random

import pytest

from games import Hand, judge
from games.formats import read_hands, write_phh
from tests.games import pokerkit_twin, splits_twin
from tests.games.random_play import any_hand


@pytest.fixture(scope="module")
def hands():
    return [any_hand(random.Random(seed)) for seed in range(1500)]


@pytest.mark.slow
def test_a_sample_agrees_with_pokerkit():
    found = [pokerkit_twin.compare(seed) for seed in range(400)]
    assert found.count(set()) > 360


@pytest.mark.parametrize("code", pokerkit_twin.OTHER_VARIANTS)
def test_the_other_variants_agree_with_pokerkit(code):
    found = [pokerkit_twin.compare_variant(code, seed) for seed in range(25)]
    assert found.count(set()) >= 18
    assert {pokerkit_twin.NOT_STANDARD} not in found


@pytest.mark.slow
@pytest.mark.parametrize("first", [0, 500, 1000])
def test_a_sample_of_splits_agrees_with_brute_force(first):
    for seed in range(first, first + 500):
        splits_twin.compare(seed)


@pytest.mark.slow
def test_chips_are_conserved_and_nobody_wins_more_than_they_could(hands):
    for hand, stacks in hands:
        payouts = hand.outcome().payouts
        assert sum(payouts.values()) == hand.pot == sum(stacks.values()) - sum(hand.stacks.values())
        dead = sum(action.amount for action in hand.record().actions if action.kind == "dead")
        for name, amount in payouts.items():
            matched = sum(min(stacks[other] - hand.stacks[other], stacks[name] - hand.stacks[name]) for other in stacks)
            assert 0 <= amount <= matched + dead


@pytest.mark.slow
def test_writing_and_reading_a_hand_changes_nothing(hands):
    for hand, _ in hands:
        record = hand.record(hand.outcome().payouts)
        (found,) = read_hands(io.BytesIO(write_phh(record).encode()))
        assert found.history == record
        ruling = found.judge()
        assert (ruling.verdict, ruling.warnings, ruling.outcome) == (
            "verified",
            tuple(record.game.warnings()),
            hand.outcome(),
        )


def test_a_hand_stopped_anywhere_can_be_resumed_and_is_never_verified(hands):
    for hand, _ in hands[:300]:
        again = Hand.resume(hand.record(hand.outcome().payouts))
        again.undo()
        assert again.turn.step != "over"
        assert Hand.resume(again.record()).turn == again.turn
        assert judge(again.record()).verdict == "unchecked"
