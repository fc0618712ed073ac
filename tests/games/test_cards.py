import pytest

from games import MalformedError, parse_cards, parse_partial_cards
from games.cards import DECK, faces


@pytest.mark.parametrize("text", ["AhTd", "Ah Td", "ah,10D", "A♥ 10♦", "a h t d", "A♥\ufe0f10♦\ufe0f"])
def test_cards_are_read_as_people_write_them(text):
    assert faces(parse_cards(text)) == "A♥ 10♦"


@pytest.mark.parametrize("text", ["Zx", "A", "1h", "Ah K", "10", "AK"])
def test_what_is_no_card_is_named(text):
    with pytest.raises(MalformedError, match="is not a card"):
        parse_cards(text)


def test_every_card_reads_back():
    assert parse_cards(" ".join(map(str, DECK))) == parse_cards(faces(DECK)) == DECK
    assert all(DECK)


@pytest.mark.parametrize(
    ("text", "cards"),
    [("AK", "A? K?"), ("10 9♥ ?", "T? 9h ??"), ("A???Jk", "A? ?? Jk"), ("JK joker", "J? K? Jk"), ("a h t d", "Ah Td")],
)
def test_partial_cards(text, cards):
    assert " ".join(map(str, parse_partial_cards(text))) == cards


@pytest.mark.parametrize(("text", "word"), [("Zx", "Zx"), ("Ah Kx", "Kx"), ("1h", "1h")])
def test_what_is_not_even_a_partial_card_is_named(text, word):
    with pytest.raises(MalformedError, match=f"“{word}” is not a card"):
        parse_partial_cards(text)
