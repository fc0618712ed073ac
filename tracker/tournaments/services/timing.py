"""Starting, pausing and moving the clock."""

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.nights.services.seating import require_open
from tracker.tournaments.clock import MINUTE, Position
from tracker.tournaments.models import Tick, Tournament
from tracker.tournaments.schedule import MAX_MINUTES
from tracker.tournaments.state import TournamentState

MOVES = ("start", "pause", "next", "previous", "adjust")


@writes(Role.SCORER)
def move_clock(by: Actor, tournament: Tournament, move: str, seconds: int = 0, seen: int | None = None) -> Tournament:
    """`adjust` adds `seconds`. `seen` is the level that the scorer was looking at, so that two taps skip only one."""
    require_open(tournament.night)
    state = TournamentState(tournament)
    level, left, running = state.clock
    if move in ("next", "previous"):
        if seen not in (None, level):
            raise ConflictError("The clock had moved on to another level, so that tap was not taken.")
        level += 1 if move == "next" else -1
        if not 0 <= level < len(state.levels):
            raise ConflictError(f"There is no {move} level.")
        left = state.levels[level].minutes * MINUTE
    elif move == "adjust":
        left = max(left + 1000 * seconds, 0)
        if left > MAX_MINUTES * MINUTE:
            raise RefusedError(f"A level lasts at most {MAX_MINUTES} minutes.", "seconds")
    elif move not in MOVES:
        raise RefusedError(f"The clock can: {', '.join(MOVES)}.", "move")
    set_clock(state, Position(level, left, move == "start" or (running and move != "pause")))
    return tournament


def set_clock(state: TournamentState, to: Position) -> None:
    tournament = state.tournament
    Tick.objects.create(club_id=tournament.club_id, tournament=tournament, at=state.now, **to._asdict())
