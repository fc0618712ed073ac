"""Playing a hand, one action at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, Self

from games.cards import DECK, JOKER, UNKNOWN, Card, parse_partial_cards
from games.errors import IllegalError, MalformedError, UndecidedError
from games.odds.splits import DrawOdds, next_card_odds
from games.play.history import FORCED, Act, Action, Blinds, History, Result
from games.play.limits import Limit
from games.play.moves import MOST_DRAWN, Move, legal_moves, prompt
from games.play.replay import replay, settle, start_of
from games.play.setup import forced_bets, usual_limit
from games.play.snapshots import Snapshot, snapshot, total_showing
from games.play.table import Turn
from games.showdown.payout import Outcome
from games.showdown.resolution import check_chips, check_seating
from games.variants.blocks import DEALT_TO_PLAYERS
from games.variants.game import Game
from games.variants.splits import DECLARATIONS, Splits

Written = str | Sequence[Card]
_DRAWS = {f"draw-{count}": count for count in range(1, MOST_DRAWN + 1)}


def _read(cards: Written) -> tuple[Card, ...]:
    return parse_partial_cards(cards) if isinstance(cards, str) else tuple(cards)


def _named(cards: Written) -> tuple[Card, ...]:
    return tuple(card for card in _read(cards) if card != UNKNOWN)


def _with_any_free_suits(cards: list[Card]) -> list[Card]:
    """For odds that go by ranks alone: give each card that has no suit one that is not taken."""
    free, suited = [card for card in DECK if card not in cards], []
    for card in cards:
        real = next((each for each in free if each.rank == card.rank), card) if card > JOKER else card
        if real in free:
            free.remove(real)
        suited.append(real)
    return suited


class Hand:
    """`stacks` go from the dealer's left, so the dealer is last. An action that is refused changes nothing."""

    def __init__(
        self,
        game: Game,
        stacks: Mapping[str, int],
        blinds: Blinds,
        limit: Limit | None = None,
        *,
        boards: int = 1,
        chip: int = 1,
        carried_in: int = 0,
    ) -> None:
        if not game.needs_cards:
            raise IllegalError(f"{game.title} is recorded as a showdown, not played action by action.", field="game")
        names = tuple(stacks)
        check_seating(names, chip)
        more_boards = 0 if boards in (1, game.description.boards) else boards - 1
        each = game.description.cards_in(*DEALT_TO_PLAYERS)
        if len(names) > game.most_players or (
            more_boards and len(names) * each + game.board_size * boards > len(game.deck)
        ):
            raise IllegalError(f"One deck cannot deal {game.title} to {len(names)} players.", field="players")
        actions = list(forced_bets(blinds, names))
        if more_boards:
            actions.append(Action(Act.BOARDS, 0, boards))
        for name, stack in stacks.items():
            if stack <= 0 or stack % chip:
                raise IllegalError(f"{name} needs a stack, in whole chips.", player=name, field="stacks")
        for action in actions:
            if action.kind in FORCED:
                check_chips(action.amount, chip, names[action.seat], "contributed")
        prices = {name: getattr(blinds, name) for name in ("bring_in", "price", "extra_card_price")}
        for name, amount in (prices | {"carried_in": carried_in}).items():
            if amount < 0 or amount % chip:
                raise IllegalError("A carried pot, a bring-in or a price must be whole chips.", field=name)
        limit = limit or usual_limit(game, blinds, chip)
        history = History(game, limit, names, tuple(stacks.values()), tuple(actions), chip=chip, **prices)
        self._load(history._replace(bomb_pot=bool(blinds.bomb_pot), carried_in=carried_in))
        self._fixed = len(actions)

    @classmethod
    def resume(cls, history: History) -> Self:
        """Carry on from a record, or step back through it with `undo`."""
        hand = cls.__new__(cls)
        hand._load(history)
        start, actions = start_of(history)
        hand._fixed = len(history.actions) - len(actions)
        if actions and actions[0].kind is Act.BOARDS and (history.bomb_pot or not start.betting_is_over):
            hand._fixed += 1  # it was set up with these boards, and not run twice
        return hand

    def _load(self, history: History) -> None:
        self._table, self._actions, self._lenient = replay(history), list(history.actions), False

    @property
    def turn(self) -> Turn:
        return self._table.turn()

    @property
    def stacks(self) -> dict[str, int]:
        return dict(zip(self._table.names, self._table.stacks, strict=True))

    @property
    def bets(self) -> dict[str, int]:
        """What each has put in during this round."""
        return dict(zip(self._table.names, self._table.bets, strict=True))

    @property
    def pot(self) -> int:
        return self._table.pot

    @property
    def live(self) -> tuple[str, ...]:
        return tuple(self._table.names[seat] for seat in self._table.live)

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(map(tuple, self._table.boards))

    @property
    def showing(self) -> dict[str, str]:
        """In Splits, each live player's total face up, with an ace as 11."""
        table = self._table
        if not table.game.description.ranks_by("target"):
            return {}
        return {table.names[seat]: total_showing(table, seat) for seat in table.live}

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._table.broken)

    @property
    def prompt(self) -> str:
        """What the hand is waiting for, as a sentence."""
        return prompt(self._table)

    @property
    def cards_out(self) -> frozenset[Card]:
        """The cards that are known not to be in the deck."""
        return frozenset(filter(self._table.cards.is_out, self._table.cards.holders))

    def snapshot(self) -> Snapshot:
        """The table as it stands. Its `actor` is the seat to act."""
        player = self.turn.player
        return snapshot(self._table, self.prompt, None if player is None else self._seat(player))

    def draw_odds(self, down_cards: Written = ()) -> list[DrawOdds] | None:
        """What the next card can do for the player who may draw it, from the up cards and these. Only in Splits."""
        table, turn = self._table, self.turn
        if turn.step != "draw" or not isinstance(table.game, Splits):
            return None
        seat = self._seat(turn.player)
        own = [*table.cards.face_up(seat), *_read(down_cards)]
        seen = [card for other in range(len(table.names)) if other != seat for card in table.cards.face_up(other)]
        suited = _with_any_free_suits([*own, *(card for card in seen if card != UNKNOWN)])
        return next_card_odds(table.game, suited[: len(own)], suited[len(own) :])

    def moves(self) -> list[Move]:
        """What the rules allow now. `play` makes any of them."""
        return legal_moves(self._table)

    def play(self, key: str, amount: int | None = None, cards: Written = (), by: str | None = None) -> Action:
        """Make the move with this key. `amount` is the total of a bet or raise."""
        if key == "raise" and amount is None:
            raise MalformedError("Say to how much.", field="amount")
        if key in ("deal", "hold") and not cards:
            raise MalformedError("Say which cards.", field="cards")
        moves: dict[str, Callable[[], Action]] = {
            "fold": lambda: self.fold(by=by),
            "check": lambda: self.check(by=by),
            "call": lambda: self.call(by=by),
            "raise": lambda: self.raise_to(amount or 0, by=by),
            "bring-in": lambda: self._do(Action(Act.BRING_IN, self._seat(by, "bring-in"), self._table.bring_in)),
            "deal": lambda: self.deal(cards),
            "run": self.run_it,
            "hold": lambda: self.hold(by or self.turn.player or "Nobody", cards),
            "draw": lambda: self.draw(cards, by=by),
            "pass": lambda: self.stand(by=by),
            "low": lambda: self.declare("low", by=by),
            "high": lambda: self.declare("high", by=by),
            "both": lambda: self.declare("both", by=by),
            "show": lambda: self.show(cards, by=by),
            "muck": lambda: self.muck(by=by),
            "stand-pat": lambda: self._give_up(Act.DISCARD, self._seat(by, "exchange"), 0, cards),
            "discard": lambda: self._give_up(Act.DISCARD, self._seat(by, "discard"), self.turn.cards, cards),
            "give": lambda: self._give_up(Act.GIVE, self._seat(by, "give"), self.turn.cards, cards),
            "roll": lambda: self._do(Action(Act.ROLL, self._seat(by, "roll"), 0, _read(cards))),
            "buy": lambda: self._buy(self._seat(by, "buy"), cards),
            "decline": lambda: self._do(Action(Act.DECLINE, self._seat(by, "buy"))),
            "stay": lambda: self._do(Action(Act.STAY, self._seat(by, "in-or-out"))),
        }
        if key in _DRAWS:
            return self._give_up(Act.DISCARD, self._seat(by, "exchange"), _DRAWS[key], cards)
        if key not in moves:
            raise MalformedError(f"“{key:.20}” is not a move.", field="move")
        return moves[key]()

    def _give_up(self, kind: Act, seat: int, count: int, cards: Written) -> Action:
        named = _named(cards)
        if len(named) > count:
            raise IllegalError(f"That is {len(named)} cards, and this move takes {count}.", field="cards")
        return self._do(Action(kind, seat, count - len(named), named))

    def _buy(self, seat: int, cards: Written) -> Action:
        table = self._table
        price = table.price_of(table.offers[0][1] if table.offers else "last-card-up", seat)
        return self._do(Action(Act.BUY, seat, price, _read(cards)))

    def fold(self, *, by: str | None = None) -> Action:
        return self._do(Action(Act.FOLD, self._seat(by, "bet", "bring-in", "buy", "in-or-out")))

    def check(self, *, by: str | None = None) -> Action:
        seat = self._seat(by, "bet")
        return self._do(Action(Act.CHECK if self._table.to_call(seat) else Act.CALL, seat))

    def call(self, *, by: str | None = None) -> Action:
        """Call, all in if need be. With nothing to call, it is a check."""
        return self._do(Action(Act.CALL, self._seat(by, "bet")))

    def raise_to(self, total: int, *, by: str | None = None) -> Action:
        """Bet or raise, to this total for the round."""
        seat = self._seat(by, "bet", "bring-in")
        check_chips(total, self._table.history.chip, self._table.names[seat], "contributed")
        return self._do(Action(Act.RAISE, seat, total))

    def deal(self, cards: Written) -> Action:
        """The next street of the board, or the next player's card face up."""
        turn, dealt = self.turn, _read(cards)
        if turn.step == "up-card":
            return self._do(Action(Act.UP_CARD, self._seat(None, "up-card"), 0, dealt))
        if turn.step == "board" and len(dealt) != turn.cards:
            message = "This street has 1 card." if turn.cards == 1 else f"This street has {turn.cards} cards."
            raise IllegalError(message, field="board")
        if turn.step not in ("board", "bet"):
            raise IllegalError("No card is to be dealt now.", field="board")
        if turn.step == "bet" and self._table.plan.deals_in_order:  # dealt too soon, which `irregular` allows
            return self._do(Action(Act.UP_CARD, self._table.live[0], 0, dealt))
        return self._do(Action(Act.BOARD, 0, turn.board, dealt))

    def run_it(self, times: int = 2) -> Action:
        """Deal the rest of the board more than once."""
        if self.turn.step != "board" or sum(self._table.stacks[seat] > 0 for seat in self._table.live) > 1:
            raise IllegalError("The board can be run again only when no more betting is possible.", field="board")
        return self._do(Action(Act.BOARDS, 0, times))

    def hold(self, player: str, cards: Written) -> Action:
        """Note cards that a player holds face down. They win nothing until they are shown."""
        kind = Act.HOLD if self._table.plan.deals_in_order else Act.DEAL
        return self._do(Action(kind, self._seat(player), 0, _named(cards)))

    def draw(self, card: Written = (), *, by: str | None = None) -> Action:
        return self._do(Action(Act.DRAW, self._seat(by, "draw"), 0, _read(card)))

    def stand(self, *, by: str | None = None) -> Action:
        """Pass in a drawing round."""
        return self._do(Action(Act.PASS, self._seat(by, "draw")))

    def declare(self, going: Literal["low", "high", "both"], *, by: str | None = None) -> Action:
        if going not in DECLARATIONS:
            raise MalformedError("Declare low, high or both.", field="declared")
        return self._do(Action(Act(going), self._seat(by, "declare")))

    def show(self, cards: Written = (), *, by: str | None = None) -> Action:
        """With no cards, show those that `hold` noted."""
        seat = self._seat(by, "show")
        hidden = tuple(held.card for held in self._table.cards.hands[seat] if not held.public)
        shown = _read(cards)
        if not shown and UNKNOWN in hidden:
            raise MalformedError("Say which cards.", field="cards")
        return self._do(Action(Act.SHOW, seat, 0, shown or hidden))

    def muck(self, *, by: str | None = None) -> Action:
        seat = self._seat(by, "show")
        if self.turn.step != "show":
            raise IllegalError("A hand is mucked at the showdown. Before it, fold.")
        return self._do(Action(Act.MUCK, seat))

    @contextmanager
    def irregular(self) -> Iterator[None]:
        """Inside this, an action that breaks a rule but did happen is kept, with a warning."""
        self._lenient = True
        try:
            yield
        finally:
            self._lenient = False

    def undo(self) -> Action:
        if len(self._actions) == self._fixed:
            raise IllegalError("There is nothing to undo.")
        action = self._actions.pop()
        self._table = replay(self.record())
        return action

    def outcome(self) -> Outcome:
        if self.turn.step != "over":
            raise UndecidedError("The hand is not over.")
        return settle(self._table, self._table.history.rake)

    def record(self, paid: Mapping[str, int] | None = None) -> History:
        """The hand so far. `paid` is what each got in all at the table, for `judge` to check."""
        table = self._table
        history, actions = table.history, tuple(self._actions)
        if actions != history.actions:  # a resumed record's result was for the hand as it then stood
            history = history._replace(actions=actions, result=None, cut_short=False)
        if paid is None:
            return history
        for name, amount in paid.items():
            check_chips(amount, history.chip, table.names[self._seat(name)], "paid")
        nets = (paid.get(name, 0) - put_in for name, put_in in zip(table.names, table.put_in(), strict=True))
        return history._replace(result=Result("net", tuple(nets)))

    def _seat(self, name: str | None, *steps: str) -> int:
        if name is None:
            turn = self.turn
            if turn.step not in steps or turn.player is None:
                raise IllegalError(f"That cannot be done now: the next step is “{turn.step}”.")
            name = turn.player
        if name not in self._table.names:
            raise IllegalError(f"{name} is not in the hand.", field="players")
        return self._table.names.index(name)

    def _do(self, action: Action) -> Action:
        table, known = self._table, len(self._table.broken)
        try:
            table.go_on([action])
            if table.broken[known:] and not self._lenient:
                raise IllegalError(table.broken[known])
        except IllegalError:
            self._table = replay(self.record())
            raise
        self._actions.append(action)
        return action
