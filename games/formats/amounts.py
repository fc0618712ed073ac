"""Amounts as files write them. They are read in ten-thousandths, and a hand's own unit is chosen afterwards."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from math import gcd
from typing import Any

from games.errors import MalformedError

PLACES = 4
ONE: int = 10**PLACES
_MAX_AMOUNT = 10**11
_TEXT = re.compile(r"([0-9]{1,3}(?:,[0-9]{2,3})*,[0-9]{3}|[0-9]{1,20})(?:\.([0-9]{1,20})|,([0-9]{1,2}))?")


class TooFineError(MalformedError):
    """An amount has more than PLACES decimal places."""


def from_number(value: object) -> int:
    """A number from TOML or JSON. Digits past the fifteenth are floating-point error, and are dropped."""
    if type(value) is int and abs(value) <= _MAX_AMOUNT:
        return value * ONE
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise MalformedError(f"“{value!s:.20}” is not an amount.")
    if not -_MAX_AMOUNT <= value <= _MAX_AMOUNT:
        raise MalformedError(f"An amount must be a number of at most {_MAX_AMOUNT:,}.")
    scaled = Decimal(f"{value:.15g}").scaleb(PLACES)
    if abs(scaled - round(scaled)) > Decimal("1e-5"):
        raise TooFineError(f"{value} is too finely divided: the limit is {PLACES} decimal places.")
    return round(scaled)


_cached_from_number = lru_cache(4096, typed=True)(from_number)


def from_numbers(values: list[Any]) -> list[int]:
    try:
        return list(map(_cached_from_number, values))
    except TypeError:  # an unhashable value, such as a list: let from_number name it
        return list(map(from_number, values))


def are_whole(values: list[Any]) -> bool:
    """Whether they are all plain integers, and within the limit. Those need no scaling in a hand of whole chips."""
    return {*map(type, values)} == {int} and max(map(abs, values)) <= _MAX_AMOUNT


@lru_cache(4096)
def from_text(text: str) -> int:
    """Parse text such as `1,234.50` or `0,05`."""
    if text.isascii() and text.isdigit() and len(text) <= 20:
        return from_number(int(text))
    match = _TEXT.fullmatch(text)
    if match is None:
        raise MalformedError(f"“{text:.20}” is not an amount.")
    return from_number(Decimal(f"{match[1].replace(',', '')}.{match[2] or match[3] or 0}"))


def finest(amounts: Iterable[int]) -> int:
    """The largest chip, up to a whole one, that can make all of these."""
    return gcd(ONE, *amounts)


@lru_cache(64)
def digits_for(chip: int) -> int:
    return next(digits for digits in (0, 2, 3, 4) if chip % 10 ** (PLACES - digits) == 0)
