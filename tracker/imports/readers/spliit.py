"""Spliit's export: a row for each expense, with each member's share of its cost. The payer's share is above zero."""

from decimal import Decimal

from games.formats.errors import FileError
from games.formats.spreadsheets import Row
from tracker.imports.readers.choices import Column
from tracker.imports.readers.cursor import SheetCursor
from tracker.imports.readers.headers import likely_amount
from tracker.imports.readers.vocabulary import tokens

_OWN_COLUMNS = {
    "date": Column.DATE,
    "description": Column.NIGHT,
    "category": Column.CATEGORY,
    "currency": Column.CURRENCY,
} | dict.fromkeys(
    ("cost", "originalcost", "originalcurrency", "conversionrate", "isreimbursement", "splitmode", ""), Column.IGNORED
)
_ROUNDING = Decimal("0.01")  # of each share


def _titles(header: list[str]) -> list[str]:
    return ["".join(tokens(title)) for title in header]


def is_spliit(header: list[str]) -> bool:
    return {"cost", "isreimbursement", "splitmode"} <= set(_titles(header))


def spliit_columns(header: list[str], with_text: list[int]) -> list[Column]:
    """Every column that is not Spliit's own is a member's, even the second of two with one title.

    `with_text` are the columns that hold text and no amount, such as the host's own remarks.
    """
    titles = _titles(header)
    return [
        _OWN_COLUMNS[title]
        if title in _OWN_COLUMNS and (titles.index(title) == place or not header[place])
        else Column.IGNORED
        if place in with_text
        else Column.NET
        for place, title in enumerate(titles)
    ]


class SpliitRows:
    def __init__(self, cursor: SheetCursor) -> None:
        if not is_spliit(cursor.shape.header):
            raise FileError("A Spliit export needs the columns Cost, Is Reimbursement and Split mode.")
        self._cursor, self._place = cursor, _titles(cursor.shape.header).index

    def is_reimbursement(self, cells: list[str]) -> bool:
        return cells[self._place("isreimbursement")].casefold() in ("yes", "true", "1")

    def is_split_evenly(self, cells: list[str]) -> bool:
        return cells[self._place("splitmode")].casefold() == "evenly"

    def nets(self, row: Row, shares: dict[int, Decimal]) -> dict[int, Decimal]:
        """What the row does to each balance, by column: the payer is owed the others' shares."""
        if not sum(shares.values()):  # the payer's share is half of the cost, or the figures are balances already
            return shares
        cost = likely_amount(row[1][self._place("cost")], self._cursor.point) or Decimal(0)
        if abs(abs(cost) - sum(map(abs, shares.values()))) > _ROUNDING * len(shares):
            raise FileError(f"Line {row[0]}: the shares in this Spliit export do not add up to the cost.")
        payers = [column for column, share in shares.items() if share * cost > 0]
        payers = payers or [column for column, share in shares.items() if not share]
        if len(payers) != 1:
            raise FileError(
                f"Line {row[0]}: Spliit does not say who paid when the payer has no share. "
                "Type the cost in the payer’s column."
            )
        others = {column: share for column, share in shares.items() if column != payers[0]}
        return others | {payers[0]: -sum(others.values(), Decimal(0))}
