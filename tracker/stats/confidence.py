"""Confidence intervals for a mean."""

from math import sqrt
from statistics import NormalDist

# Student's t at 97.5%, by degrees of freedom, where the series below is too inexact.
_T_TABLE = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def t_95(freedom: int) -> float:
    """The Cornish-Fisher series, which is within 0.001 from 5 degrees of freedom on."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _T_TABLE.get(freedom) or z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def interval(count: int, total: int, squares: int, scale: int = 1) -> tuple[int, int] | None:
    """The 95% interval of the mean, times `scale`, from the sum of the values and of their squares."""
    if count < 2:
        return None
    margin = t_95(count - 1) * sqrt((count * squares - total**2) / (count - 1)) / count
    return round(scale * (total / count - margin)), round(scale * (total / count + margin))
