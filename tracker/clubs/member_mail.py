"""Sending an email about a club, which its reader can turn off."""

from smtplib import SMTPException

from django.conf import settings
from django.urls import reverse

from tracker.clubs import mail
from tracker.clubs.accounts import unsubscribe_token
from tracker.clubs.models import User


def send_to_member(user: User, subject: str, text: str, path: str, message_id: str = "") -> SMTPException | None:
    """Add a link to `path` and one to unsubscribe. As `mail.send` does, it returns a refusal that is temporary."""
    headers = {"Message-ID": f"<{message_id}>"} if message_id else {}
    foot = "You can turn these emails off on your account’s page."
    if settings.SITE_URL:
        off = settings.SITE_URL + reverse("unsubscribe", args=[unsubscribe_token(user)])
        foot = f"{settings.SITE_URL}{path}\n\nTo turn these emails off: {off}"
        headers["List-Unsubscribe"] = f"<{off}>"
        if off.startswith("https://"):  # RFC 8058 allows one-click only over HTTPS
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return mail.send(user.email, subject, f"{text}\n\n{foot}\n", headers)
