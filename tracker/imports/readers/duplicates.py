"""Telling that a night is one that is already there, from whatever source."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from tracker.clubs.names import name_key
from tracker.imports.readers.choices import Kind
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.readers.people import group_people

Results = dict[str, Decimal]  # by the key of a player's name, without zeros
_TELLING = 4  # different amounts, past which two nights do not agree by chance


@dataclass(eq=False)
class Known:
    """A night, or another item, as it is compared."""

    told: str  # how a message names it
    kind: Kind
    day: date | None
    readings: list[Results]  # a ledger's unit is not known, and a night in the book may have been corrected
    fingerprint: str = ""
    game_id: str = ""
    sheet: str = ""  # the name of the sheet that it came from
    place: int = 0
    is_ledger: bool = False
    in_book: bool = False
    from_log: bool = False

    @cached_property
    def amounts(self) -> list[list[Decimal]]:
        return [sorted(each.values()) for each in self.readings]

    @cached_property
    def players(self) -> set[str]:
        return {key for each in self.readings for key in each}


@dataclass(frozen=True)
class Repeat:
    of: Known
    same: bool  # False if the results differ
    certain: bool = False  # the very same rows, on the same date


@dataclass
class Comparison:
    repeats: dict[Item, Repeat] = field(default_factory=dict)  # those that the host says are different too
    neighbours: dict[Item, Known] = field(default_factory=dict)  # another night of that date, with the same people


def _same_rows(new: Known, old: Known) -> bool:
    return new.fingerprint == old.fingerprint


def _same_results(new: Known, old: Known) -> bool:
    """Names differ from source to source, so it is the amounts that must agree."""
    return new.kind == old.kind and any(
        ours == theirs and ours and (len(set(ours)) >= _TELLING or all(b.get(key, a[key]) == a[key] for key in a))
        for a, ours in zip(new.readings, new.amounts, strict=True)
        for b, theirs in zip(old.readings, old.amounts, strict=True)
    )


def _mostly_same(new: Known, old: Known, different_amounts: int) -> bool:
    for a, b in ((a, b) for a in new.readings for b in old.readings if new.kind == old.kind):
        agreed = [net for key, net in a.items() if b.get(key) == net]
        if 2 * len(agreed) >= max(len(a), len(b)) and len(set(agreed)) >= different_amounts:
            return True
    return False


def _same_people(new: Known, old: Known) -> bool:
    return new.kind == old.kind and 2 * len(new.players & old.players) >= max(len(new.players), len(old.players), 1)


class Memory:
    """What is in the book, and what this import has taken so far."""

    def __init__(self, book: Iterable[Known]) -> None:
        self._by_day: defaultdict[date | None, list[Known]] = defaultdict(list)
        self._by_mark: defaultdict[str, list[Known]] = defaultdict(list)
        self._openings: list[Known] = []
        for known in book:
            self.add(known)

    def add(self, known: Known) -> None:
        self._by_day[known.day].append(known)
        for mark in {known.fingerprint, known.game_id} - {""}:
            self._by_mark[mark].append(known)
        self._openings += [known] * (known.kind == Kind.OPENING)

    def near(self, new: Known, *days: int) -> list[Known]:
        """Two ledgers are told apart by their rows and ids alone: a club may play two games in an evening."""
        if new.kind == Kind.OPENING:
            return self._openings
        near = [old for each in days for old in self._by_day.get(new.day + timedelta(each), ())] if new.day else []
        return [old for old in near if not (new.is_ledger and old.is_ledger)]

    def match(self, sheet: dict[Item, Known]) -> dict[Item, Repeat]:
        """The surest matches first. Each old night stands for only one of a sheet's, which may well have two alike."""
        found: dict[Item, Repeat] = {}
        taken: set[Known] = set()

        def pair(among: Callable[[Known], Iterable[Known]], fits: Callable[[Known, Known], object], same: bool) -> None:
            for item, new in sheet.items():
                if item not in found and (
                    old := next((o for o in among(new) if o not in taken and fits(new, o)), None)
                ):
                    certain = _same_rows(new, old) and (new.is_ledger or new.day == old.day)
                    found[item] = Repeat(old, same, certain)
                    taken.add(old)

        def marked(new: Known) -> list[Known]:
            return self._by_mark.get(new.fingerprint, [])

        def redated(new: Known, old: Known) -> bool:
            telling = len(set(new.amounts[0])) >= _TELLING
            return telling or not (new.day and old.day) or (new.sheet, new.place) == (old.sheet, old.place)

        pair(marked, lambda new, old: new.is_ledger or new.day == old.day, True)
        pair(lambda new: self._by_mark.get(new.game_id, []), lambda new, old: True, False)
        pair(lambda new: self.near(new, 0), _same_results, True)
        pair(lambda new: self.near(new, -1, 1), lambda new, old: _same_rows(new, old) or _same_results(new, old), True)
        pair(marked, redated, True)
        # A night of this very sheet that has been edited since.
        sheets = {new.sheet for new in sheet.values()} | {old.sheet for old in taken if old.sheet}
        pair(lambda new: self.near(new, 0), lambda new, old: _mostly_same(new, old, 2), False)
        pair(lambda new: self.near(new, -1, 1), lambda new, old: _mostly_same(new, old, 3), False)
        pair(
            lambda new: self.near(new, 0),
            lambda new, old: (old.sheet in sheets or new.kind == Kind.OPENING) and _same_people(new, old),
            False,
        )
        return found


def compare(
    parts: Sequence[ParsedSheet],
    book: Iterable[Known] = (),
    day_of: Callable[[Item], date | None] = lambda item: item.utc_day,
    who: Callable[[str], str] = lambda key: key,
    is_different: Callable[[Item, Repeat], bool] = lambda item, repeat: item.place in item.part.choices.different,
) -> Comparison:
    """`who` gives the player that a name stands for. Of two sources in one import, the one that says more is kept."""
    memory, found = Memory(book), Comparison()
    used = [part for part in parts if not part.skipped]
    for part in sorted(used, key=lambda part: (not part.is_ledger, any(item.nets_only for item in part.items))):
        sheet = {item: _known(item, day_of(item), who) for item in part.items}
        repeats = memory.match(sheet)
        found.repeats |= repeats
        taken = {repeat.of for repeat in repeats.values()}
        for item, new in sheet.items():
            near = [] if item in repeats or new.kind != Kind.NIGHT else memory.near(new, 0)
            if old := next((old for old in near if old not in taken and _same_people(new, old)), None):
                found.neighbours[item] = old
        for item, new in sheet.items():
            if item not in repeats or is_different(item, repeats[item]):
                memory.add(new)
    return found


def _known(item: Item, day: date | None, who: Callable[[str], str]) -> Known:
    nets: Results = {}
    for person in group_people([item]):
        key = who(name_key(person.name))
        nets[key] = nets.get(key, 0) + sum((sitting.net for sitting in person.sittings), Decimal(0))
    scales = (0, -2) if item.part.is_ledger else (0,)
    readings = [{key: net.scaleb(scale) for key, net in nets.items() if net} for scale in scales]
    part = item.part
    return Known(
        item.name, item.kind, day, readings, item.fingerprint, item.game_id, part.name, item.place, part.is_ledger
    )
