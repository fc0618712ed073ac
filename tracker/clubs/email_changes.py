"""Telling an account's old email address that it was replaced."""

from django.conf import settings
from django.utils import timezone

from tracker.clubs import mail
from tracker.clubs.models import EmailChange, User
from tracker.clubs.password_resets import PAUSE
from tracker.jobs import services as jobs

JOB = "email-change"
SUBJECT = "Homegame: your email address was changed"


def queue_notice(user: User) -> None:
    """Ask for the user's present address to be told that it is being replaced. The caller holds the user's lock."""
    if not (settings.SENDS_EMAIL and user.email):
        return
    user.email_changes.filter(due=False, changed_at__lt=timezone.now() - PAUSE).delete()
    # Changes in quick succession must not flood anyone, but nothing may hide a change from a confirmed address.
    recent = user.email_changes.filter(old_email=user.email) if user.email_confirmed else user.email_changes.all()
    if not recent.exists():
        EmailChange.objects.create(user=user, old_email=user.email)
        jobs.enqueue(JOB, "")


def send_due(key: str) -> None:
    retry = None
    for change in EmailChange.objects.filter(due=True).select_related("user").order_by("pk"):
        if settings.SENDS_EMAIL and (error := mail.send(change.old_email, SUBJECT, _text(change.user))):
            retry = error
            continue
        EmailChange.objects.filter(pk=change.pk).update(due=False)
        jobs.renew_lease_and_run_waiting()
    if retry:
        raise retry


def _text(user: User) -> str:
    return (
        f"The email address of the account {user.username} was changed from this one.\n\n"
        "If you did not change it, someone has one of your API tokens, a signed-in device or your password. "
        "Sign in, change your password, choose to revoke your API tokens, and put your address back. "
        "If you cannot sign in, ask whoever runs the site for a password link.\n"
    )
