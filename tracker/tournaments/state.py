"""A tournament as it stands, worked out from its steps and its clock."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from itertools import groupby

from django.utils import timezone

from tracker.ledger.funds import added_to_pool
from tracker.money.prizes import in_notes, suggested_shares
from tracker.money.sharing import share
from tracker.tournaments.clock import position
from tracker.tournaments.history import Event, events_of, load_steps
from tracker.tournaments.models import PURCHASES, Step, StepKind, Tournament
from tracker.tournaments.schedule import Level, level_number
from tracker.tournaments.seating import Place


@dataclass
class Entrant:
    player_id: int
    entries: int = 0
    rebuys: int = 0
    add_on: bool = False
    place: Place | None = None
    out: Event | None = None
    deal: Step | None = None
    knockouts: int = 0
    bounties: int = 0


@dataclass(frozen=True)
class Placing:
    entrant: Entrant
    first: int  # the best and the worst of the places that they share
    last: int
    prize: int


class Fault(Enum):
    NOT_ENTERED = auto()
    IN_TWICE = auto()
    OUT_TWICE = auto()
    BOUNTY_WHILE_OUT = auto()
    NOT_IN_DEAL = auto()
    OUT_BEFORE_DEAL = auto()


@dataclass(frozen=True)
class Contradiction:
    """Events that cannot all be true. A correction may leave one for a while, but the tournament cannot finish."""

    fault: Fault
    player_id: int
    event: Event


class TournamentState:
    def __init__(self, tournament: Tournament, *, until: datetime | None = None, as_closed: bool = False) -> None:
        """With `until`, it is the tournament at that time. With `as_closed`, it is as it was last finished."""
        self.tournament, self.now = tournament, until or timezone.now()
        self._as_closed = as_closed
        self.levels = [Level(*level) for level in tournament.levels]
        self.tick = (tournament.ticks.filter(at__lte=until) if until else tournament.ticks).last()
        self.clock = position(self.levels, self.tick, self.now)
        self.history = load_steps(tournament)
        self.steps = [step for step in self.history if (step.in_last_closing if as_closed else not step.undone)]
        self.events = [event for event in events_of(self.steps) if until is None or event.at <= until]
        self.entrants = {
            event.player_id: Entrant(event.player_id) for event in self.events if event.kind == StepKind.ENTER
        }
        self.contradictions: list[Contradiction] = []
        for event in self.events:
            self._apply(event)
        self._seat_players()

    def _apply(self, event: Event) -> None:
        for player_id in (event.player_id, *event.taker_ids):
            if player_id not in self.entrants:
                self.contradictions.append(Contradiction(Fault.NOT_ENTERED, player_id, event))
                return
        entrant = self.entrants[event.player_id]
        if fault := self._fault(entrant, event):
            self.contradictions.append(Contradiction(fault, entrant.player_id, event))
        match event.kind:
            case StepKind.ENTER:
                entrant.entries, entrant.out = entrant.entries + 1, None
            case StepKind.REBUY:
                entrant.rebuys += 1
            case StepKind.ADD_ON:
                entrant.add_on = True
            case StepKind.OUT:
                entrant.out = event
                for taker_id in event.taker_ids:
                    self.entrants[taker_id].knockouts += 1
                for bounty in event.bounties:
                    taker = self.entrants[bounty.player_id or 0]
                    taker.bounties += bounty.money
                    if taker.out and bounty.money:
                        self.contradictions.append(Contradiction(Fault.BOUNTY_WHILE_OUT, taker.player_id, event))
            case StepKind.DEAL:
                entrant.deal = event.step
                if event is self.deal[-1]:
                    self._check_deal_has_everyone(event)

    @staticmethod
    def _fault(entrant: Entrant, event: Event) -> Fault | None:
        if event.kind == StepKind.ENTER:
            return Fault.IN_TWICE if entrant.entries and not entrant.out else None
        if event.kind not in (StepKind.OUT, StepKind.DEAL):
            return None
        if not entrant.entries:
            return Fault.NOT_ENTERED
        if entrant.out:
            return Fault.OUT_TWICE if event.kind == StepKind.OUT else Fault.OUT_BEFORE_DEAL
        return None

    def _check_deal_has_everyone(self, deal: Event) -> None:
        entering_later = {e.player_id for e in self.events if e.kind == StepKind.ENTER and e.order > deal.order}
        for entrant in self.entrants.values():
            if not entrant.deal and (not entrant.out or entrant.player_id in entering_later):
                self.contradictions.append(Contradiction(Fault.NOT_IN_DEAL, entrant.player_id, deal))

    def _seat_players(self) -> None:
        """Each player has the seat that they were last given, unless someone else has been given it since."""
        last_given = {step.player_id: step for step in self.seat_steps}
        taken = set()
        for step in reversed(self.seat_steps):
            entrant, place = self.entrants.get(step.player_id or 0), (step.table, step.seat)
            if entrant and not entrant.out and last_given[step.player_id] is step and place not in taken:
                entrant.place = place
                taken.add(place)

    def event_of(self, step_id: int) -> Event | None:
        return next((event for event in self.events if event.step.pk == step_id), None)

    @cached_property
    def left(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.out]

    # Seats

    @cached_property
    def seat_steps(self) -> list[Step]:
        return [step for step in self.steps if step.kind == StepKind.SIT]

    @property
    def seated(self) -> dict[int, Place]:
        return {entrant.player_id: entrant.place for entrant in self.left if entrant.place}

    @property
    def drawn(self) -> bool:
        return bool(self.seat_steps)

    @cached_property
    def table_sizes(self) -> Counter[int]:
        return Counter(table for table, _ in self.seated.values())

    @property
    def final_table(self) -> int | None:
        """Its number, once a tournament that had several tables is down to one."""
        had_several = len({step.table for step in self.seat_steps}) > 1
        return next(iter(self.table_sizes)) if had_several and len(self.table_sizes) == 1 else None

    def table_of(self, player_id: int) -> set[int]:
        """The ids of the players at this player's table, or at the first table if the player has no seat."""
        seated = self.seated
        table = seated.get(player_id, min(seated.values(), default=(0, 0)))[0]
        return {pk for pk, place in seated.items() if place[0] == table}

    @cached_property
    def pending_moves(self) -> list[Step]:
        """Announced moves that nobody has marked done, less those that a knockout or a later move has overtaken."""
        if self.is_over:
            return []
        seated, last_given = self.seated, {step.player_id: step for step in self.seat_steps}
        return [
            step
            for step in self.seat_steps
            if step.pending
            and (step.player_id is None or (step.player_id in seated and last_given[step.player_id] is step))
        ]

    # The clock

    @property
    def level_number(self) -> int:
        return level_number(self.levels, self.clock.level)

    @property
    def blinds(self) -> Level:
        """During a break, those that come after it."""
        at = self.clock.level
        return next(level for level in (*self.levels[at:], *self.levels[::-1]) if level.big)

    @property
    def is_late(self) -> bool:
        """The cut-off has passed. It comes at the end of any break after the last late level."""
        return self.tick is not None and self.level_number > self.tournament.late_levels

    # Chips and money

    @cached_property
    def purchases(self) -> list[Event]:
        return [event for event in self.events if event.kind in PURCHASES]

    @cached_property
    def from_funds(self) -> int:
        """What funds add to the prizes, less what they take from the entries."""
        return added_to_pool(self.tournament.night.table_id, self._as_closed)

    @property
    def pool(self) -> int:
        """All the prize money. Every prize, deal and page takes it from here."""
        return sum(purchase.step.money for purchase in self.purchases) + self.from_funds

    @property
    def chips(self) -> int:
        return sum(purchase.step.chips for purchase in self.purchases)

    @property
    def average(self) -> int | None:
        return self.chips // len(self.left) if self.left else None

    @property
    def shares(self) -> list[int]:
        return list(self.tournament.shares) or suggested_shares(len(self.entrants))

    @cached_property
    def prizes(self) -> list[int]:
        """By place. They add up to the pool, unless they were recorded in a file."""
        if recorded := list(self.tournament.recorded_prizes):
            while len(recorded) > 1 and not recorded[-1]:
                recorded.pop()
            return recorded
        return in_notes(self.pool, self.shares, self.tournament.note)

    @cached_property
    def deal(self) -> list[Event]:
        """One event for each player in the deal, if there is one."""
        return [event for event in self.events if event.kind == StepKind.DEAL]

    @property
    def to_play_for(self) -> int:
        """What a deal has left for the winner."""
        return sum(self.prizes[: len(self.deal)]) - sum(event.step.money for event in self.deal)

    @property
    def is_over(self) -> bool:
        if len(self.entrants) < 2 or not self.left or self.contradictions:
            return False
        return len(self.left) == 1 or (bool(self.deal) and not self.to_play_for)

    @cached_property
    def placings(self) -> list[Placing]:
        """Best first: those who are out, and once it is over the rest."""

        def rank(entrant: Entrant) -> tuple[bool, float, int, int]:
            if entrant.out:
                return False, entrant.out.at.timestamp(), entrant.out.step.action, entrant.out.step.chips
            return True, 0, 0, entrant.deal.chips if entrant.deal else 0

        placings: list[Placing] = []
        first, is_over = 1, self.is_over
        for _, group in groupby(sorted(self.entrants.values(), key=rank, reverse=True), rank):
            tied = list(group)
            last = first + len(tied) - 1
            parts = share(sum(self.prizes[first - 1 : last]), dict.fromkeys(range(len(tied)), 1)).values()
            recorded = self.tournament.recorded_prizes[first - 1 : last]  # a file may pay those who tie differently
            for entrant, part in zip(tied, recorded if len(recorded) == len(tied) else parts, strict=True):
                prize = entrant.deal.money if entrant.deal else part
                if entrant.deal and last == 1:
                    prize += self.to_play_for
                if is_over or entrant.out:
                    placings.append(Placing(entrant, first, last, prize))
            first = last + 1
        return placings
