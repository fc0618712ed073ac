"""Each format's own traps, as changes to the one sample hand."""

from datetime import UTC, datetime

import pytest

from tests.formats.reading import NETS, SAMPLES, edited, found_in, nets, ruling_on

ANA, BEN, LAST = '""Ana folds @ aaaaaaaaaa""', '""B.én @ bbbbbbbbb-""', '""250 @ ccccccccc_""'


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("hand.phh", [("12.30, 20.90", "12.20, 21.00")]),
        ("stars.txt", [("collected $12.30", "collected $12.20"), ("collected $10 ", "collected $10.10 ")]),
        ("log.csv", [("collected 12.30", "collected 12.20"), ("collected 10.00", "collected 10.10")]),
        ("hand.ohh", [('"win_amount": 12.3', '"win_amount": 12.2'), ('"win_amount": 10', '"win_amount": 10.1')]),
    ],
)
def test_a_mispaid_pot_says_who_is_owed_and_the_net_is_the_rules(name, pairs):
    (found,) = found_in(edited(name, *pairs))
    assert found.judge().reason.startswith(
        "Ana folds is owed 0.10; B.én got 0.10 too much. Ana folds wins with a pair of aces"
    )
    assert (found.judge().verdict, nets(found)) == ("mispaid", NETS)


@pytest.mark.parametrize(
    ("name", "pairs", "verdict", "why"),
    [
        ("hand.phh", [("finishing_stacks", "_other")], "unchecked", "No payout was recorded"),
        ("hand.phh", [("12.30", "12.00")], "invalid", "add up to 22.00, but 22.30 was put in"),
        ("hand.phh", [("12.30", "12.00"), ("hand =", "venue = 'x'\nhand =")], "unchecked", "may be rake"),
        ("hand.phh", [("12.30, 20.90", "0, 33"), ("hand =", "venue = 'x'\nhand =")], "mispaid", "whatever the rake"),
        ("hand.phh", [("p1 sm AhAs", "p1 sm Ah??")], "mispaid", "B.én is owed 12.30"),
        ("hand.phh", [("'p1 sm AhAs', 'p2 sm -', 'p3 sm',", "")], "unchecked", "none of them shows"),
        ("hand.phh", [("'d db 3s', 'p2 cc', 'p3 cc',", "")], "unchecked", "unfinished"),
        ("hand.phh", [("AhAs", "AhKd")], "invalid", "K♦ is given twice"),
        ("hand.phh", [("p2 sm -", "p2 sm QhQd")], "invalid", "4 different cards"),
        ("hand.phh", [("'NT'", "'FX'")], "unchecked", "The variant “FX”"),
        ("hand.phh", [("[4.10,", "[nan,")], "invalid", "An amount must be a number"),
        ("hand.phh", [("[4.10,", "[-4,")], "invalid", "none can be negative"),
        ("hand.phh", [("'p3 sm',", "'p3 sm -'," * 2000)], "invalid", "limit of 2,000 actions"),
        ("hand.phh", [("hand = 17", "hand = " + "[" * 50_000)], "invalid", "It is not TOML"),
        ("hand.ohh", [('"17"', "[" * 50_000)], "invalid", "not an object that can be read"),
        ("stars.txt", [("250: checks\n", "250: checks\n" * 2000)], "invalid", "limit of 2,000 actions"),
        ("stars.txt", [("Hold'em", "6+ Hold'em")], "unchecked", "6+ Hold'em is not a game"),
        (
            "stars.txt",
            [("250: calls $5", "251: calls $5")],
            "invalid",
            "Line 17: 251 takes part in the hand, but has no seat",
        ),
        ("stars.txt", [("*** SUMMARY ***", "")], "unchecked", "stops before its end"),
        ("stars.txt", [("Side pot $10.", "Side pot $9.")], "invalid", "do not add up to the chips put in"),
        ("log.csv", [("-- ending hand #17 --", "Dead Small Blind"), (f"{LAST} shows", "x")], "unchecked", "unfinished"),
        ("log.csv", [("-- starting hand", "x"), ("Player stacks", "x")], "unchecked", "begins in the middle"),
        ("log.csv", [("♣", "?")], "invalid", "suits were lost"),
        ("log.csv", [("-- starting hand #17", "#NAME?")], "invalid", "for a formula"),
        ("hand.ohh", [('"Holdem"', '"Draw"')], "unchecked", "Draw is not a game"),
        ("hand.ohh", [('"seat": 2', '"seat": "two"')], "invalid", "“seat” must be a whole number"),
    ],
)
def test_a_hand_that_is_not_verified_has_its_true_reason(name, pairs, verdict, why):
    ruling = ruling_on(name, *pairs)
    assert (ruling.verdict, why in ruling.reason) == (verdict, True), ruling.reason


RAKED = [("collected $12.30", "collected $11.70"), ("Main pot $12.30", "Main pot $11.70"), ("Rake $0", "Rake $0.60")]
CASHED_OUT = "Seat 1: Ana folds showed [Ah As] and won ($12.30) (pot not awarded as player cashed out)"


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        (
            "hand.phh",
            [("finishing_stacks = [12.30, 20.90, 10.90]", "winnings = [12.3, 10, 0]"), ("20, 20]", "inf, inf]")],
        ),
        ("hand.phh", [("12.30", "12.299999999999999"), ("'p3 sm'", "'p3 sm # too slow', '# the end'")]),
        ("stars.txt", RAKED),
        ("stars.txt", [("Ana folds collected $12.30 from main pot", ""), ("Board", f"{CASHED_OUT}\nBoard")]),
        ("stars.txt", [("B.én", "a: (b) [c]/d: raises")]),
        ("stars.txt", [("Seat 5:", "Seat 4: Away ($9 in chips) is sitting out\nSeat 5:")]),
        ("log.csv", [("B.én", '""x @ dddddddddd"" folds')]),
        ("log.csv", [("B.én", "250")]),
        ("log.csv", [("Flop", "flop"), ("Turn", "turn"), ("River", "river"), ("shows a A♥, A♠", "shows a A♥, 1♠")]),
        ("log.csv", [("(No Limit Texas Hold'em)", "No Limit Texas Hold'em"), (f"(dealer: {LAST})", "(dead button)")]),
        ("log.csv", [("Your hand is K♥, K♦", f"{ANA} collected 9.00 from the 7-2 bounty")]),
        ("log.csv", [(f"{LAST} shows a 9♣, 9♦.", f"{BEN} paid 1.00 for the 7-2 bounty to {LAST}")]),
        (
            "log.csv",
            [
                (
                    "Your hand is K♥, K♦",
                    f"The player {LAST} changed the ID from ccccccccc_ to eeeeeeeeee because authenticated login.",
                ),
                (f"{LAST} c", '""250 @ eeeeeeeeee"" c'),
            ],
        ),
        (
            "log.csv",
            [
                ("No Limit Texas Hold'em", "Pot Limit Omaha 5 Hi"),
                ("shows a K♥, K♦", "shows a K♥, K♦, 4♣, 4♦, Q♦"),
                ("shows a A♥, A♠", "shows a A♥, A♠, 6♣, 6♦, Q♣"),
            ],
        ),
        ("hand.ohh", [('{"ohh"', '[{"ohh"'), ("\n}}\n", "\n}}]\n"), ('"dealer_seat": 5', '"dealer_seat": 1')]),
    ],
)
def test_a_correctly_paid_hand_is_verified_however_it_is_told(name, pairs):
    ruling = ruling_on(name, *pairs)
    assert (ruling.verdict, ruling.reason) == ("verified", None)


WALK = """PokerStars Hand #1: Tournament #2, Freeroll  Hold'em No Limit - Level I (10/20)
Seat 1: Ana (1,500 in chips)
Seat 2: Ben (1,500 in chips)
Ana: posts small blind 10
Ben: posts big blind 20
Ana: folds
{}
*** SUMMARY ***
Total pot 20 | Rake 0
"""


@pytest.mark.parametrize(
    "ending",
    [
        "Uncalled bet (10) returned to Ben\nBen collected 20 from pot",
        "Ben collected 20 from pot",
        "Ben collected 30 from pot",
    ],
)
def test_an_uncalled_bet_may_be_stated_left_out_or_counted_in(ending):
    (found,) = found_in(WALK.format(ending))
    assert (found.judge().verdict, nets(found)) == ("verified", {"Ben": "10", "Ana": "-10"})


def test_phh_splits_in_the_finest_fraction_that_the_hand_has():
    tie = """variant = 'NT'
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [9, 2, 2]
actions = ['p3 cc', 'p1 f', 'd db AsKsQsJsTs', 'p2 sm 2c2d', 'p3 sm 3c3d']
finishing_stacks = """
    assert nets(found_in(tie + "[8, 2.5, 2.5]")[0]) == {"p1": "-1.00", "p2": "0.50", "p3": "0.50"}
    assert [found_in(tie + ends)[0].judge().verdict for ends in ("[8, 3, 2]", "[8, 2, 3]")] == ["verified", "mispaid"]


@pytest.mark.parametrize("name", ["stars.txt", "log.csv"])
def test_times_are_kept_in_utc(name):
    assert found_in(SAMPLES[name])[0].history.played_at == datetime(2025, 3, 8, 2, 15, tzinfo=UTC)
