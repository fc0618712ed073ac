"""Checks on a tournament's state that several services share. Each raises a refusal that names the cause."""

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.tournaments.state import Entrant, TournamentState
from tracker.tournaments.wording import contradiction_words


def still_in(state: TournamentState, player: Player) -> Entrant:
    entrant = state.entrants.get(player.pk)
    if entrant is None:
        raise ConflictError(f"{player} has not bought in, so nothing was changed.")
    if entrant.out:
        raise ConflictError(f"{player} is already out, so nothing was changed.")
    return entrant


def require_consistent(state: TournamentState) -> None:
    if state.contradictions:
        raise ConflictError(contradiction_words(state.contradictions[0], Roster(state.tournament.club)))


def is_payable(state: TournamentState) -> bool:
    return len(state.shares) <= len(state.entrants)


def require_payable(state: TournamentState) -> None:
    if not is_payable(state):
        prizes, players = len(state.shares), len(state.entrants)
        raise ConflictError(f"There are {prizes} prizes, but only {players} players. Change them.")
