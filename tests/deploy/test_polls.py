"""The short cuts of a live page show nobody anything that the long way would not."""

from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.test import Client

from tests.story import browser_of as plain_browser_of
from tests.table_client import POLL, state_of
from tracker.bankroll.models import Limit
from tracker.clubs.models import Club, Role
from tracker.clubs.services import remove_member
from tracker.nights.services import play, seating
from tracker.server import polls


def served(browser):
    """Put the short cut in front of Django, as `serve` does."""
    django = browser.handler
    site = polls.unchanged_polls(lambda environ, start_response: django(environ))

    def handler(environ):
        short = HttpResponse()
        short.wsgi_request = None

        def start_response(status, headers):
            short.status_code, short.headers = int(status[:3]), dict(headers)

        body = site(environ, start_response)
        return body if isinstance(body, HttpResponse) else short

    browser.handler = handler
    return browser


def browser_of(user):
    return served(plain_browser_of(user))


def poll(browser, story, seen=None, url=None):
    story.club.refresh_from_db()
    url = url or story.url("night", story.night.pk)
    return browser.get(url, {"seen": story.club.version if seen is None else seen}, headers=POLL)


def test_a_repeated_poll_is_one_query_until_someone_taps(story, django_assert_num_queries):
    story.start("Ana")
    ana, seen = browser_of(story.owner), story.club.version
    assert poll(ana, story).status_code == 204
    with django_assert_num_queries(1):
        answer = ana.get(story.url("night", story.night.pk), {"seen": seen}, headers=POLL)
    assert (answer.status_code, "X-Now" in answer.headers) == (204, True)
    play.buy_in(story.by, story.seat("Ana"))
    assert state_of(poll(ana, story, seen))["onTable"] == 4000


def test_someone_who_signs_out_or_is_removed_is_told_at_the_next_poll(story):
    ben = story.account("Ben")
    story.start("Ana Ben")
    phones, seen = [browser_of(ben.user), browser_of(ben.user)], story.club.version
    assert [poll(phone, story).status_code for phone in phones * 2] == [204] * 4
    phones[0].logout()
    assert "HX-Redirect" in poll(phones[0], story).headers
    remove_member(story.by, story.club.memberships.get(user=ben.user))
    assert [poll(phones[1], story, each).status_code for each in (seen, None)] == [404, 404]


def test_a_revoked_link_stops_at_the_next_poll(story):
    url, guest = f"/n/{seating.share(story.by, story.start('Ana'), True).token}/", served(Client())
    seen = story.club.version
    assert [poll(guest, story, seen, url).status_code for _ in range(2)] == [204, 204]
    seating.share(story.by, story.night, False)
    assert poll(guest, story, seen, url).status_code == 404


def test_a_changed_password_is_noticed_when_the_minute_is_up(story, monkeypatch):
    monkeypatch.setattr(polls, "SECONDS", 0)
    story.start("Ana")
    ana = browser_of(story.owner)
    assert poll(ana, story).status_code == 204
    story.owner.set_password("another")
    story.owner.save()
    assert "HX-Redirect" in poll(ana, story).headers


@pytest.mark.parametrize("role", [Role.MEMBER, Role.SCORER])
def test_each_phone_gets_only_what_is_for_its_user(story, role):
    ben, cal = story.account("Ben", role), story.account("Cal", role)
    Limit.objects.create(user=ben.user, currency="USD", digits=2, amount=3000)
    story.start("Ana Ben Cal", cash="Cal")
    for user in (story.owner, ben.user, cal.user, ben.user):
        answer = poll(browser_of(user), story, 0)
        assert ("loss limit" in answer.text) == (user == ben.user)
        assert ("due" in state_of(answer)["seats"][0]) == (user == story.owner or ben.scores)


def test_a_changed_poll_stays_light_and_the_next_phone_does_not_read_the_book_again(
    story, django_assert_max_num_queries
):
    story.start("Ana Ben Cal Di Ed Fay Gus Hana Ivo")
    phone, url = browser_of(story.owner), story.url("night", story.night.pk)
    with django_assert_max_num_queries(14):
        answer = phone.get(url, {"seen": 0}, headers=POLL)
    assert len(answer.content) < 6000
    other = browser_of(story.owner)
    with django_assert_max_num_queries(4):
        assert state_of(other.get(url, {"seen": 0}, headers=POLL))["seats"] == state_of(answer)["seats"]


def test_the_poll_after_a_redraw_is_one_query_and_an_older_version_is_drawn_again(story, django_assert_num_queries):
    story.start("Ana")
    ana, url = browser_of(story.owner), story.url("night", story.night.pk)
    seen = poll(ana, story, 0).headers["X-Version"]
    with django_assert_num_queries(1):
        assert ana.get(url, {"seen": seen}, headers=POLL).status_code == 204
    assert state_of(poll(ana, story, int(seen) - 1))["onTable"] == 2000


def test_polls_share_one_reading_and_another_process_s_write_is_seen_once_that_is_stale(
    story, monkeypatch, django_assert_num_queries
):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(polls, "time", SimpleNamespace(monotonic=lambda: clock.now))
    story.start("Ana")
    ana, url = browser_of(story.owner), story.url("night", story.night.pk)
    seen = int(poll(ana, story, 0).headers["X-Version"])
    with django_assert_num_queries(1):
        assert {ana.get(url, {"seen": seen}, headers=POLL).status_code for _ in range(5)} == {204}
    Club.objects.update(version=seen + 1)  # with no signal, as from elsewhere
    clock.now += polls.FRESH
    assert poll(ana, story, seen).status_code == 200
