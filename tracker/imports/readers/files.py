"""The entry point for reading ledgers and spreadsheets, used by the page, the API and the commands."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.formats.errors import FileError
from games.formats.spreadsheets import Grid, check_file, grids_of
from games.formats.text import decode
from games.formats.workbooks import MAX_SHEETS
from tracker.clubs.names import name_key, tidy_name
from tracker.imports.readers import vocabulary
from tracker.imports.readers.choices import Choices, Layout
from tracker.imports.readers.dates import is_date, is_full_date, orders_of
from tracker.imports.readers.donkhouse import Session, find_sessions, read_session
from tracker.imports.readers.headers import has_table
from tracker.imports.readers.parts import Item, ParsedSheet, totals_by_name
from tracker.imports.readers.pokernow import find_ledger, game_id_of, read_ledger
from tracker.imports.readers.sheets import read_sheet, refuse_personal_records
from tracker.imports.readers.tournament_director import is_tournament, read_tournament

MAX_FILES = 500
MAX_RESULTS = 10_000
MAX_ITEMS = 2000
MAX_NAMES = 500
_FEWER = "Give fewer files at a time, or split the sheet."

NewPart = Callable[[str, int, str | None], ParsedSheet]  # from its name, its position in the file and its encoding


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    choices: Mapping[int, Choices] = field(default_factory=dict)  # by the position of a sheet
    usual: Choices = field(default_factory=Choices)  # for the other sheets
    skipped: Sequence[str] = ()  # sheets' names

    @property
    def stem(self) -> str:
        return re.sub(r"\.[A-Za-z]{3,4}$", "", self.name)

    @property
    def encoding(self) -> str | None:
        """The one that the host chose, if any."""
        return next((each.encoding for each in (*self.choices.values(), self.usual) if each.encoding), None)


def read_files(files: Sequence[File]) -> list[ParsedSheet]:
    """Read all of them or none. The error has a line for each file that no choice could make usable.

    A problem that the host can fix with a choice is not raised, but stored as that sheet's `problem`.
    """
    if not 1 <= len(files) <= MAX_FILES:
        raise FileError(f"Choose 1 to {MAX_FILES} files.")
    parts: list[ParsedSheet] = []
    problems = []
    for position, file in enumerate(files):
        try:
            parts += _read_file(position, file, files)
        except FileError as error:
            problems.append(f"{file.name}: {error}")
        items = items_of(parts)
        if sum(len(item.sittings) for item in items) > MAX_RESULTS:
            raise FileError(f"One import takes at most {MAX_RESULTS:,} rows of results. {_FEWER}")
        if len(items) > MAX_ITEMS:
            raise FileError(f"One import takes at most {MAX_ITEMS:,} nights. {_FEWER}")
    if problems:
        raise FileError("\n".join(problems))
    if len({name_key(sitting.nickname) for item in items for sitting in item.sittings}) > MAX_NAMES:
        raise FileError(f"One import takes at most {MAX_NAMES} names. {_FEWER}")
    return parts


def items_of(parts: Sequence[ParsedSheet]) -> list[Item]:
    return [item for part in parts if not part.skipped for item in part.items]


def _usual_orders(files: Sequence[File], grids: Sequence[Grid]) -> list[str]:
    """The date orders that fit all the files' names and the host's answers: 7_15_25 shows that 7_4_25 is in July."""
    answered = {each.date_order for file in files for each in file.choices.values() if each.date_order}
    names = [*(file.stem for file in files), *(grid.name for grid in grids)]
    orders = orders_of(filter(is_full_date, names))
    return list(answered) if len(answered) == 1 and answered < set(orders) else orders


def _read_file(position: int, file: File, files: Sequence[File]) -> list[ParsedSheet]:
    def new_part(name: str, place: int, encoding: str | None) -> ParsedSheet:
        part = ParsedSheet(name, position, place, file.choices.get(place, file.usual), encoding=encoding)
        if encoding and not (encoding.startswith("utf") or file.encoding or file.data.isascii()):
            part.notes.append(f"It is not UTF-8, and was read as {encoding}. Check the names.")
        return part

    check_file(file.data)
    if is_tournament(file.data):
        text, encoding = decode(file.data, file.encoding)
        parts = [new_part(file.name, 0, encoding)]
        read_tournament(parts[0], text)
    else:
        parts = _read_grids(file, files, new_part)
    for part in parts:
        if part.choices.skip:
            part.skipped = "You chose to leave it out."
    if not any(part.layout or part.money_problem for part in parts):
        raise FileError("It is not a ledger or a tournament’s file, and has no table of players and amounts.")
    _skip_totals(parts)
    return parts


def _read_grids(file: File, files: Sequence[File], new_part: NewPart) -> list[ParsedSheet]:
    grids = grids_of(file.data, file.encoding)
    orders, parts = _usual_orders(files, grids), []
    several = sum(bool(grid.rows) for grid in grids) > 1
    for place, grid in enumerate(grids):
        if not grid.rows:
            continue
        part = new_part(f"{file.name}, sheet {tidy_name(grid.name)}" if several else file.name, place, grid.encoding)
        part.tab, own = grid.name, [part]
        try:
            refuse_personal_records(grid)
            if table := find_ledger(grid):
                read_ledger(part, table, "" if several else game_id_of(file.name))
            elif sessions := find_sessions(grid):
                own = _read_sessions(part, sessions, new_part)
            elif has_table(grid):
                read_sheet(part, grid, [each for each in (grid.name, file.stem) if each], orders)
            else:
                part.skipped = "It has no table of players and amounts."
        except FileError as error:
            if not several:
                raise
            part.money_problem = error
        if name_key(grid.name) in map(name_key, file.skipped):
            for each in own:
                each.choices = replace(each.choices, skip=True)
        elif several and part.choices.skip is None and vocabulary.SUMMARY.occur_in(grid.name) and not _is_dated(part):
            part.skipped = "By its name it sums up the other sheets."
        parts += own
    return parts


def _read_sessions(whole: ParsedSheet, sessions: list[Session], new_part: NewPart) -> list[ParsedSheet]:
    """Each session of a Donkhouse ledger is a part of its own, so that it can be dated or left out on its own."""
    parts = []
    for count, session in enumerate(sessions):
        name = f"{whole.name}, session {count + 1}" if len(sessions) > 1 else whole.name
        parts.append(new_part(name, whole.sheet + count * MAX_SHEETS, whole.encoding))
        read_session(parts[-1], session)
    return parts


def _is_dated(part: ParsedSheet) -> bool:
    return part.layout not in (Layout.ONE_NIGHT, Layout.OPENING) and any(item.day for item in part.items)


def _skip_totals(parts: list[ParsedSheet]) -> None:
    """Skip a sheet that holds each player's total over the other sheets, since it would count every night twice."""
    items = items_of(parts)
    totals = totals_by_name(items)
    nights = Counter(key for item in items for key in totals_by_name([item]))
    for part in reversed(parts):
        if len(part.items) != 1 or part.skipped or not part.shape or part.choices.skip is False:
            continue
        # Two sheets of one night each, with their own dates, are left to the duplicate check.
        if len(items) < 2 or (len(items) == 2 and part.items[0].day):
            continue
        own = totals_by_name(part.items)
        agreed = [key for key, total in own.items() if totals.get(key) == 2 * total]
        # A name that is misspelt on some night spoils that player's total, so most of them are enough.
        mostly = 2 * len(agreed) >= len(own) and any(nights[key] > 2 for key in agreed)
        if len(agreed) == len(own) == len(totals) or (mostly and not is_date(part.tab)):
            part.skipped = "Its amounts are the totals of the other sheets."
            return
