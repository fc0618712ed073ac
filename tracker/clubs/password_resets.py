"""A forgotten password: the link that sets a new one, and the job that emails it."""

import logging
import re
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from axes.utils import reset as lift_lock_out
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import User
from tracker.clubs.names import name_key
from tracker.jobs import services as jobs

JOB = "reset"
PAUSE = timedelta(minutes=10)  # between two emails to one account
STALE = timedelta(hours=6)  # if the mail server is down for longer, they are no longer waiting

log = logging.getLogger(__name__)


def by_email() -> bool:
    """The link's address is never taken from the request, whose Host the asker chooses."""
    return bool(settings.SENDS_EMAIL and settings.SITE_URL)


def with_passwords() -> QuerySet[User]:
    """Not those who were deleted, or who are only a name in an imported club."""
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
    """The same work is done whether or not there is such an account."""
    now = timezone.now()
    named = with_passwords().filter(Q(username=name_key(username_or_email)) | Q(email__iexact=username_or_email))
    rested = named.exclude(email="").exclude(reset_asked_at__gt=now - PAUSE)
    rested.update(reset_asked_at=now, reset_due=True)
    jobs.enqueue(JOB, "")


def send_due(key: str) -> None:
    """An address that is refused only for now does not hold up the others."""
    later = None
    for user in User.objects.filter(reset_due=True):
        try:
            if by_email() and user.email and user.reset_asked_at and user.reset_asked_at > timezone.now() - STALE:
                _send(user)
        except (SMTPRecipientsRefused, SMTPDataError) as error:
            codes = [error.smtp_code] if isinstance(error, SMTPDataError) else [c for c, _ in error.recipients.values()]
            if min(codes) < 500:
                later = error
                continue
            log.warning("The mail server refused a reset link for %s, which is dropped: %s", user.username, error)
        User.objects.filter(pk=user.pk).update(reset_due=False)
        jobs.renew_lease_and_run_waiting()
    if later:
        raise later  # so that the job is tried again


def _send(user: User) -> None:
    text = (
        f"Someone asked for a new password for the account {user.username}. To choose one, open this link:\n\n"
        f"{settings.SITE_URL}{link_path(user)}\n\n"
        f"It works once, for {hours()} hours. If you did not ask, do nothing: your password stays as it is.\n"
    )
    EmailMessage("Homegame: a new password", text, to=[user.email], headers={"Auto-Submitted": "auto-generated"}).send()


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
