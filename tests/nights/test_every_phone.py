from dataclasses import replace
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from games import first_dealer
from tests.story import browser_of
from tests.table_client import POLL, state_of
from tracker.clubs.errors import PossibleDuplicateError
from tracker.ledger.models import Entry
from tracker.ledger.services import edit_note
from tracker.nights.services import dealing, play, seating
from tracker.nights.sheet import NightSheet

HTMX = {"HX-Request": "true"}


def test_a_link_shows_one_night_until_it_is_revoked(story):
    story.played(Secret=5, Ana=-5)
    old = seating.share(story.by, story.start("Ana Ben"), True).token
    edit_note(story.by, story.night.table.entries.first(), "Secret note")
    story.player("Secret friend")
    page, records = (Client().get(f"/n/{old}/{part}") for part in ("", "?part=records"))
    assert (state_of(page)["onTable"], "Ana buys in for $20.00" in records.text) == (4000, True)
    assert [word for word in ("<form", "Secret", "/clubs/") if word in page.text + records.text] == []
    assert "Secret note" in browser_of(story.owner).get(story.url("night", story.night.pk) + "?part=records").text
    seating.share(story.by, story.night, False)
    seating.share(story.by, story.night, True)
    unshared = story.night.signer().sign("")
    assert [Client().get(f"/n/{token}/").status_code for token in (old, story.night.nonce, unshared)] == [404] * 3


def test_a_phone_that_is_up_to_date_is_told_so(story):
    url, phone = story.url("night", story.start("Ana").pk), browser_of(story.owner)
    seen = phone.get(url)["X-Version"]
    assert phone.get(url, {"seen": seen}, headers=POLL).status_code == 204
    play.buy_in(story.by, story.seat("Ana"))
    assert state_of(phone.get(url, {"seen": seen}, headers=POLL))["onTable"] == 4000
    assert phone.get(url, {"seen": seen}, headers=HTMX)["HX-Redirect"] == url  # a page of the first release reloads


def test_a_second_scorer_is_asked_only_about_the_same_rebuy_within_moments(story):
    story.start("Ana Ben")
    sam = story.account("Sam", "scorer")
    with pytest.raises(PossibleDuplicateError, match="Ana logged Ben’s buy-in of"):
        play.buy_in(sam, story.seat("Ben"))
    play.buy_in(sam, story.seat("Ben"), 500)
    play.buy_in(sam, story.seat("Ben"), is_new=True)
    play.buy_in(replace(sam, at=timezone.now() + timedelta(minutes=2)), story.seat("Ana"))
    assert NightSheet(story.night).on_table == 8500


def test_a_tap_that_waited_has_its_own_time_and_the_amount_that_was_on_the_button(story):
    story.start("Ana")
    seating.change_night(story.by, story.night, buy_in=5000, small_blind=50, big_blind=100)
    url, phone = story.url("buy-in", story.night.pk, story.seat("Ana").pk), browser_of(story.owner)
    for ago in ("600000", "601500"):
        answer = phone.post(url, {"key": "one", "usual": "20"}, headers=HTMX | {"X-Tapped-Ago": ago})
    entry = Entry.objects.last()
    assert (entry.amount, round((entry.logged_at - entry.at).total_seconds() / 60), Entry.objects.count()) == (
        2000,
        10,
        3,
    )
    assert "Buy-in $50.00, blinds $0.50/$1" in phone.get(story.url("night", story.night.pk) + "?part=records").text
    assert state_of(answer)["buyIn"] == 5000


def test_a_late_tap_that_is_refused_says_why(story):
    story.played(Ana=5, Ben=-5)
    answer = browser_of(story.owner).send(story.url("buy-in", story.night.pk, story.seat("Ana").pk), htmx=True)
    assert (answer.status_code, unquote(answer["X-Refusal"])) == (422, "This night is closed, so nothing was changed.")


def test_the_draws(story):
    story.start("Ana Ben Cy")
    orders = {
        tuple(row.player.name for row in NightSheet(dealing.draw_seats(story.by, story.night)).rows) for _ in range(30)
    }
    assert len(orders) > 1
    assert {tuple(sorted(order)) for order in orders} == {("Ana", "Ben", "Cy")}
    sheet = NightSheet(dealing.draw_dealer(story.by, story.night))
    assert sheet.dealer.player.name == first_dealer({player.name: card for player, card in sheet.turned})


def test_the_deal_and_the_choice_go_round_those_who_are_still_in(story):
    story.start("Ana Ben Cy")
    seating.change_night(story.by, story.night, dealers_choice=True)
    play.cash_out(story.by, story.seat("Ben"), 0)
    assert [NightSheet(dealing.pass_deal(story.by, story.night)).dealer.player.name for _ in range(3)] == [
        "Ana",
        "Cy",
        "Ana",
    ]
    page = browser_of(story.owner).get(story.url("night", story.night.pk))
    assert state_of(page)["dealer"] == str(story.seat("Ana").pk)
    assert "Ana deals" in strip_tags(page.text)
