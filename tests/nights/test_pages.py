import json
from urllib.parse import unquote

import pytest

from tests.story import Story, browser_of
from tests.table_client import send_tap, state_now, state_of
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.nights.services import play, seating
from tracker.nights.sheet import NightSheet


@pytest.fixture
def phone(story):
    story.start("Ana Ben")
    return browser_of(story.owner)


def refusal(answer):
    assert answer.status_code == 422
    return unquote(answer["X-Refusal"])


def test_the_same_tap_sent_twice_is_one_rebuy_and_a_fresh_tap_another(story, phone):
    for key, on_table in [("first", 6000), ("first", 6000), ("second", 8000)]:
        answer, state = send_tap(phone, story, "buy_in", key, seat="name:ben", amount=2000), state_now(phone, story)
        assert (answer.status_code, int(answer["X-Version"]), state["onTable"]) == (200, state["version"], on_table)


def test_a_tap_is_answered_from_its_receipt_when_its_seat_or_night_has_gone(story, phone):
    assert send_tap(phone, story, "sit_down", name="Zed").status_code == 200
    assert [send_tap(phone, story, "leave", "key", seat="name:Zed").status_code for _ in range(2)] == [200, 200]
    story.count(Ana=20, Ben=20)
    story.close()
    assert send_tap(phone, story, "leave", "key", seat="name:Zed").status_code == 200
    assert refusal(send_tap(phone, story, "sit_down", name="Zed")) == "This night is closed, so nothing was changed."


def test_someone_whom_two_phones_seat_has_one_seat(story, phone):
    seating.sit_down_by_name(story.by, story.night, "Zoë")
    send_tap(phone, story, "sit_down", name="zoë")
    send_tap(phone, story, "buy_in", seat="name:zoë", amount=500)
    seats = state_now(phone, story)["seats"]
    assert [(seat["name"], seat["bought"]) for seat in seats] == [("Ana", 2000), ("Ben", 2000), ("Zoë", 500)]


def test_a_tap_is_undone_by_its_key_once_and_only_by_its_maker(story, phone):
    send_tap(phone, story, "buy_in", "mine", seat="name:Ben", amount=500)
    other = browser_of(story.account("Sam", "scorer").user)

    def undo(by):
        return by.send(story.url("taps", story.night.pk), {"do": "undo", "values": '{"key": "mine"}'}, htmx=True)

    assert [(undo(each).status_code, state_now(each, story)["onTable"]) for each in (other, phone)] == [
        (200, 4500),
        (200, 4000),
    ]
    assert refusal(undo(phone)) == "That has been changed or undone already."


def test_a_buy_in_can_be_paid_to_a_host_who_is_not_playing(story):
    story.start("Ben Cy")
    values = {"seat": "name:Ben", "amount": 500, "way": "paid", "paid_to": "name:Ana"}
    send_tap(browser_of(story.owner), story, "buy_in", **values)
    assert [(row.bought, row.due) for row in NightSheet(story.night).rows] == [(2500, -2000), (2000, -2000)]


@pytest.mark.parametrize(
    ("action", "values", "why"),
    [
        ("buy_in", {"seat": "name:Ben", "amount": 10**11}, "too large"),
        ("buy_in", {"seat": "name:Ben", "amount": 1.5}, "cannot read this tap’s amount"),
        ("buy_in", {"seat": "name:Nobody", "amount": 5}, "no seat at this table"),
        ("buy_in", {"seat": "9" * 30, "amount": 5}, "no seat at this table"),
        ("buy_in", {"seat": "name:Ben", "amount": 5, "way": "paid"}, "Choose who was paid"),
        ("lend", {"seat": "name:Ben", "other": "name:Ben", "amount": 5}, "two different players"),
        ("come_back", {"seat": "name:Ben", "seen": 5}, "Ben is playing already"),
        ("count_out", {"stacks": [{"seat": "name:Ben"}]}, "cannot read this tap’s stacks"),
        ("sit_down", {"name": "a\0b"}, "cannot read this tap’s name"),
        ("order", [], "cannot read"),
        ("dance", {}, "does not know this kind of tap"),
    ],
)
def test_a_bad_tap_is_refused_by_name_and_books_nothing(story, phone, action, values, why):
    answer = phone.send(story.url("taps", story.night.pk), {"do": action, "values": json.dumps(values)}, htmx=True)
    assert why in refusal(answer)
    assert Entry.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "why"),
    [("-5", "cannot be negative"), ("1.005", "finely divided"), ("99999999", "too large"), ("NaN", "not an amount")],
)
def test_a_first_release_tap_with_a_bad_amount_says_why(story, phone, typed, why):
    url = story.url("buy-in", story.night.pk, story.seat("Ben").pk)
    assert why in refusal(phone.send(url, {"amount": typed}, htmx=True))
    assert state_of(phone.send(url, {"amount": "12,50"}, htmx=True))["onTable"] == 5250


def stack(name, number, seen=None, handed=None):
    return {
        "seat": f"name:{name}",
        "number": number,
        "in_money": False,
        "colours": None,
        "seen": seen,
        "handed": handed,
    }


def test_a_stale_count_does_not_overwrite_another_scorers(story, phone):
    play.cash_out(story.by, story.seat("Ben"), 4500)
    for seen in (None, 4000):
        answer = send_tap(phone, story, "count_out", stacks=[stack("Ana", 100), stack("Ben", 0, seen)])
        assert refusal(answer) == "Ben was cashed out for $45.00 while you were counting."
    send_tap(phone, story, "count_out", stacks=[stack("Ben", 0, 4500)])
    assert [(row.state, row.cashed) for row in NightSheet(story.night).rows] == [("playing", 0), ("out", 0)]
    assert "Close the night" not in phone.get(story.url("count", story.night.pk)).text


def test_a_gap_must_be_decided_before_closing_and_must_be_the_one_that_was_shown(story, phone):
    story.count(Ana=25, Ben=10)
    url = story.url("close", story.night.pk)
    assert "$5.00 short" in refusal(phone.send(url, {"seen_gap": -500}))
    assert "has changed since you looked" in refusal(phone.send(url, {"seen_gap": 0}, htmx=True))
    phone.send(url, {"seen_gap": -500, "gap_to": "evenly"})
    assert story.results == {"Ana": "7.50", "Ben": "-7.50"}


PAST = {"date": "2025-01-03", "0.name": "Di", "0.buy_in": "20", "0.cash_out": "0"}
PAST |= {"1.name": "Ed", "1.buy_in": "20", "1.cash_out": "40", "2.name": "Absent"}


def test_a_past_night_is_typed_as_one_table(story):
    browser_of(story.owner).send(story.url("past-night"), PAST)
    assert story.plan == {("Di", "Ed"): 20}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"1.cash_out": "-40"}, "Row 2, cashed out: An amount cannot be negative"),
        ({"0.cash_out": ""}, "Row 1, cashed out: This is blank"),
        ({"1.buy_in": "9999999"}, "Row 2, bought in: $9,999,999.00 is too large"),
        ({"date": "2999-01-01"}, "Date: The date must be today or earlier"),
    ],
)
def test_a_bad_cell_names_its_row(story, change, why):
    answer = browser_of(story.owner).send(story.url("past-night"), PAST | change)
    assert why in answer.text
    assert 'value="Di"' in answer.text
    assert not Night.objects.exists()


def test_yen_have_no_fraction(db):
    story = Story(currency="JPY")
    story.start("Ana Ben")
    url = story.url("buy-in", story.night.pk, story.seat("Ben").pk)
    answer = browser_of(story.owner).send(url, {"amount": "10.5"}, htmx=True)
    assert "the smallest amount is 1." in refusal(answer)
    assert (state_of(answer)["buyIn"], state_of(answer)["money"]["digits"]) == (2000, 0)


def test_names_stay_text_on_every_page(story):
    name = "<img/src=x>"
    story.played(**{name: 5, "items": -5})
    closed = story.night
    assert story.plan
    story.start(f"{name} items")
    pages = [story.url(page) for page in ("nights", "settle-up", "standings", "players", "start-night", "past-night")]
    table = story.url("night", story.night.pk)
    assert name not in browser_of(story.owner).get(table).text
    pages += [f"{table}?part=records", story.url("who-wins", story.night.pk)]
    for url in [*pages, story.url("night", closed.pk)]:
        text = browser_of(story.owner).get(url).text
        assert name not in text
        assert "&lt;img/src=x&gt;" in text, url
