"""Dividing a prize pool: by places, and by a deal."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.money.sharing import share

WHOLE = 10_000  # hundredths of a per cent
MOST_FOR_ICM = 15
_ONE = 1 << 128  # probabilities are fixed-point numbers with this denominator
_USUAL = {4: [100], 7: [65, 35], 12: [50, 30, 20], 18: [45, 27, 18, 10], 27: [40, 25, 16, 11, 8]}  # by the most players


def suggested_shares(players: int) -> list[int]:
    for most, percents in _USUAL.items():
        if players <= most:
            return [100 * percent for percent in percents]
    return list(share(WHOLE, {place: Fraction(1, place) for place in range(1, -(-players // 5) + 1)}).values())


def in_notes(pool: int, weights: Sequence[int | Fraction], note: int) -> list[int]:
    """Share a pool in multiples of the banknote `note`. The largest share also takes the remainder."""
    parts = [note * count for count in share(pool // note, dict(enumerate(weights))).values()]
    parts[max(range(len(parts)), key=weights.__getitem__)] += pool % note
    return parts


def deal_in_notes(pool: int, weights: Sequence[int | Fraction], note: int) -> list[int]:
    """Like `in_notes`, but equal weights get equal money, even if that takes smaller change.

    Odd minor units go to the best-placed player who is not tied. Only if all are tied do they differ by one.
    """
    parts = in_notes(pool, weights, note)
    groups = [[i for i, each in enumerate(weights) if each == weight] for weight in sorted(set(weights), reverse=True)]
    untied = next((group[0] for group in groups if len(group) == 1), None)
    for group in groups:
        total = sum(parts[i] for i in group)
        odd = 0 if untied is None else total % len(group)
        for i, part in share(total - odd, dict.fromkeys(group, 1)).items():
            parts[i] = part
        if untied is not None:
            parts[untied] += odd
    return parts


def icm(prizes: Sequence[int], stacks: Sequence[int]) -> list[Fraction]:
    """Each stack's worth by the Independent Chip Model: each place goes to one of those left, by their chips.

    What matters for a place is which players are ahead of it, and not in what order. So the work is over
    sets of players, 512 of them for nine, and not over their 362,880 orders.
    """
    total, worth = sum(stacks), [0] * len(stacks)
    ahead = {0: (_ONE, total)}  # by set: the chance that just these took the places so far, and the chips left
    for prize in prizes[: len(stacks)]:
        following: dict[int, tuple[int, int]] = {}
        for gone, (chance, left) in ahead.items():
            per_chip = chance // left
            for seat, stack in enumerate(stacks):
                if not gone >> seat & 1:
                    takes, after = per_chip * stack, gone | 1 << seat
                    worth[seat] += takes * prize
                    following[after] = (following[after][0] + takes if after in following else takes), left - stack
        ahead = following
    return [Fraction(each, _ONE) for each in worth]


def by_chips(prizes: Sequence[int], stacks: Sequence[int]) -> list[Fraction]:
    """Everyone gets the least that they are already sure of, and the rest goes by chips."""
    sure = min(prizes) if len(prizes) >= len(stacks) else 0
    return [sure + Fraction((sum(prizes) - sure * len(stacks)) * stack, sum(stacks)) for stack in stacks]
