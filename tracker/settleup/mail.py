"""The night's summary and the reminders. A job sends whatever is due, so running it twice sends nothing twice."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone

from tracker.clubs.accounts import unsubscribe_token
from tracker.clubs.models import Club, Membership
from tracker.clubs.writes import digest_of
from tracker.jobs import services as jobs
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import State
from tracker.nights.sheet import NightSheet
from tracker.settleup.chat_summary import summary
from tracker.settleup.models import AWAITED, Mail
from tracker.settleup.tabs import Settling, settling

JOB = "mail"
LOOK_EVERY = timedelta(hours=1)
FRESH = timedelta(days=3)  # an older night gets no summary, so an import sends none
PATIENCE = timedelta(days=3)
REMIND_EVERY = timedelta(days=7)
_REMINDER = "reminder"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Letter:
    member: Membership
    about: str
    subject: str
    text: str
    path: str


def send_soon(club: Club) -> None:
    if settings.SENDS_EMAIL:
        jobs.enqueue(JOB, str(club.pk))


def send_due(key: str) -> None:
    """For one club, by its id, or with a blank key ask for every club's."""
    if not key:
        for club in Club.objects.filter(memberships__user__email__gt="").distinct():
            send_soon(club)
        return
    club = Club.objects.get(pk=key)
    members = list(club.memberships.exclude(user__email="").exclude(player=None).select_related("user"))
    if settings.SENDS_EMAIL and members and (now := settling(club)).ready:
        sent = Mail.objects.filter(club=club).exclude(about=_REMINDER, sent_at__lt=timezone.now() - REMIND_EVERY)
        done = set(sent.filter(sent_at__gt=timezone.now() - 2 * REMIND_EVERY).values_list("user", "about"))
        for letter in (*_summaries(club, now, members), *_reminders(club, now, members)):
            if (letter.member.user_id, letter.about) not in done:
                _send(club, letter)
                jobs.renew_lease_and_run_waiting()


def _summaries(club: Club, now: Settling, members: list[Membership]) -> Iterator[Letter]:
    closings = in_force(club.entries.filter(kind=Kind.CLOSING)).values("table")
    since = club.date_at(timezone.now() - FRESH)
    for night in club.nights.filter(state=State.CLOSED, date__gte=since, table__in=closings):
        sheet = NightSheet(night)
        # A correction that changes a result is worth a second letter. A merge or a rename is not.
        about = f"night {night.pk} {digest_of([(row.seat.pk, row.result) for row in sheet.played])}"
        text, path = summary(club, now, night), reverse("night", args=[club.pk, night.pk])
        for member in members:
            if member.user.wants_summaries and sheet.roster[member.player_id or 0] in dict(sheet.results):
                yield Letter(member, about, f"{club}: {night}", text, path)


def _reminders(club: Club, now: Settling, members: list[Membership]) -> Iterator[Letter]:
    show, roster, overdue = club.unit.show, now.terms.roster, timezone.now() - PATIENCE
    late = [each for each in now.lines if each.line.plan.made_at < overdue]
    awaited = [payment.entry for payment in club.payments.filter(AWAITED, entry__logged_at__lt=overdue)]
    for member in members:
        own = roster[member.player_id or 0]
        text = [f"You owe {each.line.payee} {show(each.left)}." for each in late if each.line.payer == own]
        text += [
            f"{roster[entry.player_id]} has sent you {show(entry.amount)}. Please say whether it arrived."
            for entry in awaited
            if entry.player_id and entry.payee_id and roster[entry.payee_id] == own
        ]
        if text and member.user.wants_reminders:
            yield Letter(member, _REMINDER, f"{club}: a reminder", "\n".join(text), reverse("nights", args=[club.pk]))


def _send(club: Club, letter: Letter) -> None:
    user, headers = letter.member.user, {"Auto-Submitted": "auto-generated"}
    foot = "You can turn these emails off on your account’s page."
    if settings.SITE_URL:
        off = settings.SITE_URL + reverse("unsubscribe", args=[unsubscribe_token(user)])
        foot = f"{settings.SITE_URL}{letter.path}\n\nTo turn these emails off: {off}"
        headers |= {"List-Unsubscribe": f"<{off}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    try:
        EmailMessage(letter.subject, f"{letter.text}\n\n{foot}\n", to=[user.email], headers=headers).send()
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        code = error.smtp_code if isinstance(error, SMTPDataError) else min(c for c, _ in error.recipients.values())
        if code < 500:
            raise  # only for now, so the job is tried again
        log.warning("The mail server refused an email to %s, which is dropped: %s", user.username, error)
    Mail.objects.update_or_create(club=club, user=user, about=letter.about, defaults={"sent_at": timezone.now()})
