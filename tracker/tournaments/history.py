"""A tournament's steps as events: the facts that a user sees, and can change one at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tracker.ledger.details import EntryDetails, Way
from tracker.tournaments.models import PURCHASES, Step, StepKind, Tournament

_BEFORE_ANYTHING = datetime(1970, 1, 1, tzinfo=UTC)


def load_steps(tournament: Tournament) -> list[Step]:
    """All steps, undone ones included, in the order of logging.

    Version 1 stored no time on a step. Each of its actions is given the time of its first ledger entry, in memory.
    """
    steps = list(tournament.steps.select_related("entry"))
    latest = _BEFORE_ANYTHING
    times: dict[int, datetime] = {}
    for step in steps:
        if step.at is None:
            if step.entry and step.entry.at:
                latest = max(latest, step.entry.at)
            step.at = times.setdefault(step.action, latest)
    return steps


@dataclass
class Event:
    """An entry, a rebuy, an add-on, one player's part in a deal, or a knockout with its bounties."""

    step: Step
    player_id: int
    at: datetime
    bounties: list[Step] = field(default_factory=list)

    @property
    def kind(self) -> StepKind:
        return StepKind(self.step.kind)

    @property
    def steps(self) -> list[Step]:
        return [self.step, *self.bounties]

    @property
    def taker_ids(self) -> list[int]:
        """Who made the knockout."""
        named = [self.step.other_id, *(bounty.player_id for bounty in self.bounties)]
        return [pk for pk in dict.fromkeys(named) if pk]

    @property
    def price(self) -> int:
        """What a purchase cost, with any bounty."""
        return self.step.entry.amount if self.step.entry else self.step.money

    @property
    def way(self) -> Way:
        return EntryDetails.of(self.step.entry).way if self.step.entry and self.kind in PURCHASES else Way.TAB

    @property
    def paid_to_id(self) -> int | None:
        return self.step.entry.payee_id if self.step.entry else None

    @property
    def order(self) -> tuple[datetime, int, int]:
        return self.at, self.step.action, self.step.first_version_id


def events_of(steps: Iterable[Step]) -> list[Event]:
    """Group steps, given in the order of logging, into events in the order in which they happened."""
    events: list[Event] = []
    for step in steps:
        if step.kind == StepKind.BOUNTY and events:
            events[-1].bounties.append(step)
        elif step.kind != StepKind.SIT and step.player_id and step.at:
            events.append(Event(step, step.player_id, step.at))
    return sorted(events, key=lambda event: event.order)
