import json
import random

import pytest

from games import (
    HandError,
    Holdem,
    Omaha,
    OtherGame,
    Player,
    Showdown,
    Splits,
    SplitsRules,
    choices,
    equity,
    families,
    game_from,
    game_named,
    how_to_play,
    judge,
    questions,
    search_games,
    wild_words,
)
from games.formats.showdown_json import write_outcome
from games.showdown.wilds import Facts
from games.variants.catalogue import CATALOGUE
from games.variants.checks import check_description
from games.variants.house_rules import RULES, HouseRules


def through_json(data):
    return json.loads(json.dumps(data))


def test_there_are_fifty_sound_games_and_every_rule_has_its_words():
    assert sum(map(len, families().values())) == 50
    assert list(RULES) == list(HouseRules._fields)
    for game in CATALOGUE.values():
        check_description(game.description)
        assert how_to_play(game)
        assert game_named(game.name) == game


def test_the_public_classes_make_the_catalogue_s_games():
    assert (Holdem(), Splits(7, 27)) == (game_named("holdem"), game_named("splits"))
    assert isinstance(game_from(Omaha(5).as_json()), Omaha)
    assert (Holdem.key, Holdem.board_size, repr(Holdem()), repr(Omaha(5))) == ("holdem", 5, "Holdem()", "Omaha(hole=5)")
    game = game_from(Splits("5½", 21, SplitsRules(tens="half")).as_json())
    assert (game.halves, game.rules) == ((11, 42), SplitsRules(tens="half"))
    assert len({Holdem(), game_named("holdem"), Holdem().changed(wild=["2"])}) == 2


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("PLO", "omaha"),
        ("pass the trash", "anaconda"),
        ("blind mans", "indian-poker"),
        ("7-27", "splits"),
        ("queen", "follow-the-queen"),
        ("stud", "stud"),
    ],
)
def test_a_game_is_found_by_any_of_its_names(text, first):
    assert search_games(text)[0].key == first


def test_a_club_s_own_game_is_found_by_its_own_name_only():
    own = game_named("baseball").changed(name="Rounders")
    assert (search_games("round", [own]), own in search_games("baseball", [own])) == ([own], False)


def test_how_to_play_is_drawn_from_the_description():
    game = game_named("five-card-draw").changed(
        hole=6, wild=["J♥", "10"], jokers=1, low_half="any-low", note="No limping."
    )
    assert wild_words(game) == "J♥, 10s and one joker wild"
    assert how_to_play(game)[1:] == [
        "Deal six down, then bet.",
        "Draw up to six, then bet.",
        "J♥, 10s and one joker wild.",
        "Half goes to the best poker hand, and half to the lowest hand (5-4-3-2-A is best).",
        "No limping.",
    ]


def test_only_the_games_that_need_it_ask_a_question():
    def asking(question):
        return {key for key, game in CATALOGUE.items() if getattr(questions(game), question)}

    assert asking("queen") == {"follow-the-queen"}
    assert asking("hole_spade") == {"high-chicago", "low-chicago", "black-mariah"}
    assert asking("hole_cards") == asking("hole_spade") | {"low-hole-wild"}
    assert asking("declarations") == {"stud-declare"}
    assert asking("stay_or_drop") == {"guts", "three-card-guts"}
    assert asking("bought_cards") == {"baseball", "midnight-baseball", "low-hole-wild"}
    assert asking("totals") == {"splits"}
    assert [slot[:2] for slot in questions(game_named("iron-cross")).boards] == [
        ("Centre", 1),
        ("Row", 2),
        ("Column", 2),
    ]
    baseball = questions(game_named("baseball"))
    assert (baseball.least_cards, baseball.most_cards) == (7, 11)


def test_sending_every_choice_back_changes_nothing():
    for game in CATALOGUE.values():
        assert game.changed(**{choice.key: choice.value for choice in choices(game, own=True)}) == game


def random_variant(game, rng):
    for _ in range(4):
        choice = rng.choice(choices(game, own=True))
        values = [value for value, _ in choice.options] or [12]
        many = choice.kind in ("many", "halves")
        try:
            game = game.changed(**{choice.key: rng.sample(values, rng.randint(1, 2)) if many else rng.choice(values)})
        except HandError:
            continue
    return game


def random_showdown(game, rng):
    deck, size = rng.sample(game.deck, len(game.deck)), game.hand_size.start
    boards = [tuple(deck.pop() for _ in range(game.board_size)) for _ in range(game.description.boards)]
    hole = game.description.cards_in("down")
    hands = [tuple(deck.pop() for _ in range(size)) for _ in range(3)]
    players = tuple(
        Player(name, cards, rng.choice([7, 20]), declared=rng.choice(["low", "high", "both"]), down=cards[:hole])
        for name, cards in zip("abc", hands, strict=True)
    )
    return Showdown(game, players, boards[0], more_boards=tuple(boards[1:]), carried_in=5, facts=Facts("last", 7))


@pytest.mark.parametrize("family", families())
def test_any_variant_is_stored_explained_and_judged_to_the_chip(family, rounds=2):
    rng = random.Random(family)
    for usual in families()[family] * rounds:
        if usual.needs_cards:
            game = random_variant(usual, rng)
            assert game_from(through_json(game.as_json())) == game
            assert game_from(through_json({"game": game.key, **game.options()})) == game
            assert how_to_play(game)
            showdown = random_showdown(game, rng)
            ruling = judge(showdown)
            assert ruling.error is None, game.description
            answer = write_outcome(ruling.outcome)
            assert sum(answer["payouts"].values()) + answer["carried"] == 5 + sum(
                p.contributed for p in showdown.players
            )
            assert questions(game).can_carry or not answer["carried"]


def test_a_stored_game_does_not_follow_the_catalogue():
    stored = through_json(game_named("baseball").as_json())
    assert set(stored["description"]["rules"]) == set(RULES)
    stored["description"] |= {"wild": ["2"], "name": "As it was"}
    assert (game_from(stored).title, wild_words(game_from(stored))) == ("As it was", "2s wild")


def test_a_game_that_the_blocks_cannot_express_has_a_name_and_named_winners():
    game = game_from(game_named("other").changed(name="Ben’s", note="Nobody knows.").as_json())
    assert isinstance(game, OtherGame)
    assert (game.title, how_to_play(game), questions(game).entry) == ("Ben’s", ["Nobody knows."], "winners")
    players = (Player("ann", contributed=5), Player("bob", contributed=5))
    assert judge(Showdown(game, players)).reason == "Say who won."
    assert judge(Showdown(game_from(game.won_by({"bob": 1}).as_json()), players)).net == {"ann": -5, "bob": 5}


@pytest.mark.parametrize(
    ("key", "changes", "cause"),
    [
        ("holdem", {"jokers": 3}, "at most two jokers"),
        ("holdem", {"hole": 27}, "at most 10 cards"),
        ("holdem", {"hole": "3"}, "whole number"),
        ("omaha", {"hole": 8}, "at most 7"),
        ("five-card-draw", {"hole": 4}, "no way to win the high: it takes 5 cards, and a player has 4"),
        ("holdem", {"halves": []}, "no way to win this pot"),
        ("holdem", {"halves": ["high", "high"]}, "different names"),
        ("holdem", {"wild": ["follow-the-queen"]}, "none is dealt face up"),
        ("holdem", {"wild": ["Z"]}, "“Z” cannot be called wild"),
        ("short-deck", {"wild": ["2"]}, "short deck has no 2"),
        ("badugi", {"wild": ["2"]}, "make no sense in Badugi"),
        ("razz", {"low_half": "any-low"}, "only a plain high game"),
        ("guts", {"match_cap": -1}, "above zero"),
        ("guts", {"no_such_rule": 1}, "“no_such_rule” is not a house rule"),
        ("guts", {"name": " "}, "needs a name"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_cause(key, changes, cause):
    with pytest.raises(HandError, match=cause):
        game_named(key).changed(**changes)


def test_a_newer_description_is_refused_by_its_version():
    stored = Holdem().as_json()
    stored["description"]["version"] = 99
    with pytest.raises(HandError, match="version 99"):
        game_from(stored)


def test_a_damaged_description_is_refused_or_else_can_be_judged(rounds=1500):
    rng, accepted = random.Random(1), 0
    junk = [
        None,
        True,
        -1,
        0,
        1,
        2,
        5,
        10**30,
        1.5,
        "",
        "x",
        [],
        {},
        [[]],
        "hit",
        "roll",
        "target",
        "matched",
        "scoop",
        "hand",
        "low-spade",
        "named",
    ]
    for _ in range(rounds):
        stored = rng.choice(list(CATALOGUE.values())).as_json()
        holder, key = stored["description"], rng.choice(list(stored["description"]))
        while holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice(junk)
        try:
            game = game_from(stored)
        except HandError:
            continue
        accepted += 1
        assert how_to_play(game)
        assert game_from({"game": game.key, **game.options(), "winners": ["a"]}).description == game.description
        if game.needs_cards:
            assert write_outcome(judge(random_showdown(game, rng)).outcome)["pots"]
    assert 0 < accepted < rounds / 2


def test_odds_are_refused_for_a_variant_that_they_would_get_wrong():
    with pytest.raises(HandError, match="Odds are for"):
        equity(["AhAd", "KhKd"], game=Holdem().changed(wild=["2"]))
