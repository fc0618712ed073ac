"""Starting the night of a scheduled game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player, Role
from tracker.clubs.services import change_player, player_named
from tracker.clubs.writes import Actor, writes
from tracker.nights.models import Night
from tracker.nights.services import seating
from tracker.schedule.attendance import Attendance
from tracker.schedule.models import ScheduledGame
from tracker.schedule.services.planning import require_open
from tracker.tournaments.services.setup import Terms, chips_of, set_up


def require_startable(game: ScheduledGame) -> None:
    require_open(game)
    if not game.can_start:
        raise ConflictError(f"This game is not until {game}. To play it today, change its date first.")


def those_in(game: ScheduledGame) -> tuple[list[Player], list[str]]:
    """The players, and the names of the guests, who have a seat."""
    seated = Attendance(game).seated
    return [each.player for each in seated if not each.guest], [each.guest for each in seated if each.guest]


def usual_terms(game: ScheduledGame) -> Terms:
    """The last tournament's terms if its entry cost what this one's does, or else plain ones with its chips."""
    last = game.club.tournaments.order_by("pk").last()
    if last is None:
        return Terms(game.buy_in, 200 * min(chips_of(game.club)))
    if last.price == game.buy_in:
        return Terms.of(last)
    return Terms(game.buy_in, last.stack, table_size=last.table_size)


@writes(Role.SCORER)
def start_game(
    by: Actor,
    /,
    game: ScheduledGame,
    players: Sequence[Player] | None = None,
    guests: Sequence[str] | None = None,
    buy_in: int | None = None,
    terms: Terms | None = None,
    **blinds: Any,
) -> Night:
    """Seat those who are in, unless `players` and `guests` say otherwise. Nobody is bought in yet.

    `terms` and `blinds` are for a tournament, as `set_up` takes them.
    """
    require_startable(game)
    players_in, guests_in = those_in(game)
    players = players_in if players is None else players
    guests = guests_in if guests is None else guests
    attendance = Attendance(game)
    for name in guests:
        if name in guests_in and not attendance.player_named(name):
            change_player(by, player_named(by, name), guest=True)
    if game.is_tournament:
        terms = terms or usual_terms(game)
        game.night = set_up(by, replace(terms, buy_in=buy_in or terms.buy_in), players, guests, **blinds).night
    else:
        game.night = seating.start(by, players, guests, buy_in or game.buy_in)
    game.save()
    return game.night
