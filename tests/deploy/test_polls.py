"""The short cuts of a live page show nobody anything that the long way would not."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from tests.story import browser_of
from tracker.bankroll.models import Limit
from tracker.clubs.models import Club, Role
from tracker.clubs.services import remove_member
from tracker.nights.services import play, seating
from tracker.server import polls


def poll(browser, story, seen=None, url=None):
    story.club.refresh_from_db()
    url = url or story.url("night", story.night.pk)
    return browser.get(url, {"seen": story.club.version if seen is None else seen}, headers={"HX-Request": "true"})


def test_a_repeated_poll_is_one_query_until_someone_taps(story, django_assert_num_queries):
    story.start("Ana")
    ana, seen = browser_of(story.owner), story.club.version
    assert poll(ana, story).status_code == 204
    with django_assert_num_queries(1):
        answer = ana.get(story.url("night", story.night.pk), {"seen": seen}, headers={"HX-Request": "true"})
    assert (answer.status_code, "X-Now" in answer.headers) == (204, True)
    play.buy_in(story.by, story.seat("Ana"))
    assert "In for $40" in poll(ana, story, seen).text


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
    url, guest = f"/n/{seating.share(story.by, story.start('Ana'), True).token}/", Client()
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


def without_keys(html):
    return re.sub(r'(name="(?:key|csrfmiddlewaretoken)" value=)"[^"]*"', r"\1", html)


@pytest.mark.parametrize("role", [Role.MEMBER, Role.SCORER])
def test_each_phone_gets_the_table_that_its_own_page_has(story, role):
    ben, cal = story.account("Ben", role), story.account("Cal", role)
    Limit.objects.create(user=ben.user, currency="USD", digits=2, amount=3000)
    story.start("Ana Ben Cal", cash="Cal")
    for user in (story.owner, ben.user, cal.user, ben.user):
        phone = browser_of(user)
        table = without_keys(poll(phone, story, 0).text).strip()
        assert table in without_keys(phone.get(story.url("night", story.night.pk)).text)
        assert ("loss limit" in table, "Rebuy" in table) == (user == ben.user, user == story.owner or ben.scores)


def test_a_table_drawn_for_another_phone_has_forms_that_work_on_this_one(story, django_assert_max_num_queries):
    ben, cal = story.account("Ben", Role.SCORER), story.account("Cal", Role.SCORER)
    story.start("Ana Ben")
    first, phone = poll(browser_of(cal.user), story, 0).text, browser_of(ben.user)
    phone.handler.enforce_csrf_checks = True
    with django_assert_max_num_queries(7):
        second = poll(phone, story, 0).text
    form = dict(re.findall(r'name="(key|csrfmiddlewaretoken)" value="([^"]*)"', second))
    assert form["key"] not in first
    assert (
        phone.post(story.url("buy-in", story.night.pk, story.seat("Ben").pk), form | {"is_new": 1}).status_code == 302
    )


def test_the_poll_after_a_redraw_is_one_query_and_an_older_version_is_drawn_again(story, django_assert_num_queries):
    story.start("Ana")
    ana, url = browser_of(story.owner), story.url("night", story.night.pk)
    seen = poll(ana, story, 0).headers["X-Version"]
    with django_assert_num_queries(1):
        assert ana.get(url, {"seen": seen}, headers={"HX-Request": "true"}).status_code == 204
    assert "In for $20" in poll(ana, story, int(seen) - 1).text


def test_polls_share_one_reading_and_another_process_s_write_is_seen_once_that_is_stale(
    story, monkeypatch, django_assert_num_queries
):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(polls, "time", SimpleNamespace(monotonic=lambda: clock.now))
    story.start("Ana")
    ana, url = browser_of(story.owner), story.url("night", story.night.pk)
    seen = int(poll(ana, story, 0).headers["X-Version"])
    with django_assert_num_queries(1):
        assert {ana.get(url, {"seen": seen}, headers={"HX-Request": "true"}).status_code for _ in range(5)} == {204}
    Club.objects.update(version=seen + 1)  # with no signal, as from elsewhere
    clock.now += polls.FRESH
    assert poll(ana, story, seen).status_code == 200
