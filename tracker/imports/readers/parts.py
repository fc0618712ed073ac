"""The result of reading a file: a ParsedSheet ("part") per sheet, whose Items are nights or other entries."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.clubs.names import MAX_NAME, name_key, tidy_name
from tracker.imports.readers.choices import Choices, Column, Kind, Layout, QuestionError
from tracker.imports.readers.tournaments import PlayedTournament

MAX_ID = 60
SPREADSHEET_ERROR = re.compile(r"#[A-ZÀ-ÞА-Я¡¿/0_]+[?!]|#N/[AD]|#NV|Err:\d+")


@dataclass(frozen=True)
class Sitting:
    """One player's row in an item."""

    line: int
    nickname: str
    net: Decimal
    buy_in: Decimal | None = None
    player_id: str = ""
    began: datetime | None = None
    ended: datetime | None = None
    disagrees: bool = False  # `net` is not what the other columns give


@dataclass(eq=False)
class Item:
    """A night, or something else that moves balances. Amounts are in the file's unit."""

    part: "ParsedSheet" = field(repr=False)
    place: int  # its first line or its column, which identifies it within the sheet
    where: str  # such as "line 7", or blank if the item is the whole sheet
    sittings: list[Sitting]
    day: date | None
    kind: Kind = Kind.NIGHT
    label: str = ""
    began: datetime | None = None  # a ledger has this in place of a day, which depends on the club's time zone
    game_id: str = ""
    tournament: PlayedTournament | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.part.name}, {self.where}" if self.where else self.part.name

    @property
    def utc_day(self) -> date | None:
        return self.began.date() if self.began else self.day

    @property
    def gap(self) -> Decimal:
        return sum((sitting.net for sitting in self.sittings), Decimal(0))

    @property
    def nets_only(self) -> bool:
        return any(sitting.buy_in is None for sitting in self.sittings)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the rows that ignores their order and formatting. It is stored, so it must not change."""
        rows: list[tuple[str, ...]]
        if self.part.is_ledger:
            rows = [
                (
                    name_key(s.nickname),
                    f"{s.buy_in or 0:.3f}",
                    f"{s.net + 0:.3f}",
                    f"{s.began:%F %R}" if s.began else "",
                )
                for s in self.sittings
            ]
        else:
            rows = [(key, f"{net:.5f}") for key, net in totals_by_name([self]).items()]
        return hashlib.sha256(ascii(sorted(rows)).encode()).hexdigest()


@dataclass(frozen=True)
class Shape:
    """A sheet's rows, all of one width, split at its header."""

    above: list[Row]
    header_line: int
    header: list[str]
    rows: list[Row]
    overlong: list[int]  # lines with more cells than the header
    upper_header_line: int | None = None  # if the header has two rows

    @property
    def sample(self) -> list[Row]:
        return [(line, [cell[:60] for cell in cells]) for line, cells in self.rows[:5]]

    def title(self, column: int) -> str:
        return tidy_name(self.header[column])[:40] or f"column {column_letters(column)}"


@dataclass(eq=False)
class ParsedSheet:
    """A CSV file or one sheet of a workbook, and how it was read."""

    name: str
    file: int  # positions, from 0
    sheet: int
    choices: Choices
    tab: str = ""  # its name in a workbook
    layout: Layout | None = None  # None if it holds no table
    shape: Shape | None = None
    columns: list[Column] = field(default_factory=list)
    date_order: str | None = None  # None if it makes no difference
    decimal_mark: str | None = None
    currency: str | None = None
    encoding: str | None = None  # the one that it was read in; None for a workbook
    running_totals: bool = False  # it was read as running totals
    looks_like_totals: bool = False  # it may hold running totals, but nothing says so, and it was read as results
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: str | None = None  # the reason, if the sheet is left out
    money_problem: FileError | None = None
    date_problem: FileError | None = None  # matters only to a caller that needs the dates

    @property
    def is_ledger(self) -> bool:
        return self.layout == Layout.LEDGER

    @property
    def problem(self) -> FileError | None:
        return None if self.skipped else self.money_problem or self.date_problem

    @property
    def asks(self) -> str | None:
        return self.problem.asks if isinstance(self.problem, QuestionError) else None


def totals_by_name(items: Sequence[Item]) -> dict[str, Decimal]:
    """By the key of each name, without zeros."""
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for sitting in (sitting for item in items for sitting in item.sittings):
        totals[name_key(sitting.nickname)] += sitting.net
    return {key: total for key, total in totals.items() if total}


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet, from its position."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def id_in(cell: str) -> str:
    """A player's id, or blank if the cell holds a mark such as - or #N/A."""
    text = tidy_name(cell).lstrip("'")[:MAX_ID]
    is_mark = SPREADSHEET_ERROR.fullmatch(text) or not re.search(r"[^\W_]", text) or text.casefold() in ("n/a", "none")
    return "" if is_mark else text


def name_in(cell: str, where: str) -> str:
    """Read a player's name, without the apostrophe that stops a spreadsheet from taking it for a formula."""
    name = re.sub(r"^'(?=[=+@-])", "", tidy_name(cell))
    if not name or len(name) > MAX_NAME:
        raise FileError(f"{where}: a name needs 1 to {MAX_NAME} characters.")
    if SPREADSHEET_ERROR.fullmatch(name):
        raise FileError(f"{where}: a spreadsheet has replaced the name with {name}. Type it in.")
    return name
