"""Reading Poker Bankroll Tracker's export: a title, a header, and a row for each game."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal

from babel import numbers

from games.formats.errors import FileError
from games.formats.spreadsheets import HeadedRows, grids_of, table_in
from tracker.bankroll.models import MOST_MINUTES
from tracker.clubs.names import name_key
from tracker.imports.readers.cells import Place, read_amounts, read_times
from tracker.imports.readers.choices import Choices, QuestionError
from tracker.imports.readers.headers import shows_day_first
from tracker.money.amounts import AmountError, tidy_number, to_minor
from tracker.stats.figures import counted

NEEDED = ("starttime", "currency", "buyin", "cashout", "netprofit")
MONEY = ("buyin", "rebuycosts", "addoncosts", "cashout", "netprofit")
MINUTES = ("playingminutes", "breakminutes")
TIMES = ("starttime", "endtime")
READ = ("id", "currency", "location", "sessionnote", "variant", *TIMES, *MINUTES, *MONEY)
TRANSFER_VARIANTS = {"depositpayout", "deposit", "payout", "withdrawal"}  # as `_name` gives them
TOTALS = {"total", "totals", "grandtotal", "sum"}
_ZONE_NAME = re.compile(r" (?:[A-Z]{1,3}[SDE]T|ME[S]?Z|\([A-Za-z ]{3,40}\))$")


@dataclass(frozen=True)
class Game:
    """A row of the file. A transfer is money paid into the bankroll or taken out, and only its `result` counts."""

    line: int
    id: str  # the app's own, or blank
    start: datetime  # by the clock where it was played
    currency: str
    digits: int  # the scale of the amounts below
    buy_in: int
    rebuys: int  # with add-ons
    cash_out: int
    result: int  # the app's net profit, which takes in expenses, bounties and staking
    minutes: int | None
    place: str
    note: str
    is_transfer: bool = False


def read_export(data: bytes, digits_of: Callable[[str], int]) -> tuple[list[Game], list[str]]:
    """The games, and what their owner should know about how they were read.

    `digits_of` gives the scale at which to read a currency's amounts.
    """
    grids = grids_of(data)
    tables = [table for grid in grids if (table := table_in(grid, _is_header))]
    if len(tables) > 1:
        raise FileError(f"It has {len(tables)} sheets of this kind. Save each as a file of its own.")
    if not tables:
        raise FileError(f"It is not a Poker Bankroll Tracker export: no row has the columns {', '.join(NEEDED)}.")
    rows = _rows(tables[0])

    def cells(columns: tuple[str, ...]) -> dict[tuple[int, str], str]:
        return {(line, column): row[column] for line, row in rows.items() for column in columns}

    money, lengths, times = (
        read_amounts(cells(MONEY)),
        read_amounts(cells(MINUTES)),
        _read_local_times(cells(TIMES), tables[0]),
    )
    games, rounded, bad_lengths = [], set(), 0
    for line, row in rows.items():
        currency, amounts = _name(row["currency"]).upper(), {}
        if not numbers.is_currency(currency):
            raise FileError(f"Line {line}, currency: “{row['currency']:.30}” is not a code such as USD or EUR.")
        digits, variant = digits_of(currency), _name(row["variant"])
        is_transfer = variant in TRANSFER_VARIANTS
        for column in MONEY:
            amount = money.get((line, column), Decimal())
            if amount < 0 and column != "netprofit" and not is_transfer:
                raise FileError(f"Line {line}, {column}: it cannot be negative.")
            amounts[column], exact = _minor(amount, digits, line, column)
            if not exact:
                rounded.add(line)
        start, end = times[line, "starttime"], times.get((line, "endtime"))
        played, paused = (lengths.get((line, column), Decimal()) for column in MINUTES)
        minutes = round(played) or ((end - start) // timedelta(minutes=1) - round(paused) if end else 0)
        if not 0 <= minutes <= MOST_MINUTES and not is_transfer:
            bad_lengths += 1
        buy_in, rebuys, cash_out = amounts["buyin"], amounts["rebuycosts"] + amounts["addoncosts"], amounts["cashout"]
        result = amounts["netprofit"] if row["netprofit"] else cash_out - buy_in - rebuys
        known = minutes if 0 < minutes <= MOST_MINUTES else None
        game_id, place, note = _id(row["id"]), row["location"], row["sessionnote"]
        game = Game(line, game_id, start, currency, digits, buy_in, rebuys, cash_out, result, known, place, note)
        if not is_transfer:
            games.append(game)
        elif variant in ("payout", "withdrawal"):
            games.append(replace(game, is_transfer=True, result=-abs(result)))
        else:
            games.append(replace(game, is_transfer=True))
    warnings = [
        (len(rounded), "Amounts were rounded to the currency’s smallest unit in {}."),
        (bad_lengths, "The hours of {} are left unknown, since they are below zero or more than a week."),
        (
            sum(game.result != game.cash_out - game.buy_in - game.rebuys for game in games if not game.is_transfer),
            "In {} the net profit is not the cash-out less the buy-ins, as with expenses, bounties or staking. "
            "The net profit is what counts.",
        ),
    ]
    notes = [words.format(counted(count, "game")) for count, words in warnings if count]
    if (encoding := grids[0].encoding) and not encoding.startswith("utf"):
        notes.append(f"The file is not UTF-8, and was read as {encoding}. Check the places’ names.")
    return [game for game in games if game.result or not game.is_transfer], notes


def _read_local_times(cells: dict[Place, str], table: HeadedRows) -> dict[Place, datetime]:
    """A game is dated by the clock where it was played, so a zone's name makes no difference."""
    order = "dmy" if shows_day_first(cells.values(), table.rows) else None
    try:
        return read_times({place: _ZONE_NAME.sub("", text) for place, text in cells.items()}, Choices(date_order=order))
    except QuestionError as error:
        raise FileError(f"{error} Save the dates with the year first, as in 2025-03-14.") from None


def _is_header(cells: list[str]) -> bool:
    return len({_name(cell) for cell in cells} & {*NEEDED}) >= 3


def _name(text: str) -> str:
    return re.sub(r"[\W_]", "", name_key(text[:100]))


def _rows(table: HeadedRows) -> dict[int, dict[str, str]]:
    header = [_name(cell) for cell in table.header]
    if missing := [name for name in NEEDED if name not in header]:
        raise FileError(f"It has no column “{missing[0]}”.")
    if twice := [name for name in READ if header.count(name) > 1]:
        raise FileError(f"It has two columns called “{twice[0]}”.")
    rows = {}
    for line, cells in table.rows:
        if [_name(cell) for cell in cells[:3]] == header[:3] or "pbtbankrollexport" in _name(cells[0]):
            continue  # where one export was pasted under another
        if any(cells[len(header) :]):
            raise FileError(f"Line {line} has more cells than the header. Put quotation marks round any with a comma.")
        row = dict.fromkeys(READ, "") | dict(zip(header, cells, strict=False))
        if not row["currency"] and TOTALS & {_name(cell) for cell in cells[:3]}:
            continue
        if blank := [name for name in ("starttime", "currency") if not row[name]]:
            raise FileError(f"Line {line} has no {blank[0]}. Fill it in, or delete the line if it is not a game.")
        # A download that broke off may end inside an amount, which would read as a smaller one.
        broke_off = line == table.rows[-1][0] and len(cells) < len(header) and header[len(cells) - 1] in MONEY
        if broke_off or len(cells) <= max(map(header.index, NEEDED)):
            raise FileError(f"Line {line} is cut short. Export the file again.")
        if not (row["netprofit"] or row["cashout"]):
            raise FileError(f"Line {line} has neither a cashout nor a netprofit. Fill one in, or delete the line.")
        rows[line] = row
    if not rows:
        raise FileError("It has a header, but no games.")
    return rows


def _minor(amount: Decimal, digits: int, line: int, column: str) -> tuple[int, bool]:
    """In minor units, and whether that is exact. A staked share often is not."""
    near = Decimal(round(amount.scaleb(digits))).scaleb(-digits)
    try:
        return to_minor(near, digits), near == amount
    except AmountError as error:
        raise FileError(f"Line {line}, {column}: {error}") from None


def _id(text: str) -> str:
    """The id without the number formatting that a spreadsheet may add. Blank if it was rounded, as in 7.76E+06."""
    digits = re.sub(r"[.,' ]", "", re.sub(r"[.,]00?$", "", tidy_number(text[:40])))
    return digits if digits.isascii() and digits.isdigit() else ""
