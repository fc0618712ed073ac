"""PokerNow's log: a row for each thing that happened, newest first. It has to be sorted, so it is read whole."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from games.cards import parse_cards
from games.errors import HandError, MalformedError, UndecidedError
from games.formats.amounts import ONE, from_text
from games.formats.builder import BOARD_CARDS_BEFORE, CENT, Cards, HistoryBuilder, Seat
from games.formats.errors import FileError
from games.formats.found import Found, at_line, read_or_error
from games.formats.spreadsheets import table_in_csv
from games.formats.times import read_time
from games.play.history import Act, History

MAX_TEXT = 20 * 2**20
MAX_ROWS = 250_000

# A nickname can hold quotation marks, " @ " and any word, so players are matched by id.
_PLAYER = r'"(.{0,200}?) @ ([\w-]{10})"'
_AMOUNT = r"(\d[\d.,]{0,30})"
_START = re.compile(r"-- starting hand #(\d+) (.*)")
_STACK = re.compile(rf"#(\d{{1,3}}) {_PLAYER} \({_AMOUNT}\)(?= \| #|$)")
_PLAYER_ACTION = re.compile(r'"(.{0,200}) @ ([\w-]{10})" ([^"]*)')
_WAGER = re.compile(rf"(calls|bets|raises to|raises and all in with|posts an? [a-z ]{{1,30}} of) {_AMOUNT}(.*)")
_COLLECTED = re.compile(rf"(?:collected {_AMOUNT} from pot|gained {_AMOUNT}$|wins {_AMOUNT} with)")
_UNCALLED = re.compile(rf"Uncalled bet of {_AMOUNT} returned to {_PLAYER}")
_STREET = re.compile(r"(flop|turn|river)( \(second (?:run|board)\))?:.*\[(.*)\]", re.IGNORECASE | re.ASCII)
_NEW_ID = re.compile(r'The player ".*" changed the ID from ([\w-]{10}) to ([\w-]{10}) because [^"]*')
_BOUNTY = re.compile(rf'".{{0,200}}? @ ([\w-]{{10}})" paid {_AMOUNT} for the 7-2 bounty to {_PLAYER}')
_TOURNAMENT = re.compile(r'" (?:is in the tournament|will start to play in this table) with a stack of \S+$')
_POSTS = {
    "ante": Act.ANTE,
    "small blind": Act.SMALL_BLIND,
    "big blind": Act.BIG_BLIND,
    "straddle": Act.STRADDLE,
    "missed big blind": Act.POST,
    "missing small blind": Act.DEAD,
}


class _Row(NamedTuple):
    line: int
    entry: str
    at: str
    order: str


def read(blocks: Iterable[str]) -> Iterator[Found]:
    big_blind, all_rows = 0, _oldest_first(_read_rows(blocks))
    tournament = any(_TOURNAMENT.search(row.entry) for row in all_rows if row.entry.startswith("The player"))
    for rows in _split_into_hands(all_rows):
        builder = HistoryBuilder(big_blind=big_blind, tournament=tournament)
        start = re.match(r"-- \w+ hand #(\d+)", rows[0].entry)
        yield read_or_error(rows[0].line, start[1] if start else None, partial(_build_history, builder, rows))
        big_blind = builder.big_blind  # carried over, since a short all-in blind does not show the full size


def _read_rows(blocks: Iterable[str]) -> list[_Row]:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        if (size := size + len(block)) > MAX_TEXT:
            raise FileError(f"It is larger than the limit of {MAX_TEXT // 2**20} MB for a PokerNow log.")
    table = table_in_csv("".join(parts), lambda cells: "entry" in map(str.lower, cells), max_rows=MAX_ROWS)
    if table is None:
        raise FileError("It looks like a PokerNow log, but has no “entry” column.")
    names = [name.lower() for name in table.header]
    columns = [names.index(name) if name in names else len(names) for name in ("entry", "at", "order")]
    rows = []
    for line, cells in table.rows:
        entry, at, order = (cells[column] if column < len(cells) else "" for column in columns)
        rows.append(_Row(line, _undo_spreadsheet_damage(entry), at, order.removesuffix(".0")))
    return rows


def _undo_spreadsheet_damage(entry: str) -> str:
    """Undo a spreadsheet's changes: a ' or = put before a leading minus, and UTF-8 misread as Windows-1252."""
    entry = entry.lstrip("'=")
    if "â" in entry or "Ã" in entry:
        with suppress(UnicodeError):
            entry = re.sub("(?<=Ã) |(?<=â™) ", "\xa0", entry).encode("cp1252").decode()
        for sign in "♠♥♦♣":  # repair the suits even if a damaged name made the whole line fail
            entry = entry.replace(sign.encode().decode("cp1252").strip(), sign)
    return entry


def _oldest_first(rows: list[_Row]) -> list[_Row]:
    orders = {row.order for row in rows}
    if all(order.isascii() and order.isdigit() and len(order) < 30 for order in orders) and 2 * len(orders) > len(rows):
        return sorted(rows[::-1] if _is_newest_first(rows) else rows, key=lambda row: int(row.order))
    return rows[::-1] if _is_newest_first(rows) else rows  # a spreadsheet has rounded `order` to 1.77E+14


def _is_newest_first(rows: list[_Row]) -> bool:
    """Tell the rows' direction from whether "Player stacks" rows mostly come before or after "starting hand" rows."""
    kinds = [
        0 if row.entry.startswith("-- starting") else 1 if row.entry.startswith("Player stacks") else 2
        for row in rows
        if row.entry.startswith(("-- starting", "Player stacks", '"'))
    ]
    pairs = list(pairwise(kinds))
    return pairs.count((1, 0)) >= pairs.count((0, 1))


def _split_into_hands(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Group the rows by hand. After a hand's ending line only bounties are kept; they never change the payout."""
    hand: list[_Row] = []
    seated = ended = False
    for row in rows:
        stacks, ends = row.entry.startswith("Player stacks"), row.entry.startswith("-- ending hand")
        if (
            row.entry.startswith("-- starting hand")
            or (stacks and seated)
            or ((stacks or ends) and (ended or not hand))
        ):
            if hand:
                yield hand
            hand, seated, ended = [row], stacks, ends
        elif hand and (not ended or "7-2 bounty to" in row.entry):
            hand.append(row)
            seated, ended = seated or stacks, ended or ends
    if hand:
        yield hand


def _cards(text: str) -> Cards:
    if "?" in text:
        raise MalformedError("The suits were lost when the file was saved. Use the download, or save it as CSV UTF-8.")
    return parse_cards(re.sub(r"\b1(?=[♠♥♦♣])", "A", text.rstrip(". ")))


def _build_history(builder: HistoryBuilder, rows: list[_Row]) -> History:
    start = _START.match(rows[0].entry)
    if rows[0].entry.startswith("-- ending hand"):
        raise UndecidedError("The log begins in the middle of this hand.")
    if start is None:
        raise MalformedError("The hand has lost its first line. A spreadsheet takes “-- starting hand” for a formula.")
    about, _, dealer = start[2].partition('(dealer: "')
    if not re.search("Hold|Omaha", about) and re.search("Limit", about):
        raise UndecidedError("The game is neither Hold’em nor Omaha.", field="game")
    for row in rows[1:]:
        try:
            _apply_entry(builder, row.entry[:3000])
        except HandError as error:
            raise at_line(row.line, error) from None
    ended = any(row.entry.startswith("-- ending hand") for row in rows)
    if not builder.seats:
        raise (
            MalformedError("The hand has no “Player stacks” line.")
            if ended
            else UndecidedError("The hand is unfinished.")
        )
    button = builder.seats.get(dealer.rpartition(" @ ")[2][:10])
    builder.seats = {seat.id: seat for seat in builder.seats.values()}  # a player whose id changed was under both ids
    in_cents = any(re.search(r"\.\d\d\)", row.entry) for row in rows if row.entry.startswith("Player stacks"))
    returned = any(row.entry.startswith("Uncalled bet") for row in rows)
    return builder.history(
        builder.game("Omaha" in about, "Hi/Lo" in about, 5 if "Omaha 5" in about else 4),
        "pot" if "Pot Limit" in about else "no-limit",
        button.number if button else None,
        CENT if in_cents else ONE,
        None if not ended else "all" if returned or builder.got == builder.put_in else "winnings",
        played_at=read_time(rows[0].at),
    )


def _apply_entry(builder: HistoryBuilder, entry: str) -> None:
    if found := _PLAYER_ACTION.fullmatch(entry):
        _apply_player_action(builder, found[2], found[3].strip())
    elif entry.startswith("Player stacks"):
        for number, name, site_id, stack in _STACK.findall(entry):
            builder.sit(site_id, Seat(int(number), name, from_text(stack), site_id))
    elif found := _STREET.fullmatch(entry):
        builder.board(1 if found[2] else 0, BOARD_CARDS_BEFORE[found[1].lower()], _cards(found[3]))
    elif found := _BOUNTY.fullmatch(entry):
        if {found[1], found[4]} <= builder.seats.keys():
            builder.seats[found[1]].outside_pot -= from_text(found[2])
            builder.seats[found[4]].outside_pot += from_text(found[2])
    elif found := _UNCALLED.fullmatch(entry):
        builder.seat(found[3]).got += from_text(found[1])
    elif (found := _NEW_ID.fullmatch(entry)) and found[1] in builder.seats:
        builder.seats[found[2]] = builder.seats[found[1]]
        builder.seats[found[2]].id = found[2]


def _apply_player_action(builder: HistoryBuilder, site_id: str, what: str) -> None:
    if what in ("folds", "checks"):
        builder.act(Act.FOLD if what == "folds" else Act.CHECK, builder.seat(site_id))
    elif found := _WAGER.fullmatch(what):
        seat, amount = builder.seat(site_id), from_text(found[2])
        if "bomb pot" in found[3]:
            builder.bomb_pot = True
            builder.post(Act.ANTE, seat, amount)
        elif not found[1].startswith("posts"):
            if found[1] == "calls":
                builder.learn_big_blind(seat, amount)
            builder.bet_to(Act.CALL if found[1] == "calls" else Act.RAISE, seat, amount)
        elif kind := _POSTS.get(found[1].split(" ", 2)[2].removesuffix(" of")):
            # A straddle from a blind's seat is given as the total.
            builder.post(kind, seat, amount - seat.bet if kind in (Act.STRADDLE, Act.POST) else amount)
        else:
            raise MalformedError(f"“{found[1]}” is not a forced bet that is known.")
    elif what.startswith("shows a ") and site_id in builder.seats:
        builder.act(Act.SHOW, builder.seats[site_id], 0, _cards(what.removeprefix("shows a ")))
    elif found := _COLLECTED.match(what):
        builder.seat(site_id).got += from_text(found[1] or found[2] or found[3])
