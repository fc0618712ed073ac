"""Checking one value from a club's file."""

from base64 import b64decode
from datetime import date, datetime
from typing import Any

from django.db import models

from tracker.money.amounts import MAX_AMOUNT

_LARGEST = 1000 * MAX_AMOUNT  # a closing adds up many amounts


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(problem)


def _is(value: object, kind: Any) -> bool:
    if isinstance(value, str):
        value.encode()  # which half of a surrogate pair cannot be
        return "\0" not in value and isinstance(value, kind)
    return isinstance(value, kind) and (type(value) is not int or abs(value) <= _LARGEST)


def shaped(rows: Any, *kinds: Any) -> list[Any]:
    """A list of lists, each with one value of each of these types."""
    for row in rows:
        require(len(row) == len(kinds) and all(map(_is, row, kinds)), "One of its lists is damaged.")
    return list(rows)


def checked(field: Any, value: Any) -> Any:
    if value is None:
        require(field.null, f"Its {field.name} is missing.")
        return None
    wrong = f"Its {field.name} is of the wrong kind, or out of range."
    if isinstance(field, models.JSONField):
        require(isinstance(value, field.default if field.has_default() else dict | list), wrong)
        return value
    kind = bool if isinstance(field, models.BooleanField) else int if isinstance(field, models.IntegerField) else str
    require(type(value) is kind and _is(value, kind), wrong)
    if isinstance(field, models.BinaryField):
        return b64decode(value, validate=True)
    if isinstance(field, models.DateField):
        day = (datetime if isinstance(field, models.DateTimeField) else date).fromisoformat(value)
        require(1000 < day.year < 9000 and getattr(day, "tzinfo", True), wrong)
        return day
    return field.clean(value, None) if value != "" or field.choices else value
