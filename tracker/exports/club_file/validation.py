"""Checking single values from a club file. Each check raises ValueError with a sentence for the user."""

import json
from base64 import b64decode
from datetime import date, datetime
from typing import Any

from django.db import models

from tracker.money.amounts import MAX_AMOUNT

_MAX_INTEGER = 1000 * MAX_AMOUNT  # a closing adds up many amounts


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def is_storable(value: object, kind: Any) -> bool:
    """Whether the value is of this type, and both databases can hold it."""
    if isinstance(value, str):
        value.encode()  # raises for half of a surrogate pair
        return "\0" not in value and isinstance(value, kind)
    return isinstance(value, kind) and (type(value) is not int or abs(value) <= _MAX_INTEGER)


def checked_lists(rows: Any, *kinds: Any) -> list[Any]:
    """A list of lists, each with one value of each of these types."""
    for row in rows:
        require(len(row) == len(kinds) and all(map(is_storable, row, kinds)), "One of its lists is damaged.")
    return list(rows)


def checked(field: Any, value: Any, key: str) -> Any:
    """The stored value of `key`, converted for a model's field."""
    if value is None:
        require(field.null, f"Its {key} is missing.")
        return None
    wrong = f"Its {key} is of the wrong kind, or out of range."
    if isinstance(field, models.JSONField):
        require(isinstance(value, type(field.get_default()) if field.has_default() else dict | list), wrong)
        json.dumps(value, ensure_ascii=False).encode()  # raises for half of a surrogate pair
        return value
    kind = bool if isinstance(field, models.BooleanField) else int if isinstance(field, models.IntegerField) else str
    require(type(value) is kind and is_storable(value, kind), wrong)
    if isinstance(field, models.BinaryField):
        return b64decode(value, validate=True)
    if isinstance(field, models.DateField):
        day = (datetime if isinstance(field, models.DateTimeField) else date).fromisoformat(value)
        require(1000 < day.year < 9000 and getattr(day, "tzinfo", True), wrong)
        return day
    return field.clean(value, None) if value != "" or field.choices else value
