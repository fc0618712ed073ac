"""Plays one random hand through `Hand` and PokerKit in step, comparing every turn and the final stacks."""

import random
import warnings

import pokerkit
from pokerkit import Automation

from games import Blinds, Hand, Holdem, Limit, Omaha, OmahaHiLo
from games.cards import DECK
from games.formats import write_phh
from games.formats.phh import VARIANTS
from tests.games.random_play import bet, choose_bet, random_stacks


class PotLimitHiLo(pokerkit.PotLimitOmahaHoldem):
    hand_types = (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand)


BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIC = tuple(each for each in Automation if each not in BY_HAND)
TABLES = [
    (Holdem(), "no-limit", pokerkit.NoLimitTexasHoldem),
    (Holdem(), "no-limit", pokerkit.NoLimitTexasHoldem),
    (Holdem(), "fixed", pokerkit.FixedLimitTexasHoldem),
    (Omaha(), "pot", pokerkit.PotLimitOmahaHoldem),
    (OmahaHiLo(), "pot", PotLimitHiLo),
]
SHORT_ALL_IN = "who may raise, and to what, after a short all-in"
ODD_CHIPS = "who gets odd chips"
EMPTY_LOW = "a pot with no low, beside one that has a low"
NOT_STANDARD = "being written in our extension of PHH"


def compare(seed):
    """Gives the known differences that came up. Any other difference is an AssertionError."""
    with warnings.catch_warnings(action="ignore"):
        agree, outcome, differences = _play(seed, chip=1)
        if agree:
            return differences
        if _play(seed, chip=720)[0]:  # the same hand, in amounts that always divide evenly
            return differences | {ODD_CHIPS}
    contested = [pot for pot in outcome.pots if len(pot.players) > 1]
    assert {any(award.part == "low" for award in pot.awards) for pot in contested} == {True, False}, seed
    return differences | {EMPTY_LOW}


def _play(seed, chip):
    rng = random.Random(seed)
    (game, kind, their_game), ante, deck = rng.choice(TABLES), rng.choice([0, 0, 2 * chip]), rng.sample(DECK, 52)
    stacks = {name: stack * chip for name, stack in random_stacks(rng).items()}
    stacks["p2" if len(stacks) > 2 else "p1"] += 12 * chip  # PokerKit lets a short big blind lower the price
    blinds, sizes = (5 * chip, 10 * chip), [10 * chip, 20 * chip][: 1 + (kind == "fixed")]
    hand = Hand(game, stacks, Blinds(*blinds, ante), Limit(kind, *sizes))
    state = their_game.create_state(AUTOMATIC, True, ante, blinds, *sizes, list(stacks.values()), len(stacks))
    holes, differences = {name: [deck.pop() for _ in range(game.hand_size[0])] for name in stacks}, set()
    for cards in holes.values():
        state.deal_hole("".join(map(str, cards)))
    short_all_in = False
    while (turn := hand.turn).step != "over":
        if turn.step == "bet":
            assert (turn.player, turn.to_call) == (f"p{state.actor_index + 1}", state.checking_or_calling_amount), seed
            theirs = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            same = (turn.raise_to or (None, None)) == theirs
            capped = kind == "fixed" and state.completion_betting_or_raising_count == 4  # ours has no cap here
            if not same and not capped:
                assert short_all_in, seed
                differences.add(SHORT_ALL_IN)
            open_to = same and turn.raise_to and tuple(total // chip for total in turn.raise_to)
            choice, price = choose_bet(rng, turn._replace(raise_to=open_to)), max(hand.bets.values())
            bet(hand, choice := choice and choice * chip)
            if choice:
                state.complete_bet_or_raise_to(choice)
                short_all_in |= not hand.stacks[turn.player] and choice - price < max(price, *sizes)
            else:
                state.fold() if choice is None else state.check_or_call()
            continue
        while state.can_check_or_call():  # PokerKit asks for a check from a player with nobody left to bet at
            assert not state.checking_or_calling_amount, seed
            state.check_or_call()
        if turn.step == "board":
            short_all_in = False
            state.burn_card("??")
            state.deal_board("".join(map(str, hand.deal([deck.pop() for _ in range(turn.cards)]).cards)))
        else:
            hand.show(holes[turn.player])
    outcome = hand.outcome()
    assert not state.status, seed
    return state.stacks == [hand.stacks[name] + outcome.payouts[name] for name in stacks], outcome, differences


OTHER_VARIANTS = ("NS", "F7S", "F7S/8", "FR", "N2L1D", "F2L3D", "FB")
CHIP = 720  # so that no chip is odd


def compare_variant(code, seed):
    """As `compare`, for short deck, stud and draw. PokerKit deals, and the hand is then checked once more as PHH."""
    rng, (game, kind), chip = random.Random(f"{code} {seed}"), VARIANTS[code], CHIP
    stacks = {f"p{seat + 1}": chip * rng.choice([rng.randint(13, 90), 600]) for seat in range(rng.randint(2, 4))}
    sizes, is_stud = [10 * chip, 20 * chip][: 1 + (kind == "fixed")], game.description.has("up")
    blinds = Blinds(ante=2 * chip, bring_in=3 * chip) if is_stud else Blinds(5 * chip, 10 * chip)
    forced = blinds.bring_in or (blinds.small, blinds.big)
    hand, deck = Hand(game, stacks, blinds, Limit(kind, *sizes)), rng.sample(game.deck, len(game.deck))
    with warnings.catch_warnings(action="ignore"):
        their_game = pokerkit.HandHistory.game_types[code]
        state = their_game.create_state(AUTOMATIC, True, blinds.ante, forced, *sizes, [*stacks.values()], len(stacks))
        holes, differences = {name: [] for name in stacks}, set()
        while state.status:
            _follow_pokerkit(hand, state, holes, deck, rng, differences)
        while (turn := hand.turn).step != "over":
            hand.show(holes[turn.player])
        payouts = hand.outcome().payouts
        if state.stacks != [hand.stacks[name] + payouts[name] for name in stacks]:
            pots = [pot for pot in hand.outcome().pots if len(pot.players) > 1]
            assert {any(award.part == "low" for award in pot.awards) for pot in pots} == {True, False}, seed
            differences.add(EMPTY_LOW)
        if not differences:
            text = write_phh(hand.record(payouts))
            if text.startswith('variant = "homegame"'):
                return {NOT_STANDARD}
            *_, replayed = pokerkit.HandHistory.loads(text)
            assert text.startswith(f'variant = "{code}"') and replayed.stacks == state.stacks, text
    return differences


def _follow_pokerkit(hand, state, holes, deck, rng, differences):
    """Do the next thing that PokerKit waits for, at both tables."""
    turn, names = hand.turn, list(holes)
    if state.can_burn_card("??"):
        state.burn_card("??")
    elif state.can_deal_hole():
        name, card = names[state.hole_dealee_index], deck.pop()
        state.deal_hole(str(card))
        holes[name].append(card)
        if hand.record().game.description.has("up") and 3 <= len(holes[name]) <= 6:
            assert turn[:2] == ("up-card", name)
            hand.deal([card])
    elif state.can_deal_board():
        state.deal_board("".join(map(str, hand.deal([deck.pop() for _ in range(turn.cards)]).cards)))
    elif state.can_stand_pat_or_discard():
        assert turn[:2] == ("exchange", names[state.stand_patter_or_discarder_index])
        thrown = rng.sample(holes[turn.player], rng.randint(0, 2))
        holes[turn.player] = [card for card in holes[turn.player] if card not in thrown]
        state.stand_pat_or_discard("".join(map(str, thrown)))
        hand.play(f"draw-{len(thrown)}" if thrown else "stand-pat", cards=thrown)
    elif turn.step == "bring-in":
        assert (turn.player, turn.to_call) == (names[state.actor_index], state.effective_bring_in_amount)
        state.post_bring_in()
        hand.play("bring-in")
    elif turn.step != "bet":  # PokerKit asks for a check from a player with nobody left to bet at
        assert not state.checking_or_calling_amount
        state.check_or_call()
    else:
        assert (turn.player, turn.to_call) == (names[state.actor_index], state.checking_or_calling_amount)
        theirs = state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount
        same = (turn.raise_to or (None, None)) == theirs
        if not same and state.completion_betting_or_raising_count < 4:
            shortest = min(hand.stacks[name] + hand.bets[name] for name in hand.live)
            assert shortest < 2 * max(hand.bets.values()) + 20 * CHIP
            differences.add(SHORT_ALL_IN)
        open_to = same and turn.raise_to and tuple(total // CHIP for total in turn.raise_to)
        choice = choose_bet(rng, turn._replace(raise_to=open_to))
        bet(hand, choice := choice and choice * CHIP)
        if choice:
            state.complete_bet_or_raise_to(choice)
        else:
            state.fold() if choice is None else state.check_or_call()
