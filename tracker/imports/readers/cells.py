"""Amounts and times, where one cell is ambiguous and the rest of the file decides."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import datetime
from decimal import Decimal
from functools import lru_cache, partial
from typing import TypeVar

from games.formats.errors import FileError
from games.formats.spreadsheets import Number
from tracker.imports.readers.choices import Choices, QuestionError
from tracker.imports.readers.dates import time_in
from tracker.imports.readers.vocabulary import CURRENCIES
from tracker.money.amounts import MAX_AMOUNT, read_with_point, tidy_number

T = TypeVar("T")
Place = tuple[int, str]  # a line and a column

MAX_DECIMALS = 3
_CURRENCY = re.compile(
    rf"\b[a-z]{{1,2}}\$|(?<![^\W\d_])(?:{CURRENCIES.replace(' ', '|')})(?![^\W\d_])\.?", re.IGNORECASE
)
_NOISE = Decimal("1e-9")


def _readings(cells: Mapping[Place, str], ways: list[Callable[[str], T | None]], what: str) -> list[dict[Place, T]]:
    """Parse the cells with each of `ways`, and return the results of those that can parse every cell."""
    tries = [{place: read(text) for place, text in cells.items() if text} for read in ways]
    found = [{place: value for place, value in each.items() if value is not None} for each in tries]
    if whole := [each for each in found if len(each) == len(tries[0])]:
        return whole
    best = max(found, key=len)
    line, column = place = next(place for place in tries[0] if place not in best)
    problem = "is not written like the other rows" if any(place in each for each in found) else f"is not {what}"
    raise FileError(f"Line {line}, {column}: “{cells[place]:.30}” {problem}.")


def read_amounts(cells: Mapping[Place, str], point: str | None = None) -> dict[Place, Decimal]:
    """Parse amounts, skipping blanks. If all are like 1,200 it means thousands: with decimals, 0 would be 0,000."""
    readings = _readings(cells, [partial(amount_in, point=each) for each in point or ".,"], "an amount")
    return max(readings, key=lambda amounts: sum(map(abs, amounts.values())))


@lru_cache(2**14)
def without_currency(text: str) -> str:
    return "".join(char for char in _CURRENCY.sub("", tidy_number(text)) if unicodedata.category(char) != "Sc").strip()


def amount_in(text: str, point: str) -> Decimal | None:
    """The amount that a cell is, if `point` is the decimal mark."""
    return _amount(text, "." if isinstance(text, Number) else point) if len(text) <= 60 else None


@lru_cache(2**16)
def _amount(text: str, point: str) -> Decimal | None:
    bare = without_currency(text).lstrip("'")
    if bare == "-":  # an accountant's zero
        return Decimal(0)
    bare = re.sub(r"(?<=\d)[.,]--?$", "", bare)  # 20,- is twenty
    match = re.fullmatch(r"-(.+)|\((.+)\)|(.+)-|\+?(.+)", bare)
    if match is None or match.lastindex is None or len(bare) > 40:
        return None
    digits, exponent = match[match.lastindex].strip(), 0
    if scientific := re.fullmatch(r"([0-9](?:[.,][0-9]+)?|[0-9]+)[eE]([+-]?[0-9]{1,2})", digits):
        digits, exponent, point = scientific[1].replace(",", "."), int(scientific[2]), "."
    value = read_with_point(digits, point)
    if value is None:
        return None
    # A spreadsheet keeps 15 digits, and fewer after a subtraction. The rest are the noise of its arithmetic.
    value = Decimal(f"{value.scaleb(exponent):.15g}")
    if value <= MAX_AMOUNT and 0 < abs(value - round(value, MAX_DECIMALS)) < _NOISE:
        value = round(value, MAX_DECIMALS)
    return value if match.lastindex == 4 else -value


def unusable(amount: Decimal) -> str | None:
    if abs(amount) > MAX_AMOUNT:
        return "is too large"
    return None if amount == round(amount, MAX_DECIMALS) else "is too finely divided"


def read_times(cells: Mapping[Place, str], choices: Choices) -> dict[Place, datetime]:
    """Blank cells are left out, and a time with no zone is UTC."""
    orders = [choices.date_order] if choices.date_order in ("dmy", "mdy") else ["dmy", "mdy"]
    first, *others = _readings(cells, [partial(time_in, order=each) for each in orders], "a time")
    for other in others:
        if differing := [place for place in first if first[place] != other[place]]:
            line, column = differing[0]
            message = f"“{cells[line, column]}” could have the day or the month first."
            raise QuestionError(f"Line {line}, {column}: {message}", "date_order")
    return first
