"""The building blocks with which each file in `rows/` declares what its app stores in a club file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model, Q

from tracker.clubs.models import Club, User
from tracker.clubs.roster import Roster
from tracker.exports.club_file.validation import require

Row = dict[str, Any]


@dataclass(frozen=True)
class Exporting:
    """What a `dump` or `select` function knows about the export in progress."""

    club: Club
    roster: Roster
    own_player_id: int | None  # the player of the account that is exporting


class Importing:
    """The import in progress. Rows of one type are buffered, and saved in bulk."""

    club: Club  # set as soon as the first row is read

    def __init__(self, user: User, version: int) -> None:
        self.user = user
        self.version = version  # of the file
        self.ids: defaultdict[str, dict[int, int]] = defaultdict(dict)  # row type -> id in the file -> new id
        self.row_type = ""
        self.unsaved: dict[int, Model] = {}  # of that row type, by id in the file
        self._children: defaultdict[Any, list[Model]] = defaultdict(list)

    def new_id(self, row_type: str, file_id: Any) -> int:
        """The database id of a row that stands earlier in the file."""
        if row_type == self.row_type and file_id in self.unsaved:
            self.flush()
        known = isinstance(file_id, int) and file_id in self.ids[row_type]
        require(known, f"It names a {row_type} that is not above it in the file.")
        return self.ids[row_type][file_id]

    def count(self, row_type: str) -> int:
        """How many rows of this type have been read, not counting the current one."""
        return len(self.ids[row_type]) + (len(self.unsaved) if row_type == self.row_type else 0)

    def add_child(self, child: Model) -> None:
        """Save `child` after the current row, to which it may point."""
        self._children[type(child)].append(child)

    def flush(self) -> None:
        if self.unsaved:
            objects = list(self.unsaved.values())
            type(objects[0])._default_manager.bulk_create(objects)
        for model, children in self._children.items():
            model._default_manager.bulk_create(children)
        self.ids[self.row_type] |= {file_id: new.pk for file_id, new in self.unsaved.items()}
        self.unsaved = {}
        self._children.clear()


@dataclass(frozen=True)
class Key:
    """One key of a row. Once released, its `name` never changes: if the model's field is renamed, set `field`."""

    name: str
    field: str = ""  # the model's field, if it is not called `name`
    since: int = 1  # the first version of the file that has the key
    older: Any = ...  # its stored value in files before `since`, or a function of the row that gives it
    dump: Callable[[Any, Exporting], Any] | None = None  # object -> stored value, instead of the field's value
    load: Callable[[Any, Any, Importing], None] | None = None  # checks the stored value and puts it on the object
    embeds: Mapping[type[Model], str] | None = None  # other models held within the value, with their fields' names

    def __post_init__(self) -> None:
        if self.since > 1 and self.older is ...:
            raise TypeError(f"The key “{self.name}” needs `older`: its value in files before version {self.since}.")

    @property
    def field_name(self) -> str:
        return self.field or self.name


def keys(names: str) -> list[Key]:
    """Keys that their row type has always had, each held by the model's field of the same name."""
    return [Key(name) for name in names.split()]


@dataclass(frozen=True)
class RowType:
    name: str  # stored in each row, so it never changes
    model: Any
    keys: Sequence[Key]
    left_out: Mapping[str, str] = field(default_factory=dict)  # names of fields, space-separated -> the reason
    check: Callable[[Any, Importing], None] | None = None  # checks what types cannot, and fills in derived fields
    club_lookup: str = "club"  # from the model to its club
    only: Q = field(default_factory=Q)
    prefetch: Sequence[str] = ()
    select: Callable[[Exporting], Iterable[Any]] | None = None  # the objects to export, instead of the three above

    def field_of(self, key: Key) -> Any:
        return self.model._meta.get_field(key.field_name)


@dataclass(frozen=True)
class Section:
    """One app's part of the file."""

    rows: Sequence[RowType] = ()  # a row may refer only to rows above it
    left_out: Mapping[Any, str] = field(default_factory=dict)  # a model, or a whole app's label -> the reason
    audit: Callable[[Importing], None] | None = None  # runs when every row is saved; raises ValueError to refuse
