"""Real hands from GGPoker, Poker Mavens and PokerNow's JSON download."""

import json
from collections import Counter
from decimal import Decimal
from functools import cache

import pytest

from games import Result, judge
from games.formats import read_hands, write_phh
from games.showdown.verdict import chips_moved
from tests.corpus import corpus
from tests.formats.reading import found_in

FOLDERS = ["ggpoker", "mavens", "pokernow-json"]


@cache
def judged(folder):
    files = json.loads(corpus(f"{folder}/expected.json").read_text("utf-8"))["files"]
    return [
        (facts, [(found, found.judge()) for found in read_hands(corpus(f"{folder}/{name}"))])
        for name, facts in files.items()
    ]


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_hand_is_verified_and_the_nets_match(folder):
    for facts, hands in judged(folder):
        assert [(found.number, ruling.reason) for found, ruling in hands if ruling.verdict != "verified"] == []
        assert len(hands) == facts["hands_completed"]
        assert [(found.number, ruling.warnings) for found, ruling in hands if ruling.warnings] == []
        nets, outside = Counter(), Counter()
        for found, ruling in hands:
            history = found.history
            amount = Decimal if history.ids else lambda chips, history=history: Decimal(history.show(chips))
            players = history.ids or history.names
            for player, net, moved in zip(players, ruling.net.values(), chips_moved(history, ruling), strict=True):
                nets[player] += amount(net)
                outside[player] += amount(moved - net)
        expected = facts.get("net_by_player") or facts["net_by_player_id"]
        assert nets == Counter({player: Decimal(net) for player, net in expected.items()})
        assert outside == Counter({player: Decimal(net) for player, net in facts.get("outside_the_pot", {}).items()})


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_pot_that_is_given_to_a_loser_is_mispaid(folder):
    for _, hands in judged(folder):
        for found, _ in hands:
            history, amounts = found.history, list(found.history.result.amounts)
            winner, loser = amounts.index(max(amounts)), amounts.index(min(amounts))
            if not amounts[loser]:
                amounts[winner], amounts[loser] = 0, amounts[winner]
                wrong = history._replace(result=Result(history.result.counts, tuple(amounts)))
                assert judge(wrong).verdict == "mispaid", found.number


@pytest.mark.parametrize("folder", FOLDERS)
def test_hands_written_as_phh_read_back_the_same(folder):
    for _, hands in judged(folder):
        for found, ruling in hands[::10]:
            (again,) = found_in(write_phh(found.history, found.number))
            assert again.judge() == ruling
