"""Checks that every app's services share."""

from typing import Any

from django.db.models import QuerySet

from tracker.clubs.errors import RefusedError
from tracker.clubs.names import MAX_NAME, tidy_name
from tracker.money.amounts import MAX_AMOUNT, Unit

MOST_BUY_INS = 1000  # an amount of more buy-ins than this is refused as a typing mistake
MAX_NOTE = 200


def checked_name(name: str, field: str = "name") -> str:
    name = tidy_name(name)
    if not name:
        raise RefusedError("Type a name.", field)
    if len(name) > MAX_NAME:
        raise RefusedError(f"A name can have at most {MAX_NAME} characters.", field)
    return name


def check_amount(amount: int, unit: Unit, field: str, *, least: int = 1, most: int = MAX_AMOUNT) -> None:
    if amount < least:
        raise RefusedError("An amount cannot be negative." if amount < 0 else "The amount must be above zero.", field)
    most = min(most, MAX_AMOUNT)
    if amount > most:
        raise RefusedError(f"{unit.show(amount)} is too large: the limit here is {unit.show(most)}.", field)


def check_room(rows: QuerySet[Any], most: int, what: str, field: str | None = None) -> None:
    """Refuse if `rows` is full. `what` is the message, with `{}` where "at most N" goes."""
    if rows.count() >= most:
        raise RefusedError(what.format(f"at most {most:,}"), field)
