"""Poker Mavens' text. No colon follows a name, so each line is recognised by how it ends."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from games.cards import parse_cards
from games.errors import HandError, UndecidedError
from games.formats import marks
from games.formats.amounts import ONE, from_text
from games.formats.builder import BOARD_CARDS_BEFORE, HistoryBuilder, Seat
from games.formats.found import Found, at_line, read_or_error
from games.formats.streams import split_before
from games.formats.times import read_time
from games.play.history import Act, History

_AMOUNT = r"(\d[\d,.]{0,30})"
_GAME = re.compile(rf"Game: (NL|PL|Limit) (Hold'em|Omaha(?:-5)?)( Hi-Lo)? \(.*\) - (Blinds|Stakes) {_AMOUNT}/{_AMOUNT}")
_SEAT = re.compile(rf"Seat (\d{{1,3}}): (.{{1,100}}) \({_AMOUNT}\)(?: - .*)?")
_BUTTON = re.compile(r"(.{1,100}) has the dealer button")
_STREET = re.compile(r"\*\* (Flop|Turn|River) \*\* \[([^\[\]]*)\]")
_PLAIN = re.compile(r"(.{1,100}) (folds|checks)")
_WAGER = re.compile(
    r"(.{1,100}?) (calls|bets|raises to|refunded|posts (?:ante|straddle|(?:small|big|small & big) blind)) "
    rf"{_AMOUNT}(?: \(All-in\))?"
)
_DEALT = re.compile(r"Dealt to (.{1,100}) \[([^\[\]]*)\]")
_SHOW = re.compile(r"(.{1,100}) shows \[([^\[\]]*)\](?: \(.*\))?")
_WINS = re.compile(
    rf"(.{{1,100}}) (?:wins|splits) (?:(?:Hi|Lo|Main|Side) ){{0,2}}Pot(?: (\d{{1,2}}))? \({_AMOUNT}\)(?: with [^\"]*)?"
)
_RAKE = re.compile(rf"Rake \({_AMOUNT}\)(?: Pot .*)?")


def read(blocks: Iterable[str]) -> Iterator[Found]:
    for line, text in split_before(blocks, marks.MAVENS):
        if header := marks.MAVENS.match(text):
            yield read_or_error(line, header[1], partial(_build_history, line, text, header[2]))


def _build_history(first: int, text: str, time: str) -> History:
    lines = [" ".join(each[:1000].split()).replace("Hold’em", "Hold'em") for each in text.split("\n")]
    game = next(filter(None, map(_GAME.match, lines)), None)
    if game is None:
        raise UndecidedError("The hand names no game that can be checked.", field="game")
    hand = _HandParser(from_text(game[5] if game[4] == "Stakes" else game[6]))
    for place, line in enumerate(lines):
        try:
            hand.read_line(line)
        except HandError as error:
            raise at_line(first + place, error) from None
    builder = hand.builder
    if len(builder.seats) < 2 and not hand.is_finished:
        raise UndecidedError("The hand is unfinished: the record stops before its end.")
    if builder.rake and len(hand.won_by_pot) > 1:
        builder.pots_after_rake = [amount for _, amount in sorted(hand.won_by_pot.items())]
    return builder.history(
        builder.game(game[2] != "Hold'em", bool(game[3]), 5 if game[2] == "Omaha-5" else 4),
        "no-limit" if game[1] == "NL" else "pot" if game[1] == "PL" else "fixed",
        hand.button,
        ONE,  # the builder lowers it if any amount has cents
        "all" if hand.is_finished else None,
        played_at=read_time(time),
    )


class _HandParser:
    def __init__(self, big_blind: int) -> None:
        self.builder = HistoryBuilder(big_blind=big_blind)
        self.button: int | None = None
        self.won_by_pot: Counter[int] = Counter()  # the main pot is 0
        self.is_finished = False  # the main pot is paid last, and then its rake is given

    def read_line(self, text: str) -> None:
        builder = self.builder
        if text.startswith(("Game: ", "Site: ", "Table: ")):
            return
        if not builder.steps and (found := _SEAT.fullmatch(text)):
            builder.sit(found[2], Seat(int(found[1]), found[2], from_text(found[3])))
        elif found := _PLAIN.fullmatch(text):
            builder.act(Act.FOLD if found[2] == "folds" else Act.CHECK, builder.seat(found[1]))
        elif found := _WAGER.fullmatch(text):
            self._wager(builder.seat(found[1]), found[2], from_text(found[3]))
        elif found := _STREET.fullmatch(text):
            builder.board(0, BOARD_CARDS_BEFORE[found[1].lower()], parse_cards(found[2]))
        elif found := _DEALT.fullmatch(text):
            builder.act(Act.DEAL, builder.seat(found[1]), 0, parse_cards(found[2]))
        elif found := _SHOW.fullmatch(text):
            builder.act(Act.SHOW, builder.seat(found[1]), 0, parse_cards(found[2]))
        elif found := _WINS.fullmatch(text):
            builder.seat(found[1]).got += from_text(found[3])
            self.won_by_pot[int(found[2] or 0)] += from_text(found[3])
        elif found := _RAKE.fullmatch(text):
            builder.rake += from_text(found[1])
            self.is_finished = 0 in self.won_by_pot
        elif (found := _BUTTON.fullmatch(text)) and found[1] in builder.seats:
            self.button = builder.seats[found[1]].number

    def _wager(self, seat: Seat, verb: str, amount: int) -> None:
        builder = self.builder
        if verb == "refunded":
            seat.got += amount
        elif verb.startswith("posts"):
            builder.post_as_named(verb.removeprefix("posts "), seat, amount)
        elif verb == "calls":
            builder.bet_to(Act.CALL, seat, seat.bet + amount)
        else:
            builder.bet_to(Act.RAISE, seat, seat.bet + amount if verb == "bets" else amount)
