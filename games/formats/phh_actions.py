"""PHH's notation for one action, with our extensions to it. See docs/files.md."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import takewhile

from games.cards import UNKNOWN, Card, parse_cards, parse_partial_cards
from games.errors import MalformedError
from games.formats.amounts import PLACES, digits_for, from_text
from games.play.history import Act, Action, History

EXTENSION = "# homegame:"  # other readers take what stands before this, and ours what follows it
AS_DEALT = -1  # the amount of a show that is written `sm -`
_MAX_ACTION_LENGTH = 200
_MOST_CACHED = 2**15
_SEATS = {f"p{seat + 1}": seat for seat in range(99)}
_DEALS = {f"d dh {player}": (Act.DEAL, seat) for player, seat in _SEATS.items()} | {"d db": (Act.BOARD, 0)}
_new_action: Callable[[tuple[object, ...]], Action] = partial(tuple.__new__, Action)  # quicker than calling Action
_NOT_RECORDED = re.compile(r"\?[?cdhs]|[2-9TJQKA]\?")
_WITHOUT_ARGUMENT = {"f": Act.FOLD, "cc": Act.CALL, "pb": Act.BRING_IN, "sm": Act.MUCK, "sd": Act.DISCARD}
_WITHOUT_ARGUMENT |= {
    kind.value: kind for kind in (Act.CHECK, Act.DRAW, Act.PASS, Act.LOW, Act.HIGH, Act.BOTH, Act.DECLINE, Act.STAY)
}
_WITH_AMOUNT = {"cbr": Act.RAISE, "cc": Act.CALL, "pb": Act.BRING_IN, "buy": Act.BUY}
_WITH_CARDS = {"sm": Act.SHOW, "draw": Act.DRAW, "hold": Act.HOLD, "roll": Act.ROLL}
_GIVEN_UP = {"sd": Act.DISCARD, "give": Act.GIVE}
_WAGERS = frozenset(_WITH_AMOUNT.values())
_VERBS = {
    kind: verb for verbs in (_WITHOUT_ARGUMENT, _WITH_AMOUNT, _WITH_CARDS, _GIVEN_UP) for verb, kind in verbs.items()
}


def seat_of(word: str) -> int:
    if word in _SEATS:
        return _SEATS[word]
    raise MalformedError(f"“{word:.20}” is not a player, such as p1.")


@lru_cache(2**14)
def _cards(word: str) -> tuple[int, tuple[Card, ...]]:
    """How many cards are not recorded, and the others. `Ax` has no suit, and `Xx` is there but was not seen."""
    known, unknown = _NOT_RECORDED.subn("", word) if "?" in word else (word, 0)
    if "x" in known:
        return unknown, parse_partial_cards(known.replace("Xx", " ?? ").replace("x", "? "))
    return unknown, parse_cards(known)


def _in_place(word: str) -> tuple[Card, ...]:
    """The cards, with UNKNOWN for each that is not recorded."""
    return _cards(_NOT_RECORDED.sub("Xx", word))[1]


def _dealt(word: str) -> tuple[int, tuple[Card, ...]]:
    """How many unknown cards come first, and the rest in order: in stud, a card's place says whether it is up."""
    cards = _in_place(word)
    leading = len(list(takewhile(UNKNOWN.__eq__, cards)))
    return leading, cards[leading:]


def read_action(text: str) -> Action | None:
    """Return None if the text is only a comment. Amounts are in the ten-thousandths of `amounts`."""
    match text.split() if len(text) <= _MAX_ACTION_LENGTH else None:
        case ["d", "dh", player, cards]:
            unknown, known = _dealt(cards) if "?" in cards else _cards(cards)
            return Action(Act.DEAL, seat_of(player), unknown, known)
        case ["d", "db", cards]:
            return Action(Act.BOARD, 0, 0, _in_place(cards))
        case [player, verb, amount] if verb in _WITH_AMOUNT:
            return Action(_WITH_AMOUNT[verb], seat_of(player), from_text(amount))
        case []:
            return None
        case ["d", "du", player, cards]:
            return Action(Act.UP_CARD, seat_of(player), *_cards(cards))
        case ["d", "db2" | "db3" | "db4" as verb, cards]:
            return Action(Act.BOARD, 0, int(verb[2]) - 1, _in_place(cards))
        case ["d", "boards", "2" | "3" | "4" as count]:
            return Action(Act.BOARDS, 0, int(count))
        case [player, verb] if verb in _WITHOUT_ARGUMENT:
            return Action(_WITHOUT_ARGUMENT[verb], seat_of(player))
        case [player, "buy", amount, cards]:
            return Action(Act.BUY, seat_of(player), from_text(amount), _cards(cards)[1])
        case [player, "sm", "-"]:
            return Action(Act.SHOW, seat_of(player), AS_DEALT)
        case [player, verb, cards] if verb in _WITH_CARDS:
            return Action(_WITH_CARDS[verb], seat_of(player), 0, _cards(cards)[1])
        case [player, verb, cards] if verb in _GIVEN_UP:
            return Action(_GIVEN_UP[verb], seat_of(player), *_cards(cards))
    raise MalformedError(f"“{text:.40}” is not an action.", field="actions")


def without_comment(text: str) -> str:
    theirs, has_extension, ours = text.partition(EXTENSION)
    return (ours if has_extension else theirs).partition("#")[0]


class TooCoarseError(Exception):
    """An amount needs a smaller chip than the one that was tried."""


def scaled(action: Action, chip: int, scale: int) -> Action:
    if action.amount % chip:
        raise TooCoarseError(action.amount)
    return Action(action.kind, action.seat, action.amount // scale, action.cards)


class _ActionCache(dict[str, Action | None]):
    """Parses an action when it is first looked up. Files repeat the same few thousand."""

    def __init__(self, chip: int, scale: int) -> None:
        self.chip, self.scale = chip, scale

    def __missing__(self, text: str) -> Action | None:
        if len(self) >= _MOST_CACHED:
            self.clear()
        start, _, cards = text.rpartition(" ")
        if start in _DEALS and cards.isalnum() and len(text) <= _MAX_ACTION_LENGTH:  # most new actions are these
            action: Action | None = _new_action(_DEALS[start] + _cards(cards))
        elif (action := read_action(text)) and action.kind in _WAGERS:
            action = scaled(action, self.chip, self.scale)
        self[text] = action
        return action


@lru_cache(6)
def action_reader(chip: int, least_digits: int) -> tuple[int, int, Callable[[str], Action | None]]:
    """For hands with this smallest chip: their decimal places, their scale, and a parser that gives their own unit."""
    digits = max(digits_for(chip), least_digits)
    scale = 10 ** (PLACES - digits)
    return digits, scale, _ActionCache(chip, scale).__getitem__


def write_cards(cards: Iterable[Card], unknown: str = "Xx") -> str:
    return "".join(unknown if card == UNKNOWN else str(card).replace("?", "x") for card in cards)


def write_action(action: Action, history: History) -> str:
    kind, seat, amount, _ = action
    player = f"p{seat + 1}"
    if not amount and kind in (Act.FOLD, Act.CALL) and not action.cards:
        return f"{player} {_VERBS[kind]}"
    cards = write_cards(action.cards)
    if kind is Act.BOARD:
        return f"d db{amount + 1 if amount else ''} {cards}"
    if kind is Act.BOARDS:
        return f"d boards {amount}"
    if kind is Act.DEAL:
        return f"d dh {player} {'??' * amount + write_cards(action.cards, '??') or '??'}"
    if kind is Act.UP_CARD:
        return f"d du {player} {cards or '??'}"
    if kind in (Act.SHOW, Act.HOLD):
        return f"{player} {_VERBS[kind]} {cards or '??'}"
    if kind in _GIVEN_UP.values():
        cards += "??" * amount
    usual = {Act.BRING_IN: history.bring_in, Act.CALL: 0}
    has_amount = kind in _WAGERS and amount != usual.get(kind)
    return " ".join(filter(None, [player, _VERBS[kind], history.show(amount) if has_amount else "", cards]))
