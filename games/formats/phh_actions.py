"""PHH's notation for one action, with our extensions to it. See docs/files.md."""

import re
from collections.abc import Callable
from functools import lru_cache

from games.cards import Card, parse_cards
from games.errors import MalformedError
from games.formats.amounts import from_text
from games.play.history import Act, Action

EXTENSION_PREFIX = "# homegame: "  # marks an action that other PHH readers skip as a comment
AS_DEALT = -1  # the amount of a show that is written `sm -`
_MAX_ACTION_LENGTH = 200
_SEATS = {f"p{seat + 1}": seat for seat in range(99)}
_UNKNOWN = re.compile(r"\?[?cdhs]|[2-9TJQKA]\?")
_WITHOUT_ARGUMENT = {"f": Act.FOLD, "cc": Act.CALL, "pb": Act.BRING_IN, "sm": Act.MUCK, "check": Act.CHECK}
_WITHOUT_ARGUMENT |= {kind.value: kind for kind in (Act.DRAW, Act.PASS, Act.LOW, Act.HIGH, Act.BOTH)}
_WITH_AMOUNT = {"cbr": Act.RAISE, "cc": Act.CALL}
_WITH_CARDS = {"sm": Act.SHOW, "draw": Act.DRAW}
_DEALT = {"dh": Act.DEAL, "du": Act.UP_CARD}
_WAGERS = frozenset(_WITH_AMOUNT.values())
_VERBS = {
    kind: verb for verbs in (_WITHOUT_ARGUMENT, _WITH_AMOUNT, _WITH_CARDS, _DEALT) for verb, kind in verbs.items()
}


def seat_of(word: str) -> int:
    if word in _SEATS:
        return _SEATS[word]
    raise MalformedError(f"“{word:.20}” is not a player, such as p1.")


@lru_cache(2**12)
def _cards(word: str) -> tuple[int, tuple[Card, ...]]:
    known, unknown = _UNKNOWN.subn("", word) if "?" in word else (word, 0)
    return unknown, parse_cards(known)


def read_action(text: str) -> Action | None:
    """Return None if the text is only a comment. Amounts are in the ten-thousandths of `amounts`."""
    match text.split() if len(text) <= _MAX_ACTION_LENGTH else None:
        case ["d", "dh" | "du" as verb, player, cards]:
            return Action(_DEALT[verb], seat_of(player), *_cards(cards))
        case ["d", "db", cards]:
            return Action(Act.BOARD, 0, 0, _cards(cards)[1])
        case []:
            return None
        case ["d", "db2" | "db3" | "db4" as verb, cards]:
            return Action(Act.BOARD, 0, int(verb[2]) - 1, _cards(cards)[1])
        case ["d", "boards", "2" | "3" | "4" as count]:
            return Action(Act.BOARDS, 0, int(count))
        case [player, verb] if verb in _WITHOUT_ARGUMENT:
            return Action(_WITHOUT_ARGUMENT[verb], seat_of(player))
        case [player, verb, amount] if verb in _WITH_AMOUNT:
            return Action(_WITH_AMOUNT[verb], seat_of(player), from_text(amount))
        case [player, "sm", "-"]:
            return Action(Act.SHOW, seat_of(player), AS_DEALT)
        case [player, verb, cards] if verb in _WITH_CARDS:
            return Action(_WITH_CARDS[verb], seat_of(player), 0, _cards(cards)[1])
    raise MalformedError(f"“{text:.40}” is not an action.", field="actions")


class TooCoarseError(Exception):
    """An amount needs a smaller chip than the one that was tried."""


def scaled(action: Action, chip: int, scale: int) -> Action:
    if action.amount % chip:
        raise TooCoarseError(action.amount)
    return action._replace(amount=action.amount // scale)


@lru_cache(6)
def action_reader(chip: int, scale: int) -> Callable[[str], Action | None]:
    """Return a parser that gives amounts in the hand's own unit. It caches, since files repeat the same actions."""

    @lru_cache(2**15)
    def read(text: str) -> Action | None:
        action = read_action(text)
        return scaled(action, chip, scale) if action and action.kind in _WAGERS else action

    return read


def write_action(action: Action, amount: str) -> str:
    kind, player, cards = action.kind, f"p{action.seat + 1}", "".join(map(str, action.cards))
    if kind is Act.BOARD:
        return f"d db{action.amount + 1 if action.amount else ''} {cards}"
    if kind is Act.BOARDS:
        return f"d boards {action.amount}"
    if kind in (Act.DEAL, Act.UP_CARD):
        return f"d {_VERBS[kind]} {player} {cards + '??' * action.amount or '??'}"
    if kind is Act.SHOW:
        return f"{player} sm {cards or '??'}"
    return f"{player} {_VERBS[kind]} {amount if action.amount and kind in (Act.RAISE, Act.CALL) else cards}".rstrip()
