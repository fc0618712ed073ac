import json

import pytest

from games import HandError, game_named, judge, resolve, showdown_of_turns
from games.formats.showdown_json import read_showdown, write_outcome
from tests.corpus import corpus
from tests.games.showdown_writer import write_showdown


def showdown(game, seats, **keys):
    """A seat is its cards, or an object of a player's keys. Each puts in 24."""
    seats = {name: {"cards": seat} if isinstance(seat, str) else seat for name, seat in seats.items()}
    players = [{"name": name, "contributed": 24} | seat for name, seat in seats.items()]
    read = read_showdown({"game": game, "players": players, **keys})
    assert read_showdown(json.loads(json.dumps(write_showdown(read)))) == read
    return read


def answer(game, seats, **keys):
    return write_outcome(resolve(showdown(game, seats, **keys)))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("cases", 138), ("random", 1920)])
def test_the_corpus_agrees(name, count):
    cases = json.loads(corpus(f"showdowns/{name}.json").read_text("utf-8"))
    assert len(cases) == count
    for case in cases:
        outcome = resolve(read_showdown(case))
        expected = case["expected"], case.get("expected_carried", 0), case.get("expected_matches", {})
        assert (outcome.payouts, outcome.carried, outcome.matches) == expected, case["name"]
        if name == "cases":
            assert all(award.why for pot in outcome.pots for award in pot.awards)


def test_a_part_is_explained_as_data_and_in_words():
    (award,) = answer("baseball", {"Ann": "8c 8d 8h 3s 9c Kd 2s", "Bob": "As Ks Qs Js Ts 5c 6d"})["pots"][0]["awards"]
    assert award["why"] == (
        "Ann wins with five eights (8♥ 8♦ 8♣ 9♣ 3♠). Ann plays 9♣ and 3♠ as eights."
        " House rule: Five of a kind beats a royal flush."
    )
    assert award["rules"] == ["five_of_a_kind"]
    assert award["hands"]["Ann"]["wilds"] == [{"card": "9c", "as": "8?"}, {"card": "3s", "as": "8?"}]
    assert award["hands"]["Bob"]["words"] == "a royal flush"


def test_a_rule_that_made_no_difference_is_not_named():
    seats = {"Ann": "8c 8d 2h 5s Kd", "Bob": "As Ad 4c 6d 9h"}
    assert answer("deuces-wild", seats, rules={"wild_ties": "natural-wins"})["pots"][0]["awards"][0]["rules"] == []


def test_guts_is_matched_up_to_the_cap():
    seats = {"Ann": "5c 5d", "Bob": "Ah Kh", "Cal": "9c 8c", "Dee": {"folded": True}}
    got = answer("guts", seats, carried_in=4, rules={"match_cap": 70, "losers_match": "worst-hand"})
    assert (got["payouts"]["Ann"], got["carried"], got["matches"]) == (70, 30, {"Cal": 70})
    assert [award["rules"] for award in got["pots"][0]["awards"]] == [["losers_match"], ["cap_limits"]]
    assert got["pots"][0]["awards"][0]["why"].endswith("Only the worst hand matches. Cal must match the pot.")


def test_a_matched_pot_has_no_side_pots_and_gives_nothing_back():
    got = answer("guts", {"Ann": {"cards": "5c 5d", "contributed": 0}, "Bob": "Ah Kh"})
    assert (got["payouts"], got["matches"]) == ({"Ann": 24, "Bob": 0}, {"Bob": 24})


def test_a_carried_pot_joins_the_main_pot_only():
    seats = {"Ann": {"cards": "Ac Ad Ah 2c 3c", "contributed": 4}, "Bob": "Kc Kd 4h 5h 7s", "Cal": "Qc Qd 4s 5s 8d"}
    got = answer("trips-to-win", seats, carried_in=100)
    assert (got["payouts"], got["carried"]) == ({"Ann": 112, "Bob": 0, "Cal": 0}, 40)


CHICAGO = {
    "Ann": {"cards": "As 8d 2c 3h 6c Td Qh", "contributed": 12},
    "Bob": "Kc Kd 2h Kh 7s 9c 4d",
    "Cal": "5s 8h Jc 3d 6d Tc Qc",
}


def test_the_best_hole_spade_can_be_named_and_is_asked_again_for_a_side_pot():
    with pytest.raises(HandError, match="Say who of Bob and Cal has the best spade in the hole"):
        answer("high-chicago", CHICAGO, hole_spades=["As"])
    assert list(answer("high-chicago", CHICAGO, hole_spades=["As", "5s"])["payouts"].values()) == [18, 30, 12]
    assert list(answer("high-chicago", CHICAGO, hole_spades=["As", "none"])["payouts"].values()) == [18, 42, 0]


STUD = {"Ann": "Qc 8d 3h 8s Kc 5d 2h", "Bob": "7c As Ah 7d 4c 9d Js"}


@pytest.mark.parametrize(
    ("game", "seats", "keys", "field"),
    [
        ("follow-the-queen", STUD, {}, "queen"),
        ("low-hole-wild", STUD, {}, "down"),
        ("high-chicago", STUD, {}, "hole_spades"),
        ("stud-declare", STUD, {}, "declared"),
        ("guts", {"Ann": "5c 5d", "Bob": {"folded": True}}, {"rules": {"lone_stayer": "must-beat-kitty"}}, "board"),
        ("double-board-omaha", {"Ann": "2c3c4c5c", "Bob": "2d3d4d5d"}, {"board": "AhKhQhJh9s"}, "board"),
        ("badugi", {"Ann": "A 2 3 4", "Bob": "2d 3c 4h 5s"}, {}, "cards"),
        ("screw-your-neighbour", {"Ann": "", "Bob": ""}, {}, "winners"),
    ],
)
def test_what_is_missing_is_asked_for(game, seats, keys, field):
    ruling = judge(showdown(game, seats, **keys))
    assert (ruling.verdict, ruling.error.field) == ("unchecked", field)


def test_the_follower_can_be_given_apart_from_other_wild_cards():
    assert answer("follow-the-queen", STUD, follower="7")["payouts"] == {"Ann": 0, "Bob": 48}
    assert answer("follow-the-queen", STUD, follower="T", wild=["2"])["payouts"] == {"Ann": 48, "Bob": 0}


def test_in_between_is_the_antes_and_a_signed_amount_a_turn():
    game, antes = game_named("in-between"), {"Ann": 5, "Bob": 5}
    played = showdown_of_turns(game, antes, [("Ann", -8), ("Bob", 15)], carried_in=2)
    ruling = judge(read_showdown(write_showdown(played)))
    assert (ruling.net, ruling.outcome.carried) == ({"Ann": -13, "Bob": 10}, 5)
    with pytest.raises(HandError, match="On turn 1, Bob wins more than is in the pot"):
        resolve(showdown_of_turns(game, antes, [("Bob", 15), ("Ann", -8)]))


@pytest.mark.parametrize(
    ("game", "seats", "keys", "cause"),
    [
        ("five-card-draw", {"Ann": "Jk Jk 2c 3c 4c", "Bob": "Jk 2d 3d 4d 9s"}, {}, "three jokers"),
        ("badugi", {"Ann": "Jk 2c 3c 4c", "Bob": "2d 3d 4d 9s"}, {}, "without jokers"),
        ("short-deck", {"Ann": "2c Ac", "Bob": "Kd Ks"}, {}, "short deck has no 2♣"),
        ("anaconda", dict.fromkeys("abcdefgh", ""), {}, "One deck cannot deal Anaconda to 8 players"),
        ("baseball", STUD, {"rules": {"five_of_kind": "royal-wins"}}, "“five_of_kind” is not a house rule"),
        ("baseball", STUD, {"rules": {"joker": "tame"}}, "“joker” must be one of: wild, bug"),
        ("basebal", STUD, {}, "Close to it: baseball"),
        ("razz", {"Ann": "A A A 2 3 4 5", "Bob": "A A 6 7 8 9 T"}, {}, "five aces"),
        ("low-hole-wild", STUD | {"Ann": {"cards": STUD["Ann"], "down": "4s"}}, {}, "not among their cards"),
        ("baseball", STUD, {"carried_in": -1}, "carried in"),
    ],
)
def test_bad_input_is_refused_with_the_cause(game, seats, keys, cause):
    with pytest.raises(HandError, match=cause):
        answer(game, seats, **keys)


def test_what_the_first_release_accepted_is_still_accepted():
    got = answer("stud-hilo", STUD, rules={"kill_pot": True, "declaring": "declare"})
    assert got["payouts"] == {"Ann": 0, "Bob": 48}
    assert got["warnings"] == [
        "“kill_pot” is not a house rule. It was ignored.",
        "Nobody declared, so the cards speak.",
    ]


def test_jk_is_a_jack_and_a_king_in_splits():
    assert answer("splits", {"Ann": "Jk 6", "Bob": "9 9 9"})["payouts"] == {"Ann": 24, "Bob": 24}


def test_a_showdown_can_carry_a_game_of_its_own():
    changes = {"name": "Ben’s", "hole": 3, "halves": ["high", "low-spade"]}
    got = answer("holdem", {"Ann": "Ac Ad 9s", "Bob": "3s 4d 8c"}, board="Ah Kd Qc 2s 7h", changes=changes)
    assert [award["shares"] for award in got["pots"][0]["awards"]] == [{"Ann": 24}, {"Bob": 24}]
