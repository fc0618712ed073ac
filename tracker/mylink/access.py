"""Which links work, and as whom they act."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from tracker.clubs.models import Club, Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, IdempotencyKey, lock_club
from tracker.mylink.models import PlayerLink


class LinkRules:
    """A link never gives more than its maker has: a scorer may act only for a player who has no account."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self._members = list(club.memberships.all())
        self.roster = Roster(club)  # read second, so that it has the player of every member
        self._roles = {member.user_id: Role(member.role) for member in self._members}

    @cached_property
    def _have_accounts(self) -> set[Player]:
        return {self.roster[member.player_id] for member in self._members if member.player_id}

    def has_account(self, player_id: int) -> bool:
        """Under any merged name."""
        return self.roster[player_id] in self._have_accounts

    def allows(self, link: PlayerLink) -> bool:
        return self._maker_is(link, Role.SCORER) and not self.has_account(link.player_id)

    def lets_join(self, link: PlayerLink) -> bool:
        """An account sees the whole club and the player's hole cards, so only an owner's link can become one."""
        return link.can_join and self._maker_is(link, Role.OWNER) and not self.roster[link.player_id].archived

    def links_of(self, player_id: int) -> QuerySet[PlayerLink]:
        """The player's working links. There are several only after a merge."""
        return working_links(self.club).filter(player__in=self.roster.ids_of(player_id)).select_related("made_by")

    def _maker_is(self, link: PlayerLink, role: Role) -> bool:
        return self._roles.get(link.made_by_id, Role.MEMBER).covers(role)


def working_links(club: Club) -> QuerySet[PlayerLink]:
    return club.player_links.exclude(nonce="")


def find_link(token: str) -> PlayerLink:
    """A revoked link and a made-up one are not told apart."""
    links = PlayerLink.objects.filter(PlayerLink.shared_by(token), player__hidden=False)
    link = links.select_related("club", "player", "user").first()
    if link is None or not LinkRules(link.club).allows(link):
        raise Http404
    return link


def actor_of(link: PlayerLink, key: IdempotencyKey | None = None) -> Actor:
    """Give it only to the services that a link offers: to any other, it looks like a member."""
    return Actor(link.club, link.user, Role.MEMBER, link.player_id, key)


@contextmanager
def acting_through(link: PlayerLink, key: IdempotencyKey | None) -> Iterator[Actor]:
    """Hold the club's lock and check the link again, so that nothing is written once it has been revoked."""
    with transaction.atomic():
        lock_club(link.club)
        current = find_link(link.token)
        if link.user.name != current.player.name:
            link.user.name = current.player.name
            link.user.save(update_fields=["name"])
        yield actor_of(link, key)
