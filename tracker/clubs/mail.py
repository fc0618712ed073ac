"""Sending an email from a job."""

import logging
from smtplib import SMTPDataError, SMTPException, SMTPRecipientsRefused

from django.core.mail import EmailMessage

log = logging.getLogger(__name__)


def send(address: str, subject: str, text: str, headers: dict[str, str] | None = None) -> SMTPException | None:
    """Return the error if the server refused the email only for now. One that it refused for good is dropped.

    The job raises that error once it has tried its other emails, so that it is run again.
    """
    headers = {"Auto-Submitted": "auto-generated", **(headers or {})}
    try:
        EmailMessage(subject, text, to=[address], headers=headers).send()
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        codes = [error.smtp_code] if isinstance(error, SMTPDataError) else [c for c, _ in error.recipients.values()]
        if min(codes) < 500:
            return error
        log.warning("The mail server refused the email “%s”, which is dropped: %s", subject, error)
    return None
