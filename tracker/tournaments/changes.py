"""The corrections that can be made to a tournament, as values. `services.corrections` applies them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tracker.clubs.models import Player
from tracker.ledger.details import Way
from tracker.tournaments.models import StepKind


@dataclass(frozen=True)
class Details:
    """None leaves a detail as it is, or gives a new event the usual one."""

    player: Player | None = None
    chips: int | None = None  # bought; or, of a knockout, held at the start of the hand
    # When, in order of precedence. The first two are ids of steps.
    before: int | None = None
    same_hand_as: int | None = None
    at: datetime | None = None  # compared to the minute
    # Of a purchase:
    amount: int | None = None  # with any bounty
    way: Way | None = None
    paid_to: Player | None = None
    # Of a knockout:
    takers: Sequence[Player] | None = None


@dataclass(frozen=True)
class Add:
    kind: StepKind
    details: Details


@dataclass(frozen=True)
class Change:
    step_id: int
    details: Details


@dataclass(frozen=True)
class Remove:
    step_id: int


@dataclass(frozen=True)
class Restore:
    step_id: int


@dataclass(frozen=True)
class Refund:
    """For a no-show: remove all that they bought, and their knockout if they were blinded off."""

    player: Player


Correction = Add | Change | Remove | Restore | Refund
