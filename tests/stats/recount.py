"""Slow, obvious recounts, which share no code with the stats."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, groupby
from types import SimpleNamespace

from phevaluator import evaluate_cards


def moves_of(history):
    """Each decision, and the board as it was then."""
    stacks = [10**15 if stack is None else stack for stack in history.stacks]
    bets, board, moves, price = Counter(), [], [], 0
    for kind, seat, amount, cards in history.actions:
        if kind == "board" and amount == 0:
            board, bets, price = [*board, *cards], Counter(), 0
        elif kind in ("ante", "dead"):
            stacks[seat] -= min(amount, stacks[seat])
        elif kind in ("small-blind", "big-blind", "straddle", "post"):
            price, paid = max(price, bets[seat] + amount), min(amount, stacks[seat])
            bets[seat], stacks[seat] = bets[seat] + paid, stacks[seat] - paid
        elif kind in ("fold", "check", "call", "raise"):
            paid = min((amount or price) - bets[seat], stacks[seat]) if kind in ("call", "raise") else 0
            did = "fold" if kind == "fold" else "check" if not paid else "raise" if amount > price else "call"
            moves.append(SimpleNamespace(seat=seat, did=did, board=board, facing=price, had=stacks[seat]))
            bets[seat], stacks[seat] = bets[seat] + paid, stacks[seat] - paid
            price = max(price, bets[seat])
    return moves, board, stacks


def hand_recount(history, ruling):
    """For each seat, the counts of one complete hand of a board game."""
    moves, board, _ = moves_of(history)
    before, seats = [move for move in moves if not move.board], range(len(history.names))
    live = [seat for seat in seats if not any(m.seat == seat and m.did == "fold" for m in moves)]
    at_flop = [seat for seat in seats if not any(m.seat == seat and m.did == "fold" for m in before)]
    raisers = [move.seat for move in before if move.did == "raise"]
    big = max(action.amount for action in history.actions if action.kind == "big-blind")
    for seat, name in enumerate(history.names):
        own = [move.did for move in before if move.seat == seat]
        after = [move.did for move in moves if move.seat == seat and move.board]
        facing_one = [
            move.did
            for place, move in enumerate(before)
            if move.seat == seat and [m.seat == seat for m in before[:place] if m.did == "raise"] == [False]
        ]
        flop = [move for move in moves if move.seat == seat and len(move.board) == 3 and move.had]
        first_to_bet = raisers[-1:] == [seat] and bool(flop) and not flop[0].facing
        showdown = len(live) > 1 and seat in live
        yield (
            +Counter(
                {
                    "hands": 1,
                    "dealt": not (live == [seat] and all(move.did in ("fold", "check") for move in before)),
                    "vpip": "call" in own or "raise" in own,
                    "pfr": "raise" in own,
                    "3bet_chances": bool(facing_one),
                    "3bets": "raise" in facing_one,
                    "cbet_chances": first_to_bet,
                    "cbets": first_to_bet and flop[0].did == "raise",
                    "bets": after.count("raise"),
                    "calls": after.count("call"),
                    "flops": bool(board) and len(at_flop) > 1 and seat in at_flop,
                    "showdowns": showdown,
                    "showdowns_won": showdown
                    and any(a.shares.get(name) for p in ruling.outcome.pots for a in p.awards),
                }
            ),
            Fraction(ruling.net[name], big),
        )


def expected_recount(history, ruling):
    """By name, for an all-in of Hold'em on the flop or the turn with one board: every run-out, by phevaluator."""
    moves, _, stacks = moves_of(history)
    live = [s for s in range(len(stacks)) if not any(m.seat == s and m.did == "fold" for m in moves)]
    shown = {s: {c for a in history.actions if (a.kind, a.seat) == ("show", s) for c in a.cards} for s in live}
    board = next((move.board for move in reversed(moves) if move.did != "check"), [])
    if len(live) < 2 or len(board) not in (3, 4) or sum(stacks[s] > 0 for s in live) > 1:
        return None
    if any(len(cards) != 2 for cards in shown.values()) or any(a.kind == "boards" for a in history.actions):
        return None
    deck = [card for card in range(52) if card not in board and not any(card in own for own in shown.values())]
    wins, runs = Counter(), list(combinations(deck, 5 - len(board)))
    for rest in runs:
        ranks = {history.names[s]: evaluate_cards(*map(int, (*shown[s], *board, *rest))) for s in live}
        for pot in ruling.outcome.pots:
            best = min(ranks[name] for name in pot.players)
            wins[pot.amount, tuple(name for name in pot.players if ranks[name] == best)] += 1
    expected = Counter()
    for (amount, winners), times in wins.items():
        expected.update({name: Fraction(amount * times, len(winners) * len(runs)) for name in winners})
    return expected


def longest(values, test):
    return max((len(list(run)) for holds, run in groupby(values, test) if holds), default=0)


def nights_recount(nights, name):
    """`nights` are in order, each by name: (result, bought, hours or None)."""
    own = [night[name] for night in nights if name in night]
    results, timed = [result for result, _, _ in own], [(result, hours) for result, _, hours in own if hours]
    running = [sum(results[:upto]) for upto in range(len(results) + 1)]
    sign = (results[-1] > 0) - (results[-1] < 0)
    return {
        "result": sum(results),
        "per_night": Fraction(sum(results), len(results)),
        "per_hour": Fraction(sum(r for r, _ in timed), sum(hours for _, hours in timed)) if timed else None,
        "return_on_buy_ins": Fraction(100 * sum(results), sum(bought for _, bought, _ in own)),
        "nights_up": Fraction(100 * sum(result > 0 for result in results), len(results)),
        "attendance": Fraction(100 * len(results), len(nights)),
        "downswing": min(later - earlier for earlier, later in combinations([0, *running], 2)) or None,
        "best": max(results),
        "worst": min(results),
        "up_run": longest(results, lambda result: result > 0) or None,
        "down_run": longest(results, lambda result: result < 0) or None,
        "run": next(len(list(run)) for _, run in groupby(results[::-1], lambda r: r * sign > 0)) if sign else None,
    }
