"""Playing a hand, one action at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, Self

from games.cards import Card, as_cards
from games.errors import IllegalError, MalformedError, UndecidedError
from games.play.history import FORCED, Act, Action, Blinds, History, Result
from games.play.limits import Limit
from games.play.replay import replay, settle
from games.play.splits_table import SplitsTable
from games.play.table import Turn
from games.showdown.payout import Outcome
from games.showdown.resolution import check_chips, check_seating
from games.variants.game import Game
from games.variants.splits import DECLARATIONS, points

Written = str | Sequence[Card]


def _forced_bets(blinds: Blinds, names: Sequence[str]) -> Iterator[Action]:
    count = len(names)
    if blinds.bomb_pot or blinds.ante:
        yield from (Action(Act.ANTE, seat, blinds.bomb_pot or blinds.ante) for seat in range(count))
    if blinds.bomb_pot:
        return
    small, big = (1, 0) if count == 2 or not blinds.small else (0, 1)  # heads-up, the dealer has the small blind
    if len(blinds.straddles) > count - 1 - bool(blinds.small):
        raise IllegalError("There are more straddles than seats to post them.", field="straddles")
    if strangers := {*blinds.missed_small, *blinds.missed_big} - set(names):
        raise IllegalError(f"{min(strangers)} missed a blind, but is not in the hand.", field="blinds")
    posts = [
        Action(Act.SMALL_BLIND, small, blinds.small),
        Action(Act.BIG_BLIND, big, blinds.big),
        *(Action(Act.STRADDLE, seat, amount) for seat, amount in enumerate(blinds.straddles, big + 1)),
    ]
    blind_seats = {post.seat for post in posts if post.amount}
    posts += [
        Action(Act.POST, seat, blinds.big)
        for seat, name in enumerate(names)
        if name in blinds.missed_big and seat not in blind_seats
    ]
    for seat, name in enumerate(names):  # last, since a short stack pays its blind first
        posts.append(
            Action(Act.DEAD, seat, blinds.small * (name in blinds.missed_small) + blinds.big_blind_ante * (seat == big))
        )
    yield from (post for post in posts if post.amount)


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
    ) -> None:
        if game.dealing not in ("board", "splits"):
            raise IllegalError(f"{game.title} is recorded as a showdown, not played action by action.", field="game")
        names = tuple(stacks)
        check_seating(names, chip)
        if len(names) * game.hand_size.start + game.board_size * boards > 52:
            raise IllegalError(f"One deck cannot deal {game.title} to {len(names)} players.", field="players")
        actions = [*_forced_bets(blinds, names), *[Action(Act.BOARDS, 0, boards)] * (boards != 1)]
        for name, stack in stacks.items():
            if stack <= 0 or stack % chip:
                raise IllegalError(f"{name} needs a stack, in whole chips.", player=name, field="stacks")
        for action in actions:
            if action.kind in FORCED:
                check_chips(action.amount, chip, names[action.seat], "contributed")
        least = blinds.big or blinds.bomb_pot or blinds.ante or chip
        limit = limit or (Limit.spread(least, 5 * least) if game.dealing == "splits" else Limit.no_limit(least))
        stacked = tuple(stacks.values())
        self._load(History(game, limit, names, stacked, tuple(actions), chip=chip, bomb_pot=bool(blinds.bomb_pot)))
        self._fixed = len(actions)

    @classmethod
    def resume(cls, history: History) -> Self:
        """Carry on from a record, or step back through it with `undo`."""
        hand = cls.__new__(cls)
        hand._load(history)
        hand._fixed = sum(action.kind in FORCED for action in history.actions)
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
        return sum(self._table.began) - sum(self._table.stacks)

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
        if not isinstance(table, SplitsTable):
            return {}
        return {table.names[seat]: points(table.showing(seat)) for seat in table.live}

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._table.broken)

    def fold(self, *, by: str | None = None) -> Action:
        return self._do(Action(Act.FOLD, self._seat(by, "bet")))

    def check(self, *, by: str | None = None) -> Action:
        seat = self._seat(by, "bet")
        return self._do(Action(Act.CHECK if self._table.to_call(seat) else Act.CALL, seat))

    def call(self, *, by: str | None = None) -> Action:
        """Call, all in if need be. With nothing to call, it is a check."""
        return self._do(Action(Act.CALL, self._seat(by, "bet")))

    def raise_to(self, total: int, *, by: str | None = None) -> Action:
        """Bet or raise, to this total for the round."""
        seat = self._seat(by, "bet")
        check_chips(total, self._table.history.chip, self._table.names[seat], "contributed")
        return self._do(Action(Act.RAISE, seat, total))

    def deal(self, cards: Written) -> Action:
        """The next street of the board, or in Splits the next player's card face up."""
        turn, dealt = self.turn, as_cards(cards)
        if turn.step == "up-card":
            return self._do(Action(Act.UP_CARD, self._seat(None, "up-card"), 0, dealt))
        if turn.step == "board" and len(dealt) != turn.cards:
            raise IllegalError(f"This street has {turn.cards} card{'s' * (turn.cards > 1)}.", field="board")
        if turn.step not in ("board", "bet"):
            raise IllegalError("No card is to be dealt now.", field="board")
        return self._do(Action(Act.BOARD, 0, turn.board, dealt))

    def run_it(self, times: int = 2) -> Action:
        """Deal the rest of the board more than once."""
        if self.turn.step != "board" or sum(self._table.stacks[seat] > 0 for seat in self._table.live) > 1:
            raise IllegalError("The board can be run again only when no more betting is possible.", field="board")
        return self._do(Action(Act.BOARDS, 0, times))

    def hold(self, player: str, cards: Written) -> Action:
        """Note cards that a player holds face down. They win nothing until they are shown."""
        return self._do(Action(Act.DEAL, self._seat(player), 0, as_cards(cards)))

    def draw(self, card: Written = (), *, by: str | None = None) -> Action:
        return self._do(Action(Act.DRAW, self._seat(by, "draw"), 0, as_cards(card)))

    def stand(self, *, by: str | None = None) -> Action:
        """Pass in a drawing round."""
        return self._do(Action(Act.PASS, self._seat(by, "draw")))

    def declare(self, going: Literal["low", "high", "both"], *, by: str | None = None) -> Action:
        if going not in DECLARATIONS:
            raise MalformedError("Declare low, high or both.", field="declared")
        return self._do(Action(Act(going), self._seat(by, "declare")))

    def show(self, cards: Written, *, by: str | None = None) -> Action:
        return self._do(Action(Act.SHOW, self._seat(by, "show"), 0, as_cards(cards)))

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

    def _seat(self, name: str | None, step: str | None = None) -> int:
        if name is None:
            turn = self.turn
            if turn.step != step or turn.player is None:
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
