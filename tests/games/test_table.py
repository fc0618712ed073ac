"""Dealing the games that are not Hold'em, as told at the table. Seats go from the dealer's left."""

import io

import pytest

from games import Blinds, Hand, IllegalError, Limit, as_seen_by, game_named, judge, snapshots
from games.cards import DECK, faces
from games.formats import read_hands, write_phh

LIMIT = Limit.fixed(10, 20)


def table(key, blinds=None, names="abc", limit=LIMIT, carried_in=0, **rules):
    game = game_named(key).changed(**rules)
    return Hand(game, dict.fromkeys(names, 500), blinds or Blinds(ante=2), limit, carried_in=carried_in)


def play(hand, script):
    """Each word is a move's key, an amount to raise to, cards to deal, or a key and its cards: `roll:Ah`."""
    for word in script.split():
        key, _, cards = word.partition(":")
        if word.isdigit():
            hand.play("raise", int(word))
        elif word[0].isupper() or word[0] in "23456789?":
            hand.play("deal", cards=word)
        else:
            hand.play(key, cards=cards)
    return hand.turn[:2]


def labels(hand):
    return [move.label for move in hand.moves()]


def seen(hand, viewer):
    """Each hand, as the viewer knows it."""
    record = hand.record()
    redacted = as_seen_by(record, [record.names.index(viewer)] if viewer else [])
    return [faces(card for card, _ in seat.cards) for seat in Hand.resume(redacted).snapshot().seats]


@pytest.mark.parametrize(
    ("key", "up", "player"),
    [
        ("stud", "Ah 2d 2c", "c"),
        ("stud-hilo", "Ac 3d 9c", "b"),
        ("razz", "Ah Ks Kh", "b"),
        ("baseball", "9c 5d Kc", "b"),
    ],
)
def test_the_worst_up_card_brings_it_in(key, up, player):
    assert play(table(key, Blinds(ante=2, bring_in=3)), up) == ("bring-in", player)


@pytest.mark.parametrize("limit", [LIMIT, Limit.spread(10, 10)])
def test_a_bring_in_is_completed_and_has_no_option(limit):
    hand = table("stud", Blinds(ante=2, bring_in=3), limit=limit)
    play(hand, "2c 9d Kh")
    assert labels(hand) == ["Bring it in", "Complete"]
    with pytest.raises(IllegalError, match="before anyone has brought it in"):
        hand.fold()
    assert play(hand, "bring-in call call") == ("up-card", "a")
    hand.undo()
    play(hand, "10")
    assert hand.turn[1:4] == ("a", 7, (20, 20))
    assert play(hand, "call") == ("bet", "b") and hand.turn.raise_to == (20, 20)


def test_the_best_hand_showing_opens_and_big_bets_begin_on_fifth_street():
    hand = table("stud")
    assert play(hand, "2c 9d Kh") == ("bet", "c")
    assert play(hand, "check check check 2d Ad Qh") == ("bet", "a") and hand.turn.raise_to == (10, 10)
    with pytest.raises(IllegalError, match="It is a’s turn"):
        hand.check(by="b")
    assert play(hand, "check check check 3c 9h 4s") == ("bet", "b") and hand.turn.raise_to == (20, 20)
    assert hand.snapshot().street == "Fifth street"


def test_anyone_may_open_when_an_up_card_was_not_seen():
    hand = table("stud")
    play(hand, "2c ?? Kh")
    hand.check(by="b")
    assert (hand.turn.player, hand.warnings) == ("c", ())


def test_up_cards_stay_visible_and_hole_cards_do_not():
    text = """variant = 'FR'
antes = [1, 1]
bring_in = 2
small_bet = 4
big_bet = 8
starting_stacks = [50, 50]
actions = ['d dh p1 7c3hKc', 'd dh p2 8s6s5s', 'p1 pb', 'p2 cc', 'd dh p1 Jh', 'd dh p2 2d', 'p2 cbr 4', 'p1 f']
"""
    (found,) = read_hands(io.BytesIO(text.encode()))
    redacted = as_seen_by(found.history, [1])
    assert '"d dh p1 ????Kc", "d dh p2 8s6s5s", "p1 pb", "p2 cc", "d dh p1 Jh"' in write_phh(redacted)
    assert [faces(card for card, up in seat.cards if up) for seat in snapshots(redacted)[-1].seats] == [
        "K♣ J♥",
        "5♠ 2♦",
    ]
    (wrong,) = read_hands(io.BytesIO(text.replace("'p2 cbr 4', 'p1 f'", "'p1 cbr 4', 'p2 f'").encode()))
    assert wrong.judge().warnings == ("p1 acts out of turn. It is p2’s turn.",)


def test_eight_players_who_all_stay_share_the_last_card():
    hand, deck = table("razz", names="abcdefgh"), list(DECK)
    while hand.turn.step != "board":
        hand.check() if hand.turn.step == "bet" else hand.deal([deck.pop()])
    assert hand.prompt == "The deck has run out. Deal the common card."
    assert {len(seat.cards) for seat in hand.snapshot().seats} == {6}


def test_in_baseball_a_three_pays_or_folds_and_a_four_earns_a_card():
    hand = table("baseball")
    assert play(hand, "3c") == ("buy", "a") and hand.moves()[0][1:4] == ("Pay", "a", 6)
    play(hand, "buy 3d")
    assert hand.turn.to_call == 12
    play(hand, "fold 4h")
    assert [len(seat.cards) for seat in hand.snapshot().seats] == [3, 3, 4]
    play(hand, "check 10 fold")
    assert (hand.outcome().payouts, hand.outcome().returned) == ({"a": 0, "b": 0, "c": 22}, {"c": 10})


def test_in_midnight_baseball_each_rolls_until_ahead_and_nobody_sees_the_rest():
    hand = table("midnight-baseball", names="ab")
    hand.hold("a", "AhAd")
    assert play(hand, "roll:Tc") == ("bet", "a")
    assert play(hand, "check check roll:Td roll:2c") == ("bet", "b")
    assert play(hand, "check check") == ("roll", "a")
    assert "A" not in seen(hand, "a")[0]


def test_the_wild_rank_follows_the_latest_queen():
    hand = table("follow-the-queen")
    play(hand, "Qc 7d Kh")
    assert hand.snapshot().wild.endswith("(now 7s)") and hand.turn.player in ("a", "b")


def test_a_passed_card_is_seen_by_its_giver_and_its_taker_alone():
    hand = table("anaconda")
    hand.hold("a", "AhAdAc2c3c4c5c")
    play(hand, "check check check give:2c3c4c give give")
    assert seen(hand, "a")[:2] == ["A♥ A♦ A♣ 5♣ ? ? ?", "? ? ? ? 2♣ 3♣ 4♣"]
    assert seen(hand, "b")[:2] == ["? ? ? ? ? ? ?", "? ? ? ? 2♣ 3♣ 4♣"]
    assert set("".join(seen(hand, "c"))) == {"?", " "}


def test_in_indian_poker_you_see_every_card_but_your_own():
    hand = table("indian-poker")
    for name, card in zip("abc", ["Ah", "2c", "9d"], strict=True):
        hand.hold(name, card)
    assert (seen(hand, "a"), seen(hand, None)) == (["?", "2♣", "9♦"], ["?", "?", "?"])


def test_a_discard_is_gone_until_the_deck_runs_out():
    hand = table("five-card-draw", names="ab")
    play(hand, "check check draw-2:2c3c")
    with pytest.raises(IllegalError, match="2♣ is given twice, among the discards and in b’s hand"):
        hand.hold("b", "2c")
    assert labels(hand) == ["Stand pat", "Draw 1", "Draw 2", "Draw 3", "Draw 4", "Draw 5"]
    assert "2" not in str(as_seen_by(hand.record(), [1]).actions[-1].cards)


def test_if_nobody_has_jacks_the_antes_carry():
    hand = table("jacks-or-better", carried_in=6)
    hand.hold("a", "ThTd2c3c4c")
    with pytest.raises(IllegalError, match="without a pair of jacks"):
        hand.raise_to(10)
    assert play(hand, "check check check") == ("over", None)
    assert (hand.outcome().carried, judge(hand.record({})).verdict) == (12, "verified")


def test_in_guts_the_loser_matches_and_everyone_may_be_out():
    hand = table("guts", carried_in=10)
    play(hand, "stay fold stay show:AhAd show:KhQd")
    assert (hand.outcome().payouts["a"], hand.outcome().matches) == (16, {"c": 16})
    hand = table("guts")
    assert play(hand, "fold fold") == ("in-or-out", "c")
    play(hand, "fold")
    assert hand.outcome().carried == 6


def test_a_cross_is_dealt_with_its_centre_last():
    hand = table("iron-cross", names="ab", hole=2)
    play(hand, " check check ".join(["", "Ah", "2c", "Ad", "7d"]) + " check check")
    assert hand.prompt == "Deal the centre."
    play(hand, "Ac check check show:As3d show:2d2h")
    assert "four aces" in hand.outcome().pots[0].awards[0].why


def test_a_suit_that_was_not_given_is_not_invented():
    hand = table("splits", limit=None)
    play(hand, "A Ac A check check check draw:A")
    with pytest.raises(IllegalError, match="five aces"):
        hand.draw("Ad")
    assert hand.draw_odds("6")[0].target == "7"


def test_the_second_board_of_a_resumed_hand_cannot_be_undone():
    hand = Hand(game_named("omaha"), {"a": 50, "b": 50}, Blinds(bomb_pot=10), boards=2)
    with pytest.raises(IllegalError, match="nothing to undo"):
        Hand.resume(hand.record()).undo()
