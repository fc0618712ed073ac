import asyncio
import json
import re
import socket
from datetime import time, timedelta
from email import message_from_bytes, policy
from smtplib import SMTPRecipientsRefused
from unittest import mock

import pytest
from aiosmtpd.controller import Controller
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from tests.schedule.planned import at, plan, say
from tests.server import Server, call, fetch, first_token, wait_for
from tests.story import run_jobs
from tracker.clubs.accounts import change_email
from tracker.jobs.services import enqueue
from tracker.schedule.mail import JOB
from tracker.schedule.services.planning import call_off, change_game


@pytest.fixture
def sent(story, settings, mailoutbox):
    """`sent(days)` is who gets which subject when the job runs, twice, so many days from now."""
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    for user in (story.owner, story.account("Ben").user, story.account("Cy").user):
        change_email(user, f"{user.name}@example.test", True, True)

    def run(days=0):
        mailoutbox.clear()
        with at(timezone.now() + timedelta(days=days)):
            for _ in range(2):
                enqueue(JOB, "")
                run_jobs()
                run_jobs()
        return sorted(f"{mail.to[0].partition('@')[0]}:{mail.subject.partition(':')[2]}" for mail in mailoutbox)

    return run


def to(names, subject):
    return [f"{name}: {subject}" for name in names.split()]


def test_one_invitation_and_one_reminder_to_those_who_have_not_answered(story, sent, mailoutbox):
    game, following, *_ = plan(story, repeat="weekly", address="1 Made-up Lane").series.games.all()
    assert sent() == to("Ana Ben Cy", f"are you in on {game}?")
    link = re.search(r"https://poker.example(/g/\S+)", mailoutbox[1].body)[1]
    assert ("Made-up Lane" in mailoutbox[1].body, "Is Ben coming?" in Client().get(link).text) == (True, True)
    say(story, game, "Ana")
    say(story, game, "Ben", "maybe")
    assert sent(1) == []
    assert sent(2.5) == to("Cy", f"are you in on {game}? (a reminder)")
    assert sent(3.9) == []
    assert sent(5.5) == to("Ana Ben Cy", f"are you in on {following}?")


def test_word_of_a_seat_comes_once(story, sent):
    game = plan(story, seats=2)
    say(story, game, "Di Ed Ben")
    say(story, game, "Cy", guest="Jo")
    say(story, game, "Di", "out")  # before the job has run at all
    assert sent() == [f"Ana: are you in on {game}?", f"Ben: you have a seat on {game}"]
    say(story, game, "Ed", "out")
    assert sent() == to("Cy", f"you have a seat on {game}")
    change_game(story.by, game, seats=3)
    assert sent() == to("Cy", f"your guest has a seat on {game}")
    change_game(story.by, game, seats=2)
    assert sent() == to("Cy", f"the waiting list for {game}")


def test_word_of_a_change_comes_once_and_a_change_that_is_undone_sends_nothing(story, sent):
    game = plan(story, time=time(19))
    say(story, game, "Cy", "out")
    sent()
    call_off(story.by, call_off(story.by, game), False)
    change_game(story.by, game, note="Bring chairs")
    assert sent() == []
    change_game(story.by, game, place="Di’s")
    assert sent() == to("Ana Ben", f"the game on {game} has changed")
    change_game(story.by, game, time=time(20))
    assert sent() == to("Ana Ben Cy", f"the game on {game} has changed")
    call_off(story.by, game)
    assert sent() + sent(3) == to("Ana Ben", f"the game on {game} is called off")
    call_off(story.by, game, False)
    assert sent() == to("Ana Ben", f"the game on {game} is back on")


def test_unsubscribing_stops_them_and_none_go_where_email_is_not_set_up(story, sent, settings, mailoutbox):
    game = plan(story)
    sent()
    Client().post(re.search(r"/unsubscribe/\S+", mailoutbox[1].body)[0])
    assert sent(3) == to("Ana Cy", f"are you in on {game}? (a reminder)")
    settings.SENDS_EMAIL = False
    call_off(story.by, game)
    assert sent() == []


def test_a_mailbox_that_is_full_holds_up_nobody_and_is_tried_again(story, sent):
    game, send = plan(story), EmailMessage.send

    def refuse_ana(message):
        if message.to == ["Ana@example.test"]:
            raise SMTPRecipientsRefused({"": (452, b"")})
        return send(message)

    with mock.patch.object(EmailMessage, "send", refuse_ana):
        assert sent() == to("Ben Cy", f"are you in on {game}?")
    assert sent(0.1) == to("Ana", f"are you in on {game}?")


class Inbox(list):
    """It accepts the first email, and keeps the sender of the second waiting until that sender is gone."""

    holding = False

    async def handle_DATA(self, server, session, envelope):
        if len(self) == 1 and not self.holding:
            self.holding = True
            await asyncio.Event().wait()
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.mark.slow
def test_each_real_email_arrives_once_across_a_killed_worker(migrated_data, site_settings):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port, inbox = spare.getsockname()[1], Inbox()
    post_office = Controller(inbox, hostname="127.0.0.1", port=port)
    post_office.start()
    mailing = {"HOMEGAME_EMAIL_URL": f"smtp://127.0.0.1:{port}", **site_settings}
    days = [timezone.now().date() + timedelta(days=ahead) for ahead in (10, 11, 12)]
    try:
        with Server(migrated_data, **mailing) as site:  # leaving it kills the process, worker and all
            token = first_token(migrated_data, **site_settings)
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            address = json.dumps({"email": "ana@example.test"}).encode()
            fetch(f"{site.url}/api/v1/me/", data=address, headers=headers, method="PATCH")
            call(site, token, "clubs/", {"name": "Fridays", "buy_in": "20"})
            for day in days:
                call(site, token, "clubs/1/scheduled-games/", {"date": str(day), "time": "19:30"})
            wait_for(lambda: inbox.holding)
        assert len(inbox) == 1
        with Server(migrated_data, **mailing) as site:
            wait_for(lambda: len(inbox) >= 3)
            # The job goes through the games in order, so any repeat would come before this email.
            call(site, token, "clubs/1/scheduled-games/3/call-off/", {"why": "to end the test"})
            wait_for(lambda: "called off" in inbox[-1]["Subject"])
    finally:
        post_office.stop()
    assert [mail["Subject"] for mail in inbox[:-1]] == [f"Fridays: are you in on {d:%a} {d.day} {d:%b}?" for d in days]
    assert len({mail["Message-ID"] for mail in inbox}) == 4
