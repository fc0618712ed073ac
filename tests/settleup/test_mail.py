import re
import socket
from datetime import timedelta
from email import message_from_bytes, policy
from smtplib import SMTPRecipientsRefused
from unittest import mock

import pytest
from aiosmtpd.controller import Controller
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from tests.server import Server, call, fetch, first_token, wait_for
from tests.story import run_jobs
from tracker.clubs.accounts import change_email
from tracker.jobs.services import enqueue
from tracker.nights.services import closing
from tracker.server.mail_settings import mail_settings
from tracker.settleup.services.payments import answer, pay_line, void_payment
from tracker.settleup.tabs import read_tabs


@pytest.fixture
def ben(story, settings):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    ben = story.account("Ben")
    for user in (story.owner, ben.user, story.account("Absent").user):
        change_email(user, f"{user.name.lower()}@example.test", True, True)
    return ben


def sent_after(days, outbox):
    """Who gets what, when the hourly look comes this much later."""
    outbox.clear()
    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=days)):
        enqueue("mail", "")
        for _ in range(3):
            run_jobs()
    return {mail.to[0].partition("@")[0]: mail.body for mail in outbox}


def tonight(story):
    story.start("Ana Ben")
    story.count(Ana=35, Ben=5)
    story.close()


def test_those_who_played_get_the_summary_once_and_again_if_it_is_corrected(story, ben, mailoutbox):
    story.played(Ana=1, Ben=-1)
    assert sent_after(0, mailoutbox) == {}
    tonight(story)
    got = sent_after(0, mailoutbox)
    assert got.keys() == {"ana", "ben"}
    assert "Ben −$15.00\n\nTo settle up:\nBen pays Ana $16.00" in got["ben"]
    closing.reopen(story.by, story.night)
    story.close()
    assert sent_after(0, mailoutbox) == {}
    closing.reopen(story.by, story.night)
    story.count(Ana=30, Ben=10)
    story.close()
    assert "Ben −$10.00" in sent_after(0, mailoutbox)["ana"]


def test_reminders_come_weekly_and_can_be_turned_off_from_the_email(story, ben, mailoutbox):
    story.played(Ana=15, Ben=-15)
    run_jobs()
    assert [list(sent_after(days, mailoutbox)) for days in (2, 4, 5, 12)] == [[], ["ben"], [], ["ben"]]
    assert mailoutbox[0].body.startswith("You owe Ana $15.00.")
    link = re.search(r"/unsubscribe/\S+", mailoutbox[0].body)[0]
    assert Client().post(link[:-2] + "/").status_code == 404
    assert Client(enforce_csrf_checks=True).post(link).status_code == 200
    assert sent_after(20, mailoutbox) == {}
    pay_line(ben, story.lines[0].line)
    assert sent_after(30, mailoutbox)["ana"].startswith("Ben has sent you $15.00.")


def test_the_job_reads_only_the_tabs_that_an_email_is_about(story, ben, mailoutbox):
    story.settle_by(nightly=True)
    story.played(Cy=5, Di=-5)
    story.played(Ana=1, Ben=-1)
    story.pay_all()
    story.played(Cy=7, Di=-7)
    owing = story.played(Ana=15, Ben=-15)
    run_jobs()
    with mock.patch("tracker.settleup.mail.read_tabs", wraps=read_tabs) as read:
        assert [list(sent_after(days, mailoutbox)) for days in (4, 5)] == [["ben"], []]
    assert [tab for made in read.call_args_list for tab in made.args[1]] == [owing.table_id]


@pytest.mark.parametrize(("site", "one_click"), [("https://poker.example", True), ("http://poker.example", False)])
def test_the_payee_hears_once_that_a_confirmed_payment_was_undone(story, ben, settings, mailoutbox, site, one_click):
    settings.SITE_URL = site
    story.played(Ana=15, Ben=-15)
    void_payment(ben, answer(story.by, pay_line(ben, story.lines[0].line), True))
    assert sent_after(0, mailoutbox)["ana"].startswith("Ben has undone a payment of $15.00 that you had confirmed")
    [headers] = [mail.extra_headers for mail in mailoutbox]
    assert ("List-Unsubscribe" in headers, "List-Unsubscribe-Post" in headers) == (True, one_click)
    assert sent_after(1, mailoutbox) == {}


def test_nothing_is_sent_where_email_is_not_set_up(story, ben, settings, mailoutbox):
    settings.SENDS_EMAIL = False
    tonight(story)
    assert sent_after(0, mailoutbox) == sent_after(9, mailoutbox) == {}


@pytest.mark.parametrize(
    ("failure", "later"), [(OSError(), {"ana", "ben"}), (SMTPRecipientsRefused({"": (550, b"")}), set())]
)
def test_a_server_that_is_down_is_tried_again_and_a_refused_address_is_not(story, ben, mailoutbox, failure, later):
    tonight(story)
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=failure):
        sent_after(0, mailoutbox)
    assert sent_after(0.1, mailoutbox).keys() == later


def test_the_address_of_the_mail_server():
    found = mail_settings("smtp+tls://me%40home:p%2Fw@mail.example")
    assert list(found.values()) == ["mail.example", 587, "me@home", "p/w", True, False]
    for wrong in ("mail.example", "http://mail.example:25", "smtp://mail.example:port"):
        with pytest.raises(ImproperlyConfigured, match="HOMEGAME_EMAIL_URL"):
            mail_settings(wrong)


def test_a_real_site_hands_the_summary_to_a_real_mail_server(tmp_path, site_settings):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port, inbox = spare.getsockname()[1], Inbox()
    post_office = Controller(inbox, hostname="127.0.0.1", port=port)
    post_office.start()
    try:
        with Server(tmp_path, HOMEGAME_EMAIL_URL=f"smtp://127.0.0.1:{port}", **site_settings) as site:
            token = first_token(tmp_path, **site_settings)
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            fetch(f"{site.url}/api/v1/me/", data=b'{"email": "ana@example.test"}', headers=headers, method="PATCH")
            call(site, token, "clubs/", {"name": "Café\nBcc: x@example.test", "buy_in": "20"})
            rows = [{"name": name, "buy_in": "20", "cash_out": out} for name, out in (("Ana", "30"), ("Ben", "10"))]
            call(site, token, "clubs/1/nights/past/", {"date": str(timezone.now().date()), "rows": rows})
            (mail,) = wait_for(lambda: inbox)
    finally:
        post_office.stop()
    assert (mail["To"], mail["Bcc"], mail["Subject"][:9]) == ("ana@example.test", None, "Café Bcc:")
    assert "Ben pays Ana $10.00" in mail.get_content()
