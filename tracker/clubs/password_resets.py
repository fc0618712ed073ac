"""A forgotten password: the link that sets a new one, and the job that emails it."""

import re
from datetime import timedelta

from axes.utils import reset as lift_lock_out
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tracker.clubs import mail
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import User
from tracker.clubs.names import name_key
from tracker.jobs import services as jobs

JOB = "reset"
PAUSE = timedelta(minutes=10)  # between two emails to one account
STALE = timedelta(hours=6)  # a link that could not be sent within this time is dropped


def by_email() -> bool:
    """Whether links can be emailed. That needs the site's own URL, since anyone can forge a request's Host header."""
    return bool(settings.SENDS_EMAIL and settings.SITE_URL)


def with_passwords() -> QuerySet[User]:
    """Accounts that can sign in: not deleted ones, nor the placeholders made for an imported club."""
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def link_path(user: User) -> str:
    """Django signs the password's hash into the token, so that it works once."""
    return reverse("reset-password", args=[f"{user.pk}.{default_token_generator.make_token(user)}"])


def hours() -> int:
    return int(settings.PASSWORD_RESET_TIMEOUT) // 3600


def whose(token: str) -> User:
    parts = re.fullmatch(r"([0-9]{1,15})\.([0-9a-z-]+)", token)
    user = with_passwords().filter(pk=parts[1]).first() if parts else None
    if not (parts and user and default_token_generator.check_token(user, parts[2])):
        raise ConflictError("This link has been used or has run out. Ask for a new one.")
    return user


@transaction.atomic
def ask(username_or_email: str) -> None:
    """Queue a link. The queries are the same for an unknown account, so that timing does not reveal who has one."""
    now = timezone.now()
    named = with_passwords().filter(Q(username=name_key(username_or_email)) | Q(email__iexact=username_or_email))
    confirmed = named.exclude(email="").filter(email=F("confirmed_email"))
    confirmed.exclude(reset_asked_at__gt=now - PAUSE).update(reset_asked_at=now, reset_due=True)
    jobs.enqueue(JOB, "")


def send_due(key: str) -> None:
    """Send each link that was asked for. An address that is refused only for now does not hold up the others."""
    retry = None
    for user in User.objects.filter(reset_due=True):
        is_fresh = user.reset_asked_at and user.reset_asked_at > timezone.now() - STALE
        should_send = by_email() and is_fresh and user.email_confirmed  # the address may have changed since
        if should_send and (error := mail.send(user.email, "Homegame: a new password", _email_text(user))):
            retry = error
            continue
        User.objects.filter(pk=user.pk).update(reset_due=False)
        jobs.renew_lease_and_run_waiting()
    if retry:
        raise retry


def _email_text(user: User) -> str:
    return (
        f"Someone asked for a new password for the account {user.username}. To choose one, open this link:\n\n"
        f"{settings.SITE_URL}{link_path(user)}\n\n"
        f"It works once, for {hours()} hours. If you did not ask, do nothing: your password stays as it is.\n"
    )


@transaction.atomic
def set_password(token: str, password: str) -> User:
    """Whoever had the old password is shut out: the sessions end with it, and the API tokens are revoked."""
    User.objects.select_for_update(no_key=True).get(pk=whose(token).pk)
    user = whose(token)  # again, since the same link may have been sent twice at once
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    lift_lock_out(username=user.username)
    return user
