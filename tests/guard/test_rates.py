from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from tests.story import Browser, api_of, browser_of
from tracker.clubs import accounts, services
from tracker.clubs.models import Role
from tracker.ledger.models import Entry
from tracker.nights.services import seating
from tracker.web import ratelimit

PASSWORD = "four-flush-river"


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """The limits are on, and time stands still until a test moves it."""
    settings.RATE_LIMITS, clock = True, SimpleNamespace(now=0.0)
    monkeypatch.setattr(ratelimit, "time", SimpleNamespace(monotonic=lambda: clock.now))
    yield clock
    ratelimit.forget_all()


@pytest.fixture
def link(story):
    return f"/n/{seating.share(story.by, story.start('Ana'), True).token}/"


def use_up(rate, who):
    while not rate.take(who):
        pass


@pytest.mark.parametrize("kind", ["n", "h", "me", "season", "join", "reset", "unsubscribe"])
def test_guessing_at_links_is_stopped_for_that_address_and_for_a_while(db, clock, kind):
    guesser = Browser()
    answers = [guesser.get(f"/{kind}/guess-{n}/") for n in range(31)]
    assert [answer.status_code for answer in answers] == [404] * 30 + [429]
    assert (answers[-1]["Retry-After"], "Try again in 10 seconds" in answers[-1].text) == ("10", True)
    assert "default-src 'self'" in answers[-1]["Content-Security-Policy"]
    assert guesser.get(f"/{kind}/guess/", REMOTE_ADDR="192.0.2.7").status_code == 404
    clock.now += 10
    assert [guesser.get(f"/{kind}/guess/").status_code for _ in range(2)] == [404, 429]


def test_a_guesser_learns_nothing_from_a_right_guess_but_the_table_keeps_its_link(story, link):
    site, unopened = Browser(), f"/join/{services.invite(story.by, Role.MEMBER).token}/"
    site.get(link)
    use_up(ratelimit.WRONG_TOKENS, "127.0.0.1")
    assert (site.get(link).status_code, site.get(unopened).status_code) == (200, 429)


def test_phones_that_follow_a_revoked_link_are_not_guessing(story, link):
    site = Browser()
    site.get(link)
    seating.share(story.by, story.night, False)
    assert {site.get(link).status_code for _ in range(40)} == {404}


def test_changing_address_within_one_ipv6_network_buys_nothing(db):
    assert [Browser().get("/n/guess/", REMOTE_ADDR=f"2001:db8::{n}").status_code for n in range(31)][-1] == 429
    assert Browser().get("/n/guess/", REMOTE_ADDR="2001:db8:1::1").status_code == 404


def test_guessing_at_api_tokens_and_at_invitations_through_the_api(story):
    api = api_of(story.owner)
    api.get("/api/v1/me/")
    assert {api.post("/api/v1/clubs/join/", {"token": "guess"}).status_code for _ in range(15)} == {409}
    answers = [APIClient().get("/api/v1/me/", headers={"Authorization": f"Bearer {n}"}) for n in range(16)]
    assert [answer.status_code for answer in answers] == [401] * 15 + [429]
    assert "Try again in 10 seconds" in answers[-1].json()["detail"]
    assert api.post("/api/v1/clubs/join/", {"token": "guess"}).status_code == 429
    assert api.get("/api/v1/me/").status_code == 200


def test_one_password_cannot_be_tried_on_name_after_name(story):
    accounts.sign_up(services.invite(story.by, Role.MEMBER), "Ben", "ben", PASSWORD)
    tries = [Browser().send("/sign-in/", {"username": f"name{n}", "password": "123456"}) for n in range(51)]
    assert [answer.status_code for answer in tries] == [200] * 50 + [429]
    ben = {"username": "ben", "password": PASSWORD}
    assert Browser().send("/sign-in/", ben).status_code == 429
    assert Browser(REMOTE_ADDR="192.0.2.7").send("/sign-in/", ben).status_code == 302


def test_a_locked_name_is_told_how_long_to_wait(db):
    last = [Browser().send("/sign-in/", {"username": "ben", "password": "wrong"}) for _ in range(10)][-1]
    assert (last.status_code, last["Retry-After"]) == (429, "900")


def test_asking_for_reset_links_and_for_the_schema_is_limited(db, settings):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://poker.example"
    assert [Browser().send("/forgot/", {"who": "ben"}).status_code for _ in range(11)] == [302] * 10 + [429]
    use_up(ratelimit.SCHEMAS, "127.0.0.1")
    assert Browser().get("/api/v1/schema/", headers={"Authorization": "Bearer any"}).status_code == 429


def test_an_account_over_its_rate_writes_nothing_and_holds_up_nobody_else(story, clock):
    night, sam = story.start("Ana"), story.account("Sam", Role.SCORER).user
    url = story.url("buy-in", night.pk, story.seat("Ana").pk)
    use_up(ratelimit.BY_USER, story.owner.pk)
    for answer in (browser_of(story.owner).send(url, htmx=True), api_of(story.owner).post(f"/api/v1{url}")):
        assert (answer.status_code, answer["Retry-After"], Entry.objects.count()) == (429, "1", 1)
    assert browser_of(sam).get(story.url("nights")).status_code == 200
    clock.now += 1
    assert api_of(story.owner).post(f"/api/v1{url}").status_code == 201


def test_guests_are_limited_by_address(link):
    use_up(ratelimit.BY_ADDRESS, "127.0.0.1")
    assert (Browser().get(link).status_code, Browser().get(link, REMOTE_ADDR="192.0.2.7").status_code) == (429, 200)


@pytest.mark.parametrize("rate", [ratelimit.BY_USER, ratelimit.BY_ADDRESS])
def test_seventy_phones_can_poll_for_an_hour(clock, rate):
    for _ in range(2400):
        clock.now += 1.5
        assert not any(rate.take("table") for _ in range(70))


def test_the_limits_add_no_query_to_a_poll(story, link, settings):
    story.club.refresh_from_db()
    member, counts = browser_of(story.owner), []
    for settings.RATE_LIMITS in (False, True):
        with CaptureQueriesContext(connection) as queries:
            for phone, url in ((Browser(), link), (member, story.url("night", story.night.pk))):
                assert phone.get(f"{url}?seen={story.club.version}", headers={"HX-Request": "true"}).status_code == 204
        assert all(query["sql"].startswith("SELECT") for query in queries)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_flood_of_addresses_is_not_all_remembered(monkeypatch):
    monkeypatch.setattr(ratelimit, "MOST_REMEMBERED", 10)
    use_up(ratelimit.RESETS, "first")
    for address in range(10):
        ratelimit.RESETS.take(address)
    assert ratelimit.RESETS.wait("first") == 0
