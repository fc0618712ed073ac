"""The digest by which an imported hand is recognised as one that is already stored.

Fingerprints are stored, so the text that is hashed must never change. It imitates Python's repr of the first
release's tuples, and is spelled out here so that it does not depend on today's classes.
"""

import hashlib
from collections.abc import Iterable

from games import Act, Action, Card, History
from games.cards import UNKNOWN
from games.formats import Found

_PUBLIC_ACTS = (Act.RAISE, Act.FOLD, Act.BOARD, Act.UP_CARD)  # those that every copy of a log records alike


def fingerprint(history: History, number: str) -> str:
    """The same for any player's copy of a log, and after a round trip through PHH."""
    public = ", ".join(
        f"({each.seat}, {each.amount}, {_cards(each.cards)})" for each in history.actions if each.kind in _PUBLIC_ACTS
    )
    if history.played_at:
        identity = repr(history.played_at.timestamp())
    else:
        identity = f"({_tuple(map(repr, history.names))}, {_tuple(map(_action, history.actions))})"
    text = f"({number!r}, {_tuple(map(repr, history.stacks))}, [{public}], {identity})"
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def former_fingerprints(found: Found, history: History, number: str) -> list[str]:
    """Those under which an earlier release would have stored this hand, where it read the hand's time differently."""
    return [fingerprint(history._replace(played_at=time), number) for time in found.former_times]


def _tuple(items: Iterable[str]) -> str:
    texts = list(items)
    return f"({texts[0]},)" if len(texts) == 1 else f"({', '.join(texts)})"


def _cards(cards: Iterable[Card]) -> str:
    return _tuple(map(str, cards))


def _action(action: Action) -> str:
    if action.kind is Act.DEAL and UNKNOWN in action.cards:  # the first release only counted a deal's unknown cards
        known = tuple(card for card in action.cards if card != UNKNOWN)
        action = action._replace(amount=action.amount + len(action.cards) - len(known), cards=known)
    kind = f"<Act.{action.kind.value.upper().replace('-', '_')}: {action.kind.value!r}>"
    return f"Action(kind={kind}, seat={action.seat}, amount={action.amount}, cards={_cards(action.cards)})"
