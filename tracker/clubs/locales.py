"""The currencies, number formats and time zones that the club form offers."""

from functools import cache

from babel import Locale, numbers
from babel.core import get_global

from tracker.clubs.services import time_zones

# One locale for each way of writing an amount, since a host chooses by example. The API accepts any locale.
NUMBER_FORMATS = [
    ("en_US", "$1,234.50"),
    ("de_DE", "1.234,50 €"),
    ("fr_FR", "1 234,50 €"),
    ("nl_NL", "€ 1.234,50"),
    ("de_CH", "CHF 1’234.50"),
    ("en_IN", "₹1,23,456.50"),
    ("en_AU", "$1,234.50, with $ for Australian dollars"),
    ("en_CA", "$1,234.50, with $ for Canadian dollars"),
]


@cache
def currencies() -> list[tuple[str, str]]:
    names = Locale("en").currencies
    in_use = {code for land in get_global("territory_currencies") for code in numbers.get_territory_currencies(land)}
    return [(code, f"{code} – {names.get(code, code)}") for code in sorted(in_use)]


def zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones()) if "/" in zone or zone == "UTC"]
