"""Sending an email about a club, which its reader can turn off."""

import logging
from smtplib import SMTPDataError, SMTPException, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse

from tracker.clubs.accounts import unsubscribe_token
from tracker.clubs.models import User

log = logging.getLogger(__name__)


def deliver(address: str, subject: str, text: str, headers: dict[str, str] | None = None) -> SMTPException | None:
    """Return the error if the server refused the email only for now. One that it refused for good is dropped.

    The job raises that error, so that it is run again.
    """
    try:
        EmailMessage(
            subject, text, to=[address], headers={"Auto-Submitted": "auto-generated", **(headers or {})}
        ).send()
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        codes = [error.smtp_code] if isinstance(error, SMTPDataError) else [c for c, _ in error.recipients.values()]
        if min(codes) < 500:
            return error
        log.warning("The mail server refused the email “%s”, which is dropped: %s", subject, error)
    return None


def send_to_member(user: User, subject: str, text: str, path: str, message_id: str = "") -> SMTPException | None:
    """Add a link to `path` and one to unsubscribe. As `deliver` does, it returns a refusal that is temporary."""
    headers = {"Message-ID": f"<{message_id}>"} if message_id else {}
    foot = "You can turn these emails off on your account’s page."
    if settings.SITE_URL:
        off = settings.SITE_URL + reverse("unsubscribe", args=[unsubscribe_token(user)])
        foot = f"{settings.SITE_URL}{path}\n\nTo turn these emails off: {off}"
        headers["List-Unsubscribe"] = f"<{off}>"
        if off.startswith("https://"):  # RFC 8058 allows one-click only over HTTPS
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return deliver(user.email, subject, f"{text}\n\n{foot}\n", headers)
