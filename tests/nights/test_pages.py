import pytest

from tests.story import Story, browser_of
from tracker.ledger.models import Entry
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet


@pytest.fixture
def phone(story):
    story.start("Ana Ben")
    return browser_of(story.owner)


def rebuy_url(story):
    return story.url("buy-in", story.night.pk, story.seat("Ben").pk)


def test_the_same_tap_sent_twice_is_one_rebuy_and_a_fresh_tap_another(story, phone):
    for key, on_table in [("first", "$60.00"), ("first", "$60.00"), ("second", "$80.00")]:
        assert f'id="on-table">{on_table}<' in phone.send(rebuy_url(story), {"key": key}, htmx=True).text


def test_a_comma_is_a_decimal_mark(story, phone):
    assert "Ben buys in for $12.50" in phone.send(rebuy_url(story), {"amount": "12,50"}, htmx=True).text


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("typed", "why"),
    [("-5", "cannot be negative"), ("1.005", "finely divided"), ("99999999", "too large"), ("NaN", "not an amount")],
)
def test_a_bad_amount_is_named_and_kept(story, phone, typed, why, htmx):
    answer = phone.send(rebuy_url(story), {"amount": typed}, htmx=htmx)
    assert answer.status_code == 422
    assert why in answer.text
    assert f'value="{typed}"' in answer.text
    assert Entry.objects.count() == 2


def test_a_blank_count_is_not_zero(story, phone):
    counts = {f"count_{story.seat('Ana').pk}": "40", f"count_{story.seat('Ben').pk}": ""}
    phone.send(story.url("count", story.night.pk), counts)
    assert [row.player.name for row in NightSheet(story.night).playing] == ["Ben"]
    assert "Close the night" not in phone.get(story.url("count", story.night.pk)).text


def test_a_stale_count_page_does_not_overwrite_another_scorers_recount(story, phone):
    story.count(Ana=25, Ben=10)
    ana, ben = (f"count_{story.seat(name).pk}" for name in ("Ana", "Ben"))
    story.count(Ana=24)
    phone.send(
        story.url("count", story.night.pk), {ana: "25", f"initial-{ana}": "25", ben: "16", f"initial-{ben}": "10"}
    )
    assert [row.cashed for row in NightSheet(story.night).rows] == [2400, 1600]


def test_a_gap_must_be_decided_before_closing(story, phone):
    story.count(Ana=25, Ben=10)
    answer = phone.send(story.url("close", story.night.pk), {"seen_gap": -500})
    assert (answer.status_code, "$5.00 short" in answer.text) == (422, True)
    phone.send(story.url("close", story.night.pk), {"seen_gap": -500, "gap_to": "evenly"})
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
    answer = browser_of(story.owner).send(rebuy_url(story), {"amount": "10.5"}, htmx=True)
    assert "the smallest amount is 1." in answer.text
    assert "Rebuy ¥2,000" in answer.text


def test_names_stay_text_on_every_page(story):
    name = "<img/src=x>"
    story.played(**{name: 5, "items": -5})
    closed = story.night
    assert story.plan
    story.start(f"{name} items")
    pages = [story.url(page) for page in ("nights", "settle-up", "standings", "players", "start-night", "past-night")]
    pages += [story.url(page, story.night.pk) for page in ("night", "count", "showdown")]
    for url in [*pages, story.url("night", closed.pk)]:
        text = browser_of(story.owner).get(url).text
        assert name not in text
        assert "&lt;img/src=x&gt;" in text, url
