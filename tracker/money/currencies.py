"""How many decimals a currency has.

Money is stored in minor units beside its number of decimals (its scale, called `digits`). Babel is asked only when
a scale is first chosen, because its answer changes between releases.
"""

from typing import TypedDict

from babel import numbers

# The first release stored no scale and ran on Babel 2.16 or later. Babel 2.19 changed these currencies' decimals,
# so amounts from that release may have been written with either number.
AMBIGUOUS_DIGITS = {"COP": (0, 2), "HUF": (0, 2), "IDR": (0, 2), "RSD": (0, 2)}


class Scale(TypedDict):
    digits: int
    digits_confirmed: bool


def standard_digits(currency: str) -> int:
    """The currency's decimals according to the installed Babel."""
    return numbers.get_currency_precision(currency)


def assumed_scale(currency: str) -> Scale:
    """The scale for money that was stored without one. In an ambiguous currency, a person has to confirm it."""
    return {"digits": standard_digits(currency), "digits_confirmed": currency not in AMBIGUOUS_DIGITS}


def possible_digits(currency: str, assumed: int) -> list[int]:
    """The scales to choose between when confirming an assumed one."""
    return sorted({assumed, *AMBIGUOUS_DIGITS.get(currency, ())})
