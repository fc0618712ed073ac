from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.money.amounts import MAX_AMOUNT, AmountError, Unit
from tracker.money.sharing import share

USD, EUR, JPY, KWD, CHIPS = (
    Unit.standard("USD"),
    Unit.standard("EUR", "de_DE"),
    Unit.standard("JPY", "ja_JP"),
    Unit.standard("KWD"),
    Unit(None),
)
UNITS = [
    USD,
    EUR,
    JPY,
    KWD,
    CHIPS,
    Unit.standard("INR", "en_IN"),
    Unit.standard("CHF", "de_CH"),
    Unit.standard("EUR", "fr_FR"),
]


@pytest.mark.parametrize(
    ("unit", "text", "amount"),
    [
        (USD, "12,50", 1250),
        (USD, "12.5", 1250),
        (USD, " $20 ", 2000),
        (USD, "20 usd", 2000),
        (USD, ".5", 50),
        (USD, "20.", 2000),
        (USD, "1,250", 125000),
        (USD, "1.250,75", 125075),
        (USD, "１２", 1200),
        (USD, "١٢", 1200),
        (EUR, "12.50", 1250),
        (EUR, "1.250", 125000),
        (EUR, "1\u00a0250,50 €", 125050),
        (JPY, "¥2,000", 2000),
        (KWD, "1.250", 1250),
        (CHIPS, "3,000 chips", 3000),
    ],
)
def test_amounts_are_read_as_people_type_them(unit, text, amount):
    assert unit.parse(text) == amount


@pytest.mark.parametrize(
    ("unit", "text", "words"),
    [
        *[(USD, text, "negative") for text in ("-5", "−5", "$-5", "(5)", "5-")],
        *[(USD, text, "not an amount") for text in ("", "NaN", "inf", "1e3", "1,2,3", "20 30", "€5", "10²", "1_0")],
        *[(USD, text, "too finely divided") for text in ("0.001", "12.345", "1.250", "12,3456")],
        (EUR, "1,250", "If you mean 1250"),
        (JPY, "10.5", "too finely divided"),
        (USD, "10000000000.01", "too large"),
        (USD, "9" * 5000, "too large"),
    ],
)
def test_a_bad_amount_says_why(unit, text, words):
    with pytest.raises(AmountError, match=words):
        unit.parse(text)


def test_amounts_are_shown_in_the_locale():
    assert [USD.show(-125050), USD.show(5, signed=True), USD.show(0, signed=True)] == ["−$1,250.50", "+$0.05", "$0.00"]
    assert [EUR.show(125050), KWD.plain(-5), JPY.plain(20)] == ["1.250,50\u00a0€", "-0.005", "20"]


@given(st.sampled_from(UNITS), st.integers(0, MAX_AMOUNT))
def test_what_we_write_we_read_back(unit, amount):
    assert unit.parse(unit.show(amount)) == amount
    assert unit.parse(unit.typed(amount)) == amount
    assert unit.parse_plain(unit.plain(amount)) == amount


def test_ten_among_three():
    assert share(1000, dict.fromkeys("abc", 1)) == {"a": 334, "b": 333, "c": 333}
    assert share(-1000, dict.fromkeys("abc", 1)) == {"a": -334, "b": -333, "c": -333}


@given(st.integers(-(10**9), 10**9), st.lists(st.integers(0, 1000), min_size=1).filter(any))
def test_shares_add_up_and_are_within_one_of_exact(amount, weights):
    shares = share(amount, dict(enumerate(weights)))
    assert sum(shares.values()) == amount
    assert all(abs(shares[i] - Fraction(amount * weight, sum(weights))) < 1 for i, weight in enumerate(weights))
