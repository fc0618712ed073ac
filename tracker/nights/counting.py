"""Stacks as they are counted, and what they come to, saved or not."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from tracker.clubs.errors import RefusedError
from tracker.clubs.names import name_key
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet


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


class Counting:
    """The night's saved counts, with any that are only typed so far, by seat id, laid over them."""

    def __init__(self, sheet: NightSheet, typed: Mapping[int, Count]) -> None:
        self.waiting = [row.player for row in sheet.playing if row.seat.pk not in typed]
        kept = [
            Count.of(entry)
            for row in sheet.played
            for entry in row.cash_outs
            if not (row.seat.pk in typed and entry == row.last_count)
        ]
        worths = [count.worth(sheet.night) for count in [*kept, *typed.values()]]
        stacks = sum(map(int, worths)) + round(sum(worth % 1 for worth in worths))
        self.counted = stacks + sum(row.taken_off for row in sheet.rows)
        saved = sum(entry.amount for row in sheet.rows for entry in row.cash_outs)
        self.gap = stacks - saved - sheet.on_table
        self.size = abs(self.gap)
