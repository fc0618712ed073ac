"""The fewest payments that clear a set of balances.

A group of k people whose balances sum to zero can settle in k - 1 payments. So the fewest
payments come from splitting everyone into as many such groups as there can be.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import Generic, TypeVar

K = TypeVar("K")
PROVEN_UP_TO = 24
_MOST_FOR_TRIPLES = 1000  # the search for triples is quadratic
_PEOPLE_A_BLOCK = 18  # so a block is 32 kB. One integer of 1 MB is slow to allocate, and stalls the other threads


@dataclass(frozen=True)
class Transfer(Generic[K]):
    payer: K
    payee: K
    amount: int


@dataclass(frozen=True)
class Settlement(Generic[K]):
    transfers: list[Transfer[K]]
    minimal: bool


def fewest_payments(balances: Mapping[K, int]) -> Settlement[K]:
    """A balance above zero is owed money. Nobody both pays and receives."""
    if total := sum(balances.values()):
        raise ValueError(f"The balances sum to {total}, not to zero.")
    people = [person for person, amount in balances.items() if amount]
    amounts = [balances[person] for person in people]
    payments = [payment for group in _groups(amounts) for payment in _pair_off(amounts, group)]
    minimal = len(people) <= PROVEN_UP_TO
    if not minimal:
        plain = (list(_pair_off(amounts, range(len(amounts)), largest)) for largest in (True, False))
        payments = min(payments, *plain, key=len)
    return Settlement([Transfer(people[a], people[b], amount) for a, b, amount in sorted(payments)], minimal)


def _groups(amounts: list[int]) -> Iterator[Sequence[int]]:
    """Groups of positions that sum to zero. Some best answer has every equal and opposite pair."""
    unpaired: defaultdict[int, list[int]] = defaultdict(list)
    for place, amount in enumerate(amounts):
        if unpaired[-amount]:
            yield unpaired[-amount].pop(), place
        else:
            unpaired[amount].append(place)
    left = {place for places in unpaired.values() for place in places}

    # Too many to search: take out triples, which is a good guess and no more.
    if len(left) <= _MOST_FOR_TRIPLES:
        for a, b in combinations(sorted(left), 2):
            if len(left) <= PROVEN_UP_TO:
                break
            thirds = unpaired.get(-amounts[a] - amounts[b], []) if a in left and b in left else []
            third = next((c for c in thirds if c in left and c not in (a, b)), None)
            if third is not None:
                left -= {a, b, third}
                yield a, b, third

    rest = sorted(left)
    if len(rest) > PROVEN_UP_TO:
        yield rest
    elif rest:
        for subset in _most_groups([amounts[place] for place in rest]):
            yield [place for bit, place in enumerate(rest) if subset >> bit & 1]


def _most_groups(amounts: list[int]) -> Iterator[int]:
    """Split into the most groups that sum to zero, each given as a bit set of positions.

    A split into k groups is a chain of k zero-sum subsets, each inside the next. A family of
    subsets is a string of bits in which bit s says whether subset s belongs, so a shift adds one person
    to every subset at once. Level k is the family of zero-sum subsets that end a chain of k.
    The last person is left out, which halves the work: their group is whatever remains.

    The string is cut into blocks of one integer each. The first `low` people choose the bit, and the others the block.
    """
    count = len(amounts) - 1
    low = min(count, _PEOPLE_A_BLOCK)
    zero_sum = level = _zero_sum_family(amounts[:count], low)
    masks, levels = _subsets_without_each(low), []
    while any(level):
        levels.append(level)
        level = [zero & above for zero, above in zip(zero_sum, _proper_supersets(level, masks), strict=True)]

    outer = (1 << len(amounts)) - 1
    for level in reversed(levels):
        inside = 1
        for person in range(low):
            if outer >> person & 1:
                inside |= inside << (1 << person)
        within = ((high, block & inside) for high, block in enumerate(level) if not high & ~(outer >> low))
        high, found = next(each for each in within if each[1])
        inner = (high << low) + (found & -found).bit_length() - 1  # the lowest, so never `outer` itself
        yield outer ^ inner
        outer = inner
    yield outer


def _zero_sum_family(amounts: list[int], low: int) -> list[int]:
    """Every subset but the empty one that sums to zero, found by meeting in the middle."""
    half = max(3, min(low, len(amounts) // 2))  # 3 or more, so that a row is whole bytes
    rows: defaultdict[int, int] = defaultdict(int)
    for subset, total in enumerate(_subset_sums(amounts[:half])):
        rows[total] |= 1 << subset
    width, middle = 1 << half - 3, _subset_sums(amounts[half:low])
    blocks = [
        int.from_bytes(b"".join(rows.get(-high - total, 0).to_bytes(width, "little") for total in middle), "little")
        for high in _subset_sums(amounts[low:])
    ]
    blocks[0] ^= 1
    return blocks


def _subset_sums(amounts: list[int]) -> list[int]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    return sums


def _subsets_without_each(count: int) -> list[int]:
    """For each person, the block of all subsets that lack them."""
    masks = [(1 << (1 << count - 1)) - 1]
    for person in reversed(range(1, count)):
        masks.append(masks[-1] ^ (masks[-1] << (1 << person - 1)))
    return masks[::-1]


def _proper_supersets(family: list[int], masks: list[int]) -> list[int]:
    supersets: list[int] = []
    for high, block in enumerate(family):
        above = 0
        if block:
            for person, without in enumerate(masks):
                above |= ((block | above) & without) << (1 << person)
        for person in range(high.bit_length()):
            if high >> person & 1:
                fewer = high - (1 << person)  # an earlier block
                above |= family[fewer] | supersets[fewer]
        supersets.append(above)
    return supersets


def _pair_off(amounts: list[int], group: Sequence[int], largest: bool = True) -> Iterator[tuple[int, int, int]]:
    """The largest debt goes to the largest credit, again and again; or else the smallest to the smallest."""
    sign = -1 if largest else 1
    debtors = [(sign * -amounts[place], place) for place in group if amounts[place] < 0]
    creditors = [(sign * amounts[place], place) for place in group if amounts[place] > 0]
    heapify(debtors)
    heapify(creditors)
    while debtors:
        (debt, payer), (credit, payee) = heappop(debtors), heappop(creditors)
        amount = min(abs(debt), abs(credit))
        yield payer, payee, amount
        if abs(debt) > amount:
            heappush(debtors, (debt - sign * amount, payer))
        if abs(credit) > amount:
            heappush(creditors, (credit - sign * amount, payee))
