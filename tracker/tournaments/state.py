"""A tournament as it stands, worked out from its steps and its clock."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils import timezone

from tracker.money.prizes import in_notes, suggested_shares
from tracker.money.sharing import share
from tracker.tournaments.clock import position
from tracker.tournaments.models import Did, Step, Tournament
from tracker.tournaments.schedule import Level
from tracker.tournaments.seating import Place


@dataclass
class Entrant:
    player_id: int
    entries: int = 0
    rebuys: int = 0
    add_on: bool = False
    place: Place | None = None
    out: Step | None = None
    deal: Step | None = None
    knockouts: int = 0
    bounties: int = 0


@dataclass(frozen=True)
class Placing:
    entrant: Entrant
    first: int  # the best and the worst of the places that they share
    last: int
    prize: int


class TournamentState:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.now = tournament, timezone.now()
        self.levels = [Level(*level) for level in tournament.levels]
        self.tick = tournament.ticks.last()
        self.clock = position(self.levels, self.tick, self.now)
        self.steps = list(tournament.steps.filter(undone=False))
        self.entrants: dict[int, Entrant] = {}
        self.pool = self.chips = 0
        for step in self.steps:
            self._take(step)

    def _take(self, step: Step) -> None:
        entrant = self.entrants.setdefault(step.player_id, Entrant(step.player_id))
        if step.did in (Did.ENTER, Did.REBUY, Did.ADD_ON):
            self.pool, self.chips = self.pool + step.money, self.chips + step.chips
        match step.did:
            case Did.ENTER:
                entrant.entries, entrant.out = entrant.entries + 1, None
            case Did.REBUY:
                entrant.rebuys += 1
            case Did.ADD_ON:
                entrant.add_on = True
            case Did.SIT:
                entrant.place = step.table, step.seat
            case Did.OUT:
                entrant.out, entrant.place = step, None
                if step.other_id:
                    self.entrants[step.other_id].knockouts += 1
            case Did.BOUNTY:
                entrant.bounties += step.money
            case Did.DEAL:
                entrant.deal = step

    @cached_property
    def left(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.out]

    @property
    def seated(self) -> dict[int, Place]:
        return {entrant.player_id: entrant.place for entrant in self.left if entrant.place}

    @property
    def drawn(self) -> bool:
        return any(step.did == Did.SIT for step in self.steps)

    def table_of(self, player_id: int) -> set[int]:
        """Who is at this player's table, or else at the first."""
        seated = self.seated
        table = seated.get(player_id, min(seated.values(), default=(0, 0)))[0]
        return {pk for pk, place in seated.items() if place[0] == table}

    @property
    def average(self) -> int | None:
        return self.chips // len(self.left) if self.left else None

    def number_of(self, place: int) -> int:
        """A level's number, which breaks do not count in. A break has that of the level before it."""
        return sum(level.big > 0 for level in self.levels[: place + 1])

    @property
    def blinds(self) -> Level:
        """During a break, those that come after it."""
        at = self.clock.level
        return next(level for level in (*self.levels[at:], *self.levels[::-1]) if level.big)

    @property
    def is_late(self) -> bool:
        """The cut-off has passed. It comes at the end of any break after the last late level."""
        return self.tick is not None and self.number_of(self.clock.level) > self.tournament.late_levels

    @property
    def dealt(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.deal]

    @property
    def shares(self) -> list[int]:
        return list(self.tournament.shares) or suggested_shares(len(self.entrants))

    @cached_property
    def prizes(self) -> list[int]:
        """By place. They add up to the pool."""
        return in_notes(self.pool, self.shares, self.tournament.note)

    @property
    def to_play_for(self) -> int:
        """What a deal has left for the winner."""
        dealt = self.dealt
        return sum(self.prizes[: len(dealt)]) - sum(each.deal.money for each in dealt if each.deal)

    @property
    def is_over(self) -> bool:
        return len(self.entrants) > 1 and (len(self.left) == 1 or (bool(self.dealt) and not self.to_play_for))

    @cached_property
    def placings(self) -> list[Placing]:
        """Best first: those who are out, and once it is over the rest."""

        def rank(entrant: Entrant) -> tuple[bool, int, int]:
            if entrant.out:
                return False, entrant.out.action, entrant.out.chips
            return True, 0, entrant.deal.chips if entrant.deal else 0

        found: list[Placing] = []
        first = 1
        for (still_in, *_), level in groupby(sorted(self.entrants.values(), key=rank, reverse=True), rank):
            tied = list(level)
            last = first + len(tied) - 1
            parts = share(sum(self.prizes[first - 1 : last]), dict.fromkeys(range(len(tied)), 1)).values()
            for entrant, part in zip(tied, parts, strict=True):
                prize = entrant.deal.money + self.to_play_for * (last == 1) if entrant.deal else part
                if self.is_over or not still_in:
                    found.append(Placing(entrant, first, last, prize))
            first = last + 1
        return found

    @property
    def latest(self) -> list[Step]:
        """The steps of the last action."""
        return [step for step in self.steps if step.action == self.steps[-1].action]

    def moves(self) -> tuple[list[Step], list[int]]:
        """Who was last told to move, and which tables broke then. Nothing, once someone else has gone out."""
        seating = [step for step in self.steps if step.did in (Did.SIT, Did.OUT)]
        action = seating[-1].action if seating else 0
        before: dict[int, int] = {}
        for step in (step for step in seating if step.action < action):
            before[step.player_id] = step.table
        moved = [step for step in seating if step.action == action and step.did == Did.SIT and before]
        broke = set(before.values()) - {0} - {table for table, _ in self.seated.values()}
        return moved, sorted(broke)
