"""Totals and targets in games such as Splits. They are held as whole half-points."""

import re
from collections.abc import Iterable

from games.cards import ACE, TEN, Card
from games.errors import MalformedError

ACE_AS_ELEVEN = 20  # what an ace adds by counting 11 and not 1
MAX_TARGET = 1999
_TARGET = r"(?P<whole>[0-9]{0,3})(?:[.,]0+|(?P<half>[.,]50*|\s*½|\s+1/2))?"


def parse_target(target: object) -> int:
    match = re.fullmatch(_TARGET, str(target).strip())
    halves = 2 * int(match["whole"] or 0) + bool(match["half"]) if match else 0
    if not halves:
        message = f"“{target!s:.20}” is not a target. Use a multiple of ½ from ½ to 999½, such as 7 or 21.5."
        raise MalformedError(message, field="targets")
    return halves


def points(halves: int) -> str:
    """For people: `21½`."""
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


def decimal_points(halves: int) -> str:
    """For files: `21.5`."""
    return f"{halves // 2}.5" if halves % 2 else str(halves // 2)


def totals(cards: Iterable[Card], tens: str) -> list[int]:
    """Every total that the cards can make, lowest first. `tens` is the house rule."""
    ranks, last_number = [card.rank for card in cards], TEN - 1 if tens == "half" else TEN
    lowest = sum(2 if rank == ACE else 1 if rank > last_number else 2 * rank for rank in ranks)
    return with_aces(lowest, ranks.count(ACE))


def with_aces(lowest: int, aces: int) -> list[int]:
    return [lowest + ACE_AS_ELEVEN * high_aces for high_aces in range(aces + 1)]
