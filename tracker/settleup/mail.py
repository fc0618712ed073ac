"""Night summaries, reminders and notices of undone payments. The job logs what it sends, so nothing goes twice."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from tracker.clubs.member_mail import send_to_member
from tracker.clubs.models import Club, Membership
from tracker.clubs.roster import Roster
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import digest_of
from tracker.jobs import services as jobs
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import State
from tracker.nights.sheet import NightSheet
from tracker.settleup.chat_summary import summary
from tracker.settleup.models import AWAITED, Line, Mail
from tracker.settleup.planner import Planner
from tracker.settleup.tabs import PAID_ON_LINE, read_tabs

JOB = "mail"
LOOK_EVERY = timedelta(hours=1)
RECENT = timedelta(days=3)  # an older night gets no summary, so an import sends none
REMIND_AFTER = timedelta(days=3)
REMIND_EVERY = timedelta(days=7)
_REMINDER = "reminder"


@dataclass(frozen=True)
class Email:
    member: Membership
    about: str
    subject: str
    text: str
    path: str


def send_soon(club: Club) -> None:
    if settings.SENDS_EMAIL:
        jobs.enqueue(JOB, str(club.pk))


def send_due(key: str) -> None:
    """Send what is due for the club with this id. A blank key queues the job for every club."""
    if not key:
        for club in Club.objects.filter(memberships__user__email__gt="").distinct():
            send_soon(club)
        return
    club = Club.objects.get(pk=key)
    members = list(club.memberships.exclude(user__email="").exclude(player=None).select_related("user"))
    if settings.SENDS_EMAIL and members:
        sent = Mail.objects.filter(club=club).exclude(about=_REMINDER, sent_at__lt=timezone.now() - REMIND_EVERY)
        done = set(sent.filter(sent_at__gt=timezone.now() - 2 * REMIND_EVERY).values_list("user", "about"))
        to_remind = [each for each in members if each.user.wants_reminders and (each.user_id, _REMINDER) not in done]
        with snapshot():
            planner = Planner(club)
            emails = [
                *_summaries(club, planner, members),
                *_undo_notices(club, planner.roster, members),
                *_reminders(club, planner, to_remind),
            ]
        for email in emails:
            if (email.member.user_id, email.about) not in done:
                _send(club, email)
                jobs.renew_lease_and_run_waiting()


def _summaries(club: Club, planner: Planner, members: list[Membership]) -> Iterator[Email]:
    closings = in_force(club.entries.filter(kind=Kind.CLOSING)).values("table")
    since = club.date_at(timezone.now() - RECENT)
    for night in club.nights.filter(state=State.CLOSED, date__gte=since, table__in=closings):
        now = read_tabs(planner, [night.table.tab])
        if not now.ready:
            continue  # the job that replaces its plan queues this one again
        sheet = NightSheet(night)
        # A correction that changes a result is worth a second email. A merge or a rename is not.
        about = f"night {night.pk} {digest_of([(row.seat.pk, row.result) for row in sheet.played])}"
        text, path = summary(club, now, night), reverse("night", args=[club.pk, night.pk])
        for member in members:
            if member.user.wants_summaries and sheet.roster[member.player_id or 0] in dict(sheet.results):
                yield Email(member, about, f"{club}: {night}", text, path)


def _undo_notices(club: Club, roster: Roster, members: list[Membership]) -> Iterator[Email]:
    path = reverse("settle-up", args=[club.pk])
    unseen = club.payments.filter(undo_unseen=True, entry__voided_by__logged_at__gt=timezone.now() - RECENT)
    for payment in unseen.select_related("entry"):
        payer, payee = (roster[pk] for pk in payment.sides)
        amount = club.unit.show(payment.entry.amount)
        if payment.entry.kind == Kind.FORGIVEN:
            text = f"{payer} has undone the {amount} that you forgave, so it is owed again."
        else:
            text = f"{payer} has undone a payment of {amount} that you had confirmed, so it is owed again."
        for member in members:
            if member.user.wants_reminders and roster[member.player_id or 0] == payee != payer:
                yield Email(member, f"undone {payment.entry_id}", f"{club}: a payment was undone", text, path)


def _tabs_to_pay(planner: Planner, members: list[Membership], planned_before: datetime) -> list[int | None]:
    """The tabs, oldest first, on which one of these members has a line still to pay."""
    payers = [pk for member in members for pk in planner.roster.ids_of(member.player_id or 0)]
    lines = Line.objects.filter(payer__in=payers, plan__current=True, plan__made_at__lt=planned_before)
    unpaid = lines.annotate(paid=PAID_ON_LINE).filter(paid__lt=F("amount"))
    return sorted({tab for _, tab in unpaid.values_list("pk", "plan__table")}, key=lambda tab: tab or 0)


def _reminders(club: Club, planner: Planner, members: list[Membership]) -> Iterator[Email]:
    show, roster, overdue = club.unit.show, planner.roster, timezone.now() - REMIND_AFTER
    now = read_tabs(planner, _tabs_to_pay(planner, members, overdue))
    if not now.ready:
        return
    late = [each for each in now.lines if each.line.plan.made_at < overdue]
    awaited = [payment.entry for payment in club.payments.filter(AWAITED, entry__logged_at__lt=overdue)]
    for member in members:
        own = roster[member.player_id or 0]
        text = [f"You owe {each.line.payee} {show(each.left)}." for each in late if each.line.payer == own]
        text += [
            f"{roster[entry.player_id]} has sent you {show(entry.amount)}. Please say whether it arrived."
            for entry in awaited
            if entry.player_id and entry.payee_id and roster[entry.payee_id] == own != roster[entry.player_id]
        ]
        if text:
            yield Email(member, _REMINDER, f"{club}: a reminder", "\n".join(text), reverse("settle-up", args=[club.pk]))


def _send(club: Club, email: Email) -> None:
    user = email.member.user
    if refusal := send_to_member(user, email.subject, email.text, email.path):
        raise refusal  # it is temporary, so the job is tried again
    Mail.objects.update_or_create(club=club, user=user, about=email.about, defaults={"sent_at": timezone.now()})
