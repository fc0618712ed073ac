"""Stacks as they are counted, and what they come to, saved or not."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from tracker.clubs.errors import RefusedError
from tracker.clubs.names import name_key
from tracker.ledger.models import Entry
from tracker.nights.models import Night


@dataclass(frozen=True)
class Count:
    number: int  # in the night's chip unit, unless `in_money`
    in_money: bool = False
    colours: tuple[tuple[str, int, int], ...] = ()  # the colour, its value, and how many

    @classmethod
    def of(cls, cash_out: Entry) -> Self:
        if cash_out.count is None:
            return cls(cash_out.amount, in_money=True)
        return cls(cash_out.count, colours=tuple((colour, value, n) for colour, value, n in cash_out.colours))

    @classmethod
    def by_colour(cls, night: Night, how_many: Mapping[str, int], field: str) -> Self:
        given = {name_key(colour): n for colour, n in how_many.items()}
        colours = tuple((colour, value, given.pop(name_key(colour), 0)) for colour, value in night.chip_set)
        if given or not colours:
            known = ", ".join(colour for colour, _ in night.chip_set) or "no colours yet"
            raise RefusedError(f"That is not a colour of the club’s chip set, which has {known}.", field)
        return cls(sum(value * n for _, value, n in colours), colours=colours)

    def worth(self, night: Night) -> Fraction:
        return Fraction(self.number) if self.in_money else night.worth(self.number)
