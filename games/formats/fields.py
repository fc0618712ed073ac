"""Taking typed values out of parsed JSON or TOML."""

from collections.abc import Mapping
from typing import Any, TypeVar

from games.errors import MalformedError

T = TypeVar("T")
_WORDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def take(data: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = data.get(key)
    if type(value) is kind:
        return value
    if value is None and default is not None:
        return default
    raise MalformedError(f"“{key}” {'is missing' if value is None else f'must be {_WORDS[kind]}'}.", field=key)


def take_list(data: Mapping[str, Any], key: str, kind: type[T], default: list[T] | None = None) -> list[T]:
    values = take(data, key, list, default)
    if values and {*map(type, values)} != {kind}:
        raise MalformedError(f"Each item of “{key}” must be {_WORDS[kind]}.", field=key)
    return values
