"""Writes that belong to a person and not to a club: signing up, joining, email, and API tokens."""

import hashlib
import secrets
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from tracker.clubs import email_changes, joining
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import ApiToken, Club, Invitation, Membership, Role, User
from tracker.clubs.names import name_key
from tracker.clubs.password_resets import with_passwords
from tracker.clubs.services import INVITATION_LIFE, add_member
from tracker.clubs.validation import check_room, checked_name
from tracker.clubs.writes import lock_club

MAX_TOKENS = 100
_LINK_UNUSABLE = "This link has been used, has been revoked or has run out. Ask for a new one."


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(spent=False, expires_at__gt=timezone.now())


def site_is_new() -> bool:
    """Whether the site has no accounts, which is also so once every account has been deleted."""
    return not (with_passwords().exists() or Membership.objects.exists())


def first_account_invitation() -> Invitation | None:
    """The link that makes the first account, until there is one."""
    if not site_is_new():
        return None
    return open_invitations().filter(club=None).first() or Invitation.objects.create(
        role=Role.OWNER, expires_at=timezone.now() + INVITATION_LIFE
    )


def find_invitation(token: str) -> Invitation:
    try:
        return open_invitations().get(nonce=Invitation.signer().unsign(token))
    except (BadSignature, Invitation.DoesNotExist):
        raise ConflictError(_LINK_UNUSABLE) from None


@transaction.atomic
def sign_up(invitation: Invitation, name: str, username: str, password: str, plays_as: str | None = None) -> User:
    user = User(name=checked_name(name), username=checked_name(name_key(username), "username"))
    user.set_password(password)
    try:
        user.save()
    except IntegrityError:
        raise RefusedError("That username is taken.", "username") from None
    accept(user, invitation, plays_as)
    return user


@transaction.atomic
def accept(user: User, invitation: Invitation, plays_as: str | None = None) -> None:
    """For `plays_as`, see `joining.player_for`."""
    club = invitation.club
    if club:
        lock_club(club)
        if club.memberships.filter(user=user).exists():
            raise ConflictError(f"You are already in {club}, so the link is still good for someone else.")
    # Of two people who send the form at once, this update lets only one in.
    if not open_invitations().filter(pk=invitation.pk).update(spent=True):
        raise ConflictError(_LINK_UNUSABLE)
    if club:
        add_member(club, user, Role(invitation.role), joining.player_for(user, invitation, club, plays_as))
    else:
        for imported in Club.objects.filter(memberships=None):  # made from the command line, with nobody to own it
            add_member(imported, user, Role.OWNER)


def change_email(user: User, email: str, wants_summaries: bool, wants_reminders: bool, password: str = "") -> User:
    """Only the password confirms an address for password links, or a token could be used to take the account over."""
    if password and not user.check_password(password):  # slow, so it comes before the lock
        raise RefusedError("That is not your password.", "password")
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        if email != user.email:
            email_changes.queue_notice(user)
        if password:
            user.confirmed_email = email
        user.email, user.wants_summaries, user.wants_reminders = email, wants_summaries, wants_reminders
        user.save(update_fields=["email", "confirmed_email", "wants_summaries", "wants_reminders"])
    return user


@transaction.atomic
def change_password(user: User, password: str, revoke_tokens: bool) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    if revoke_tokens:
        user.tokens.all().delete()


def unsubscribe_token(user: User) -> str:
    return Signer(salt="unsubscribe", sep=".").sign(str(user.pk))


def unsubscriber(token: str) -> User | None:
    try:
        return User.objects.filter(pk=Signer(salt="unsubscribe", sep=".").unsign(token)).first()
    except BadSignature:
        return None


def token_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    """Return the secret, of which only a hash is kept."""
    check_room(user.tokens.all(), MAX_TOKENS, "An account can have {} API tokens. Revoke one first.", "name")
    secret = f"hg_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=checked_name(name), digest=token_digest(secret))
    return secret


def revoke_token(token: ApiToken) -> None:
    token.delete()


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts failed sign-ins by, normalised so that "BEN" and "ben" share a count."""
    return name_key((credentials or request.POST).get("username") or "")[:255]
