"""Formatting and parsing amounts of money, which are stored as whole minor units."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Self

from babel import Locale, numbers

from tracker.money.currencies import standard_digits

MAX_DIGITS = 4  # the most decimals that any currency has
MAX_AMOUNT = 10**12  # minor units: millions of these still sum within the database's 64 bits

_NUMBER = re.compile(r"[0-9.,' ]*[0-9][0-9.,]*")
_PLAIN = re.compile(r"[0-9]+(\.[0-9]+)?")
_GROUPED = r"[1-9][0-9]{{0,2}}(?:{0}[0-9]{{2,3}})*{0}[0-9]{{3}}"  # groups of two as well, as in 1,23,456
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "٫": ".", "٬": "'"})


class AmountError(ValueError):
    pass


def tidy_number(text: str) -> str:
    """Give digits, blanks and minus signs of every script their ASCII form."""
    if text.isascii():
        return text.strip()
    if any(unicodedata.category(char) == "No" for char in text):
        return text  # NFKC would turn 10² into 102
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    visible = (char for char in text if unicodedata.category(char) != "Cf")
    return "".join(str(unicodedata.decimal(char, char)) for char in visible).strip()


def read_with_point(text: str, point: str) -> Decimal | None:
    """The unsigned number that `text` is if `point` is its decimal mark, or None if it is no number then."""
    whole, _, fraction = text.partition(point)
    marks = set(re.findall(r"[^0-9]", whole))
    if not _NUMBER.fullmatch(text) or (fraction and not fraction.isdigit()):
        return None
    if marks and not re.fullmatch(_GROUPED.format(re.escape(marks.pop())), whole):
        return None
    return Decimal(f"0{re.sub(r'[^0-9]', '', whole)}.{fraction}0")


def to_minor(value: Decimal, digits: int) -> int:
    """Scale to minor units, with no rounding."""
    if value and value.adjusted() + digits > 12:
        raise AmountError("That amount is too large.")
    is_tiny = value and value.adjusted() < -digits  # its ratio could have a huge denominator
    numerator, denominator = (0, 1) if is_tiny else value.as_integer_ratio()
    scaled, remainder = divmod(numerator * 10**digits, denominator)
    if is_tiny or remainder:
        raise AmountError(f"That is too finely divided: the smallest amount is {plain(1, digits)}.")
    if abs(scaled) > MAX_AMOUNT:
        raise AmountError("That amount is too large.")
    return int(scaled)


def plain(amount: int, digits: int) -> str:
    """`-20.00`: the form for programs, the same in every locale."""
    whole, fraction = divmod(abs(amount), 10**digits)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole}.{fraction:0{digits}}" if digits else f"{sign}{whole}"


@dataclass(frozen=True)
class Unit:
    """A currency as one locale writes it. With no currency, the unit is one chip."""

    currency: str | None
    locale: str = "en_US"
    places: int | None = None  # the stored scale: how many decimals the amounts have

    def __post_init__(self) -> None:
        if self.currency and self.places is None:
            raise TypeError("A currency needs its stored scale. To choose a new one, use Unit.standard.")

    @classmethod
    def standard(cls, currency: str, locale: str = "en_US") -> Self:
        """With the decimals that the installed Babel gives. Use it only for money that is not stored yet."""
        return cls(currency, locale, standard_digits(currency))

    @property
    def digits(self) -> int:
        return self.places or 0

    @property
    def symbol(self) -> str:
        return numbers.get_currency_symbol(self.currency, self.locale) if self.currency else ""

    def plain(self, amount: int) -> str:
        return plain(amount, self.digits)

    def rescale(self, amount: int, digits: int) -> int:
        """Convert an amount stored with `digits` decimals to this unit, which must have at least as many."""
        if digits > self.digits:
            raise ValueError(f"An amount with {digits} decimals does not fit a unit with {self.digits}.")
        return amount * int(10 ** (self.digits - digits))

    def decimal(self, amount: int) -> Decimal:
        return Decimal(self.plain(amount))

    @lru_cache(maxsize=4096)  # noqa: B019 - a unit is a small value, and Babel is slow
    def show(self, amount: int, *, signed: bool = False, brief: bool = False) -> str:
        """Format with exactly this unit's decimals. `brief` leaves out a fraction that is zero: $20, but $20.50."""
        size = self.decimal(abs(amount))
        if self.currency:
            fraction = "" if not self.digits or (brief and size == int(size)) else "." + "0" * self.digits
            pattern = re.sub(r"\.0+", fraction, Locale.parse(self.locale).currency_formats["standard"].pattern)
            text = numbers.format_currency(size, self.currency, pattern, self.locale, currency_digits=False)
        else:
            text = numbers.format_decimal(size, locale=self.locale, decimal_quantization=False)
        return ("−" if amount < 0 else "+" if signed and amount else "") + text

    def typed(self, amount: int) -> str:
        """As someone would type it into a field."""
        whole, _, fraction = self.plain(amount).partition(".")
        return whole + self._point + fraction if fraction.strip("0") else whole

    def parse(self, text: str) -> int:
        """Read what someone typed. `12,50` is twelve and a half in every locale, since it can be nothing else."""
        bare = tidy_number(text[:100]).casefold()
        for sign in self._signs:
            bare = bare.replace(sign, "").strip()
        if bare.startswith(("-", "(")) or bare.endswith("-"):
            raise AmountError("An amount cannot be negative.")
        bare = bare.removeprefix("+")
        local, foreign = read_with_point(bare, self._point), read_with_point(bare, "," if self._point == "." else ".")
        value = foreign if local is None else local
        if value is None:
            raise AmountError(f"“{text:.20}” is not an amount. Type a number such as {self.typed(1250)}.")
        if local is not None and foreign is not None and local < foreign and self.digits != 3:
            raise AmountError(f"“{bare}” is too finely divided. If you mean {foreign:.0f}, leave out the mark.")
        return to_minor(value, self.digits)

    def parse_plain(self, text: str) -> int:
        """Read the form that `plain` writes."""
        if text.startswith("-"):
            raise AmountError("An amount cannot be negative.")
        if not _PLAIN.fullmatch(text):
            raise AmountError(f"Give the amount as decimal text, such as “{self.plain(1250)}”.")
        return to_minor(Decimal(text), self.digits)

    @property
    def _point(self) -> str:
        return "," if numbers.get_decimal_symbol(self.locale) == "," else "."

    @property
    def _signs(self) -> list[str]:
        if not self.currency:
            return ["chips"]
        signs = [self.currency, self.symbol, *(char for char in self.symbol if unicodedata.category(char) == "Sc")]
        return [tidy_number(sign).casefold() for sign in signs]
