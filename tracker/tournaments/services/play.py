"""Buying in, the draw and going out. Each returns the first step of its action."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom

from django.db.models import Max

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Kind
from tracker.nights.models import Seat
from tracker.nights.services.seating import require_open
from tracker.tournaments import seating
from tracker.tournaments.models import Did, Step, Tournament
from tracker.tournaments.schedule import MAX_CHIPS
from tracker.tournaments.state import Entrant, TournamentState

rng = SystemRandom()


def state_of(tournament: Tournament) -> TournamentState:
    require_open(tournament.night)
    return TournamentState(tournament)


def still_in(field: TournamentState, player: Player) -> Entrant:
    entrant = field.entrants.get(player.pk)
    if entrant is None or entrant.out:
        raise ConflictError(f"{player} {'is already out' if entrant else 'has not bought in'}, so nothing was changed.")
    return entrant


def save_action(by: Actor, tournament: Tournament, steps: list[Step], reseat: bool = False) -> Step:
    """With `reseat`, once there has been a draw, the moves that the steps call for are part of the action."""
    action = tournament.steps.aggregate(last=Max("action", default=0))["last"] + 1

    def save(rows: list[Step]) -> None:
        for step in rows:
            step.club_id, step.tournament, step.action = tournament.club_id, tournament, action
        Step.objects.bulk_create(rows)

    save(steps)
    book.mark_changed(by, [tournament.night.table_id])
    if reseat and (field := TournamentState(tournament)).drawn:
        waiting = [entrant.player_id for entrant in field.left if not entrant.place]
        save(_sit(seating.balance(field.seated, waiting, tournament.table_size, rng)))
    return steps[0]


def _sit(places: dict[int, seating.Place]) -> list[Step]:
    return [Step(did=Did.SIT, player_id=pk, table=table, seat=seat) for pk, (table, seat) in places.items()]


def _require_on_sale(field: TournamentState, what: str) -> None:
    if field.dealt:
        raise ConflictError(f"A deal has been made, so there are no more {what}.")
    if field.is_late:
        levels = field.tournament.late_levels
        when = f"after level {levels}" if levels else "when the clock started"
        raise ConflictError(f"{what.capitalize()} closed {when}, so nothing was changed.")


def _buy(by: Actor, tournament: Tournament, seat: Seat, did: Did, money: int, chips: int, note: str = "") -> Step:
    if seat.night_id != tournament.night_id:
        raise RefusedError(f"{seat} has that seat at another night.", "seat")
    price = money + tournament.bounty * (did == Did.ENTER)
    draft = drafts.buy_in(tournament.night.table, seat.player_id, price, price * seat.pays_cash, chips)
    return Step(did=did, player=seat.player, money=money, chips=chips, entry=book.record(by, draft, note))


@writes(Role.SCORER)
def enter(by: Actor, tournament: Tournament, seats: Sequence[Seat]) -> Step:
    """A first entry, late or not, or a re-entry."""
    field, steps = state_of(tournament), []
    if not seats:
        raise RefusedError("There is nobody to buy in.", "seats")
    for seat in dict.fromkeys(seats):
        before = field.entrants.get(seat.player_id)
        if before and not before.out:
            raise ConflictError(f"{seat} is already in.")
        if before and before.entries > tournament.reentries:
            raise ConflictError(f"{seat} has no re-entry left.")
        _require_on_sale(field, "re-entries" if before else "entries")
        steps.append(
            _buy(by, tournament, seat, Did.ENTER, tournament.buy_in, tournament.stack, "Re-entry" * bool(before))
        )
    return save_action(by, tournament, steps, reseat=True)


@writes(Role.SCORER)
def rebuy(by: Actor, tournament: Tournament, seat: Seat, seen: int | None = None) -> Step:
    """`seen` is how many they had had when the scorer looked, so that two scorers do not both log it."""
    field = state_of(tournament)
    had = still_in(field, seat.player).rebuys
    if not tournament.rebuys:
        raise ConflictError("This tournament has no rebuys.")
    _require_on_sale(field, "rebuys")
    if seen not in (None, had):
        raise ConflictError(f"A rebuy has just been logged for {seat}. If this is another, tap again.")
    if had >= tournament.rebuys:
        raise ConflictError(f"{seat} has no rebuy left.")
    bought = _buy(by, tournament, seat, Did.REBUY, tournament.rebuy_price, tournament.rebuy_chips, "Rebuy")
    return save_action(by, tournament, [bought])


@writes(Role.SCORER)
def add_on(by: Actor, tournament: Tournament, seat: Seat) -> Step:
    field = state_of(tournament)
    if still_in(field, seat.player).add_on or not tournament.add_on_price:
        raise ConflictError(f"{seat} has had the add-on." if tournament.add_on_price else "There is no add-on.")
    _require_on_sale(field, "add-ons")
    bought = _buy(by, tournament, seat, Did.ADD_ON, tournament.add_on_price, tournament.add_on_chips, "Add-on")
    return save_action(by, tournament, [bought])


@writes(Role.SCORER)
def draw(by: Actor, tournament: Tournament) -> Step:
    """Everyone who is in draws for a table and a seat. It can be done again, as for a final table."""
    field = state_of(tournament)
    if len(field.left) < 2:
        raise ConflictError("The draw needs at least two players who have bought in.")
    places = seating.draw([entrant.player_id for entrant in field.left], tournament.table_size, rng)
    order = {pk: position for position, pk in enumerate(sorted(places, key=places.__getitem__))}
    seats = list(tournament.night.seats.all())
    for seat in seats:  # the hand logger goes round in this order
        seat.position = order.get(seat.player_id, len(order))
    Seat.objects.bulk_update(seats, ["position"])
    return save_action(by, tournament, _sit(places))


@dataclass(frozen=True)
class Bust:
    player: Player
    by: Player | None = None
    stack: int | None = None  # at the start of the hand; needed only if several go out on it


@writes(Role.SCORER)
def knock_out(by: Actor, tournament: Tournament, busts: Sequence[Bust]) -> Step:
    """All of these went out on one hand."""
    field, table, steps = state_of(tournament), tournament.night.table, []
    going = {still_in(field, bust.player).player_id for bust in busts}
    if not busts or len(going) < len(busts):
        raise RefusedError("Say who went out, and name nobody twice.", "players")
    if len(going) >= len(field.left) or (field.dealt and field.is_over):
        raise ConflictError("That would leave nobody to win." if not field.is_over else "The tournament is over.")
    for bust in busts:
        if len(busts) > 1 and not 0 < (bust.stack or 0) <= MAX_CHIPS:
            raise RefusedError(f"Say how many chips {bust.player} had at the start of the hand.", "players")
        if bust.by and still_in(field, bust.by).player_id in going:
            raise RefusedError(f"{bust.by} went out on that hand, and so knocked nobody out.", "players")
        if tournament.bounty and not bust.by:
            raise RefusedError(f"Say who knocked {bust.player} out, since there is a bounty.", "players")
        entry = book.record(by, drafts.cash_out(table, bust.player.pk, 0, None), f"By {bust.by}" if bust.by else "")
        steps.append(Step(did=Did.OUT, player=bust.player, other=bust.by, chips=bust.stack or 0, entry=entry))
        if tournament.bounty and bust.by:
            entry = book.record(by, drafts.won(table, Kind.BOUNTY, bust.by.pk, tournament.bounty), f"For {bust.player}")
            steps.append(Step(did=Did.BOUNTY, player=bust.by, money=tournament.bounty, entry=entry))
    return save_action(by, tournament, steps, reseat=True)


def may_undo(field: TournamentState, action: int) -> bool:
    """The last action; or, until a deal, any rebuy or add-on, since nothing later depends on those."""
    kinds = {step.did for step in field.steps if step.action == action}
    return bool(kinds) and (action == field.steps[-1].action or (kinds <= {Did.REBUY, Did.ADD_ON} and not field.dealt))


@writes(Role.SCORER)
def undo(by: Actor, tournament: Tournament, action: int) -> Tournament:
    field = state_of(tournament)
    if not may_undo(field, action):
        raise ConflictError("That has been undone already, or what came after it must be undone first.")
    for step in field.steps:
        if step.action == action and step.entry:
            book.void(by, step.entry, "Logged by mistake")
    tournament.steps.filter(action=action).update(undone=True)
    book.mark_changed(by, [tournament.night.table_id])
    return tournament
