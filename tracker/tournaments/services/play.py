"""Buying in and going out, as they happen. A tap that waited on a phone is judged at the time when it was made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from tracker.clubs.errors import ConflictError, PossibleDuplicateError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.services import player_named
from tracker.clubs.writes import Actor, writes
from tracker.ledger.details import Way
from tracker.nights.models import Seat
from tracker.nights.services.seating import require_open, sit_down
from tracker.tournaments.guards import still_in
from tracker.tournaments.models import Revision, Step, StepKind, Tournament
from tracker.tournaments.schedule import MAX_CHIPS
from tracker.tournaments.services.revisions import Reviser, check_payment
from tracker.tournaments.state import TournamentState

PURCHASE_NOTES = {StepKind.REBUY: "Rebuy", StepKind.ADD_ON: "Add-on"}
REENTRY_NOTE = "Re-entry"


@dataclass(frozen=True)
class Payment:
    way: Way | None = None  # None: the seat's usual way
    paid_to: Player | None = None


USUAL_PAYMENT = Payment()


def current_state(tournament: Tournament) -> TournamentState:
    require_open(tournament.night)
    return TournamentState(tournament)


def _time_of_tap(by: Actor, state: TournamentState, player_ids: Collection[int]) -> datetime:
    """A tap that did not wait follows everything so far. One that waited still follows its players' first entries."""
    if by.at is None:
        return max([timezone.now(), *(event.at for event in state.events)])
    first_entries = {event.player_id: event.at for event in reversed(state.events) if event.kind == StepKind.ENTER}
    return max([by.at, *(first_entries[pk] for pk in player_ids if pk in first_entries)])


def _state_at_tap(by: Actor, state: TournamentState, at: datetime) -> TournamentState:
    return state if by.at is None else TournamentState(state.tournament, until=at)


def _require_on_sale(now: TournamentState, then: TournamentState, what: str, late: bool) -> None:
    if now.deal:
        raise ConflictError(f"A deal has been made, so there are no more {what}.")
    if then.is_late and not late:
        if levels := now.tournament.late_levels:
            raise ConflictError(f"{what.capitalize()} closed after level {levels}, so nothing was changed.")
        raise ConflictError(f"{what.capitalize()} closed when the clock started, so nothing was changed.")


def list_price(tournament: Tournament, kind: StepKind) -> tuple[int, int]:
    """What a purchase puts into the pool, and the chips that it buys."""
    if kind == StepKind.REBUY:
        return tournament.rebuy_price or tournament.buy_in, tournament.rebuy_chips or tournament.stack
    if kind == StepKind.ADD_ON:
        return tournament.add_on_price or tournament.buy_in, tournament.add_on_chips or tournament.stack
    return tournament.buy_in, tournament.stack


def usual_way(seat: Seat) -> Way:
    return Way.CASH if seat.pays_cash else Way.TAB


def _buy(reviser: Reviser, seat: Seat, step: Step, payment: Payment, note: str) -> None:
    if seat.night_id != reviser.tournament.night_id:
        raise RefusedError(f"{seat} has that seat at another night.", "seat")
    way = payment.way or usual_way(seat)
    step.player_id = seat.player_id
    step.money, step.chips = list_price(reviser.tournament, StepKind(step.kind))
    reviser.add_purchase(step, way, check_payment(reviser.roster, seat.player_id, way, payment.paid_to), note)


@writes(Role.SCORER)
def enter(
    by: Actor,
    tournament: Tournament,
    seats: Sequence[Seat],
    payment: Payment = USUAL_PAYMENT,
    late: bool = False,
    by_position: bool = False,
) -> Revision:
    """A first entry or a re-entry. With `late`, the scorer knows that the cut-off has passed."""
    now, reviser = current_state(tournament), Reviser(by, tournament)
    if not seats:
        raise RefusedError("There is nobody to buy in.", "seats")
    player_ids = [seat.player_id for seat in seats]
    at, action = _time_of_tap(by, now, player_ids), reviser.new_action()
    then = _state_at_tap(by, now, at)
    for seat in dict.fromkeys(seats):
        before = now.entrants.get(seat.player_id)
        if before and not before.out:
            raise ConflictError(f"{seat} is already in.")
        if before and before.entries > tournament.reentries:
            raise ConflictError(f"{seat} has no re-entry left.")
        # A clock that was started before there were two players has closed nothing.
        _require_on_sale(now, then, "re-entries" if before else "entries", late or len(now.entrants) < 2)
        step = Step(kind=StepKind.ENTER, action=action, at=max(at, before.out.at) if before and before.out else at)
        _buy(reviser, seat, step, payment, REENTRY_NOTE if before else "")
    reviser.reseat(action, player_ids, by_position)
    return reviser.save()


@writes(Role.SCORER)
def enter_by_name(by: Actor, tournament: Tournament, name: str, payment: Payment, late: bool = False) -> Revision:
    """Seat a latecomer, unless they have a seat, and buy them in."""
    night, player = tournament.night, player_named(by, name)
    seat = night.seats.filter(player__in=Roster(by.club).ids_of(player.pk)).first() or sit_down(by, night, player)
    return enter(by, tournament, [seat], payment, late, by_position=True)


def _buy_more(by: Actor, now: TournamentState, seat: Seat, kind: StepKind, payment: Payment, late: bool) -> Revision:
    at, reviser = _time_of_tap(by, now, [seat.player_id]), Reviser(by, now.tournament)
    then = _state_at_tap(by, now, at)
    still_in(then, seat.player)
    _require_on_sale(now, then, "rebuys" if kind == StepKind.REBUY else "add-ons", late)
    _buy(reviser, seat, Step(kind=kind, action=reviser.new_action(), at=at), payment, PURCHASE_NOTES[kind])
    return reviser.save()


@writes(Role.SCORER)
def rebuy(
    by: Actor,
    tournament: Tournament,
    seat: Seat,
    seen: int | None = None,
    payment: Payment = USUAL_PAYMENT,
    late: bool = False,
) -> Revision:
    """`seen` is how many rebuys the scorer saw that they had had, so that two scorers do not both log one."""
    now = current_state(tournament)
    if not tournament.rebuys:
        raise ConflictError("This tournament has no rebuys.")
    if entrant := now.entrants.get(seat.player_id):
        if entrant.rebuys >= tournament.rebuys:
            raise ConflictError(f"{seat} has no rebuy left.")
        if seen is not None and seen < entrant.rebuys:
            raise PossibleDuplicateError(f"A rebuy has just been logged for {seat}. Is this a new one?")
    return _buy_more(by, now, seat, StepKind.REBUY, payment, late)


@writes(Role.SCORER)
def add_on(
    by: Actor, tournament: Tournament, seat: Seat, payment: Payment = USUAL_PAYMENT, late: bool = False
) -> Revision:
    now = current_state(tournament)
    if not tournament.add_on_price:
        raise ConflictError("There is no add-on.")
    if seat.player_id in now.entrants and now.entrants[seat.player_id].add_on:
        raise ConflictError(f"{seat} has had the add-on.")
    return _buy_more(by, now, seat, StepKind.ADD_ON, payment, late)


@dataclass(frozen=True)
class Bust:
    player: Player
    by: Player | None = None
    stack: int | None = None  # at the start of the hand; needed only if several go out on it
    shared_with: Sequence[Player] = ()  # others who split the pot, and so the bounty

    @property
    def takers(self) -> list[Player]:
        return [player for player in dict.fromkeys([self.by, *self.shared_with]) if player]


@writes(Role.SCORER)
def knock_out(by: Actor, tournament: Tournament, busts: Sequence[Bust], by_position: bool = False) -> Revision:
    """All of these went out on one hand. Without `by_position`, whoever must change table is drawn at random."""
    now, reviser = current_state(tournament), Reviser(by, tournament)
    at = _time_of_tap(by, now, [player.pk for bust in busts for player in (bust.player, *bust.takers)])
    then, action = _state_at_tap(by, now, at), reviser.new_action()
    going = {still_in(now, bust.player).player_id for bust in busts}
    if not busts or len(going) < len(busts):
        raise RefusedError("Say who went out, and name nobody twice.", "players")
    if now.is_over:
        raise ConflictError("The tournament is over.")
    if len(going) >= len(now.left):
        raise ConflictError("That would leave nobody to win.")
    for bust in busts:
        _check_bust(now, then, bust, going, at)
        step = Step(kind=StepKind.OUT, action=action, at=at, player=bust.player, chips=bust.stack or 0)
        reviser.add_knockout(step, [taker.pk for taker in bust.takers])
    reviser.reseat(action, by_position=by_position)
    return reviser.save()


def _check_bust(now: TournamentState, then: TournamentState, bust: Bust, going: set[int], at: datetime) -> None:
    ending = (StepKind.OUT, StepKind.DEAL)
    if any(event.at > at and event.kind in ending for event in now.events if event.player_id == bust.player.pk):
        raise ConflictError(f"More has been logged for {bust.player} since that tap, so nothing was changed.")
    still_in(then, bust.player)
    if len(going) > 1 and not 0 < (bust.stack or 0) <= MAX_CHIPS:
        raise RefusedError(f"Say how many chips {bust.player} had at the start of the hand.", "players")
    for taker in bust.takers:
        if still_in(then, taker).player_id in going:
            raise RefusedError(f"{taker} went out on that hand, and so knocked nobody out.", "players")
    if now.tournament.bounty and not bust.takers:
        raise RefusedError(f"Say who knocked {bust.player} out, since there is a bounty.", "players")
