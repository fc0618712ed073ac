"""Parses the JavaScript in which The Tournament Director saves a tournament. Nothing is ever evaluated.

It is JSON with bare keys, `undefined`, and calls such as `new Name({...})` or `Map.from([...])`, each of which stands
for its argument.
"""

import re
from decimal import Decimal
from typing import Any, NoReturn

from games.formats.errors import FileError

MAX_DEPTH = 100
_TOKEN = re.compile(
    r"""\s*+(?:(?P<mark>[][{}(),:])
    |(?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')
    |(?P<number>-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,3})?)
    |(?P<name>-?[A-Za-z_$][\w$.]*)
    |(?P<end>\Z)
    |(?P<other>.))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_CONSTANTS = {"true": True, "false": False} | dict.fromkeys(("null", "undefined", "NaN", "Infinity", "-Infinity"))


def parse_literal(text: str) -> Any:
    """The value, as dicts, lists, strings, Decimals, booleans and None. A map may be a list of pairs."""
    parser = _Parser(text)
    value = parser.value(depth=0)
    if parser.kind != "end":
        parser.fail()
    return value


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _TOKEN.finditer(text)
        self.kind, self._token, self._position = "", "", 0
        self._take()

    def fail(self) -> NoReturn:
        if self.kind == "end" or self._token in "\"'":
            raise FileError("It is cut short. Save the tournament again.")
        line = self._text.count("\n", 0, self._position) + 1
        column = self._position - self._text.rfind("\n", 0, self._position)
        raise FileError(f"Line {line}, column {column}: “{self._token:.30}” is not part of a saved tournament.")

    def value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise FileError(f"It is nested more than the limit of {MAX_DEPTH} levels deep.")
        if self.kind == "string":
            return _unquoted(self._take())
        if self.kind == "number":
            return Decimal(self._take())
        if self._token in _CONSTANTS:
            return _CONSTANTS[self._take()]
        if self._skip("["):
            return self._values("]", depth)
        if self._skip("{"):
            return self._object(depth)
        if not (self._token == "Map.from" or (self._skip("new") and self.kind == "name")):
            self.fail()
        self._take()
        self._expect("(")
        return next(iter(self._values(")", depth)), None)

    def _values(self, closing: str, depth: int) -> list[Any]:
        values = []
        while not self._skip(closing):
            values.append(None if self._token == "," else self.value(depth + 1))
            if self._token != closing:
                self._expect(",")
        return values

    def _object(self, depth: int) -> dict[str, Any]:
        fields = {}
        while not self._skip("}"):
            if self.kind not in ("string", "name", "number"):
                self.fail()
            key = _unquoted(self._take()) if self.kind == "string" else self._take()
            self._expect(":")
            fields[key] = self.value(depth + 1)
            if self._token != "}":
                self._expect(",")
        return fields

    def _take(self) -> str:
        """Move on to the next token, and return the one that was current."""
        taken, match = self._token, next(self._tokens)
        self.kind = match.lastgroup or "end"
        self._token, self._position = match[self.kind], match.start(self.kind)
        return taken

    def _skip(self, token: str) -> bool:
        return self._token == token and bool(self._take())

    def _expect(self, token: str) -> None:
        if not self._skip(token):
            self.fail()


def _unquoted(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]

    def character(match: re.Match[str]) -> str:
        return _ESCAPED.get(match[3], match[3]) if match[3] else chr(int(match[1] or match[2], 16))

    # An emoji is escaped as two surrogates, which the round trip joins.
    return _ESCAPE.sub(character, token[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
