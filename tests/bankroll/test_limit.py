from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.bankroll.made_up import game, move, overview
from tests.story import Browser, api_of, browser_of, run_jobs
from tracker.bankroll.services import set_limit
from tracker.bankroll.templatetags.bankroll import rebuy_warning
from tracker.clubs import services as clubs
from tracker.nights.services import closing, play, seating
from tracker.nights.sheet import NightSheet


@pytest.fixture
def today():
    return timezone.now().date()


def warning(story, user=None):
    """Its words, which the page and the API must agree on."""
    run_jobs()
    user = user or story.owner
    browser, url = browser_of(user), story.url("night", story.night.pk)
    table, text = browser.get(url).text, browser.get(f"{url}?part=records", headers={"HX-Request": "true"}).text
    told = [each["words"] for each in api_of(user).get("/api/v1/bankroll/warnings/").json()]
    assert text.count('id="loss-limit"') == table.count('data-opens="limit"') == len(told)
    assert all(words in text for words in told)
    return "".join(told)


def test_it_warns_at_the_rebuy_that_would_pass_the_limit(story, today):
    set_limit(story.owner, None, "USD", 100_00)
    story.played(day=today, Ana=-45, Ben=45)
    game(story.owner, -15, today, same_as_night=False)
    story.start("Ana Ben")
    assert warning(story) == ""  # 60 lost, in for 20, and 20 more is the limit exactly
    tapped = browser_of(story.owner).send(story.url("buy-in", story.night.pk, story.seat("Ana").pk), htmx=True)
    assert "Near your loss limit" in tapped.text
    assert warning(story) == (
        f"One more buy-in would pass your $100 loss limit for {today:%B}. "
        "You are down $60 in other games and in for $40 tonight. Another $20 makes $120."
    )
    play.buy_in(story.by, story.seat("Ana"), is_new=True)
    assert warning(story).startswith("You are past your $100 loss limit")
    play.cash_out(story.by, story.seat("Ana"), 55_00)
    assert warning(story) == ""


def test_only_this_months_games_in_this_currency_count(story, today):
    set_limit(story.owner, None, "USD", 50_00)
    set_limit(story.owner, None, "EUR", 1)
    game(story.owner, -500, today.replace(day=1) - timedelta(days=1))
    game(story.owner, -500, today, "EUR")
    move(story.owner, -500, today)
    story.start("Ana Ben")
    assert warning(story) == ""
    assert overview(story.owner, currency="USD")["month"]["left"] == "50.00"


def test_wins_make_up_for_losses_but_do_not_raise_the_limit(story, today):
    set_limit(story.owner, None, "USD", 30_00)
    game(story.owner, -100, today)
    assert overview(story.owner)["month"]["left"] == "-70.00"
    assert "Past the limit by" in browser_of(story.owner).get("/bankroll/").text
    game(story.owner, 900, today)
    assert overview(story.owner)["month"]["left"] == "30.00"


def test_someone_who_is_up_for_the_month_is_never_past_their_limit(story, today):
    set_limit(story.owner, None, "USD", 30_00)
    game(story.owner, 25, today)
    story.start("Ana Ben")
    assert warning(story) == ""
    play.buy_in(story.by, story.seat("Ana"), is_new=True)
    assert warning(story) == (
        f"One more buy-in would pass your $30 loss limit for {today:%B}. "
        "You are up $25 in other games and in for $40 tonight. Another $20 could leave you $35 down."
    )
    play.buy_in(story.by, story.seat("Ana"), is_new=True)
    assert warning(story).startswith("Losing what you are in for would pass your $30 loss limit")
    assert api_of(story.owner).get("/api/v1/bankroll/warnings/").json()[0]["passed"] is False
    assert warning(story) in browser_of(story.owner).get("/bankroll/").text


def test_what_was_won_tonight_makes_up_for_the_months_losses(story, today):
    set_limit(story.owner, None, "USD", 50_00)
    game(story.owner, -60, today)
    story.start("Ana Ben")
    assert warning(story).startswith(f"You are past your $50 loss limit for {today:%B}. You are down $60")
    play.cash_out(story.by, story.seat("Ana"), 100_00)
    assert warning(story) == ""


def test_a_reopened_night_counts_once(story):
    set_limit(story.owner, None, "USD", 40_00)
    story.start("Ana Ben")
    story.count(Ana=0, Ben=40)
    story.close()
    run_jobs()
    closing.reopen(story.by, story.night)
    assert warning(story) == ""


def test_merged_seats_are_one_player(story):
    set_limit(story.owner, None, "USD", 50_00)
    story.start("Ana Annie Ben")
    clubs.merge(story.by, story.player("Annie"), story.player("Ana"))
    assert "in for $40 tonight" in warning(story)


def test_nobody_else_sees_it(story):
    meg, away = story.account("Meg").user, story.account("Away").user
    for user in (meg, away):
        set_limit(user, None, "USD", 1)
    story.start("Ana Meg")
    assert (bool(warning(story, meg)), warning(story), warning(story, away)) == (True, "", "")
    link = f"/n/{seating.share(story.by, story.night, True).token}/"
    for browser in (Browser(), browser_of(meg)):
        assert (browser.get(link).status_code, "loss limit" in browser.get(link).text) == (200, False)


def test_someone_with_no_limit_costs_one_query(story):
    story.start("Ana Ben")
    sheet = NightSheet(story.night)
    with CaptureQueriesContext(connection) as queries:
        assert rebuy_warning(story.by, sheet) is None
    assert len(queries) == 1


def test_a_limit_is_set_changed_and_removed(story):
    browser, api, limits = browser_of(story.owner), api_of(story.owner), "/api/v1/bankroll/limits/"
    browser.send("/bankroll/limit/", {"currency": "USD", "amount": "80"})
    api.put(f"{limits}JPY/", {"amount": "9000"})
    assert api.get(limits).json() == [{"currency": "JPY", "amount": "9000"}, {"currency": "USD", "amount": "80.00"}]
    assert 'value="80"' in browser.get("/bankroll/limit/").text
    assert browser.send("/bankroll/limit/", {"currency": "USD", "amount": "0"}).status_code == 422
    assert api.put(f"{limits}QQQ/", {"amount": "1"}).status_code == 400
    browser.send("/bankroll/limit/", {"currency": "USD", "amount": ""})
    api.delete(f"{limits}JPY/")
    assert api.get(limits).json() == []
