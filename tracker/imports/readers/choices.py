"""The host's choices about how a sheet is read. Whatever they do not choose is guessed, or else asked."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self

from games.formats.errors import FileError
from games.formats.text import ENCODINGS as ENCODINGS


class Layout(StrEnum):
    LEDGER = "ledger"
    LONG = "long"
    BY_PLAYER = "by-player"
    BY_NIGHT = "by-night"
    SPLITWISE = "splitwise"
    ONE_NIGHT = "one-night"
    OPENING = "opening"
    SPLIIT = "spliit"
    DONKHOUSE = "donkhouse"
    TOURNAMENT = "tournament"


class Column(StrEnum):
    IGNORED = "ignored"
    PLAYER = "player"
    DATE = "date"
    NIGHT = "night"
    BUY_IN = "buy-in"
    REBUYS = "rebuys"
    CASH_OUT = "cash-out"
    NET = "net"
    OWES = "owes"
    CATEGORY = "category"
    CURRENCY = "currency"
    PLAYER_ID = "player-id"


class Kind(StrEnum):
    NIGHT = "night"
    PAYMENT = "payment"
    EXPENSE = "expense"
    OPENING = "opening"


LAYOUTS = {  # those that a host can choose
    Layout.LONG: "A row for each player and night",
    Layout.BY_PLAYER: "A column for each player",
    Layout.BY_NIGHT: "A column for each night",
    Layout.ONE_NIGHT: "One night",
    Layout.SPLITWISE: "A Splitwise export",
    Layout.SPLIIT: "A Spliit export",
    Layout.OPENING: "Opening balances",
}
LAYOUT_NAMES = LAYOUTS | {
    Layout.LEDGER: "A PokerNow ledger",
    Layout.DONKHOUSE: "A Donkhouse ledger",
    Layout.TOURNAMENT: "A tournament from The Tournament Director",
}
COLUMNS = {
    Column.IGNORED: "Not used",
    Column.PLAYER: "Player",
    Column.PLAYER_ID: "Player’s id",
    Column.DATE: "Date",
    Column.NIGHT: "Which night",
    Column.BUY_IN: "Buy-in",
    Column.REBUYS: "Rebuy count",
    Column.CASH_OUT: "Cash-out",
    Column.NET: "Result",
    Column.OWES: "Lost or owes",
    Column.CATEGORY: "Category",
    Column.CURRENCY: "Currency",
}
KINDS = {Kind.NIGHT: "Night", Kind.PAYMENT: "Payment", Kind.EXPENSE: "Expense", Kind.OPENING: "Opening balances"}
DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
DECIMAL_MARKS = {".": "A point, as in 1,200.50", ",": "A comma, as in 1.200,50"}
MONEY = (Column.BUY_IN, Column.REBUYS, Column.CASH_OUT, Column.NET, Column.OWES)


class QuestionError(FileError):
    """The file can be read in more than one way. `asks` names the choice that settles it."""

    def __init__(self, message: str, asks: str) -> None:
        super().__init__(message)
        self.asks = asks


@dataclass(frozen=True)
class Choices:
    layout: Layout | None = None
    header_line: int | None = None  # 0 if there is no header
    columns: Sequence[Column] | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    date: datetime.date | None = None  # where the sheet has none; or its first, where its dates have no year
    cents: bool = False
    any_currency: bool = False  # take its amounts as the club's currency, whatever it says
    skip: bool | None = None
    kinds: Mapping[int, Kind] = field(default_factory=dict)  # by an item's place
    different: Sequence[int] = ()  # the places of items that look like repeats, and are not
    encoding: str | None = None  # of the whole file, so the same on each of its sheets
    running_totals: bool | None = None  # each amount is the player's total so far, and not one night's result

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "date": self.date and self.date.isoformat(),
            "kinds": {str(place): kind for place, kind in self.kinds.items()},
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        typed = {
            "layout": stored["layout"] and Layout(stored["layout"]),
            "columns": stored["columns"] and [Column(each) for each in stored["columns"]],
            "date": stored["date"] and datetime.date.fromisoformat(stored["date"]),
            "kinds": {int(place): Kind(kind) for place, kind in stored["kinds"].items()},
        }
        return cls(**{**stored, **typed})
