"""Side pots and odd chips, which are the same in every game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    amount: int
    seats: Sequence[int]  # those who can win it, from the dealer's left


def build_pots(
    stakes: list[int], live: Sequence[int], antes: Sequence[int] = (), dead: int = 0, also_ending_at: Iterable[int] = ()
) -> tuple[list[Pot], dict[int, int]]:
    """The main pot and each side pot; and what nobody matched, by the seat that takes it back.

    `stakes` is what each seat put in, antes included. `dead` money is not in it, and all goes to the main pot.
    """
    *_, called, most = sorted(stakes)
    returned = {}
    if most > called:
        top, stakes = stakes.index(most), stakes.copy()
        stakes[top] = called = max(called, antes[top]) if antes else called
        returned = {top: most - called} if most > called else {}

    pots, taken = [], -dead
    highest = max([stakes[seat] for seat in live])
    if len(live) > 1:
        for level in sorted({stakes[seat] for seat in live}.union(also_ending_at)):
            if level < highest and (amount := sum([min(stake, level) for stake in stakes]) - taken):
                pots.append(Pot(amount, [seat for seat in live if stakes[seat] >= level]))
                taken += amount
        live = [seat for seat in live if stakes[seat] == highest]
    if amount := sum(stakes) - taken:  # a fold starts no pot, so the last also holds whatever was folded above it
        pots.append(Pot(amount, live))
    return pots, returned


def divide(amount: int, ways: int | Sequence[int], chip: int = 1) -> list[int]:
    """Shares in whole chips, even or in proportion. The odd chips go one each to the first that fell short."""
    weights = [1] * ways if isinstance(ways, int) else ways
    chips, total = amount // chip, sum(weights)
    shares = [chips * weight // total for weight in weights]
    short = [place for place, weight in enumerate(weights) if chips * weight % total]
    for place in short[: chips - sum(shares)]:
        shares[place] += 1
    return [share * chip for share in shares]
