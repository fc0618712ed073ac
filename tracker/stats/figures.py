"""One figure on a dashboard: its value, its count, what it means, and where it leads."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal
from urllib.parse import urlencode

from tracker.clubs.models import Player
from tracker.money.amounts import Unit

Kind = Literal["money", "signed", "percent", "signed_percent", "number", "ratio", "blinds", "points"]
DASH = "–"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def ordinal(place: int) -> str:
    if place % 100 in (11, 12, 13):
        return f"{place}th"
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")


def duration(seconds: int | None) -> str:
    if not seconds:
        return ""
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours}:{minutes:02} h" if minutes else f"{hours} h"


def places_of(values: Sequence[object]) -> list[int]:
    """The places of values that are sorted best first. Equal values share a place: 1, 2, 2, 4."""
    places: list[int] = []
    for index, value in enumerate(values):
        places.append(places[-1] if index and value == values[index - 1] else index + 1)
    return places


def ratio(part: int | Fraction, whole: int | Fraction, scale: int = 1) -> Fraction | None:
    """None, rather than zero, if `whole` is zero."""
    return Fraction(part * scale, whole) if whole else None


def as_decimal(value: Fraction | int | None, kind: Kind, unit: Unit) -> Decimal | None:
    if value is None or kind == "number":
        return None if value is None else Decimal(round(value))
    if kind in ("money", "signed"):
        return unit.decimal(round(value))
    places = 2 if kind in ("ratio", "points") else 1
    return Decimal(round(value * 10**places)).scaleb(-places)


def shown(value: Fraction | int | None, kind: Kind, unit: Unit) -> str:
    if value is None:
        return DASH
    if kind in ("money", "signed"):
        return unit.show(round(value), signed=kind == "signed")
    number = round(value) if kind.endswith("percent") else as_decimal(value, kind, unit)
    if kind == "points":
        return f"{number:,}".removesuffix(".00")
    sign = "+" if number and kind in ("signed_percent", "blinds") else ""
    suffix = "%" if kind.endswith("percent") else ""
    return f"{number:{sign},}{suffix}".replace("-", "−")


def tone(value: Fraction | int | None, kind: Kind) -> str:
    return "" if not value or kind not in ("signed", "signed_percent", "blinds") else "up" if value > 0 else "down"


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    value: Fraction | int | None  # money in minor units, and a percentage out of 100
    kind: Kind
    count: int
    noun: str  # what is counted
    about: str
    link: str = ""  # to the nights or hands behind it
    who: str = ""  # whose record it is
    when: str = ""  # the date or dates of a record

    @property
    def tone(self) -> str:
        return tone(self.value, self.kind)

    @property
    def page_link(self) -> str:
        """Several figures can have one list behind them, so a page's link also says which was tapped."""
        if not (self.link and self.count):
            return ""
        return f"{self.link}{'&' if '?' in self.link else '?'}{urlencode({'figure': self.key})}"

    @property
    def counted(self) -> str:
        return counted(self.count, self.noun)


@dataclass(frozen=True)
class Bar:
    """A row of a breakdown."""

    label: str
    count: int
    value: Fraction | int | None
    link: str
    detail: str = ""  # shown instead of the count
    player: Player | None = None
