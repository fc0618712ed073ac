"""GGPoker's text, which is PokerStars' layout with its own headers, forced bets and fees."""

import re
from datetime import datetime

from games.errors import UndecidedError
from games.formats.amounts import ONE, from_text
from games.formats.builder import CENT
from games.formats.pokerstars_hand import AMOUNT, HandParser
from games.formats.times import read_time
from games.play.history import EACH_SHARE_PAYS_FEES, Act, History
from games.variants.catalogue import CATALOGUE

# A tournament's title comes before the game, and can name other games and amounts.
_GAME = re.compile(
    r"(?P<game>Hold'em|Short ?Deck|Omaha(?: Hi/Lo)?|PLO(?:-(?P<hole>\d))?)"
    r"(?P<limit> +(?:No |Pot )?Limit| +\(NL postflop\))?"
    r" *(?:- *Level ?\d+ *)?\((?P<stakes>[^()]{1,60})(?:\([^()]{0,30}\))?\)"
    r" *- *(?P<day>\d{4}/\d\d/\d\d) (?P<time>[\d:]{7,8})"
)
_POST = re.compile(rf"(.{{1,100}}): (straddle|posts (?:missed|button) blind) {AMOUNT}(?: and is all-in)?")
_CASH_DROP = re.compile(rf"Cash Drop to Pot ?: total {AMOUNT}")
_WITH_THE_HOUSE = re.compile(
    rf"(.{{1,100}}): (Receives Cashout|Pays Cashout Risk|pay premium of all-in insurance) \({AMOUNT}\)"
)
_TOTALS = re.compile(rf"(Total pot|Rake|Jackpot|Bingo|Fortune|Tax) {AMOUNT}")


class GGPokerParser(HandParser):
    house_rules = frozenset({EACH_SHARE_PAYS_FEES})

    def __init__(self, header: str) -> None:
        found = _GAME.search(header[:500].replace("’", "'"))
        if found is None:
            raise UndecidedError("The header names no game that can be checked.", field="game")
        is_short_deck, is_plo = found["game"].startswith("Short"), found["game"].startswith("PLO")
        game = "Hold'em" if is_short_deck else "Omaha" if is_plo else found["game"]
        hole = f"{found['hole']} Card" if found["hole"] else ""
        limit = found["limit"] or ("Pot Limit" if is_plo else "No Limit")
        super().__init__(f"{hole} {game} {limit.replace('(NL postflop)', 'No Limit')} ({found['stakes']})")
        if is_short_deck:
            self.game = CATALOGUE["short-deck"]
        self.builder.tournament = "Tournament #" in header
        self.time = read_time(f"{found['day'].replace('/', '-')}T{found['time']:0>8}")
        self.tax = 0

    def read_play_line(self, text: str) -> None:
        builder = self.builder
        if found := _POST.fullmatch(text):
            seat, amount = builder.seat(found[1]), from_text(found[3])
            if found[2] == "posts missed blind":
                builder.post(Act.DEAD, seat, amount)
            else:  # a button blind is a straddle with no blinds under it, and either is given as the total
                builder.post(Act.STRADDLE, seat, amount - seat.bet)
                builder.big_blind = builder.big_blind or amount
        elif found := _CASH_DROP.fullmatch(text):
            builder.house_money += from_text(found[1])
        elif found := _WITH_THE_HOUSE.fullmatch(text):
            amount = from_text(found[3])
            builder.seat(found[1]).outside_pot += amount if found[2] == "Receives Cashout" else -amount
        else:
            super().read_play_line(text)

    def read_summary_line(self, text: str) -> None:
        if text.startswith("Total pot"):
            fees = {label: from_text(amount) for label, amount in _TOTALS.findall(text)}
            self.total = fees.pop("Total pot", None)
            self.builder.rake, self.tax = sum(fees.values()), fees.get("Tax", 0)

    def history(self) -> History:
        builder = self.builder
        if builder.got + builder.rake - self.tax == builder.put_in + builder.house_money:
            builder.rake -= self.tax  # now and then it is listed, but not taken
        return super().history()

    def chip(self) -> int:
        return ONE if self.builder.tournament else CENT

    def played_at(self) -> datetime | None:
        return self.time
