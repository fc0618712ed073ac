"""A hand in play, in any game: applying its actions, what it waits for, and how it stands at the end."""

from collections.abc import Sequence
from operator import add, sub
from typing import Literal, NamedTuple

from games.cards import UNKNOWN, Card
from games.errors import IllegalError, UndecidedError
from games.play.actions import handlers_for
from games.play.dealing import COMMON_CARD, SHOWDOWN, Dealing
from games.play.history import FOLDED_ALL_IN_ENDS_A_POT, FORCED, Act, Action, History
from games.play.holdings import Cards
from games.showdown.pots import Pot, build_pots
from games.showdown.resolution import MAX_CHIPS, MAX_PLAYERS, check_seating
from games.variants.game import Player

TurnStep = Literal[
    "bet",
    "bring-in",
    "board",
    "up-card",
    "draw",  # take one more card, or pass
    "exchange",  # throw cards away, and get as many
    "discard",
    "give",
    "roll",
    "buy",
    "in-or-out",
    "declare",
    "show",
    "over",
]
_NO_CARDS: Cards = ()
_SEATS = tuple(range(MAX_PLAYERS))
_TURN_OF_STEP: dict[str, TurnStep] = {
    "up": "up-card",
    "hit": "draw",
    "draw": "exchange",
    "discard": "discard",
    "pass": "give",
    "roll": "roll",
    "roll-to-beat": "roll",
    "in-or-out": "in-or-out",
    "declare": "declare",
}


class Turn(NamedTuple):
    """What the hand is waiting for."""

    step: TurnStep
    player: str | None = None
    to_call: int = 0  # or the bring-in, or the price of what can be bought
    raise_to: tuple[int, int] | None = None  # the least and the most, if a bet or raise is allowed
    cards: int = 0  # how many go on the board, or are to be discarded, passed or rolled; the most that can be drawn
    board: int = 0  # which board, from 0


class Table(Dealing):
    __slots__ = ("handlers", "mucked", "tabled")

    def __init__(self, history: History) -> None:
        if not history.game.needs_cards:
            raise UndecidedError(
                f"{history.game.title} is checked from a showdown, not action by action.", field="game"
            )
        check_seating(history.names, history.chip)
        super().__init__(history)
        if len(self.stacks) != len(self.names) or min(self.stacks) < 0:
            raise IllegalError("Each player needs a stack, and none can be negative.", field="stacks")
        prices = (history.carried_in, history.bring_in, history.price, history.extra_card_price)
        if any(prices) and not 0 <= min(prices) <= max(prices) <= MAX_CHIPS:
            raise IllegalError("A carried pot, a bring-in or a price is negative, or past the limit.")
        self.mucked: set[int] = set()
        self.tabled: set[int] = set()  # all in with the hand face up, so that its later cards are shown too
        plan = self.plan
        self.handlers = handlers_for(plan.acts, plan.deals_in_order, self.game.can_end_with_nobody_in)

    def run(self, actions: Sequence[Action]) -> None:
        """Apply a hand's actions from its first forced bet."""
        posts, count = 0, len(self.names)
        for kind, seat, amount, _ in actions:
            if kind not in FORCED or not 0 <= seat < count:
                break
            self.post(kind, seat, amount)
            posts += 1
        antes = self.antes
        if (ante := max(antes)) and any(paid < ante and paid < self.began[seat] for seat, paid in enumerate(antes)):
            # Antes that not everyone pays cannot be matched, and so are dead money.
            self.dead, self.antes = list(map(add, self.dead, antes)), [0] * count
        self.advance()
        first = actions[posts : posts + count]
        if len(first) == count and not self.plan.deals_in_order:
            kinds, seats, _, hands = zip(*first)  # noqa: B905 (actions are all of one length, and checking is slow)
            if kinds.count(Act.DEAL) == count and seats == _SEATS[:count] and self.cards.note_first_deal(hands):
                posts += count
        self.go_on(actions[posts:])

    def go_on(self, actions: Sequence[Action]) -> None:
        handlers, count = self.handlers, len(self.names)
        for kind, seat, amount, cards in actions:
            if not 0 <= seat < count:
                raise IllegalError(f"There is no player {seat + 1} in a hand of {count}.")
            try:
                handler = handlers[kind]
            except KeyError:
                raise IllegalError(f"“{kind}” cannot happen at this point of {self.game.title}.") from None
            handler(self, seat, amount, cards)
            if self.owing or (not self.waiting and self.step is not SHOWDOWN and len(self.live) > 1):
                self.advance()

    # What the hand waits for

    def turn(self) -> Turn:
        live = self.live
        if len(live) < 2 and not (self.owing and self.step.kind == "in-or-out"):
            if self.needs_kitty and not self.shows_all(live[0]):
                return Turn("show", self.names[live[0]])
            return Turn("board", cards=self.game.hand_size.start) if self.needs_kitty else Turn("over")
        if turn := self._turn_of_a_short_board():  # every board gets its street before anyone bets
            return turn
        if self.waiting:
            seat = self.waiting[0]
            allowed = self.raise_range(seat)
            raise_to = None if isinstance(allowed, str) else allowed
            if self.bring_in and not self.price:
                return Turn("bring-in", self.names[seat], min(self.bring_in, self.stacks[seat]), raise_to)
            return Turn("bet", self.names[seat], self.to_call(seat), raise_to)
        if turn := self._turn_of_the_step():
            return turn
        left = [seat for seat in live if seat not in self.mucked]
        hidden = [seat for seat in left if not self.shows_all(seat)]
        if hidden and (len(left) > 1 or not self.may_muck(hidden[0])):
            return Turn("show", self.names[hidden[0]])
        return Turn("over")

    def _turn_of_a_short_board(self) -> Turn | None:
        if len(self.boards) == 1 or len(set(sizes := [len(board) for board in self.boards])) == 1:
            return None
        after = next(size for size in self.plan.board_sizes if size > min(sizes))
        return Turn("board", cards=after - min(sizes), board=sizes.index(min(sizes)))

    def _turn_of_the_step(self) -> Turn | None:
        if self.offers:
            seat, effect = self.offers[0]
            return Turn("buy", self.names[seat], self.price_of(effect, seat))
        if not self.owing:
            return None
        step, seat = self.step, self.owing[0]
        if step.kind == "board":
            return Turn("board", cards=step.cards)
        if step.may_buy_up:
            return Turn("buy", self.names[seat], self.price_of("last-card-up", seat))
        cards = {"up": 0, "draw": self.most_to_draw(seat), "roll-to-beat": 1}.get(step.kind, step.cards)
        return Turn(_TURN_OF_STEP[step.kind], self.names[seat], cards=cards)

    def most_to_draw(self, seat: int) -> int:
        """Nobody draws their own discards, so a full table can be short of cards."""
        return max(min(self.step.cards, len(self.cards.face_down(seat)), self.cards_not_in_play()), 0)

    @property
    def needs_kitty(self) -> bool:
        if self.game.description.pot != "matched" or self.game.house_rules.lone_stayer != "must-beat-kitty":
            return False
        return len(self.live) == 1 and not self.owing and not self.boards[0]

    def may_muck(self, seat: int) -> bool:
        """A matched pot is won only by a hand that is shown, so the last player who has not mucked must show."""
        if self.game.description.pot != "matched":
            return True
        return any(other != seat and other not in self.mucked for other in self.live)

    @property
    def has_steps_left(self) -> bool:
        """Whether anything but betting and declaring is still to be done before the showdown."""
        if self.offers or self._turn_of_a_short_board():
            return True
        steps = [*self.steps_left, self.step] if self.owing else self.steps_left
        return bool(steps) and any(step.kind not in ("bet", "declare") for step in steps)

    @property
    def betting_is_over(self) -> bool:
        """Whether all the live players but one, at most, are all in."""
        return len(self.live) > 1 and not self.waiting and sum(self.stacks[seat] > 0 for seat in self.live) < 2

    @property
    def is_dealing_common_card(self) -> bool:
        return self.step is COMMON_CARD

    # Cards

    def shows_all(self, seat: int) -> bool:
        return all(held.public for held in self.cards.hands[seat])

    @property
    def known(self) -> dict[int, Cards]:
        """The cards that the record names in each hand, in the order in which it names them."""
        order, known = {card: place for place, card in enumerate(self.cards.holders)}, {}
        for seat, hand in enumerate(self.cards.every_hand()):
            if cards := [held.card for held in hand if held.card != UNKNOWN]:
                known[seat] = tuple(sorted(cards, key=lambda card: order.get(card, len(order))))
        return known

    @property
    def shown(self) -> dict[int, Cards]:
        """Of those, the ones that everyone has seen."""
        hands = [
            tuple(held.card for held in hand if held.public and held.card != UNKNOWN)
            for hand in self.cards.every_hand()
        ]
        return {seat: hand for seat, hand in enumerate(hands) if hand}

    # The end

    def put_in(self) -> list[int]:
        return list(map(sub, self.began, self.stacks))

    def pots(self) -> tuple[list[Pot], dict[int, int]]:
        """Each pot, and what goes back uncalled."""
        if not self.live or self.game.description.pot == "matched":
            return [Pot(self.pot, self.live)], {}
        stakes, levels = list(map(sub, self.put_in(), self.dead)), []
        if FOLDED_ALL_IN_ENDS_A_POT in self.history.house_rules:
            levels = [stake for stake, left in zip(stakes, self.stacks, strict=True) if not left]
        return build_pots(stakes, self.live, self.antes, sum(self.dead) + self.history.carried_in, levels)

    def player(self, seat: int) -> Player:
        """The seat's hand as a showdown takes it: with no cards, unless all of them are shown."""
        hand, cards, down = self.cards.hands[seat], _NO_CARDS, _NO_CARDS
        if self.shows_all(seat):
            cards = tuple([held.card for held in hand])
            if self.plan.deals_in_order and seat not in self.up_card_unknown:
                down = tuple([held.card for held in hand if held.facing != "up"])
        return Player(self.names[seat], cards, 0, False, 0, 0, self.declared.get(seat), seat in self.mucked, None, down)

    def showdown_boards(self) -> Sequence[Sequence[Card]]:
        """A cross is dealt round its four arms and then the centre, but judged as centre, row and column."""
        if not self.plan.has_cross or len(self.boards[-1]) < 5:
            return self.boards
        return [[board[place] for place in (4, 0, 2, 1, 3)] for board in self.boards]
