"""The changes that a correction is made of. `services.corrections` applies them."""

from dataclasses import dataclass
from datetime import datetime

from tracker.clubs.models import Player
from tracker.ledger.details import Way
from tracker.ledger.models import Entry, Kind
from tracker.nights.counting import Count


@dataclass(frozen=True, kw_only=True)
class Fields:
    """What a change or an addition can say. None leaves a field as it is, or at its default."""

    amount: int | None = None  # in money
    count: Count | None = None  # of a cash-out, instead of its amount
    other: Player | None = None  # who was paid, the seller, the borrower, or the winner of a bet
    way: Way | None = None
    handed: int | None = None  # from the box, for a cash-out or chips taken off
    at: datetime | None = None
    note: str | None = None


@dataclass(frozen=True)
class Change(Fields):
    entry: Entry
    player: Player | None = None
    seen_note: str | None = None  # the note that the form showed


@dataclass(frozen=True)
class Add(Fields):
    """Something that was forgotten. With no time, it goes where it probably belongs."""

    kind: Kind
    player: Player


@dataclass(frozen=True)
class Remove:
    entry: Entry
    reason: str = ""


@dataclass(frozen=True)
class Restore:
    """Put back an entry that was undone."""

    entry: Entry


AnyChange = Change | Add | Remove | Restore
