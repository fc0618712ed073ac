"""Building a History from a site's record of a hand, which names the players and lists them in its own order."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Literal

from games.cards import Card
from games.errors import IllegalError, MalformedError, UndecidedError
from games.formats.amounts import ONE, PLACES, digits_for, finest
from games.play.history import FORCED, MAX_ACTIONS, Act, Action, History, Result
from games.play.limits import Limit
from games.showdown.payout import MAX_BOARDS, Rake
from games.showdown.resolution import MAX_PLAYERS
from games.variants.catalogue import CATALOGUE
from games.variants.game import Game
from games.variants.omaha import Omaha, OmahaHiLo

Cards = tuple[Card, ...]
CENT = ONE // 100
BOARD_CARDS_BEFORE = {"flop": 0, "turn": 3, "river": 4}
_LIVE = FORCED - {Act.ANTE, Act.DEAD}
_COUNTS = (Act.BOARD, Act.DEAL, Act.DISCARD)  # their amount is not money


@cache
def _omaha(low: bool, hole: int) -> Game:
    return OmahaHiLo(hole) if low else Omaha(hole)


@dataclass
class Seat:
    number: int
    name: str
    stack: int
    id: str = ""
    bet: int = 0  # on this street
    put_in: int = 0
    got: int = 0  # what the record says the player was paid
    outside_pot: int = 0  # won or paid apart from it: a bounty, a cash-out or insurance
    took_part: bool = False


@dataclass
class HistoryBuilder:
    """Amounts are in the ten-thousandths of `amounts`."""

    seats: dict[Hashable, Seat] = field(default_factory=dict)
    big_blind: int = 0  # as the source states it, or else as it is posted
    bring_in: int = 0
    rake: int = 0
    house_money: int = 0  # in the main pot
    pots_after_rake: list[int] = field(default_factory=list)
    bomb_pot: bool = False
    tournament: bool = False
    steps: list[tuple[Act, Seat | None, int, Cards]] = field(default_factory=list)
    board_sizes: list[int] = field(default_factory=lambda: [0])
    shared: int = 0  # how many cards the boards have in common

    def sit(self, key: Hashable, seat: Seat) -> None:
        if len(self.seats) >= MAX_PLAYERS:
            raise IllegalError(f"The hand has more than {MAX_PLAYERS} seats.")
        if self.seats.setdefault(key, seat) is not seat:
            raise IllegalError(f"{seat.name} has two seats.", player=seat.name)

    def seat(self, key: Hashable) -> Seat:
        if key not in self.seats:
            raise IllegalError(f"{key} takes part in the hand, but has no seat in it.")
        return self.seats[key]

    def posted(self, kind: Act) -> bool:
        return any(step[0] is kind for step in self.steps)

    def post(self, kind: Act, seat: Seat, amount: int) -> None:
        seat.put_in += amount
        seat.bet += amount if kind in _LIVE else 0
        if kind is Act.BIG_BLIND:
            amount = max(amount, self.big_blind) if seat.put_in >= seat.stack else amount
            self.big_blind = amount
        self.act(kind, seat, amount)

    def post_as_named(self, name: str, seat: Seat, amount: int) -> None:
        """Text formats use the same words for a blind and for a missed one, which is posted after it."""
        if name == "ante":
            self.post(Act.ANTE, seat, amount)
        elif name == "small & big blind":
            self.post(Act.POST, seat, min(amount, self.big_blind))
            self.post(Act.DEAD, seat, max(amount - self.big_blind, 0))
        elif name == "small blind":
            is_late = self.posted(Act.SMALL_BLIND) or self.posted(Act.BIG_BLIND)
            self.post(Act.DEAD if is_late else Act.SMALL_BLIND, seat, amount)
        elif name == "big blind" and not self.posted(Act.BIG_BLIND):
            self.post(Act.BIG_BLIND, seat, amount)
        else:
            self.post(Act.STRADDLE if amount > self.big_blind else Act.POST, seat, amount)

    def learn_big_blind(self, caller: Seat, total: int) -> None:
        """A big blind that is all in hides its full size, which may just have changed. A call of it shows that size."""
        if self.board_sizes[0] or self.posted(Act.RAISE) or self.posted(Act.STRADDLE):
            return
        is_all_in = caller.put_in - caller.bet + total >= caller.stack
        if total < max(seat.bet for seat in self.seats.values()) or (is_all_in and total < self.big_blind):
            return
        for place, (kind, seat, _, _) in enumerate(self.steps):
            if kind is Act.BIG_BLIND and seat and seat.put_in >= seat.stack:
                self.steps[place], self.big_blind = (kind, seat, total, ()), total

    def bet_to(self, kind: Act, seat: Seat, total: int) -> None:
        if kind is Act.RAISE and total and total == max(other.bet for other in self.seats.values()):
            kind = Act.CALL  # as PokerNow logs going all in over a shorter all-in
        seat.put_in += total - seat.bet
        seat.bet = total
        self.act(kind, seat, total)

    def act(self, kind: Act, seat: Seat, amount: int = 0, cards: Cards = ()) -> None:
        if len(self.steps) >= MAX_ACTIONS:
            raise MalformedError(f"The hand has more than the limit of {MAX_ACTIONS:,} actions.")
        seat.took_part = True
        self.steps.append((kind, seat, amount, cards))

    def board(self, which: int, street: int, cards: Cards) -> None:
        """`street` is how many cards that board had before these."""
        if not 0 <= which <= min(len(self.board_sizes), MAX_BOARDS - 1):
            raise MalformedError("The boards are too many, or out of order.", field="board")
        if which == len(self.board_sizes):
            self.board_sizes.append(street)
            self.shared = street
        if self.board_sizes[which] != street:
            raise MalformedError("A street of the board is missing, or comes twice.", field="board")
        self.board_sizes[which] += len(cards)
        self.steps.append((Act.BOARD, None, which, cards))
        if which == 0:
            self.new_round()

    def new_round(self) -> None:
        for seat in self.seats.values():
            seat.bet = 0

    @property
    def put_in(self) -> int:
        return sum(seat.put_in for seat in self.seats.values())

    @property
    def got(self) -> int:
        return sum(seat.got for seat in self.seats.values())

    def amounts(self) -> Iterable[int]:
        """Every amount that was bet, paid or raked, from which the smallest chip is worked out."""
        yield from (amount for kind, _, amount, _ in self.steps if kind not in _COUNTS)
        yield from (
            self.rake,
            self.house_money,
            self.big_blind,
            *self.pots_after_rake,
            *(seat.got for seat in self.seats.values()),
        )
        yield from (seat.outside_pot for seat in self.seats.values())

    def game(self, omaha: bool, low: bool, hole: int = 4) -> Game:
        """Some sites do not say that their Omaha has five cards, so look at the hands."""
        if not omaha:
            return CATALOGUE["holdem"]
        hole = max([hole, *(len(cards) for kind, _, _, cards in self.steps if kind in (Act.DEAL, Act.SHOW))])
        if hole > 5:
            raise UndecidedError(f"Omaha with {hole} cards is not a game that can be checked.", field="game")
        return _omaha(low, hole)

    def _in_order(self, button: int | None, everyone: bool) -> list[Seat]:
        """Order the seats from the button's left. Go by the blinds if possible, since files misplace a dead button."""
        seats = sorted((s for s in self.seats.values() if s.took_part or s.got or everyone), key=lambda s: s.number)
        blinds = {kind: seat for kind, seat, _, _ in self.steps if seat and kind in (Act.SMALL_BLIND, Act.BIG_BLIND)}
        first = (len(seats) > 2 and blinds.get(Act.SMALL_BLIND)) or blinds.get(Act.BIG_BLIND)
        after = first.number - 1 if first else button or 0
        return sorted(seats, key=lambda seat: seat.number <= after)

    def history(
        self,
        game: Game,
        limit: Literal["no-limit", "pot", "fixed"],
        button: int | None,
        chip: int,
        counts: Literal["all", "winnings"] | None,
        house_rules: frozenset[str] = frozenset(),
        played_at: datetime | None = None,
    ) -> History:
        """`counts` is "all" if `Seat.got` includes uncalled bets, "winnings" if not, and None for a cut-off record."""
        seats = self._in_order(button, everyone=counts is None)
        if finest([*self.amounts(), *(seat.stack for seat in seats)]) % chip and chip in (ONE, CENT):
            chip = finest([CENT, *self.amounts(), *(seat.stack for seat in seats)])
        digits = digits_for(chip)
        scale = 10 ** (PLACES - digits)
        least = max(self.big_blind, chip) // scale
        names = [seat.name for seat in seats]
        return History(
            game,
            Limit(limit, least, 2 * least if limit == "fixed" else 0),
            tuple(f"{s.name} @ {s.id}" if s.id and names.count(s.name) > 1 else s.name for s in seats),
            tuple(seat.stack // scale for seat in seats),
            self._actions({id(seat): place for place, seat in enumerate(seats)}, lambda amount: amount // scale),
            Result(counts, tuple(seat.got // scale for seat in seats)) if counts else None,
            chip // scale,
            digits,
            Rake(self.rake // scale, tuple(amount // scale for amount in self.pots_after_rake)),
            self.bomb_pot,
            house_rules,
            counts is None,
            tuple(seat.id for seat in seats) if any(seat.id for seat in seats) else (),
            played_at,
            self.tournament,
            tuple(seat.outside_pot // scale for seat in seats) if any(seat.outside_pot for seat in seats) else (),
            self.bring_in // scale,
            self.house_money // scale,
        )

    def _actions(self, places: dict[int, int], scaled: Callable[[int], int]) -> tuple[Action, ...]:
        actions, dealt = [], 0
        for kind, seat, amount, cards in sorted(self.steps, key=lambda step: step[0] not in FORCED):
            if seat:
                actions.append(Action(kind, places[id(seat)], amount if kind in _COUNTS else scaled(amount), cards))
                continue
            if len(self.board_sizes) > 1 and dealt == self.shared:
                actions.append(Action(Act.BOARDS, 0, len(self.board_sizes)))
            actions.append(Action(kind, 0, amount, cards))
            dealt += len(cards)
        return tuple(actions)
