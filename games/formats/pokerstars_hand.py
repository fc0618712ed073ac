"""One hand in PokerStars' layout."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from games.errors import HandError, MalformedError, UndecidedError
from games.formats.amounts import ONE, finest, from_text
from games.formats.builder import BOARD_CARDS_BEFORE, CENT, HistoryBuilder, Seat
from games.formats.found import at_line
from games.formats.pokerstars_mixed import MixedGameLines, bracketed_cards
from games.play.history import DOUBLE_BET_ON_OPEN_PAIR, FOLDED_ALL_IN_ENDS_A_POT, Act, History
from games.variants.catalogue import CATALOGUE

AMOUNT = r"[^\d\s(]{0,3} ?(\d(?:[\d,.]{0,30}\d)?)"
_SEAT = re.compile(rf"Seat (\d{{1,3}}): (.{{1,100}}) \({AMOUNT} in [Cc]hips(?:, [^()]{{1,40}})?\)(.*)")
_BUTTON = re.compile(r"Seat #(\d{1,3}) is the button")
_STREET = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(FLOP|TURN|RIVER) \*\*\* .*?\[([^\[\]]*)\]")
# Names can hold anything, so each line is recognised by how it ends. Chat ends in a quotation mark, and matches none.
_WAGER = re.compile(
    r"(.{1,100}): (calls|bets|raises \S{1,30} to|posts (?:small blind|big blind|the ante|small & big blinds|straddle)) "
    rf"{AMOUNT}(?: and is all-in| and has reached the \S+ cap)?"
)
_PLAIN = re.compile(r"(.{1,100}): (folds|checks|mucks hand)(?: \[([^\[\]]*)\]| \(disconnect\))?")
_SHOW = re.compile(r"(.{1,100}?):? shows \[([^\[\]]*)\](?: \(.*\)| for .*\])?")
_DEALT = re.compile(r"Dealt to (.{1,100}) \[([^\[\]]*)\]")
_UNCALLED = re.compile(rf"Uncalled bet \({AMOUNT}\) returned to (.*)")
_COLLECTED = re.compile(rf"(.{{1,100}}) collected {AMOUNT} from (?:main |side )?pot(?:[- ]\d+)?")
_CASHED_OUT = re.compile(rf"(.{{1,100}}) cashed out the hand for {AMOUNT}(?: \| Cash Out Fee .*)?")
_IN_SUMMARY = re.compile(r"Seat (\d{1,3}): (.*)")
_WON = re.compile(rf"(?:won|collected) \({AMOUNT}\)")
_POTS = re.compile(rf"(Total pot|Main pot|Side pot(?:-\d+)?|Rake|Jackpot):? {AMOUNT}")
_STAKES = re.compile(rf"\((?:[^()/]{{0,30}}, )?{AMOUNT}/{AMOUNT}(?: - {AMOUNT} Cap)?")
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?) (?:- )?(\d\d?):(\d\d):(\d\d) \(?(ET|UTC)")
_OTHER_GAMES = re.compile(r"6\+ Hold'em|6 Card Omaha|Courchevel|Stud|Razz|Draw|Badugi|Fusion|Swap|Showtime|Irish")
_STUD_AND_DRAW = (
    ("(?i)7 Card Stud Hi/Lo", "stud-hilo"),
    ("(?i)7 Card Stud", "stud"),
    (r"(?i)\bRazz (?:No |Pot )?Limit", "razz"),
    ("(?i)5 Card Draw", "five-card-draw"),
    ("(?i)Single Draw 2-7", "deuce-to-seven-single-draw"),
    ("(?i)Triple Draw 2-7", "deuce-to-seven-triple-draw"),
    (r"(?i)\bBadugi (?:No |Pot )?Limit", "badugi"),
)


class HandParser:
    house_rules = frozenset({FOLDED_ALL_IN_ENDS_A_POT})

    def __init__(self, header: str, raises_are_added: bool = False) -> None:
        self.header, self.raises_are_added = re.sub(r"\{.*\}", "", header[:500]).replace("’", "'"), raises_are_added
        self.game = next((CATALOGUE[key] for words, key in _STUD_AND_DRAW if re.search(words, self.header)), None)
        if not self.game and (other := _OTHER_GAMES.search(self.header)):
            raise UndecidedError(f"{other[0]} is not a game that is checked from PokerStars text.", field="game")
        if not self.game and not re.search("Hold'em|Omaha", self.header):
            raise UndecidedError("The header names no game that can be checked.", field="game")
        self.limit: Literal["no-limit", "pot", "fixed"] = "fixed"
        if found := re.search("(?i)(No|Pot) Limit", self.header):
            self.limit = "no-limit" if found[1].lower() == "no" else "pot"
        self.stakes = stakes = _STAKES.search(self.header.replace("Stud Hi/Lo", "Stud"))
        self.builder = HistoryBuilder(big_blind=from_text(stakes[1 if self.limit == "fixed" else 2]) if stakes else 0)
        self.builder.tournament = "tournament" in self.header.lower()
        self.mixed = self.game and MixedGameLines(self.builder, self.game)
        self.cap = from_text(stakes[3]) if stakes and stakes[3] else None
        self.button: int | None = None
        self.total: int | None = None
        self.returned = 0
        self.has_collected_line = False
        self.late_small_blinds: dict[str, int] = {}  # player's name -> index of the post in builder.steps

    def read(self, first: int, lines: list[str]) -> "HandParser":
        end = lines.index("*** SUMMARY ***") if "*** SUMMARY ***" in lines else None
        for place, text in enumerate(lines[1:], 1):
            try:
                if end is None or place < end:
                    self.read_play_line(text[:1000])
                else:
                    self.read_summary_line(text[:1000])
            except HandError as error:
                raise at_line(first + place, error) from None
        return self

    def read_play_line(self, text: str) -> None:
        builder = self.builder
        if self.mixed and self.mixed.read_play_line(text):
            return
        if found := _PLAIN.fullmatch(text):
            seat = builder.seat(found[1])
            builder.act({"folds": Act.FOLD, "checks": Act.CHECK, "mucks hand": Act.MUCK}[found[2]], seat)
            if found[3]:
                builder.act(Act.SHOW, seat, 0, bracketed_cards(found[3]))
        elif found := _WAGER.fullmatch(text):
            self._wager(builder.seat(found[1]), found[2], from_text(found[3]))
        elif not builder.steps and (found := _SEAT.fullmatch(text)):
            stack = from_text(found[3])
            builder.sit(found[2], Seat(int(found[1]), found[2], min(stack, self.cap or stack)))
        elif found := _STREET.fullmatch(text):
            which = ("FIRST", "SECOND", "THIRD").index(found[1] or "FIRST")
            builder.board(which, BOARD_CARDS_BEFORE[found[2].lower()], bracketed_cards(found[3]))
        elif found := _COLLECTED.fullmatch(text):
            builder.seat(found[1]).got += from_text(found[2])
            self.has_collected_line = True
        elif found := _CASHED_OUT.fullmatch(text):
            builder.seat(found[1]).outside_pot += from_text(found[2])
        elif found := _UNCALLED.fullmatch(text):
            builder.seat(found[2]).got += from_text(found[1])
            self.returned += from_text(found[1])
        elif found := _SHOW.fullmatch(text):
            builder.act(Act.SHOW, builder.seat(found[1]), 0, bracketed_cards(found[2]))
        elif found := _DEALT.fullmatch(text):
            builder.act(Act.DEAL, builder.seat(found[1]), 0, bracketed_cards(found[2]))
        elif not builder.seats and (found := _BUTTON.search(text)):
            self.button = int(found[1])

    def _wager(self, seat: Seat, verb: str, amount: int) -> None:
        builder = self.builder
        if verb == "calls":
            self._make_small_blind_live(seat, amount)
            builder.bet_to(Act.CALL, seat, seat.bet + amount)
        elif verb == "bets" or verb.startswith("raises"):
            builder.bet_to(Act.RAISE, seat, seat.bet + amount if verb == "bets" or self.raises_are_added else amount)
        else:
            builder.post_as_named(verb.removeprefix("posts ").removeprefix("the ").removesuffix("s"), seat, amount)
            if verb == "posts small blind" and builder.steps[-1][0] is Act.DEAD:
                self.late_small_blinds[seat.name] = len(builder.steps) - 1

    def _make_small_blind_live(self, seat: Seat, calls: int) -> None:
        """A second small blind is dead at PokerStars, but live in some converted files. The next call shows which."""
        builder, place = self.builder, self.late_small_blinds.pop(seat.name, None)
        if place is not None and not seat.bet and not builder.board_sizes[0]:
            posted = builder.steps[place][2]
            if posted + calls == max(other.bet for other in builder.seats.values()):
                builder.steps[place], seat.bet = (Act.POST, seat, posted, ()), posted

    def read_summary_line(self, text: str) -> None:
        builder = self.builder
        if text.startswith("Total pot") and "Rake" in text:
            for label, amount in _POTS.findall(text):
                if label == "Total pot":
                    self.total = from_text(amount)
                elif label in ("Rake", "Jackpot"):
                    builder.rake += from_text(amount)
                else:
                    builder.pots_after_rake.append(from_text(amount))
            if sum(builder.pots_after_rake) == self.total and builder.rake:
                builder.pots_after_rake.clear()  # some other sites list the pots before the rake
        elif found := _IN_SUMMARY.fullmatch(text):
            for seat in builder.seats.values():
                if seat.number == int(found[1]):
                    self._read_winnings(seat, found[2].removeprefix(seat.name))
            if self.mixed:
                self.mixed.read_summary_line(text)

    def _read_winnings(self, seat: Seat, summary: str) -> None:
        if summary.endswith("(pot not awarded as player cashed out)"):  # the site keeps what the hand won
            won = sum(map(from_text, _WON.findall(summary)))
            seat.got += won
            seat.outside_pot -= won
        elif not self.has_collected_line:  # some converters give a payout only here
            seat.got += sum(map(from_text, _WON.findall(summary)))

    @property
    def adds_up(self) -> bool:
        return self.total in (self.builder.put_in - self.returned, self.builder.put_in)

    def history(self) -> History:
        builder, header = self.builder, self.header
        if self.total is not None and not builder.seats:
            raise MalformedError("The hand has no seats.")
        if self.total is None and len(builder.seats) < 2:
            raise UndecidedError("The hand is unfinished: the record stops before its end.")
        # Without an "Uncalled bet" line, "collected" usually excludes that bet, but converted files include it.
        whole = self.returned or builder.got + builder.rake == builder.put_in + builder.house_money
        has_double_bet = self.mixed and self.mixed.has_double_bet
        return builder.history(
            self.game or builder.game("Omaha" in header, "Hi/Lo" in header, 5 if "5 Card" in header else 4),
            self.limit,
            self.button,
            self.chip(),
            None if self.total is None else "all" if whole else "winnings",
            self.house_rules | {DOUBLE_BET_ON_OPEN_PAIR} if has_double_bet else self.house_rules,
            self.played_at(),
        )

    def chip(self) -> int:
        stakes = self.stakes
        if self.builder.tournament or not stakes or stakes[0][1].isdigit():
            return ONE
        # Until 2009, tables whose amounts all came in nickels were also paid in them.
        nickels = re.search(r" 200[0-8]/", self.header) and finest(self.builder.amounts()) % (5 * CENT) == 0
        return 5 * CENT if nickels else CENT

    def played_at(self) -> datetime | None:
        return _time(self.header)


def _time(header: str) -> datetime | None:
    if found := _TIME.search(header):
        year, month, day, hour, minute, second = map(int, found.groups()[:6])
        with suppress(ValueError, OverflowError):
            zone = ZoneInfo("America/New_York" if found[7] == "ET" else "UTC")
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)
    return None
