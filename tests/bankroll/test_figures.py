"""Every figure against a slow, obvious recount."""

import math
import random
import re
import statistics
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.bankroll.made_up import DAY, every_figure, game, move, overview, values
from tests.story import Story, api_of, browser_of, run_jobs
from tracker.bankroll.models import Entry
from tracker.bankroll.risk import risk_of_ruin
from tracker.cli.demo import bankroll as demo
from tracker.clubs import services as clubs
from tracker.clubs.leaving import leave
from tracker.clubs.models import Role, User
from tracker.clubs.writes import Actor
from tracker.nights.services import closing
from tracker.stats.models import Result
from tracker.stats.services.building import discard_reports, refresh_reports


def join(user, **settings):
    other = Story(owner="Olga", **settings)
    clubs.add_member(other.club, user, Role.MEMBER, other.player("Ana"))
    return other


def money(amount):
    return str(Decimal(round(Fraction(amount) * 100)).scaleb(-2))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_figure_matches_a_recount_and_leads_to_its_results(story, seed):
    dice, user = random.Random(seed), story.owner
    tables = [(story, "USD"), (join(user, name="Sundays"), "USD"), (join(user, currency="EUR"), "EUR")]
    today, rows = timezone.now().date(), []  # day, currency, change, is a game, buy-in, minutes
    for ago in range(0, 3 * 96, 3):
        day, result, currency = today - timedelta(days=ago), dice.randint(-50, 90), ("USD", "EUR")[ago // 3 % 2]
        if ago % 15 == 0:
            club, currency = tables[ago // 15 % 3]
            club.played(day=day, Ana=result, Ben=-result)
            rows.append((day, currency, result, True, club.night.buy_in // 100, None))
        elif ago % 33 == 0:
            rows.append((day, currency, move(user, dice.choice([60, -20]), day, currency).change // 100, False, 0, 0))
        else:
            buy_in, minutes = dice.choice([50] * 6 + [200]), dice.choice([None, 95, 240])
            game(user, result, day, currency, buy_in, minutes=minutes)
            rows.append((day, currency, result, True, buy_in, minutes))

    for currency in ("USD", "EUR"):
        own = sorted(row for row in rows if row[1] == currency)
        games = [row for row in own if row[3]]
        results, timed = [row[2] for row in games], [row for row in games if row[5]]
        at_50, bankroll = [row[2] for row in games if row[4] == 50], sum(row[2] for row in own)
        month = [row[2] for row in games if row[0] >= today.replace(day=1)]
        hours, mean = Fraction(sum(row[5] for row in timed), 60), statistics.mean(at_50)
        assert (len(at_50) >= 20, mean > 0) == (True, True)
        expected = {
            "bankroll": (money(bankroll), results),
            "result": (money(sum(results)), results),
            "hourly": (money(sum(row[2] for row in timed) / hours), timed),
            "hours": (money(hours), timed),
            "average": (money(Fraction(sum(results), len(results))), results),
            "won": (f"{100 * sum(result > 0 for result in results) / len(results):.1f}", results),
            "best": (money(max(results)), results),
            "worst": (money(min(results)), results),
            "risk": (f"{math.ceil(100 * math.exp(-2 * mean * bankroll / statistics.variance(at_50)))}.0", at_50),
            "needed": (f"{math.ceil(100 * statistics.variance(at_50) * math.log(20) / 2 / mean) / 100:.2f}", at_50),
            "stakes_average": (money(Fraction(sum(at_50), len(at_50))), at_50),
            "spread": (f"{statistics.stdev(at_50):.2f}", at_50),
            "month": (money(sum(month)) if month else None, month),
        }
        found = overview(user, currency=currency)
        figures = {figure["key"]: figure for figure in every_figure(found)}
        assert {key: (each["value"], each["count"]) for key, each in figures.items()} == {
            key: (value, len(counted)) for key, (value, counted) in expected.items()
        }
        assert [(point["date"], point["bankroll"], point["result"]) for point in found["curve"]] == [
            (str(day), *(money(sum(row[2] for row in part if row[0] <= day)) for part in (own, games)))
            for day, *_ in own
        ]
        assert sum(Decimal(source["change"]) for source in found["sources"]) == bankroll
        behind = {"bankroll": [row[2] for row in own], "result": results, "hourly": [row[2] for row in timed]}
        for key, changes in (behind | {"risk": at_50, "month": month, "best": [max(results)]}).items():
            listed = api_of(user).get(f"/api/v1/bankroll/lines/?page_size=500&{figures[key]['query']}").json()
            assert [line["change"] for line in reversed(listed["results"])] == [money(each) for each in changes]


def test_corrections_voids_and_merges_reach_the_bankroll(story):
    user = story.owner
    story.played(Ana=10, Annie=5, Ben=-15)
    assert values(user)["result"] == "10.00"
    annie = clubs.merge(story.by, story.player("Annie"), story.player("Ana"))
    assert [(each["value"], each["count"]) for each in overview(user)["figures"][1:2]] == [("15.00", 1)]
    clubs.unmerge(story.by, annie)
    story.start("Ana Ben")
    story.count(Ana=30, Ben=10)
    story.close()
    assert values(user)["result"] == "20.00"
    closing.reopen(story.by, story.night)
    story.count(Ana=5, Ben=35)
    story.close()
    assert values(user)["result"] == "-5.00"
    closing.reopen(story.by, story.night)
    closing.discard(story.by, story.night)
    assert values(user)["result"] == "10.00"


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_leaving_a_club_keeps_its_results_and_shows_no_later_night(story, how):
    user, other = story.owner, join(story.owner)
    other.played(Ana=7, Ben=-7)
    before = overview(user) | {"ready": True}
    if how == "leaves":
        leave(Actor.of(user, other.club.pk))
    else:
        clubs.remove_member(other.by, other.club.memberships.get(user=user))
    other.played(day=date(2025, 4, 1), Ana=100, Ben=-100)
    assert overview(user) == before
    for path in ("/bankroll/", f"/bankroll/lines/?club={other.club.pk}"):
        text = browser_of(user).get(path).text
        assert ("+$7.00" in text, f"/clubs/{other.club.pk}/" in text) == (True, False)
    clubs.add_member(other.club, user, Role.MEMBER, other.player("Ana"))
    assert values(user)["result"] == "107.00"


def test_a_clubs_hours_count_and_a_night_without_money_does_not(story):
    story.played(Ana=30, Ben=-30)
    closing.book_night_without_money(story.by, DAY, [story.player("Ana")], "")
    game(story.owner, 500)
    run_jobs()
    Result.objects.update(seconds=2 * 3600)
    assert [(each["value"], each["count"]) for each in overview(story.owner)["figures"][1:3]] == [
        ("530.00", 2),
        ("15.00", 1),
    ]


def test_a_club_that_is_built_afresh_is_read_again(story):
    story.played(Ana=1, Ben=-1)
    assert values(story.owner)["result"] == "1.00"
    story.played(Ana=2, Ben=-2)
    discard_reports(story.club)
    refresh_reports(story.club)
    assert values(story.owner)["result"] == "3.00"


@pytest.mark.parametrize("path", ["/bankroll/", "/bankroll/lines/"])
def test_a_page_says_that_it_is_behind_until_the_job_has_run(story, path):
    story.played(Ana=12, Ben=-12)
    browser, poll = browser_of(story.owner), {"HX-Request": "true"}
    assert "This is behind" in browser.get(path).text
    assert browser.get(path, headers=poll).status_code == 204
    assert api_of(story.owner).get("/api/v1/bankroll/").json()["ready"] is False
    run_jobs()
    filled = browser.get(path, headers=poll).text
    assert ("+$12.00" in filled, "hx-get" in filled, "<html" in filled) == (True, False, False)


def test_too_little_gives_a_dash_or_a_hint(db):
    user = User.objects.create(username="solo", name="Solo")
    assert set(values(user).values()) == {None}
    assert "Nothing here yet" in browser_of(user).get("/bankroll/").text
    move(user, 100)
    assert {key: value for key, value in values(user).items() if value} == {"bankroll": "100.00"}
    game(user, 5)
    assert [values(user)[key] for key in ("hourly", "hours", "spread", "risk", "needed")] == [None] * 5
    text = browser_of(user).get("/bankroll/").text
    assert all(hint in text for hint in ("One result says very little", "No result has its hours", "Too few results"))


@pytest.mark.parametrize(
    ("results", "moved", "outlook", "percent", "words"),
    [
        ([30, -10] * 9, 100, "too_few", None, "you have 18 at the $100 buy-in, and it takes 20"),
        ([10, -30] * 10, 900, "losing", 100, "is a loss"),
        ([10, -10] * 10, 900, "losing", 100, "is exactly even"),
        ([10] * 20, 100, "no_spread", None, "is the same"),
        ([30, -10] * 10, -200, "no_bankroll", None, "not above zero"),
        ([110, -90] * 10, 300, "unsure", 39, "could still be luck"),
        ([30, -10] * 10, 90_000, "estimated", 1, "1% or less"),
    ],
)
def test_the_risk_of_ruin_says_plainly_what_it_can_tell(story, results, moved, outlook, percent, words):
    move(story.owner, moved)
    for result in results:
        game(story.owner, result)
    risk = overview(story.owner)["risk"]
    assert (risk["outlook"], risk["percent"], words in risk["words"]) == (outlook, percent, True)
    assert words in browser_of(story.owner).get("/bankroll/").text


def test_the_risk_is_near_the_gamblers_ruin():
    """Someone who wins 1 in 55% of games and loses 1 in the rest is ruined with chance (45/55) ** bankroll."""
    for bankroll in (3, 5, 10):
        assert 0 <= risk_of_ruin(bankroll, 1000, 100, 1000).percent - 100 * (45 / 55) ** bankroll < 1


def test_the_stakes_can_be_chosen(story):
    for result, buy_in in ((10, 100), (20, 100), (-7, 25)):
        game(story.owner, result, buy_in=buy_in)
    assert overview(story.owner)["risk"]["usual_stakes"] == ["25.00", "100.00"]
    assert values(story.owner)["stakes_average"] == "15.00"
    assert values(story.owner, currency="USD", stakes="25")["stakes_average"] == "-7.00"


@pytest.mark.parametrize(
    ("path", "field", "words"),
    [
        ("?currency=QQQ", "currency", "not a currency code"),
        ("?currency=EUR", "currency", "You have nothing in EUR"),
        ("?currency=USD&stakes=7", "stakes", "not one of your usual buy-ins: $100"),
        ("?currency=USD&stakes=lots", "stakes", "cannot be read"),
        ("lines/?stakes=5", "currency", "Give the currency"),
        ("lines/?type=loan", "type", "game, deposit or withdrawal"),
        ("lines/?club=99999999999999999999", "club", "a club in which you play"),
        ("lines/?timed=perhaps", "timed", "true or false"),
        ("lines/?start=2025-02-30", "start", "a date such as"),
        ("lines/?start=2025-02-02&end=2025-02-01", "end", "before the start"),
    ],
)
def test_a_bad_filter_says_what_is_wrong(story, path, field, words):
    game(story.owner, 5)
    shown, told = browser_of(story.owner).get(f"/bankroll/{path}"), api_of(story.owner).get(f"/api/v1/bankroll/{path}")
    assert (shown.status_code, told.status_code) == (400, 400)
    assert (words in shown.text, words in told.json()[field][0]) == (True, True)


def test_the_widest_dates_hold_everything(story):
    game(story.owner, 5)
    assert api_of(story.owner).get("/api/v1/bankroll/lines/?start=0001-01-01&end=9999-12-31").json()["count"] == 1


def test_the_overview_makes_the_same_queries_at_any_size(story):
    story.played(Ana=1, Ben=-1)
    run_jobs()
    browser, counts = browser_of(story.owner), []
    for first, last in ((0, 98), (98, 997)):
        days = (date(2020, 1, 1) + timedelta(days=n) for n in range(first, last))
        row = {"user": story.owner, "type": "game", "currency": "USD", "buy_in": 100, "cash_out": 200, "change": 100}
        Entry.objects.bulk_create(Entry(date=day, digits=2, **row) for day in days)
        game(story.owner, 1)
        for _ in ("built", "stored"):
            with CaptureQueriesContext(connection) as queries:
                browser.get("/bankroll/")
            counts.append(len(queries))
    curve = overview(story.owner)["curve"]
    assert (counts[:2], len(curve), curve[-1]["bankroll"]) == (counts[2:], 100, "1000.00")
    assert len(set(re.findall(r"/bankroll/entries/[0-9]+/", browser.get("/bankroll/lines/?page=2").text))) == 50


def test_the_demo_has_two_currencies_and_a_limit(story):
    story.played(day=timezone.now().date() - timedelta(days=9), Ana=1, Ben=-1)
    demo.fill(story.owner)
    found = overview(story.owner)
    assert (found["currencies"], found["month"]["limit"], found["in_doubt"]) == (["USD", "EUR"], "200.00", 0)
    assert [source["title"] for source in found["sources"]] == ["Fridays", "Elsewhere", "Deposits", "Withdrawals"]
    assert found["risk"]["outlook"] in ("unsure", "estimated")
