import re
import subprocess
import sys
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused
from unittest import mock

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.server import environment
from tests.story import Browser, api_of, browser_of, run_jobs
from tracker.clubs import accounts, password_resets, services
from tracker.clubs.models import Role

OLD, NEW = {"password": "four-flush-river"}, {"password": "gutshot-on-the-turn"}


@pytest.fixture
def ben(story, settings):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    ben = accounts.sign_up(services.invite(story.by, Role.MEMBER), "Ben", "ben", **OLD)
    return accounts.change_email(ben, "ben@example.test", False, False)


def signs_in(password):
    return Browser().send("/sign-in/", {"username": "ben"} | password).status_code == 302


@pytest.mark.parametrize("who", ["BEN", "Ben@Example.test"])
def test_a_job_emails_a_link_to_the_sites_own_address_which_works_once(ben, mailoutbox, who):
    Browser().post("/forgot/", {"who": who}, headers={"Host": "localhost:666"})
    assert mailoutbox == []
    run_jobs()
    (mail,) = mailoutbox
    link = re.search(r"^https://poker\.example(/reset/\S+)$", mail.body, re.M)[1]
    assert (mail.to, Browser().send(link, {"password": "password"}).status_code) == (["ben@example.test"], 422)
    assert [Browser().send(link, each).status_code for each in (NEW, OLD)] == [302, 404]
    assert (signs_in(OLD), signs_in(NEW)) == (False, True)


def test_a_reset_ends_sessions_and_tokens_and_lifts_the_lock_out(ben):
    phone, api = browser_of(ben), api_of(ben)
    for _ in range(10):
        signs_in({"password": "wrong"})
    Browser().send(password_resets.link_path(ben), NEW)
    assert (phone.get("/account/").status_code, api.get("/api/v1/me/").status_code, signs_in(NEW)) == (302, 401, True)


def test_the_answer_does_not_say_whether_there_is_such_an_account(ben):
    Browser().send("/forgot/", {"who": "first, so that the job has its row"})
    seen = []
    for who in ("ben", "nobody"):
        with CaptureQueriesContext(connection) as queries:
            answer = Browser().send("/forgot/", {"who": who})
        said = list(map(str, answer.wsgi_request._messages))
        seen.append((answer.status_code, answer["Location"], said, len(queries)))
    assert seen[0] == seen[1]


def test_asking_again_and_again_sends_one_email(ben, mailoutbox):
    for _ in range(3):
        password_resets.ask("ben")
        run_jobs()
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(("code", "still_due"), [(451, True), (550, False)])
def test_a_refused_email_is_tried_again_only_if_that_may_help(ben, code, still_due):
    password_resets.ask("ben")
    with mock.patch.object(
        password_resets.EmailMessage, "send", side_effect=SMTPRecipientsRefused({ben.email: (code, b"no")})
    ):
        run_jobs()
    ben.refresh_from_db()
    assert ben.reset_due == still_due


def test_a_link_runs_out_and_is_for_one_account(story, ben):
    link, tomorrow = password_resets.link_path(ben), datetime.now() + timedelta(hours=25)  # noqa: DTZ005, as Django's own is
    assert Browser().get(link.replace(f"/{ben.pk}.", f"/{story.owner.pk}.")).status_code == 404
    with mock.patch.object(default_token_generator, "_now", return_value=tomorrow):
        assert Browser().get(link).status_code == 404
    assert Browser().get(link).status_code == 200


def test_with_no_address_of_its_own_the_site_points_to_the_command(ben, settings, mailoutbox):
    settings.SITE_URL = ""
    assert "homegame password" in Browser().send("/forgot/", {"who": "ben"}).text
    run_jobs()
    assert mailoutbox == []


COMMAND = """
from argparse import Namespace
from tracker.cli import password, site, terminal
with site.open_site():
    from tracker.clubs import accounts, resets
    accounts.sign_up(accounts.first_account_invitation(), "Ana", "ana", "x")
said = []
password.say = said.append
password.run(Namespace(username="ANA"))
start, _, token = said[1].strip(" /").rpartition("/")
print(start, resets.whose(token).username)
try:
    password.run(Namespace(username="anna"))
except terminal.UsageError as error:
    print(error)
"""


def test_the_command_prints_a_link(tmp_path):
    env = environment(tmp_path, HOMEGAME_URL="https://poker.example")
    assert subprocess.check_output([sys.executable, "-c", COMMAND], env=env, text=True).splitlines() == [
        "https://poker.example/reset ana",
        "There is no account called anna. The accounts here: ana.",
    ]
