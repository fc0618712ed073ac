"""The draw, and marking a move as made."""

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, writes
from tracker.tournaments import seating
from tracker.tournaments.guards import still_in
from tracker.tournaments.models import Revision, Step, StepKind, Tournament
from tracker.tournaments.services.play import current_state
from tracker.tournaments.services.revisions import Reviser, rng


@writes(Role.SCORER)
def draw(by: Actor, tournament: Tournament, seen: int | None = None) -> Revision:
    """Everyone who is in draws for a table and a seat. It can be done again, as for a final table.

    `seen` is the id of the last seat step that the scorer saw, or 0, so that two scorers do not both draw.
    """
    state, reviser = current_state(tournament), Reviser(by, tournament)
    if len(state.left) < 2:
        raise ConflictError("The draw needs at least two players who have bought in.")
    if seen not in (None, state.seat_steps[-1].pk if state.drawn else 0):
        raise ConflictError("The seats have changed since you looked, so they were not drawn again.")
    places = seating.draw([entrant.player_id for entrant in state.left], tournament.table_size, rng)
    seat_ids = dict(tournament.night.seats.values_list("player", "pk"))
    reviser.order_seats([seat_ids[pk] for pk in sorted(places, key=places.__getitem__)])
    reviser.remove(step for step in state.seat_steps if step.player_id is None)
    steps = [Step(kind=StepKind.SIT, player_id=pk, table=table, seat=seat) for pk, (table, seat) in places.items()]
    reviser.add_seats(steps, reviser.new_action())
    return reviser.save()


@writes(Role.SCORER)
def mark_moved(by: Actor, tournament: Tournament, move_ids: list[int], player: Player | None = None) -> Revision:
    """Mark these pending moves done. `player` is who moved, for a move that was for the next big blind."""
    state, reviser = current_state(tournament), Reviser(by, tournament)
    moves = [step for step in state.pending_moves if step.pk in move_ids]
    if not moves:
        raise ConflictError("That move has been marked done already, or is no longer needed.")
    if sum(1 for move in moves if move.player_id is None) > 1:
        raise RefusedError("Mark one move by position at a time.", "moves")
    for move in moves:
        if move.player_id is None:
            place = still_in(state, player).place if player else None
            if place is None or place[0] != move.from_table:
                raise RefusedError(f"Say who moved from table {move.from_table}.", "player")
        reviser.remove([move])
        made = Step(kind=StepKind.SIT, table=move.table, seat=move.seat, from_table=move.from_table)
        made.player_id = move.player_id or (player.pk if player else None)
        reviser.add_seats([made], move.action)
    return reviser.save()
