"""The state of a hand in play: the betting, and who holds and has shown which cards."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import sub
from typing import Any, ClassVar, Literal, NamedTuple

from games.cards import Card
from games.errors import IllegalError
from games.play.betting import Betting, Cards
from games.play.history import FOLDED_ALL_IN_ENDS_A_POT, FORCED, Act, Action, History
from games.showdown.pots import Pot, build_pots
from games.showdown.resolution import check_seating, given_twice
from games.variants.game import Player

ON_BOARD = -1
Handler = Callable[[Any, int, int, Cards], None]


class Turn(NamedTuple):
    """What the hand is waiting for."""

    step: Literal["bet", "board", "up-card", "draw", "declare", "show", "over"]
    player: str | None = None
    to_call: int = 0
    raise_to: tuple[int, int] | None = None  # the least and the most, if a bet or raise is allowed
    cards: int = 0  # how many go on the board
    board: int = 0  # which board, from 0


class Table(Betting, ABC):
    """Each way of dealing is a subclass, which adds the handlers of its own actions."""

    handlers: ClassVar[dict[Act, Handler]]
    boards: Sequence[Sequence[Card]] = ((),)

    def __init__(self, history: History) -> None:
        check_seating(history.names, history.chip)
        super().__init__(history)
        if len(self.stacks) != len(self.names) or min(self.stacks) < 0:
            raise IllegalError("Each player needs a stack, and none can be negative.", field="stacks")
        self.holders: dict[Card, int] = {}
        self.known: dict[int, Cards] = {}  # the same, by seat
        self.shown: dict[int, list[Card]] = {}
        self.declared: dict[int, str] = {}
        self.mucked: set[int] = set()
        self.hand_size = history.game.hand_size.start

    def run(self, actions: Sequence[Action]) -> None:
        posts, count = 0, len(self.names)
        for kind, seat, amount, _ in actions:
            if kind not in FORCED or not 0 <= seat < count:
                break
            self.post(kind, seat, amount)
            posts += 1
        antes = self.antes
        if (ante := max(antes)) and any(paid < ante and paid < self.began[seat] for seat, paid in enumerate(antes)):
            # Antes that not everyone pays cannot be matched, and so are dead money.
            self.dead, self.antes = [a + b for a, b in zip(self.dead, antes, strict=True)], [0] * count
        self.begin()
        self.go_on(actions[posts:])

    def go_on(self, actions: Sequence[Action]) -> None:
        handlers, count = self.handlers, len(self.names)
        for kind, seat, amount, cards in actions:
            if not 0 <= seat < count:
                raise IllegalError(f"There is no player {seat + 1} in a hand of {count}.")
            if kind not in handlers:
                raise IllegalError(f"“{kind}” cannot happen at this point of {self.history.game.title}.")
            handlers[kind](self, seat, amount, cards)

    @abstractmethod
    def begin(self) -> None:
        """The forced bets are in."""

    @abstractmethod
    def dealing_turn(self) -> Turn | None:
        """What comes next when no bet does, or None if only the showdown is left."""

    def size_of(self, seat: int) -> int:
        return self.hand_size

    def turn(self) -> Turn:
        if len(self.live) == 1:
            return Turn("over")
        if self.waiting:
            seat = self.waiting[0]
            allowed = self.raise_range(seat)
            return Turn("bet", self.names[seat], self.to_call(seat), None if isinstance(allowed, str) else allowed)
        if turn := self.dealing_turn():
            return turn
        left = [seat for seat in self.live if seat not in self.mucked]
        hidden = [seat for seat in left if not self.shows_all(seat)]
        return Turn("show", self.names[hidden[0]]) if hidden and len(left) > 1 else Turn("over")

    def _twice(self, card: Card, seat: int) -> IllegalError:
        places = (self.holders[card], seat)
        first, second = ("on the board" if each == ON_BOARD else f"in {self.names[each]}’s hand" for each in places)
        return given_twice(card, first, second, None if seat == ON_BOARD else self.names[seat])

    def take(self, seat: int, cards: Cards) -> None:
        """Cards that must be new leave the deck."""
        for card in cards:
            if card in self.holders:
                raise self._twice(card, seat)
            self.holders[card] = seat
        self.known[seat] = self.known.get(seat, ()) + cards

    def reveal(self, seat: int, amount: int, cards: Cards) -> None:
        """Cards that a player holds become known to the record, if not to the table."""
        holders, own = self.holders, self.known.get(seat)
        if own:
            cards = tuple([card for card in cards if card not in own or cards.count(card) > 1])
        for card in cards:
            if card in holders:
                raise self._twice(card, seat)
            holders[card] = seat
        self.known[seat] = own = own + cards if own else cards
        if len(own) > self.hand_size and (held := len(own)) > self.size_of(seat):
            message = f"{self.names[seat]} is given {held} different cards, but holds {self.size_of(seat)}."
            raise IllegalError(message, player=self.names[seat], field="cards")

    def show(self, seat: int, amount: int, cards: Cards) -> None:
        self.reveal(seat, amount, cards)
        shown = self.shown.setdefault(seat, [])
        shown += [card for card in cards if card not in shown]

    def muck(self, seat: int, amount: int, cards: Cards) -> None:
        self.mucked.add(seat)

    def shows_all(self, seat: int) -> bool:
        return len(self.shown.get(seat, ())) == self.size_of(seat)

    def put_in(self) -> list[int]:
        return list(map(sub, self.began, self.stacks))

    def pots(self) -> tuple[list[Pot], dict[int, int]]:
        stakes, levels = list(map(sub, self.put_in(), self.dead)), []
        if FOLDED_ALL_IN_ENDS_A_POT in self.history.house_rules:
            levels = [stake for stake, left in zip(stakes, self.stacks, strict=True) if not left]
        return build_pots(stakes, self.live, self.antes, sum(self.dead), levels)

    def player(self, seat: int) -> Player:
        """As far as winning goes."""
        cards = tuple(self.shown[seat]) if self.shows_all(seat) else ()
        return Player(self.names[seat], cards, 0, False, 0, 0, self.declared.get(seat), seat in self.mucked)


IN_EVERY_GAME: dict[Act, Handler] = {
    Act.FOLD: Table.fold,
    Act.CHECK: Table.check,
    Act.CALL: Table.call,
    Act.RAISE: Table.raise_to,
    Act.DEAL: Table.reveal,
    Act.SHOW: Table.show,
    Act.MUCK: Table.muck,
}
