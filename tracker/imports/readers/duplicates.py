"""Detects that an imported night duplicates one in the book, or another in the same import."""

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
_DISTINCTIVE_AMOUNTS = 4  # with this many different amounts, two nights will not match by chance


@dataclass(eq=False)
class ComparableItem:
    """A night or other item, from a file or the book, reduced to what the duplicate check compares."""

    description: str  # how a message names it
    kind: Kind
    day: date | None
    readings: list[Results]  # alternatives: a ledger may be in cents, and a booked night may have been corrected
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
    of: ComparableItem
    same: bool  # False if the results differ
    certain: bool = False  # the very same rows, on the same date


@dataclass
class Comparison:
    repeats: dict[Item, Repeat] = field(default_factory=dict)  # including those that the host says differ
    neighbours: dict[Item, ComparableItem] = field(
        default_factory=dict
    )  # another night of that date, with the same people


def _same_rows(new: ComparableItem, old: ComparableItem) -> bool:
    return new.fingerprint == old.fingerprint


def _same_results(new: ComparableItem, old: ComparableItem) -> bool:
    """Names differ from source to source, so it is the amounts that must agree."""
    return new.kind == old.kind and any(
        ours == theirs
        and ours
        and (len(set(ours)) >= _DISTINCTIVE_AMOUNTS or all(b.get(key, a[key]) == a[key] for key in a))
        for a, ours in zip(new.readings, new.amounts, strict=True)
        for b, theirs in zip(old.readings, old.amounts, strict=True)
    )


def _mostly_same(new: ComparableItem, old: ComparableItem, different_amounts: int) -> bool:
    for a, b in ((a, b) for a in new.readings for b in old.readings if new.kind == old.kind):
        agreed = [net for key, net in a.items() if b.get(key) == net]
        if 2 * len(agreed) >= max(len(a), len(b)) and len(set(agreed)) >= different_amounts:
            return True
    return False


def _same_people(new: ComparableItem, old: ComparableItem) -> bool:
    return new.kind == old.kind and 2 * len(new.players & old.players) >= max(len(new.players), len(old.players), 1)


class DuplicateIndex:
    """The book's items and those accepted so far in this import, by date, fingerprint and game id."""

    def __init__(self, book: Iterable[ComparableItem]) -> None:
        self._by_day: defaultdict[date | None, list[ComparableItem]] = defaultdict(list)
        self._by_identifier: defaultdict[str, list[ComparableItem]] = defaultdict(list)
        self._openings: list[ComparableItem] = []
        for known in book:
            self.add(known)

    def add(self, known: ComparableItem) -> None:
        self._by_day[known.day].append(known)
        for identifier in {known.fingerprint, known.game_id} - {""}:
            self._by_identifier[identifier].append(known)
        if known.kind == Kind.OPENING:
            self._openings.append(known)

    def near(self, new: ComparableItem, *days: int) -> list[ComparableItem]:
        """The items at these offsets in days. Two ledgers never match by date: a club may play twice in an evening."""
        if new.kind == Kind.OPENING:
            return self._openings
        near = [old for each in days for old in self._by_day.get(new.day + timedelta(each), ())] if new.day else []
        return [old for old in near if not (new.is_ledger and old.is_ledger)]

    def match(self, sheet: dict[Item, ComparableItem]) -> dict[Item, Repeat]:
        """Find a sheet's duplicates, surest rule first. An old night matches only once: a sheet may have two alike."""
        found: dict[Item, Repeat] = {}
        matched: set[ComparableItem] = set()

        def match_by(
            candidates: Callable[[ComparableItem], Iterable[ComparableItem]],
            fits: Callable[[ComparableItem, ComparableItem], object],
            same: bool,
        ) -> None:
            for item, new in sheet.items():
                if item not in found and (
                    old := next((o for o in candidates(new) if o not in matched and fits(new, o)), None)
                ):
                    certain = _same_rows(new, old) and (new.is_ledger or new.day == old.day)
                    found[item] = Repeat(old, same, certain)
                    matched.add(old)

        def same_fingerprint(new: ComparableItem) -> list[ComparableItem]:
            return self._by_identifier.get(new.fingerprint, [])

        def redated(new: ComparableItem, old: ComparableItem) -> bool:
            distinctive = len(set(new.amounts[0])) >= _DISTINCTIVE_AMOUNTS
            return distinctive or not (new.day and old.day) or (new.sheet, new.place) == (old.sheet, old.place)

        match_by(same_fingerprint, lambda new, old: new.is_ledger or new.day == old.day, True)
        match_by(lambda new: self._by_identifier.get(new.game_id, []), lambda new, old: True, False)
        match_by(lambda new: self.near(new, 0), _same_results, True)
        match_by(
            lambda new: self.near(new, -1, 1), lambda new, old: _same_rows(new, old) or _same_results(new, old), True
        )
        match_by(same_fingerprint, redated, True)
        # The remaining rules find a night that was edited after an earlier copy of the sheet was imported.
        sheets = {new.sheet for new in sheet.values()} | {old.sheet for old in matched if old.sheet}
        match_by(lambda new: self.near(new, 0), lambda new, old: _mostly_same(new, old, 2), False)
        match_by(lambda new: self.near(new, -1, 1), lambda new, old: _mostly_same(new, old, 3), False)
        match_by(
            lambda new: self.near(new, 0),
            lambda new, old: (old.sheet in sheets or new.kind == Kind.OPENING) and _same_people(new, old),
            False,
        )
        return found


def compare(
    parts: Sequence[ParsedSheet],
    book: Iterable[ComparableItem] = (),
    day_of: Callable[[Item], date | None] = lambda item: item.utc_day,
    player_key: Callable[[str], str] = lambda key: key,
    is_different: Callable[[Item, Repeat], bool] = lambda item, repeat: item.place in item.part.choices.different,
) -> Comparison:
    """Find duplicates. `player_key` maps a name to its player. Of two copies in one import, the fuller is kept."""
    index, found = DuplicateIndex(book), Comparison()
    used = [part for part in parts if not part.skipped]
    for part in sorted(used, key=lambda part: (not part.is_ledger, any(item.nets_only for item in part.items))):
        sheet = {item: _comparable(item, day_of(item), player_key) for item in part.items}
        repeats = index.match(sheet)
        found.repeats |= repeats
        matched = {repeat.of for repeat in repeats.values()}
        for item, new in sheet.items():
            near = [] if item in repeats or new.kind != Kind.NIGHT else index.near(new, 0)
            if old := next((old for old in near if old not in matched and _same_people(new, old)), None):
                found.neighbours[item] = old
        for item, new in sheet.items():
            if item not in repeats or is_different(item, repeats[item]):
                index.add(new)
    return found


def _comparable(item: Item, day: date | None, player_key: Callable[[str], str]) -> ComparableItem:
    nets: Results = {}
    for person in group_people([item]):
        key = player_key(name_key(person.name))
        nets[key] = nets.get(key, 0) + sum((sitting.net for sitting in person.sittings), Decimal(0))
    scales = (0, -2) if item.part.is_ledger else (0,)
    readings = [{key: net.scaleb(scale) for key, net in nets.items() if net} for scale in scales]
    part = item.part
    return ComparableItem(
        item.name, item.kind, day, readings, item.fingerprint, item.game_id, part.name, item.place, part.is_ledger
    )
