"""Making and revoking a player's link, and turning one into an account."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from tracker.clubs import accounts
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Invitation, Player, Role, User, new_nonce
from tracker.clubs.services import INVITATION_LIFE
from tracker.clubs.writes import Actor, lock_club, writes
from tracker.mylink.access import LinkRules, find_link, working_links
from tracker.mylink.models import PlayerLink

NEEDS_INVITATION = "This link cannot become an account. Ask an owner of the club for an invitation."


@writes(Role.SCORER)
def make_link(by: Actor, player: Player, can_join: bool = False, replace: bool = False) -> PlayerLink:
    """A link that is in use is ended only with `replace`. Without it, asking again returns the maker's own."""
    rules = LinkRules(by.club)
    player = rules.roster[player.pk]
    if by.user is None:
        raise RefusedError("Only an account can make a link.")
    if player.hidden:
        raise RefusedError("That player is not in the club.")
    if rules.has_account(player.pk):
        raise ConflictError(f"{player} has an account, and signs in with that.")
    if can_join and not by.owns:
        raise RefusedError("Only an owner can make a link that becomes an account.", "can_join")
    if not replace and (current := rules.links_of(player.pk).first()):
        if (current.made_by, current.can_join) != (by.user, can_join):
            raise ConflictError(f"{player} has a link already, which {current.made_by} made. It was left as it is.")
        return current
    revoke_links(by, player)
    link = by.club.player_links.filter(player=player).first()
    link = link or PlayerLink(club=by.club, player=player, user=_new_link_user(player))
    link.nonce, link.made_by, link.made_at, link.can_join = new_nonce(), by.user, timezone.now(), can_join
    link.save()
    return link


def _new_link_user(player: Player) -> User:
    user = User(name=player.name, username=f"link-{secrets.token_hex(16)}", via_link=True)
    user.set_unusable_password()
    user.save()
    return user


@writes(Role.SCORER)
def revoke_links(by: Actor, player: Player) -> None:
    """Under every merged name. What was done through them stays."""
    LinkRules(by.club).links_of(player.pk).update(nonce="")


def revoke_forbidden_links(club: Club) -> None:
    """End them for good, so that none comes back when an account leaves or a role is given back."""
    if links := list(working_links(club)):
        rules = LinkRules(club)
        club.player_links.filter(pk__in=[link.pk for link in links if not rules.allows(link)]).update(nonce="")


def anonymise_link_users(club: Club, players: Sequence[Player]) -> None:
    for link in club.player_links.filter(player__in=players).select_related("player", "user"):
        link.user.name = link.player.name
        link.user.save(update_fields=["name"])
        link.set_shared(False)


def _invitation_for(link: PlayerLink) -> Invitation:
    """The caller's transaction spends it, or rolls it back."""
    lock_club(link.club)
    current, rules = find_link(link.token), LinkRules(link.club)
    if not rules.lets_join(current):
        raise ConflictError(NEEDS_INVITATION)
    player, expiry = rules.roster[link.player_id], timezone.now() + INVITATION_LIFE
    return Invitation.objects.create(club=link.club, role=Role.MEMBER, player=player, expires_at=expiry)


@transaction.atomic
def sign_up(link: PlayerLink, name: str, username: str, password: str) -> User:
    """Make an account that is a member and plays as the link's player. That ends the link."""
    return accounts.sign_up(_invitation_for(link), name, username, password)


@transaction.atomic
def join(link: PlayerLink, user: User) -> None:
    """The same, for an account that the player has from another club."""
    accounts.accept(user, _invitation_for(link))
