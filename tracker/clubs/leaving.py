"""Leaving a club, and deleting an account. The ledger refers to players and users, so those are anonymised."""

import secrets
from collections.abc import Callable, Sequence
from itertools import count

from axes.utils import reset as forget_attempts
from django.db import transaction
from django.db.models import CASCADE, ForeignObjectRel, Q

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role, StoredResponse, User
from tracker.clubs.names import name_key
from tracker.clubs.roster import Roster
from tracker.clubs.services import end_membership
from tracker.clubs.writes import Actor, writes

FORMER_MEMBER = "A former member"
# Apps that copy players' names add a function that replaces those copies. It runs after the players are renamed.
ANONYMISERS: list[Callable[[Club, Sequence[Player]], None]] = []


@writes(Role.MEMBER)
def leave(by: Actor) -> None:
    """Their player, with any debt, stays. Only a club's very last member can leave it with no owner."""
    member = by.club.memberships.filter(user=by.user).first()
    if member is None:
        return
    others = by.club.memberships.exclude(pk=member.pk)
    if member.role == Role.OWNER and others.exists() and not others.filter(role=Role.OWNER).exists():
        raise ConflictError(f"You are the only owner of {by.club}. Make someone else an owner first.")
    end_membership(member)


@writes(Role.MEMBER)
def _anonymise_players(by: Actor) -> None:
    """Rename the players that the user played as, and those merged with them, unless another account has them."""
    club, roster = by.club, Roster(by.club)
    own = {pk for player in club.players.filter(left_by=by.user) for pk in roster.ids_of(player.pk)}
    players = list(club.players.filter(pk__in=own, membership=None).order_by("pk"))
    free = (name for n in count(1) if not roster.named(name := f"Unnamed {n}") and name_key(name) not in roster.aliases)
    old_keys = [player.key for player in players]
    for player, name in zip(players, free, strict=False):
        player.name, player.key, player.archived, player.left_by = name, name_key(name), True, None
        player.save()
    for anonymise in ANONYMISERS:
        anonymise(club, players)
    club.aliases.filter(Q(player__in=players) | Q(key__in=old_keys)).delete()
    club.invitations.filter(player__in=players).update(spent=True)


@transaction.atomic
def delete_account(user: User, password: str) -> None:
    """All or nothing, in the clubs that they are in and those that they have left."""
    if user.has_usable_password() and not user.check_password(password):
        raise RefusedError("That is not your password.", "password")
    clubs = list(Club.objects.filter(Q(memberships__user=user) | Q(players__left_by=user)).distinct().order_by("pk"))
    for club in clubs:
        by = Actor(club, user, Role.MEMBER)
        leave(by)
        _anonymise_players(by)
    # The user's row has to stay, so cascade by hand to tokens, the bankroll and the like.
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is CASCADE:
            relation.field.model._default_manager.filter(**{relation.field.name: user}).delete()
    # Responses that other members got may quote their name.
    StoredResponse.objects.filter(user__memberships__club__in=clubs).delete()
    forget_attempts(username=user.username)
    placeholder = User(pk=user.pk, name=FORMER_MEMBER, username=f"deleted-{secrets.token_hex(16)}")
    placeholder.set_unusable_password()  # which also ends every session
    placeholder.save()
