"""Saying whether one is coming. The club's lock puts answers in order, so two people never get the same seat."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.names import name_key
from tracker.clubs.validation import checked_name
from tracker.clubs.writes import Actor, writes
from tracker.schedule import mail
from tracker.schedule.attendance import Attendance
from tracker.schedule.models import Answer, Choice, ScheduledGame
from tracker.schedule.services.planning import require_open


def actor_without_account(player: Player) -> Actor:
    """For a link, through which someone may answer as this player and do nothing else."""
    return Actor(player.club, None, Role.MEMBER, player.pk)


def _next_position(game: ScheduledGame) -> int:
    last = game.answers.aggregate(Max("position", default=0), Max("guest_position", default=0))
    return int(max(last.values())) + 1


def _checked_guest(attendance: Attendance, player: Player, name: str) -> str:
    """A guest is seated by name, so the name must not be taken for someone else's."""
    name = checked_name(name, "guest")
    if "," in name:
        raise RefusedError("You can bring one guest. Type one name, with no comma.", "guest")
    known = attendance.player_named(name)
    if known and (known == player or not known.guest):
        raise RefusedError(f"{name} is a player in this club. For someone else of that name, add an initial.", "guest")
    for other in attendance.queue:
        if other.player != player and name_key(other.name) == name_key(name):
            raise RefusedError(f"{other.name} is already in. For someone else of that name, add an initial.", "guest")
    return name


@writes(Role.MEMBER)
def answer(
    by: Actor,
    game: ScheduledGame,
    player: Player,
    choice: str | None = None,
    late: bool | None = None,
    guest: str | None = None,
) -> ScheduledGame:
    """Whatever is not given stays as it is, so saying In twice keeps the seat. A scorer can answer for anyone."""
    attendance = Attendance(game)
    player = attendance.roster[player.pk]
    if not by.scores and (by.player_id is None or attendance.roster[by.player_id] != player):
        raise PermissionDenied("Only a scorer or an owner can answer for someone else.")
    require_open(game)
    if player.archived:
        raise ConflictError(f"{player} is no longer on the club’s list of players. Ask the host.", "player")
    row = attendance.answers.get(player) or Answer(club=by.club, game=game, player=player)
    choice, position = choice or row.choice, _next_position(game)
    if choice == Choice.IN:
        if row.choice != Choice.IN:
            row.position = position
        if late is not None:
            row.late = late
        if guest is not None and guest != row.guest:
            if not row.guest:
                row.guest_position = position + 1
            row.guest = _checked_guest(attendance, player, guest) if guest.strip() else ""
    elif late or guest or not choice:
        raise ConflictError(f"{player} is not in. Choose In first.", "choice")
    else:
        row.late, row.guest = False, ""
    row.choice, row.changed_at = choice, timezone.now()
    row.save()
    own_ids = attendance.roster.ids_of(player.pk)
    game.answers.filter(player__in=own_ids).exclude(pk=row.pk).delete()  # those from before a merge
    _note_seen(game, player, own_ids, attendance)
    mail.send_soon(by.club)
    return game


def _note_seen(game: ScheduledGame, player: Player, own_ids: list[int], before: Attendance) -> None:
    """Whoever answers sees the game and their place in it, so only what changes afterwards is worth an email."""
    facts = mail.known_facts(game, Attendance(game, before.roster).standing_of(player.pk))
    game.notices.get_or_create(player=player, defaults=facts)
    game.notices.filter(player__in=own_ids).update(**facts)


@writes(Role.SCORER)
def give_seat(by: Actor, game: ScheduledGame, player: Player) -> ScheduledGame:
    """Put a waiting player first in the queue. Whoever took the last seat then heads the waiting list."""
    require_open(game)
    attendance = Attendance(game)
    standing = attendance.standing_of(player.pk)
    if standing.answer is None or standing.choice != Choice.IN:
        raise ConflictError(f"{standing.player} is not on the waiting list.", "player")
    if standing.waiting_number:
        standing.answer.position = attendance.queue[0].position - 1
        standing.answer.save()
        mail.send_soon(by.club)
    return game


def forget_answers(club: Club, players: Sequence[Player]) -> None:
    """For a deleted account. Its answers name its guests, and hold seats."""
    club.game_answers.filter(player__in=players).delete()
    mail.send_soon(club)
