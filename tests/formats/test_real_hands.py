"""Other people's real hands."""

import io
import json
import re
from collections import Counter
from decimal import Decimal
from functools import cache

import pokerkit
import pytest

from games import Result, judge
from games.formats import read_hands, write_phh
from tests.corpus import corpus

SETS = ["phh/pluribus/*", "phh/wsop-2023/*", "pokernow/*/poker_now_log*", "ohh/*/*", "pokerstars/**/*.txt"]
SETS += ["pokerstars-mixed/*/*"]


@cache
def judged(pattern):
    paths = [path for path in sorted(corpus("").glob(pattern)) if path.name != "LICENSE.txt"]
    return [(path, found, found.judge()) for path in paths for found in read_hands(path)]


def reasons(pattern):
    return Counter(ruling.reason for _, _, ruling in judged(pattern))


def test_pluribus():
    assert reasons(SETS[0]) == {None: 7424}


def test_every_wsop_hand():
    assert reasons(SETS[1]) == {None: 63}


def test_hands_with_no_stated_rake_or_result_are_not_blamed():
    assert Counter(ruling.verdict for _, _, ruling in judged("phh/[fh]*/*")) == {"verified": 3, "unchecked": 19}


def test_every_finished_pokernow_hand_and_the_nets():
    expected = json.loads(corpus("pokernow/expected.json").read_text("utf-8"))["files"]
    logs = {name: facts for name, facts in expected.items() if facts["kind"] == "log"}
    assert len(logs) == 15
    for name, facts in logs.items():
        hands = [(found, ruling) for path, found, ruling in judged(SETS[2]) if path.as_posix().endswith(name)]
        verdicts = Counter(ruling.verdict for _, ruling in hands)
        assert verdicts == Counter(
            verified=facts["hands_completed"], unchecked=facts["hands"] - facts["hands_completed"]
        )
        totals = Counter()
        for found, ruling in hands:
            for site_id, net in zip(found.history.ids, (ruling.net or {}).values(), strict=False):
                totals[facts["id_changes"].get(site_id, site_id)] += Decimal(found.history.show(net))
        assert totals == Counter(
            {key: Decimal(net) for key, net in facts["net_from_completed_hands_by_player_id"].items()}
        )


@pytest.mark.slow
def test_open_hand_history():
    assert reasons(SETS[3]) == {None: 3275}


def test_pokerstars():
    assert Counter(
        re.sub(r"^Line \d+: |^.* (?=is not a game)", "", why or "") for why in reasons(SETS[4]).elements()
    ) == {
        "": 1005,
        "is not a game that is checked from PokerStars text.": 11,
        "The hand is unfinished: the record stops before its end.": 5,
        "The hand was cancelled.": 2,
        "The house added money to the pot, and nothing says to which pot.": 2,
        "The payouts add up to 0.75, but 1.15 was put in.": 1,
        "Blahdieblah takes part in the hand, but has no seat in it.": 1,
        "5♦ is given twice, on the board and in Fishmax3’s hand.": 1,
    }


def test_every_finished_stud_and_draw_hand_from_pokerstars_and_the_nets():
    assert reasons(SETS[5]) == {None: 124, "The hand was cancelled.": 1}
    for name, facts in json.loads(corpus("pokerstars-mixed/expected.json").read_text("utf-8"))["files"].items():
        totals = Counter()
        for path, found, ruling in judged(SETS[5]):
            if path.as_posix().endswith(name) and ruling.net:
                totals.update({player: Decimal(found.history.show(net)) for player, net in ruling.net.items()})
        assert totals == Counter({player: Decimal(net) for player, net in facts["net_by_player"].items()})


def test_real_stud_and_draw_hands_are_played_in_our_turn_order():
    warnings = [each for pattern in (SETS[1], SETS[5]) for _, _, ruling in judged(pattern) for each in ruling.warnings]
    assert [each for each in warnings if "but the least is" not in each] == []
    assert len(warnings) == 3  # raises that only complete a short all-in


def verified(pattern):
    return [(found, ruling) for _, found, ruling in judged(pattern) if ruling.verdict == "verified"]


@pytest.mark.slow
@pytest.mark.parametrize("pattern", SETS)
def test_no_hand_stays_verified_once_a_chip_is_moved(pattern):
    """From the best paid to the next best, who in a split pot is the likeliest to be mistaken for them."""
    for found, _ in verified(pattern):
        history = found.history
        amounts = list(history.result.amounts)
        *_, second, first = sorted(range(len(amounts)), key=amounts.__getitem__)
        amounts[first] -= history.chip
        amounts[second] += history.chip
        assert judge(history._replace(result=Result(history.result.counts, tuple(amounts)))).verdict == "mispaid"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("pattern", SETS)
def test_hands_written_as_phh_read_back_the_same_and_load_in_pokerkit(pattern):
    hands, loaded = verified(pattern), 0
    texts = [write_phh(found.history, found.number) for found, _ in hands]
    file = "".join(f"[{number}]\n{text}\n" for number, text in enumerate(texts, 1))
    assert not re.search(r"blinds_or_straddles = .*-", file)
    read_back = read_hands(io.BytesIO(file.encode()))
    for place, ((found, ruling), text, again) in enumerate(zip(hands, texts, read_back, strict=True)):
        assert again.history == found.history or again.judge() == ruling
        if not text.startswith('variant = "homegame"') and place % (len(hands) // 60 + 1) == 0:  # PokerKit is slow
            theirs = pokerkit.HandHistory.loads(text)
            *_, state = theirs
            loaded += 1
            if not found.history.rake.total:
                apart = max(abs(a - b) for a, b in zip(state.stacks, theirs.finishing_stacks, strict=True))
                assert apart <= Decimal(found.history.show(found.history.chip)), text  # it has no smallest chip
    assert loaded >= 25
