"""A tournament as a file records it. Amounts are in whole units of money, as the file has them."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal


@dataclass(frozen=True)
class BustOut:
    at: datetime
    by: tuple[str, ...]  # the names of the entrants who are credited with the knockout: none, one or several


@dataclass(frozen=True)
class Purchase:
    """An entry, a rebuy or an add-on."""

    at: datetime
    amount: Decimal  # with the rake, and without the bounty
    rake: Decimal
    bounty: Decimal  # the price of a bounty chip. The file does not say who won it, so it is in nobody's result
    chips: int
    bust_out: BustOut | None = None  # a player may rebuy without having busted out


@dataclass(frozen=True)
class Entrant:
    name: str  # no two entrants have the same
    id: str
    buy_ins: tuple[Purchase, ...]  # the entry, and then the rebuys
    add_ons: tuple[Purchase, ...]
    place: int | None  # None while still playing. Those who tie share the best of their places
    prize: Decimal
    knockouts: int  # a shared one counts in full
    knockouts_adjustment: int  # the host's correction, which `knockouts` leaves out

    @property
    def purchases(self) -> tuple[Purchase, ...]:
        return self.buy_ins + self.add_ons

    @property
    def paid_in(self) -> Decimal:
        return sum((each.amount for each in self.purchases), Decimal(0))


@dataclass(frozen=True)
class PlayedTournament:
    id: str  # its UUID, without the dashes
    title: str
    began: datetime
    ended: datetime | None
    entrants: tuple[Entrant, ...]  # the best place first
    prizes_by_place: tuple[Decimal, ...]

    @property
    def finished(self) -> bool:
        return all(each.place for each in self.entrants)

    @property
    def rake(self) -> Decimal:
        return sum((each.rake for entrant in self.entrants for each in entrant.purchases), Decimal(0))

    @property
    def bounties(self) -> Decimal:
        return sum((each.bounty for entrant in self.entrants for each in entrant.purchases), Decimal(0))
