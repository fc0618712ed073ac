"""The job that emails invitations, reminders, and word of a seat or a change.

It compares each game with each player's `Notice`, so it can run any number of times, and a change that is undone
before it runs sends nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from enum import Enum
from smtplib import SMTPException
from typing import Any

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Min
from django.urls import reverse
from django.utils import timezone

from tracker.clubs.member_mail import send_to_member
from tracker.clubs.models import Club, User
from tracker.clubs.roster import Roster
from tracker.clubs.writes import digest_of
from tracker.jobs import services as jobs
from tracker.schedule import wording
from tracker.schedule.attendance import Attendance, Standing
from tracker.schedule.ical import unique_id
from tracker.schedule.links import invitation_path
from tracker.schedule.models import GRACE, Choice, Notice, ScheduledGame
from tracker.schedule.queries import upcoming

JOB = "game mail"
LOOK_EVERY = timedelta(hours=1)
INVITE_BEFORE = timedelta(days=6)  # so that next week's invitation comes the day after this week's game
REMIND_BEFORE = timedelta(days=2)
QUIET = timedelta(days=1)  # no reminder comes sooner than this after another email


class News(Enum):
    """Each value is the email's subject and its first line."""

    INVITATION = "are you in on {day}?", "There is a game. Are you in?"
    REMINDER = "are you in on {day}? (a reminder)", "You have not said yet whether you are in."
    CHANGED = "the game on {day} has changed", "The game has changed. This is how it stands."
    CALLED_OFF = "the game on {day} is called off", "This game is called off."
    BACK_ON = "the game on {day} is back on", "This game is on again."
    SEAT = "you have a seat on {day}", "You have moved up from the waiting list, and have a seat."
    GUEST_SEAT = "your guest has a seat on {day}", "Your guest has moved up from the waiting list, and has a seat."
    NO_SEAT = "the waiting list for {day}", "The seats have changed."


def send_soon(club: Club) -> None:
    if settings.SENDS_EMAIL:
        jobs.enqueue(JOB, str(club.pk))


def known_facts(game: ScheduledGame, standing: Standing) -> dict[str, Any]:
    """The fields of a `Notice` for a player who is up to date. The note is left out: a mended typo is no news."""
    return {
        "starts_at": game.starts_at,
        "called_off": game.called_off,
        "details": digest_of(game.place, game.address, game.is_tournament, game.buy_in, game.stakes),
        "waiting": standing.waiting,
    }


def send_due(key: str) -> None:
    """Send what is due for the club with this id. A blank key queues the job for every club with a game to come."""
    if not settings.SENDS_EMAIL:
        return
    if not key:
        since = (timezone.now() - GRACE - timedelta(days=1)).date()  # a day early, for every time zone
        for club in Club.objects.filter(scheduled_games__date__gte=since).distinct():
            send_soon(club)
    elif found := Club.objects.filter(pk=key).first():
        # One full mailbox must not hold up the others, so a temporary refusal is raised only at the end.
        refusals = list(_send_for(found))
        if refusals:
            raise refusals[0]


def _send_for(club: Club) -> Iterator[SMTPException]:
    members = club.memberships.filter(user__wants_reminders=True).exclude(user__email="").select_related("user")
    users = {member.player_id: member.user for member in members if member.player_id}
    roster = Roster(club)
    firsts = set(club.series.annotate(first=Min("games")).values_list("first", flat=True))
    known = set(Notice.objects.filter(game__club=club).values_list("game", flat=True).distinct())
    for game in upcoming(club):
        invites = game.pk in firsts or game.starts_at - timezone.now() <= INVITE_BEFORE
        if not (invites or game.pk in known):
            continue

        notices = {notice.player_id: notice for notice in game.notices.all()}
        attendance = Attendance(game, roster)
        for player_id, user in users.items():
            standing, notice = attendance.standing_of(player_id), notices.get(player_id)
            news = None if standing.player.archived else _news(game, standing, notice, invites)
            if news:
                if refusal := _send(game, standing, user, news, notice):
                    yield refusal
                else:
                    _record(game, standing, player_id, news, notice)
                jobs.renew_lease_and_run_waiting()
            elif standing.answer and not notice:  # the answer came in a club file, or from a merged player
                _record(game, standing, player_id, None, None)


def _news(game: ScheduledGame, standing: Standing, notice: Notice | None, invites: bool) -> News | None:
    now = timezone.now()
    wants_answer = not standing.answer and not game.called_off and now < game.starts_at
    if notice is None:
        return News.INVITATION if invites and wants_answer else None
    moved = notice.starts_at != game.starts_at
    if standing.choice == Choice.OUT and (game.called_off or not moved):
        return None  # only another time could change their mind
    if game.called_off:
        return None if notice.called_off else News.CALLED_OFF
    if notice.called_off:
        return News.BACK_ON
    if moved or notice.details != known_facts(game, standing)["details"]:
        return News.CHANGED
    if standing.choice == Choice.IN and standing.waiting != notice.waiting:
        return _seat_news(standing, notice)
    is_quiet = notice.sent_at is None or now - notice.sent_at >= QUIET
    if wants_answer and not notice.reminded and is_quiet and game.starts_at - now <= REMIND_BEFORE:
        return News.REMINDER
    return None


def _seat_news(standing: Standing, notice: Notice) -> News:
    if standing.waiting > notice.waiting:
        return News.NO_SEAT
    only_guest_waited = standing.answer and standing.answer.guest and notice.waiting == 1
    return News.GUEST_SEAT if only_guest_waited else News.SEAT


def _standing_lines(standing: Standing) -> Iterator[str]:
    if standing.waiting_number:
        yield f"You are number {standing.waiting_number} on the waiting list."
    elif standing.choice == Choice.IN:
        yield "You have a seat. If you cannot come, please say so."
    if standing.guest_waiting_number:
        yield f"Your guest is number {standing.guest_waiting_number} on the waiting list."


def _send(
    game: ScheduledGame, standing: Standing, user: User, news: News, notice: Notice | None
) -> SMTPException | None:
    subject, opening = news.value
    paragraphs = [opening, wording.summary(game, for_member=True)]
    if not game.called_off:
        paragraphs += _standing_lines(standing)
    path = invitation_path(game, player=standing.player.pk) or reverse("scheduled-game", args=[game.club_id, game.pk])
    # A worker can die between the server's acceptance and `_record`. The repeat then has the same Message-ID.
    message_id = unique_id(game.pk, game.revision, user.pk, news.name, notice.emails if notice else 0)
    subject = f"{game.club}: {subject.format(day=game)}"
    return send_to_member(user, subject, "\n\n".join(paragraphs), path, message_id)


def _record(game: ScheduledGame, standing: Standing, player_id: int, news: News | None, notice: Notice | None) -> None:
    fields = known_facts(game, standing)
    if news:
        fields |= {"sent_at": timezone.now(), "emails": notice.emails + 1 if notice else 1}
    if news == News.REMINDER:
        fields["reminded"] = True
    if notice:
        # If `waiting` has changed, the player answered while the email went out, and the row is newer than this.
        game.notices.filter(pk=notice.pk, waiting=notice.waiting).update(**fields)
        return
    with suppress(IntegrityError):  # the game was removed while the email went out
        game.notices.get_or_create(player_id=player_id, defaults=fields)
