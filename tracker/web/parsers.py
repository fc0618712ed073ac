"""The API's JSON parser, which refuses bodies that are too large, too deep or not storable."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from rest_framework.exceptions import APIException, ParseError, ValidationError
from rest_framework.parsers import JSONParser

MAX_BYTES = 2**20
MAX_DEPTH = 20
MAX_VALUES = 10_000
_TOO_DEEP = f"The JSON can be nested at most {MAX_DEPTH} deep."
_NOT_TEXT = "Text cannot have a NUL, or half of a surrogate pair."


class TooLarge(APIException):
    status_code = 413
    default_detail = f"The JSON can be at most {MAX_BYTES >> 20} MB."


def _check(value: Any, depth: int = 0, field: str = "") -> int:
    """Return the number of values, refusing any text with a NUL or a lone surrogate.

    PostgreSQL cannot store a NUL, and a lone surrogate cannot be encoded, even in an error message.
    """
    values = 1
    if isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise ParseError(_TOO_DEEP)
        parts = [*(("", key) for key in value), *value.items()] if isinstance(value, dict) else (("", v) for v in value)
        for name, each in parts:  # keys first, so that an error never quotes a bad key
            if (values := values + _check(each, depth + 1, field or name)) > MAX_VALUES:
                raise ParseError(f"The JSON can have at most {MAX_VALUES:,} keys and values.")
    elif isinstance(value, str) and ("\0" in value or value.encode(errors="replace").decode() != value):
        raise ValidationError({field: [_NOT_TEXT]}) if field else ParseError(_NOT_TEXT)
    return values


class BoundedJson(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(MAX_BYTES + 1)
        if len(body) > MAX_BYTES:
            raise TooLarge
        try:
            data = super().parse(BytesIO(body), media_type)  # always UTF-8: a charset could name a decompressor
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        if not isinstance(data, dict):
            raise ParseError("Send a JSON object.")
        _check(data)
        return data
