import re
import subprocess
import sys
from datetime import datetime, timedelta
from importlib import import_module
from smtplib import SMTPRecipientsRefused
from types import SimpleNamespace
from unittest import mock

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from tests.server import environment
from tests.story import Browser, api_of, browser_of, run_jobs
from tracker.clubs import accounts, password_resets, services
from tracker.clubs.models import Role, User
from tracker.web import ratelimit

OLD, NEW = {"password": "four-flush-river"}, {"password": "gutshot-on-the-turn"}


@pytest.fixture
def ben(story, settings):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    ben = accounts.sign_up(services.invite(story.by, Role.MEMBER), "Ben", "ben", **OLD)
    return accounts.change_email(ben, "ben@example.test", False, False, **OLD)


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
    with mock.patch.object(EmailMessage, "send", side_effect=SMTPRecipientsRefused({ben.email: (code, b"no")})):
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


def emails_after_forgetting(mailoutbox):
    Browser().send("/forgot/", {"who": "ben"})
    run_jobs()
    return [(mail.to[0], "/reset/" in mail.body) for mail in mailoutbox]


def test_an_address_set_with_a_token_gets_no_link_and_the_old_one_is_told(ben, mailoutbox):
    api = api_of(ben)
    for address in ("new@example.test", "newer@example.test"):
        answer = api.patch("/api/v1/me/", {"email": address}).json()
        assert (answer["email"], answer["email_confirmed"]) == (address, False)
    assert mailoutbox == []
    assert emails_after_forgetting(mailoutbox) == [("ben@example.test", False)]
    assert "confirm it with your password" in browser_of(ben).get("/account/").text


def test_a_link_that_is_waiting_does_not_follow_a_change_of_address(ben, mailoutbox):
    password_resets.ask("ben")
    api_of(ben).patch("/api/v1/me/", {"email": "new@example.test"})
    run_jobs()
    assert [mail.to for mail in mailoutbox] == [["ben@example.test"]]


@pytest.mark.parametrize("by_api", [True, False])
def test_the_password_confirms_a_new_address(ben, mailoutbox, by_api):
    def save(password):
        data = {"email": "new@example.test"} | password
        return api_of(ben).patch("/api/v1/me/", data) if by_api else browser_of(ben).send("/account/email/", data)

    assert "That is not your password" in save(NEW).text
    ben.refresh_from_db()
    assert ben.email == "ben@example.test"
    assert OLD["password"] not in save(OLD).text
    assert sorted(emails_after_forgetting(mailoutbox)) == [("ben@example.test", False), ("new@example.test", True)]


def test_changing_only_the_emails_wanted_keeps_the_address_confirmed(ben, mailoutbox):
    browser_of(ben).send("/account/email/", {"email": ben.email, "wants_reminders": "on"})
    assert emails_after_forgetting(mailoutbox) == [("ben@example.test", True)]


def test_an_address_from_before_the_upgrade_is_confirmed(ben, mailoutbox):
    User.objects.update(confirmed_email="")
    migration = import_module("tracker.clubs.migrations.0003_confirmed_email_and_stored_responses")
    migration.confirm_stored_addresses(apps, SimpleNamespace(connection=connection))
    assert emails_after_forgetting(mailoutbox) == [("ben@example.test", True)]


def test_wrong_passwords_for_an_address_count_with_other_wrong_passwords(ben, settings):
    settings.RATE_LIMITS = True
    api, browser, data = api_of(ben), browser_of(ben), {"email": "new@example.test"} | NEW
    try:
        for _ in range(ratelimit.WRONG_PASSWORDS.burst - 2):
            ratelimit.WRONG_PASSWORDS.spend("127.0.0.1")
        answers = [(api.patch("/api/v1/me/", data), browser.send("/account/email/", data)) for _ in range(2)]
        assert [answer.status_code for pair in answers for answer in pair] == [400, 422, 429, 429]
    finally:
        ratelimit.forget_all()


@pytest.mark.parametrize(("choice", "status"), [({"revoke_tokens": "on"}, 401), ({}, 200)])
def test_changing_the_password_offers_to_revoke_tokens(ben, choice, status):
    api, browser = api_of(ben), browser_of(ben)
    assert "Also revoke my API tokens" in browser.get("/account/password/").text
    form = {"old_password": OLD["password"], "new_password1": NEW["password"], "new_password2": NEW["password"]}
    browser.send("/account/password/", form | choice)
    assert (api.get("/api/v1/me/").status_code, browser.get("/account/").status_code) == (status, 200)
    assert signs_in(NEW)


def test_trying_during_a_lock_out_does_not_make_it_longer(ben):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    for _ in range(10):
        signs_in({"password": "wrong"})
    wait(14)
    assert (signs_in({"password": "wrong"}), signs_in(OLD)) == (False, False)
    wait(2)
    assert signs_in(OLD)


COMMAND = """
from argparse import Namespace
from tracker.cli import database, password, terminal
with database.open_site():
    from tracker.clubs import accounts, password_resets
    accounts.sign_up(accounts.first_account_invitation(), "Ana", "ana", "x")
said = []
password.say = said.append
password.run(Namespace(username="ANA"))
start, _, token = said[1].strip(" /").rpartition("/")
print(start, password_resets.whose(token).username)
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
