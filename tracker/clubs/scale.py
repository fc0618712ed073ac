"""Confirming or correcting a club's decimals, where they had to be assumed (see `tracker.money.currencies`)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Role
from tracker.clubs.writes import Actor, writes
from tracker.money.amounts import Unit
from tracker.money.currencies import possible_digits

# Apps whose rows depend on the club's scale add a function that brings those rows in line with it.
AFTER_CORRECTION: list[Callable[[Club], object]] = []


class Reading(NamedTuple):
    digits: int
    amount: str  # as the API writes it
    shown: str  # as a page writes it


@dataclass(frozen=True)
class Decimals:
    """The scale of some stored money, with one of its amounts as an example."""

    currency: str
    digits: int
    confirmed: bool
    locale: str
    example: str  # what the amount is
    amount: int

    @classmethod
    def of(cls, club: Club) -> Self:
        return cls(club.currency, club.digits, club.digits_confirmed, club.locale, "The usual buy-in", club.buy_in)

    @property
    def readings(self) -> list[Reading]:
        """How the example reads with each number of decimals that it may have been stored with."""
        units = (Unit(self.currency, self.locale, digits) for digits in possible_digits(self.currency, self.digits))
        return [Reading(unit.digits, unit.plain(self.amount), unit.show(self.amount)) for unit in units]

    def check(self, digits: int) -> None:
        choices = possible_digits(self.currency, self.digits)
        if digits not in choices:
            listed = " or ".join(map(str, choices))
            raise RefusedError(f"Amounts in {self.currency} were stored with {listed} decimals.", "digits")


@writes(Role.OWNER)
def confirm_digits(by: Actor, digits: int) -> Club:
    """Say how many decimals the stored amounts have.

    The stored numbers stay the same and only their reading changes, so a wrong answer can be corrected again.
    """
    club = by.club
    if club.digits_confirmed and digits == club.digits:
        return club
    Decimals.of(club).check(digits)
    club.digits, club.digits_confirmed = digits, True
    club.save(update_fields=["digits", "digits_confirmed"])
    for update in AFTER_CORRECTION:
        update(club)
    return club
