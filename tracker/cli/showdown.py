"""`homegame showdown`"""

import json
from argparse import Namespace
from decimal import Decimal, InvalidOperation
from typing import Any

from games import HandError, Ruling, judge
from games.formats.errors import FileError
from games.formats.showdown_json import read_showdown, write_outcome
from games.formats.text import decode
from tracker.cli.terminal import UsageError, read_file, say

MAX_BYTES = 20 * 2**20


def run(args: Namespace) -> int:
    name, data = read_file(args.file, MAX_BYTES)
    lines = []
    for place, item in enumerate(_load(name, data), 1):
        try:
            ruling = judge(read_showdown(item))
            if ruling.error:
                raise ruling.error
        except HandError as error:
            raise UsageError(f"{name}, showdown {place}: {error}") from None
        lines.append(json.dumps(_as_json(ruling)) if args.json else _in_words(ruling))
    for line in lines:  # only now, so that a bad file prints no answer at all
        say(line)
    return 0


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise FileError(f"The key “{key}” is given twice, with different values.")
        found[key] = value
    return found


def _load(name: str, data: bytes) -> list[object]:
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name}: It is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not data.strip():
        raise UsageError(f"{name}: It is empty.")
    try:
        loaded = json.loads(decode(data)[0], parse_float=Decimal, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        raise UsageError(f"{name}: It is not JSON. Line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except FileError as error:
        raise UsageError(f"{name}: {error}") from None
    except (ValueError, InvalidOperation, RecursionError):
        raise UsageError(f"{name}: It has a number that is too long, or lists nested too deep.") from None
    if loaded == []:
        raise UsageError(f"{name}: The list has no showdown in it.")
    return loaded if isinstance(loaded, list) else [loaded]


def _as_json(ruling: Ruling) -> dict[str, Any]:
    assert ruling.outcome
    return write_outcome(ruling.outcome) | {"verdict": ruling.verdict, "reason": ruling.reason}


def _in_words(ruling: Ruling) -> str:
    outcome = ruling.outcome
    assert outcome
    gets = ", ".join(f"{name} gets {amount}" for name, amount in outcome.payouts.items() if amount)
    parts = [f"{gets}." if gets else "Nobody gets anything."]
    if outcome.carried:
        parts.append(f"{outcome.carried} carries to the next pot.")
    parts += [f"{name} owes the next pot {amount}." for name, amount in outcome.matches.items()]
    parts += [f"{amount} goes back to {name}, uncalled." for name, amount in outcome.returned.items()]
    parts += [f"{pot.name} of {pot.amount}: {' '.join(award.why for award in pot.awards)}" for pot in outcome.pots]
    if ruling.verdict != "unchecked":
        parts.append(f"Mispaid: {ruling.reason}" if ruling.owed else "It was paid correctly.")
    return " ".join([*parts, *outcome.warnings]).replace("\n", " ")
