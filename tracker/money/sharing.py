"""Sharing an amount so that the shares add up."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

K = TypeVar("K")


def share(amount: int, weights: Mapping[K, int | Fraction]) -> dict[K, int]:
    """Share by largest remainder. Between equal remainders the earlier key gets the odd unit."""
    total = sum(weights.values())
    if total <= 0 or min(weights.values()) < 0:
        raise ValueError("Sharing needs weights that are not negative and not all zero.")
    size, sign = abs(amount), -1 if amount < 0 else 1
    exact = {key: Fraction(size * weight, total) for key, weight in weights.items()}
    shares = {key: int(value) for key, value in exact.items()}
    for key in sorted(exact, key=lambda key: shares[key] - exact[key])[: size - sum(shares.values())]:
        shares[key] += 1
    return {key: sign * value for key, value in shares.items()}


def share_in_steps(amount: int, weights: Mapping[K, int | Fraction], step: int) -> dict[K, int]:
    """Share in whole multiples of `step`. What is left over goes to the key that is furthest below its exact share."""
    size, sign = abs(amount), -1 if amount < 0 else 1
    shares = {key: steps * step for key, steps in share(size // step, weights).items()}
    total = sum(weights.values())
    sharers = [key for key in shares if weights[key]]
    shares[max(sharers, key=lambda key: Fraction(size * weights[key], total) - shares[key])] += size % step
    return {key: sign * value for key, value in shares.items()}


def rounded(balances: Mapping[K, int], step: int) -> dict[K, int]:
    """Round balances that sum to zero to multiples of `step` that do too, by largest remainder.

    Between equal remainders a debt is rounded first, which is towards zero.
    """
    result = {key: amount - amount % step for key, amount in balances.items()}
    order = sorted(balances, key=lambda key: (-(balances[key] % step), balances[key]))
    for key in order[: -sum(result.values()) // step]:
        result[key] += step
    return result
