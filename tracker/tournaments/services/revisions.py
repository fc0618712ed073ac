"""The only code that changes a tournament's steps. It keeps the ledger in step with them, and records a `Revision`."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from random import SystemRandom

from django.db.models import Max
from django.utils import timezone

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.details import Way
from tracker.ledger.drafts import Draft
from tracker.ledger.models import Kind
from tracker.money.sharing import share
from tracker.nights.models import Seat
from tracker.tournaments.history import Event
from tracker.tournaments.models import Revision, Step, StepKind, Tournament
from tracker.tournaments.moves import plan_moves
from tracker.tournaments.state import TournamentState
from tracker.tournaments.wording import names_of

rng = SystemRandom()


def check_payment(roster: Roster, player_id: int, way: Way, paid_to: Player | None) -> int | None:
    """The id of whoever was paid on the spot, if anyone was."""
    if way != Way.PAID:
        return None
    if paid_to is None:
        raise RefusedError("Say who was paid.", "paid_to")
    if roster[paid_to.pk] == roster[player_id]:
        raise RefusedError(f"{paid_to} cannot pay themselves. Choose the tab, or another player.", "paid_to")
    return paid_to.pk


class Reviser:
    """One write's changes to the steps. It is used inside a service, and ends with `save`."""

    def __init__(self, by: Actor, tournament: Tournament) -> None:
        self.by, self.tournament, self.table = by, tournament, tournament.night.table
        self.revision = Revision(club=by.club, tournament=tournament, was_closed=not tournament.night.is_open)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.by.club)

    def state(self) -> TournamentState:
        """With the changes made so far."""
        return TournamentState(self.tournament)

    def new_action(self) -> int:
        last: int = self.tournament.steps.aggregate(last=Max("action", default=0))["last"]
        return last + 1

    def add(self, step: Step, draft: Draft | None = None, note: str = "", replaces: Step | None = None) -> Step:
        """`replaces` is an earlier version of the step, which has been removed."""
        step.club, step.tournament = self.by.club, self.tournament
        step.original_id = replaces.first_version_id if replaces else None
        old_entry = replaces.entry if replaces else None
        if draft and old_entry and (note or not old_entry.note):
            step.entry = book.replace_entry(self.by, old_entry, draft.dated(step.at, note))
        elif draft:
            [step.entry] = book.record_all(self.by, [draft.dated(step.at, note)])
        step.save()
        self.revision.added.append(step.pk)
        return step

    def add_purchase(
        self, step: Step, way: Way, paid_to_id: int | None, note: str = "", replaces: Step | None = None
    ) -> Step:
        price = step.money + self.tournament.bounty if step.kind == StepKind.ENTER else step.money
        cash = price if way == Way.CASH else 0
        draft = drafts.buy_in(self.table, step.player_id or 0, price, cash, step.chips, paid_to_id)
        return self.add(step, draft, note, replaces)

    def add_knockout(self, step: Step, taker_ids: Sequence[int], replaces: Event | None = None) -> Step:
        """Those who made it share the bounty equally. The first of them gets any odd minor unit."""
        player_id, bounty = step.player_id or 0, self.tournament.bounty
        step.other_id = next(iter(taker_ids), None)
        note = f"By {names_of(taker_ids, self.roster)}"[:200] if taker_ids else ""
        self.add(step, drafts.cash_out(self.table, player_id, 0, None), note, replaces.step if replaces else None)
        if bounty or len(taker_ids) > 1:
            old_bounties = iter(replaces.bounties if replaces else ())
            for pk, money in share(bounty, dict.fromkeys(taker_ids, 1)).items():
                part = Step(kind=StepKind.BOUNTY, action=step.action, at=step.at, player_id=pk, money=money)
                draft = drafts.won(self.table, Kind.BOUNTY, pk, money) if money else None
                self.add(part, draft, f"For {self.roster[player_id]}", next(old_bounties, None))
        return step

    def remove(self, steps: Iterable[Step], reason: str = "Logged by mistake") -> None:
        for step in steps:
            if step.entry:
                book.void(self.by, step.entry, reason)
            Step.objects.filter(pk=step.pk).update(undone=True)
            self._note(step, self.revision.removed, self.revision.added)

    def restore(self, steps: Iterable[Step]) -> None:
        for step in steps:
            entry = book.replace_entry(self.by, step.entry, book.copy_of(step.entry)) if step.entry else None
            Step.objects.filter(pk=step.pk).update(undone=False, entry=entry)
            self._note(step, self.revision.added, self.revision.removed)

    @staticmethod
    def _note(step: Step, ids: list[int], opposite: list[int]) -> None:
        if step.pk in opposite:
            opposite.remove(step.pk)
        else:
            ids.append(step.pk)

    def add_seats(self, steps: Iterable[Step], action: int, at: datetime | None = None) -> None:
        for step in steps:
            step.action, step.at = action, at or timezone.now()
            self.add(step)

    def reseat(self, action: int | None = None, arriving: Collection[int] = (), by_position: bool = True) -> None:
        """Add the moves that the tables need. Moves that were made already are never changed."""
        state = self.state()
        if state.drawn:
            moves, replaced = plan_moves(state, arriving, by_position, rng)
            self.remove(replaced)
            self.add_seats(moves, action or self.new_action())

    def order_seats(self, seat_ids: Sequence[int]) -> None:
        """Set the order in which the hand logger goes round. Seats that are not named come last."""
        seats = list(self.tournament.night.seats.all())
        self.revision.seat_order = [seat.pk for seat in seats]
        positions = {pk: position for position, pk in enumerate(seat_ids)}
        for seat in seats:
            seat.position = positions.get(seat.pk, len(positions))
        Seat.objects.bulk_update(seats, ["position"])

    def save(self) -> Revision:
        if self.revision.added or self.revision.removed:
            book.mark_changed(self.by, [self.table.pk])
        self.revision.save()
        return self.revision
