"""Grids in which each player, or each night, has a column of buy-ins and a column of cash-outs."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Column

_ROLES = {
    Column.BUY_IN: vocabulary.BUY_IN,
    Column.CASH_OUT: vocabulary.CASH_OUT,
    Column.NET: vocabulary.NET,
    Column.REBUYS: vocabulary.REBUY,
}
_WORD_BREAK = re.compile(r"[\s_:/(\[–-]+|(?<=[a-z])(?=[A-Z])")
_PUNCTUATION = " \t\n_:/–-"


def role_named(title: str) -> Column | None:
    return next((role for role, words in _ROLES.items() if words.are(title)), None)


def split_title(title: str) -> tuple[str, Column] | None:
    """Split a title such as "Ana buy-in" or "Out 14/3" into whose or which night's it is, and what it holds."""
    if role_named(title):
        return None
    breaks = list(_WORD_BREAK.finditer(title[:100]))
    splits = [(title[: each.start()], title[each.end() :]) for each in breaks]
    splits += [(title[each.start() :], title[: each.start()]) for each in reversed(breaks)]
    for rest, word in splits:
        if (role := role_named(word)) and (label := _without_brackets(rest.strip(_PUNCTUATION))):
            return label, role
    return None


def _without_brackets(label: str) -> str:
    return label[1:-1] if label[:1] + label[-1:] in ("()", "[]") else label


def find_pairs(header: Sequence[str]) -> dict[str, dict[int, Column]]:
    """For each name or date that has both columns, the role of each of its columns. Rebuys count as buy-ins."""
    groups: defaultdict[str, dict[int, Column]] = defaultdict(dict)
    for place, title in enumerate(header):
        if (found := split_title(title)) and found[1] != Column.NET and not vocabulary.TOTAL.are(found[0]):
            groups[found[0].casefold()][place] = Column.BUY_IN if found[1] == Column.REBUYS else found[1]
    return groups if any(len(set(roles.values())) == 2 for roles in groups.values()) else {}


def merge_header_rows(upper: list[str], lower: list[str]) -> list[str] | None:
    """Join a header of two rows, where a merged cell with a name or a date stands over In and Out."""
    roles = [role_named(cell) for cell in lower]
    side_by_side = sum(map(vocabulary.PLAYER.are, lower)) > 1
    if roles.count(Column.BUY_IN) < 2 or roles.count(Column.CASH_OUT) < 2 or side_by_side:
        return None
    titles, label = [], ""
    for above, below, role in zip(upper, lower, roles, strict=True):
        label = (above or label) if role else ""
        titles.append(f"{label} {below}" if label else below or above)
    return titles if len(find_pairs(titles)) > 1 else None
