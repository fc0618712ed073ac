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
from games.formats.builder import CENT, Cards, HistoryBuilder, Seat
from games.formats.errors import FileError
from games.formats.found import Found, at_line, attempt
from games.formats.spreadsheets import find_in_csv
from games.formats.times import read_time
from games.play.history import Act, History

MAX_TEXT = 20 * 2**20
MAX_ROWS = 250_000
MARK = re.compile(r'(?im)^(?:[^\n]{0,60}[,;\t|])?[ "]{0,3}entry[ "]{0,3}(?:[,;\t|][^\n]{0,200})?$')

# A nickname can hold quotation marks, " @ " and any word, so a player is known by the id.
_WHO = r'"(.{0,200}?) @ ([\w-]{10})"'
_AMOUNT = r"(\d[\d.,]{0,30})"
_START = re.compile(r"-- starting hand #(\d+) (.*)")
_STACK = re.compile(rf"#(\d{{1,3}}) {_WHO} \({_AMOUNT}\)(?= \| #|$)")
_DOES = re.compile(r'"(.{0,200}) @ ([\w-]{10})" ([^"]*)')
_WAGER = re.compile(rf"(calls|bets|raises to|raises and all in with|posts an? [a-z ]{{1,30}} of) {_AMOUNT}(.*)")
_COLLECTED = re.compile(rf"(?:collected {_AMOUNT} from pot|gained {_AMOUNT}$|wins {_AMOUNT} with)")
_UNCALLED = re.compile(rf"Uncalled bet of {_AMOUNT} returned to {_WHO}")
_STREET = re.compile(r"(flop|turn|river)( \(second (?:run|board)\))?:.*\[(.*)\]", re.IGNORECASE | re.ASCII)
_NEW_ID = re.compile(r'The player ".*" changed the ID from ([\w-]{10}) to ([\w-]{10}) because [^"]*')
_BOUNTY = re.compile(rf'".{{0,200}}? @ ([\w-]{{10}})" paid {_AMOUNT} for the 7-2 bounty to {_WHO}')
_TOURNAMENT = re.compile(r'" (?:is in the tournament|will start to play in this table) with a stack of \S+$')
_POSTS = {
    "ante": Act.ANTE,
    "small blind": Act.SMALL_BLIND,
    "big blind": Act.BIG_BLIND,
    "straddle": Act.STRADDLE,
    "missed big blind": Act.POST,
    "missing small blind": Act.DEAD,
}
_BEFORE = {"flop": 0, "turn": 3, "river": 4}


class _Row(NamedTuple):
    line: int
    entry: str
    at: str
    order: str


def read(blocks: Iterable[str]) -> Iterator[Found]:
    big_blind, everything = 0, _oldest_first(_rows(blocks))
    tournament = any(_TOURNAMENT.search(row.entry) for row in everything if row.entry.startswith("The player"))
    for rows in _hands(everything):
        script = HistoryBuilder(big_blind=big_blind, tournament=tournament)
        start = re.match(r"-- \w+ hand #(\d+)", rows[0].entry)
        yield attempt(rows[0].line, start[1] if start else None, partial(_history, script, rows))
        big_blind = script.big_blind  # an all-in blind does not say what it should have been


def _rows(blocks: Iterable[str]) -> list[_Row]:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        if (size := size + len(block)) > MAX_TEXT:
            raise FileError(f"It is larger than the limit of {MAX_TEXT // 2**20} MB for a PokerNow log.")
    table = find_in_csv("".join(parts), lambda cells: "entry" in map(str.lower, cells), most_rows=MAX_ROWS)
    if table is None:
        raise FileError("It looks like a PokerNow log, but has no “entry” column.")
    names = [name.lower() for name in table.header]
    columns = [names.index(name) if name in names else len(names) for name in ("entry", "at", "order")]
    rows = []
    for line, cells in table.rows:
        entry, at, order = (cells[column] if column < len(cells) else "" for column in columns)
        rows.append(_Row(line, _repaired(entry), at, order.removesuffix(".0")))
    return rows


def _repaired(entry: str) -> str:
    """Undo what a spreadsheet does: it guards a leading minus, and may take UTF-8 for Windows-1252."""
    entry = entry.lstrip("'=")
    if "â" in entry or "Ã" in entry:
        with suppress(UnicodeError):
            entry = re.sub("(?<=Ã) |(?<=â™) ", "\xa0", entry).encode("cp1252").decode()
        for sign in "♠♥♦♣":  # if a name in the line did not survive, the suits still may have
            entry = entry.replace(sign.encode().decode("cp1252").strip(), sign)
    return entry


def _oldest_first(rows: list[_Row]) -> list[_Row]:
    orders = {row.order for row in rows}
    if all(order.isascii() and order.isdigit() and len(order) < 30 for order in orders) and 2 * len(orders) > len(rows):
        return sorted(rows[::-1] if _newest_first(rows) else rows, key=lambda row: int(row.order))
    return rows[::-1] if _newest_first(rows) else rows  # a spreadsheet has rounded `order` to 1.77E+14


def _newest_first(rows: list[_Row]) -> bool:
    """A hand's stacks follow its first line, and come before its blinds."""
    kinds = [
        0 if row.entry.startswith("-- starting") else 1 if row.entry.startswith("Player stacks") else 2
        for row in rows
        if row.entry.startswith(("-- starting", "Player stacks", '"'))
    ]
    pairs = list(pairwise(kinds))
    return pairs.count((1, 0)) >= pairs.count((0, 1))


def _hands(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Each hand's rows. Of those after its ending line, only bounties count, and they never change the payout."""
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


def _history(script: HistoryBuilder, rows: list[_Row]) -> History:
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
            _follow(script, row.entry[:3000])
        except HandError as error:
            raise at_line(row.line, error) from None
    ended = any(row.entry.startswith("-- ending hand") for row in rows)
    if not script.seats:
        raise (
            MalformedError("The hand has no “Player stacks” line.")
            if ended
            else UndecidedError("The hand is unfinished.")
        )
    button = script.seats.get(dealer.rpartition(" @ ")[2][:10])
    script.seats = {seat.id: seat for seat in script.seats.values()}  # one who changed id is there twice
    in_cents = any(re.search(r"\.\d\d\)", row.entry) for row in rows if row.entry.startswith("Player stacks"))
    returned = any(row.entry.startswith("Uncalled bet") for row in rows)
    return script.history(
        script.game("Omaha" in about, "Hi/Lo" in about, 5 if "Omaha 5" in about else 4),
        "pot" if "Pot Limit" in about else "no-limit",
        button.number if button else None,
        CENT if in_cents else ONE,
        None if not ended else "all" if returned or script.got == script.put_in else "winnings",
        played_at=read_time(rows[0].at),
    )


def _follow(script: HistoryBuilder, entry: str) -> None:
    if found := _DOES.fullmatch(entry):
        _player_does(script, found[2], found[3].strip())
    elif entry.startswith("Player stacks"):
        for number, name, site_id, stack in _STACK.findall(entry):
            script.sit(site_id, Seat(int(number), name, from_text(stack), site_id))
    elif found := _STREET.fullmatch(entry):
        script.board(1 if found[2] else 0, _BEFORE[found[1].lower()], _cards(found[3]))
    elif found := _BOUNTY.fullmatch(entry):
        if {found[1], found[4]} <= script.seats.keys():
            script.seats[found[1]].bounty -= from_text(found[2])
            script.seats[found[4]].bounty += from_text(found[2])
    elif found := _UNCALLED.fullmatch(entry):
        script.seat(found[3]).got += from_text(found[1])
    elif (found := _NEW_ID.fullmatch(entry)) and found[1] in script.seats:
        script.seats[found[2]] = script.seats[found[1]]
        script.seats[found[2]].id = found[2]


def _player_does(script: HistoryBuilder, site_id: str, what: str) -> None:
    if what in ("folds", "checks"):
        script.act(Act.FOLD if what == "folds" else Act.CHECK, script.seat(site_id))
    elif found := _WAGER.fullmatch(what):
        seat, amount = script.seat(site_id), from_text(found[2])
        if "bomb pot" in found[3]:
            script.bomb_pot = True
            script.post(Act.ANTE, seat, amount)
        elif not found[1].startswith("posts"):
            script.bet_to(Act.CALL if found[1] == "calls" else Act.RAISE, seat, amount)
        elif kind := _POSTS.get(found[1].split(" ", 2)[2].removesuffix(" of")):
            # A straddle from a blind's seat is given as the total.
            script.post(kind, seat, amount - seat.bet if kind in (Act.STRADDLE, Act.POST) else amount)
        else:
            raise MalformedError(f"“{found[1]}” is not a forced bet that is known.")
    elif what.startswith("shows a ") and site_id in script.seats:
        script.act(Act.SHOW, script.seats[site_id], 0, _cards(what.removeprefix("shows a ")))
    elif found := _COLLECTED.match(what):
        script.seat(site_id).got += from_text(found[1] or found[2] or found[3])
