"""Sheets in which each amount is the player's total so far, so that a night's result is the change."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from games.formats.errors import FileError
from tracker.clubs.names import name_key
from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Column, Kind, Layout
from tracker.imports.readers.headers import likely_amount
from tracker.imports.readers.parts import Item, ParsedSheet, Shape, totals_by_name

_LAYOUTS = (Layout.LONG, Layout.BY_PLAYER, Layout.BY_NIGHT)
# Results of separate nights differ from each other by about 1.4 times their own size. Totals differ by much less.
_SMALL_CHANGE = Decimal("0.9")
_MIN_CHANGES = 8


def read_running_totals(part: ParsedSheet, shape: Shape, names: Sequence[str], zero_places: list[int]) -> None:
    """Turn the part's items into changes if the host or the sheet says so, or else mark it if it only looks so.

    `names` are the sheet's and the file's. `zero_places` are the rows or columns that held nothing but zeros.
    """
    chosen = part.choices.running_totals
    if chosen is False or part.layout not in _LAYOUTS or Column.NET not in part.columns or len(part.items) < 2:
        return
    if any(not item.nets_only for item in part.items) and Column.CASH_OUT in part.columns and not chosen:
        return  # its results can be checked against its buy-ins and cash-outs
    titles = [title for title, role in zip(shape.header, part.columns, strict=True) if role == Column.NET]
    headings = [cell for _, cells in shape.above for cell in cells if cell]
    if part.layout != Layout.LONG:
        headings += shape.header[:1]
    if chosen or (_says_so(titles, headings) and not _is_added_up(part, shape)):
        _subtract_earlier_totals(part, zero_places)
        return
    is_vague = part.layout == Layout.LONG and any(
        words.occur_in(titles[0]) for words in (vocabulary.BALANCE, vocabulary.TOTAL)
    )
    is_mentioned = any(map(vocabulary.RUNNING.occur_in, (*names, *headings, *titles)))
    part.looks_like_totals = is_vague or is_mentioned or _changes_little(_in_order(part.items))


def _says_so(titles: list[str], headings: list[str]) -> bool:
    """A heading does not count if it, or a column's title, speaks of results too."""
    if all(map(vocabulary.RUNNING.occur_in, titles)):
        return True
    is_said = any(vocabulary.RUNNING.occur_in(each) and not vocabulary.NET.occur_in(each) for each in headings)
    return is_said and not any(map(vocabulary.NET.occur_in, titles))


def _is_added_up(part: ParsedSheet, shape: Shape) -> bool:
    """Whether unused cells hold the sum of each player's amounts, which suggests that those are results."""
    sums = set(totals_by_name(part.items).values())
    read = {sitting.line for item in part.items for sitting in item.sittings}
    unused = [place for place, role in enumerate(part.columns) if role == Column.IGNORED]
    lines = [cells for line, cells in shape.rows if line not in read]
    lines.append([cells[place] for _, cells in shape.rows for place in unused])
    return bool(sums) and any(sums <= {likely_amount(cell, part.decimal_mark) for cell in cells} for cells in lines)


def _in_order(items: list[Item]) -> list[Item]:
    """Earliest first. A sheet may have its newest night at the top."""
    days = [item.day for item in items if item.day]
    if days and days[0] > days[-1]:
        items = items[::-1]
    if all(item.day or item.kind == Kind.OPENING for item in items):
        return sorted(items, key=lambda item: item.day.toordinal() if item.day else 0)
    return items


def _changes_little(items: list[Item]) -> bool:
    amounts: dict[str, list[Decimal]] = {}
    for sitting in (sitting for item in items if item.kind == Kind.NIGHT for sitting in item.sittings):
        amounts.setdefault(name_key(sitting.nickname), []).append(sitting.net)
    steps = [step for each in amounts.values() for step in pairwise(each) if any(step)]
    change = sum(abs(after - before) for before, after in steps)
    size = sum(abs(before) + abs(after) for before, after in steps) / Decimal(2)
    return len(items) > 2 and len(steps) >= _MIN_CHANGES and change < _SMALL_CHANGE * size


def _subtract_earlier_totals(part: ParsedSheet, zero_places: list[int]) -> None:
    places = [item.place for item in part.items]
    if any(min(places) < place < max(places) for place in zero_places):
        raise FileError("Its running totals all go back to zero part of the way. Give each stretch a sheet of its own.")
    totals: dict[str, Decimal] = {}
    for item in _in_order(part.items):
        changes = []
        for sitting in item.sittings:
            key = name_key(sitting.nickname)
            change, totals[key] = sitting.net - totals.get(key, 0), sitting.net
            if change or part.layout == Layout.LONG:  # a grid repeats the total of someone who did not play
                changes.append(replace(sitting, net=change, disagrees=False))
        item.sittings = changes
    if unchanged := [item.where for item in part.items if not item.sittings]:
        part.notes.append(f"Left out (no total changed): {', '.join(unchanged)}.")
    part.items = [item for item in part.items if item.sittings]
    part.running_totals = True
    part.notes.append("It is read as running totals: a night’s result is the change from the player’s total before.")
