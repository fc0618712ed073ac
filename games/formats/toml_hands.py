"""Parsing one hand's TOML. Most of its lines recur from hand to hand, so each short line is parsed only once."""

import re
from itertools import chain
from typing import Any

import rtoml

HEADER = re.compile(r"""\n[ \t]*\[[ \t]*(?:[A-Za-z0-9][\w-]*|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?(?=\n)""")
_PLAIN_ACTIONS = re.compile(r"actions = \['([ -&(-~]*+(?:', '[ -&(-~]*+)*+)'\]")  # ASCII literal strings: no escapes
_LONGEST_CACHED = 120
_MOST_CACHED = 2**14
_Fields = tuple[tuple[str, Any], ...]


class _LineCache(dict[str, _Fields]):
    """Raises ValueError for a line that is not a plain `key = value` on its own."""

    def __missing__(self, line: str) -> _Fields:
        if actions := _PLAIN_ACTIONS.fullmatch(line):
            return (("actions", actions[1].split("', '")),)
        data = rtoml.loads(line)
        if data and (line.lstrip().startswith("[") or dict in map(type, data.values())):
            raise ValueError("The line makes a table.")
        fields = tuple(data.items())
        if len(self) >= _MOST_CACHED:
            self.clear()
        if len(line) <= _LONGEST_CACHED:
            self[line] = fields
        return fields


_fields_of_line = _LineCache().__getitem__


def load_hand(text: str) -> dict[str, Any]:
    """One hand's fields, without the header of its table. Its lists are shared between hands: do not change them.

    If each line is TOML on its own, with no table and no key twice, then the whole means what its lines do.
    """
    header = HEADER.match(text)
    try:
        fields = [*chain.from_iterable(map(_fields_of_line, text[header.end() if header else 0 :].split("\n")))]
    except (ValueError, OverflowError):
        pass  # parsing the whole reads a value of several lines, and gives an error its true line
    else:
        if len(data := dict(fields)) == len(fields):
            return data
    data = rtoml.loads(text)
    if len(data) == 1 and type(inner := next(iter(data.values()))) is dict:
        return inner
    return data
