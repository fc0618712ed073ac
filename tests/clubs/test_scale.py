"""Stored money reads the same whatever Babel says later, and an assumed scale can be corrected."""

from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
from babel.core import get_global
from django.apps import apps
from django.db import connection

from games import Blinds, Holdem
from tests.bankroll.made_up import export, values
from tests.story import Story, api_of, browser_of, run_jobs
from tracker.backups.audit import club_faults
from tracker.bankroll.importing import import_export
from tracker.bankroll.models import Entry
from tracker.bankroll.scale import scale_notices
from tracker.bankroll.services import Details, add_entry, set_limit
from tracker.clubs.models import Role
from tracker.clubs.services import add_member
from tracker.hands.models import Hand, HandInPlay
from tracker.hands.records import Record
from tracker.hands.services import live
from tracker.money.amounts import Unit

DAY = date(2025, 2, 10)
FORINT_GAME = export({"currency": "HUF", "id": "", "buyin": 1000, "rebuycosts": 0, "cashout": 1300, "netprofit": 300})


@pytest.fixture
def babel_says(monkeypatch):
    def patch(currency, digits):
        monkeypatch.setitem(get_global("currency_fractions"), currency, (digits, 0, digits, 0))
        Unit.show.cache_clear()

    return patch


def migrate_from_the_first_release():
    """Forget every stored scale, and run the migrations that assume one."""
    for entry in Entry.objects.exclude(upload=None):
        entry.source = [entry.source[key] for key in ("id", "start", "currency", "result")]
        entry.save()
    for app in ("clubs", "bankroll"):
        migration = import_module(f"tracker.{app}.migrations.0002_store_the_scale")
        migration.assume_scales(apps, SimpleNamespace(connection=connection))


def results(story):
    run_jobs()
    return [row["result"] for row in api_of(story.owner).get(f"{club_url(story)}standings/").json()["players"]]


def club_url(story):
    return f"/api/v1/clubs/{story.club.pk}/"


@pytest.mark.parametrize(
    ("currency", "before", "after", "won", "shown"),
    [("HUF", 2, 0, "50.00", "HUF5,000.00<"), ("RSD", 0, 2, "5000", "RSD500,000<")],
)
def test_money_reads_the_same_when_babel_changes(db, babel_says, currency, before, after, won, shown):
    babel_says(currency, before)
    story = Story(currency=currency, buy_in=500000)
    story.played(Ana=50, Ben=-50)
    add_entry(story.owner, None, Details("deposit", DAY, currency, amount=700))
    set_limit(story.owner, None, currency, 900)
    api, browser = api_of(story.owner), browser_of(story.owner)

    def everything():
        lists = [api.get(f"/api/v1/bankroll/{path}/").json() for path in ("entries", "limits", "lines")]
        return results(story), values(story.owner), lists, api.get(club_url(story)).json()

    run_jobs()
    first = everything()
    babel_says(currency, after)
    assert (everything(), first[0][0]) == (first, won)
    assert shown in browser.get(story.url("club")).text
    assert api.patch(club_url(story), {"buy_in": won}).json()["buy_in"] == won
    assert scale_notices() == []


def test_an_owner_corrects_a_club_from_the_first_release(db, babel_says):
    babel_says("HUF", 2)
    story, dollars = Story(currency="HUF", buy_in=500000), Story()
    story.played(Ana=50, Ben=-50)
    member = story.account("Ben")
    babel_says("HUF", 0)
    migrate_from_the_first_release()
    browser, api, url = browser_of(story.owner), api_of(story.owner), f"{club_url(story)}decimals/"

    assert results(story) == ["5000", "-5000"]
    (notice,) = scale_notices()
    assert "either HUF500,000 or HUF5,000.00" in notice
    assert api.get(url).json()["readings"] == [{"digits": 0, "amount": "500000"}, {"digits": 2, "amount": "5000.00"}]
    assert all(text in browser.get(story.url("club-decimals")).text for text in ("HUF500,000", "HUF5,000.00"))
    assert api_of(member.user).put(url, {"digits": 2}).status_code == 403
    assert api.put(url, {"digits": 1}).status_code == 400
    assert api_of(dollars.owner).put(f"{club_url(dollars)}decimals/", {"digits": 0}).status_code == 400

    browser.send(story.url("club-decimals"), {"digits": 2})
    assert (results(story), values(story.owner)["result"]) == (["50.00", "-50.00"], "50.00")
    assert (api.get(url).json()["confirmed"], scale_notices()) == (True, [])


def test_a_correction_reaches_hands_and_stats(db, babel_says):
    babel_says("HUF", 0)
    story = Story(currency="HUF")
    night = story.start("Ana Ben")
    deal = live.Deal(Holdem(), dict.fromkeys(night.seats.all(), 2000), Blinds(100, 200))
    live.finish(story.by, live.act(story.by, live.begin(story.by, night, deal), "fold"), True)
    live.begin(story.by, night, deal)
    run_jobs()
    pot = Hand.objects.get().pot

    api_of(story.owner).put(f"{club_url(story)}decimals/", {"digits": 2})
    run_jobs()
    story.club.refresh_from_db()
    records = [Record.from_json(model.objects.get().record) for model in (Hand, HandInPlay)]
    assert [(record.digits, record.hand.digits) for record in records] == [(2, 2), (2, 2)]
    assert (Hand.objects.get().pot * 100, list(club_faults(story.club))) == (pot, [])


def test_unconfirmed_decimals_are_announced_on_the_pages(db):
    story = Story(currency="HUF")
    add_entry(story.owner, None, Details("deposit", DAY, "HUF", amount=700))
    browser, link = browser_of(story.owner), story.url("club-decimals")
    assert link not in browser.get(story.url("nights")).text
    migrate_from_the_first_release()
    assert link in browser.get(story.url("nights")).text
    assert "/bankroll/decimals/HUF/" in browser.get("/bankroll/").text


def test_a_bankroll_adds_up_rows_of_different_scales(db, babel_says):
    babel_says("HUF", 0)
    whole = Story(currency="HUF", buy_in=2000)
    whole.played(Ana=30, Ben=-30)  # 3,000 forints
    ana = whole.owner
    entry = add_entry(ana, None, Details("game", DAY, "HUF", buy_in=5000))
    set_limit(ana, None, "HUF", 3000)
    import_export(ana, None, "made-up.csv", FORINT_GAME)
    assert values(ana)["bankroll"] == "-1700"

    babel_says("HUF", 2)
    fine = Story(owner="Olga", currency="HUF")
    add_member(fine.club, ana, Role.MEMBER)
    fine.played(Ana="0.50", Olga="-0.50")
    assert values(ana)["bankroll"] == "-1699.50"
    assert import_export(ana, None, "made-up.csv", FORINT_GAME).added == 0

    api, url = api_of(ana), f"/api/v1/bankroll/entries/{entry.pk}/"
    assert 'value="5000"' in browser_of(ana).get(f"/bankroll/entries/{entry.pk}/").text
    assert api.patch(url, {"note": "Late"}).json()["change"] == "-5000"
    assert api.patch(url, {"cash_out": "0.25"}).json()["change"] == "-4999.75"
    whole.start("Ana Ben")
    (warning,) = api.get("/api/v1/bankroll/warnings/").json()
    assert [warning[name] for name in ("limit", "in_for", "rebuy")] == ["3000.00", "2000.00", "2000.00"]


@pytest.mark.parametrize("by_api", [True, False])
def test_correcting_a_bankroll_leaves_newer_rows_alone(story, babel_says, by_api):
    ana = story.owner
    babel_says("HUF", 2)
    entry = add_entry(ana, None, Details("deposit", DAY, "HUF", amount=5000_00))
    set_limit(ana, None, "HUF", 2000_00)
    import_export(ana, None, "made-up.csv", FORINT_GAME)
    babel_says("HUF", 0)
    migrate_from_the_first_release()
    api = api_of(ana)
    api.post("/api/v1/bankroll/entries/", {"type": "deposit", "date": DAY, "currency": "HUF", "amount": "40"})
    api.patch(f"/api/v1/bankroll/entries/{entry.pk}/", {"note": "Only the note changes"})

    (assumed,) = api.get("/api/v1/bankroll/decimals/").json()
    assert ([each["amount"] for each in assumed["readings"]], len(scale_notices())) == (["500000", "5000.00"], 1)
    if by_api:
        api.put("/api/v1/bankroll/decimals/HUF/", {"digits": 2})
    else:
        browser_of(ana).send("/bankroll/decimals/HUF/", {"digits": 2})
    assert (values(ana)["bankroll"], values(ana)["left"], scale_notices()) == ("5340.00", "2000.00", [])
    assert import_export(ana, None, "made-up.csv", FORINT_GAME).added == 0
