"""Confirming or correcting a club's decimals, where they had to be assumed (see `tracker.money.currencies`)."""

from collections.abc import Callable
from dataclasses import replace

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Role
from tracker.clubs.writes import Actor, writes
from tracker.money.amounts import Unit
from tracker.money.currencies import possible_digits

# Apps that keep a copy of the club's scale add a function that updates it. It gets the club and the old digits.
AFTER_CORRECTION: list[Callable[[Club, int], None]] = []


def readings(amount: int, unit: Unit) -> dict[int, str]:
    """How one stored amount reads with each number of decimals that it may have been written with."""
    choices = possible_digits(unit.currency or "", unit.digits)
    return {digits: replace(unit, places=digits).show(amount) for digits in choices}


def check_digits(digits: int, unit: Unit) -> None:
    choices = possible_digits(unit.currency or "", unit.digits)
    if digits not in choices:
        listed = " or ".join(map(str, choices))
        raise RefusedError(f"Amounts in {unit.currency} were stored with {listed} decimals.", "digits")


@writes(Role.OWNER)
def confirm_digits(by: Actor, digits: int) -> Club:
    """Say how many decimals the stored amounts have. The stored numbers stay the same: only their reading changes."""
    club, old_digits = by.club, by.club.digits
    if club.digits_confirmed and digits != old_digits:
        raise ConflictError("The club’s decimals are confirmed, and cannot be changed.", "digits")
    check_digits(digits, club.unit)
    club.digits, club.digits_confirmed = digits, True
    club.save(update_fields=["digits", "digits_confirmed"])
    if digits != old_digits:
        for update in AFTER_CORRECTION:
            update(club, old_digits)
    return club
