"""A file's amounts as a club's money."""

from dataclasses import dataclass
from decimal import Decimal

from tracker.clubs.models import Club
from tracker.money.amounts import AmountError, Unit, to_minor


def in_money(amount: Decimal, club: Club, cents: bool) -> int:
    return to_minor(amount.scaleb(-2) if cents else amount, club.unit.digits)


@dataclass(frozen=True)
class Figure:
    amount: int
    unit: Unit


def figure(amount: Decimal, club: Club | None, locale: str) -> Figure:
    """In the club's money, or as a plain number if there is no club or the currency has no such amount."""
    if club:
        try:
            return Figure(in_money(amount, club, cents=False), club.unit)
        except AmountError:
            pass
    places = max(0, -int(amount.normalize().as_tuple().exponent))
    return Figure(int(amount.scaleb(places)), Unit(None, locale, places))


@dataclass(frozen=True)
class FileAmount:
    """A sum from files. The part from PokerNow ledgers is kept apart, as the host has still to say if it is cents."""

    money: Decimal = Decimal(0)
    in_ledgers: Decimal = Decimal(0)

    @classmethod
    def of(cls, amount: Decimal, is_ledger: bool) -> "FileAmount":
        return cls(in_ledgers=amount) if is_ledger else cls(money=amount)

    def __add__(self, other: "FileAmount") -> "FileAmount":
        return FileAmount(self.money + other.money, self.in_ledgers + other.in_ledgers)

    def figures(self, club: Club) -> dict[str, Figure]:
        """By the answer about cents under which each is right, or under `always` if that makes no difference."""
        whole = self.money + self.in_ledgers
        if not self.in_ledgers:
            return {"always": figure(whole, club, club.locale)}
        return {
            "unsure": figure(whole, None, club.locale),
            "cents": figure(self.money + self.in_ledgers.scaleb(-2), club, club.locale),
            "whole": figure(whole, club, club.locale),
        }
