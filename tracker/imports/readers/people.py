"""Groups rows by person. One person may have several nicknames and several site ids."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tracker.clubs.names import name_key
from tracker.imports.readers.parts import Item, Sitting


@dataclass(frozen=True)
class Person:
    sittings: list[Sitting]

    @property
    def spellings(self) -> list[str]:
        """The most used first."""
        return [spelling for spelling, _ in Counter(sitting.nickname for sitting in self.sittings).most_common()]

    @property
    def name(self) -> str:
        return self.spellings[0]


def group_people(items: Sequence[Item]) -> list[Person]:
    """Union-find: rows with the same name (ignoring case), or the same id within one ledger, are one person."""
    parent: dict[str, str] = {}

    def root(key: str) -> str:
        while parent.setdefault(key, key) != key:
            key = parent[key]
        return key

    for item in items:
        first_with_id: dict[str, str] = {}
        for sitting in item.sittings:
            if sitting.player_id:
                key = name_key(sitting.nickname)
                parent[root(key)] = root(first_with_id.setdefault(sitting.player_id, key))

    people: dict[str, Person] = {}
    for item in items:
        for sitting in item.sittings:
            people.setdefault(root(name_key(sitting.nickname)), Person([])).sittings.append(sitting)
    return list(people.values())
