"""Which player someone becomes when they accept an invitation."""

from itertools import count

from django.utils import timezone

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Invitation, Membership, Player, User
from tracker.clubs.names import MAX_NAME, name_key
from tracker.clubs.roster import Roster
from tracker.clubs.services import create_player


def claimable_players(invitation: Invitation) -> list[Player]:
    """The players that the holder of an invitation that names nobody may say they are.

    Left out is anyone who, under any merged name, has an account, once had one, or has an open invitation of their
    own. Only an owner can give those to someone.
    """
    club = invitation.club
    if club is None or invitation.player_id:
        return []
    roster = Roster(club)
    reserved = [
        *club.memberships.values_list("player", flat=True),
        *club.invitations.filter(spent=False, expires_at__gt=timezone.now()).values_list("player", flat=True),
        *(player.pk for player in roster.everyone.values() if player.left_by_id),
    ]
    taken = {roster[pk] for pk in reserved if pk}
    return [player for player in roster.current if player not in taken]


def player_for(user: User, invitation: Invitation, club: Club, plays_as: str | None) -> Player | None:
    """`plays_as` is the name of the player that they say they are, blank for "I am new", or None if not asked.

    The caller holds the club's lock. None leaves the choice to `add_member`.
    """
    if invitation.player:
        if plays_as and name_key(plays_as) != invitation.player.key:
            raise RefusedError(f"This invitation is for {invitation.player}.", "plays_as")
        return None if Membership.objects.filter(player=invitation.player).exists() else invitation.player
    if plays_as is None:
        return None
    if not plays_as:
        return create_player(club, _free_name(Roster(club), user.name))
    for player in claimable_players(invitation):
        if player.key == name_key(plays_as):
            return player
    raise RefusedError("You cannot choose that player. Join as someone new, or ask an owner for a link.", "plays_as")


def _free_name(roster: Roster, name: str) -> str:
    """The name itself, or "Ben 2" if there is a Ben."""
    if not roster.named(name):
        return name
    numbered = (f"{name[: MAX_NAME - 5].strip()} {number}" for number in count(2))
    return next(each for each in numbered if not roster.named(each))
