"""All-in equity: each player's expected winnings before the remaining cards were dealt."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games import Card, HandError, Outcome, equity
from games.play.table import Table

Cards = tuple[Card, ...]


class AllIn(NamedTuple):
    chances: dict[int, Fraction]  # by seat: the share of the main pot
    expected: dict[int, Fraction]  # by seat: chips from all the pots, without any returned bet


def all_in(table: Table, outcome: Outcome, boards: Sequence[Cards]) -> AllIn | None:
    """`table` is at the hand's end, and `boards` as they were when the betting stopped.

    None, unless cards were still to come with nobody able to bet, and every hand was shown.
    """
    live, game = table.live, table.history.game
    if len(live) < 2 or len(boards[0]) == 5 or sum(table.stacks[seat] > 0 for seat in live) > 1:
        return None
    if not all(map(table.shows_all, live)):
        return None
    out = {card for cards in (*boards, *(table.shown[seat] for seat in live)) for card in cards}
    found = AllIn({}, dict.fromkeys(live, Fraction()))
    for pot in outcome.pots:
        seats = [table.names.index(name) for name in pot.players]
        hands = [table.shown[seat] for seat in seats]
        shares = [Fraction(1)]
        if len(seats) > 1:
            try:
                each = [equity(hands, b, game, dead_cards=list(out.difference(b, *hands))).shares for b in boards]
            except HandError:
                return None
            shares = [sum(column, Fraction()) / len(boards) for column in zip(*each, strict=True)]
        for seat, share in zip(seats, shares, strict=True):
            found.chances.setdefault(seat, share)
            found.expected[seat] += share * pot.amount
    return found
