"""Going through a game's steps. This does whatever needs no decision, and stops where the hand waits for someone."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import ClassVar

from games.cards import JOKER, QUEEN, UNKNOWN, Card
from games.play.betting import Betting
from games.play.history import DOUBLE_BET_ON_OPEN_PAIR, Act, History
from games.play.holdings import ON_BOARD, Held, Holdings
from games.play.plan import cards_to_deal, plan_of
from games.rankings.ranked import Value
from games.showdown.scores import showing
from games.showdown.wilds import NO_FACTS, Facts
from games.variants.blocks import BADUGI_RANKINGS, DEALT_TO_PLAYERS, FOLLOW_THE_QUEEN, LOW_RANKINGS, Step

# Stand-ins for the current step, told apart by identity.
START, SHOWDOWN, COMMON_CARD = Step("down"), Step("down"), Step("board", 1)
_showing = lru_cache(4096)(showing)  # every roll compares every seat's up cards again
_BIG_BETS_FROM = 2  # in the rounds of a step that repeats


class Dealing(Betting):
    __slots__ = (
        "board_dealt",
        "boards",
        "cards",
        "declared",
        "facts",
        "game",
        "in_transit",
        "last_roller",
        "late_draws",
        "must_be_opened",
        "offers",
        "owing",
        "passes",
        "plan",
        "round_is_open",
        "someone_drew",
        "step",
        "steps_left",
        "undescribed",
        "up_card_unknown",
    )

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.game = game = history.game
        self.plan = plan = plan_of(game)
        self.cards = Holdings(game, self.names, self.live, plan.reshuffle_after)
        self.boards: list[list[Card]] = [[]] if game.description.boards == 1 else [[], []]
        self.step, self.steps_left = START, list(plan.steps)  # the next one is last
        self.owing: list[int] = []  # who has yet to do their part of this step, in turn; or ON_BOARD
        self.offers: list[tuple[int, str]] = []  # seats that must decide whether to pay, and the up card's effect
        self.round_is_open = False  # its bets are still in front of the players
        self.board_dealt = 0  # the size of the board after the steps that are done
        self.facts = NO_FACTS
        self.declared: dict[int, str] = {}
        self.in_transit: dict[int, list[Held]] = {}  # passed cards, by the seat that gave them
        self.undescribed: dict[int, list[Held]] = {}  # down cards that no DEAL action has yet accounted for
        self.up_card_unknown: set[int] = set()  # seats whose hole cards cannot be told from their up cards
        self.passes: dict[int, int] = {}
        self.late_draws: Sequence[int] = ()  # who has not drawn, since someone drew after the drawing had ended
        self.someone_drew = self.must_be_opened = False
        self.last_roller = -1
        if FOLLOW_THE_QUEEN in game.description.wilds:
            self.facts = Facts(queen="none")

    def advance(self) -> None:
        """Go on until the hand waits for an action."""
        live = self.live
        if self.owing and self.owing[0] != ON_BOARD:
            self.owing = [seat for seat in self.owing if seat in live]
        while len(live) > 1 and not (self.waiting or self.owing or self.offers or self.step is SHOWDOWN):
            if self.must_be_opened and not self.price:  # nobody opened, so nobody is in
                live.clear()
                return
            if self.step.kind in self._FINISH:
                self._FINISH[self.step.kind](self)
            if self.steps_left:
                self.step = step = self.steps_left.pop()
                self._BEGIN.get(step.kind, Dealing._begin_for_everyone)(self)
            else:
                self.step = SHOWDOWN

    def collect_bets(self) -> None:
        if self.round_is_open:
            self.round_is_open = self.must_be_opened = False
            self.close_round()

    def _begin_for_everyone(self) -> None:
        self.owing = self.live.copy()

    # Dealing

    def _begin_down(self) -> None:
        if self.game.has_common_card and self._needs_common_card():
            self.step, self.owing = COMMON_CARD, [ON_BOARD]
        elif self.step.may_buy_up:
            self.owing = self.live.copy()
        else:
            self.deal_down(self.step.kind, self.step.cards)

    def deal_down(self, facing: str, count: int) -> None:
        self.cards.deal_unknown(self.live, facing, count)
        if self.plan.deals_in_order:
            for seat in self.live:
                self.undescribed.setdefault(seat, []).extend(self.cards.hands[seat][-count:])

    def _needs_common_card(self) -> bool:
        game = self.game
        if not self.plan.deals_in_order:
            return False
        if any(step.kind in DEALT_TO_PLAYERS for step in self.steps_left):
            return False
        if game.house_rules.stud_runs_out == "common-card":
            return len(game.deck) - self.cards.dealt < len(self.live)
        return self.cards_not_in_play() < len(self.live)

    def cards_not_in_play(self) -> int:
        """Those in the deck, the discards and the folded hands."""
        held = sum(len(self.cards.hands[seat]) for seat in self.live)
        return len(self.game.deck) - held - self._on_boards()

    def _on_boards(self) -> int:
        shared = sum(len(set(cards)) == 1 and cards[0] < JOKER for cards in zip(*self.boards, strict=False))
        return sum(map(len, self.boards)) - shared * (len(self.boards) - 1)

    def spare_cards(self) -> int:
        """How many cards could be dealt beyond those that the rest of the hand needs."""
        needed = cards_to_deal(self.steps_left, len(self.live), len(self.boards), self.game.has_common_card)
        owed = len(self.owing) if self.step.kind in DEALT_TO_PLAYERS else 0
        return self.cards_not_in_play() - needed - owed

    def _begin_board(self) -> None:
        self.owing = [ON_BOARD]

    def turned_up(self, seat: int, card: Card) -> None:
        """What a card does by coming face up."""
        description = self.game.description
        if card == UNKNOWN:
            self.up_card_unknown.add(seat)
        if FOLLOW_THE_QUEEN in description.wilds:
            if card == UNKNOWN:
                self.facts = NO_FACTS
            elif card.rank == QUEEN:
                self.facts = Facts("last", self.facts.follower)
            elif card.rank and self.facts.queen == "last":
                self.facts = Facts(None, card.rank)
        for rank, effect in description.up_cards:
            if card.rank != rank or (effect == "extra-card" and self.spare_cards() < 1):
                continue
            if self.price_of(effect, seat):
                self.offers.append((seat, effect))
            elif effect == "extra-card":
                self.deal_extra_card(seat)

    def deal_extra_card(self, seat: int) -> None:
        self.cards.deal(seat, "blind" if self.game.description.has("blind") else "down")

    def price_of(self, effect: str, seat: int) -> int:
        """What this player pays for an extra card, for staying in, or for a last card face up."""
        price = self.history.price
        if effect == "extra-card":
            price = self.history.extra_card_price
        elif effect == "pay-or-fold":
            price = {"pot": self.pot, "set-price": price, "nothing": 0}[self.game.house_rules.up_card_price]
        return min(price, self.stacks[seat])

    # Betting rounds

    def _begin_bet(self) -> None:
        if self.round_is_open:
            self.collect_bets()
        self.round_is_open, opener = True, self.step.opener
        if self.step.big and self.limit.kind == "fixed" and not self.price:
            self.min_raise = self.limit.big
        if opener in ("showing", "bring-in"):
            self._open_by_up_cards()
        elif self.round:
            self.open_round(0)
        elif not (opener == "blinds" and self.history.bomb_pot):
            self.open_round(self.last_blind + 1)
        self.must_be_opened = opener == "jacks" and bool(self.waiting)

    def showing(self, seat: int) -> Value:
        return _showing(self.game, tuple([card for card in self.cards.face_up(seat) if card != UNKNOWN]), self.facts)

    def _open_by_up_cards(self) -> None:
        history, up_cards = self.history, [self.cards.face_up(seat) for seat in self.live]
        if self.step.opener == "bring-in" and not self.price:
            posted = (action.amount for action in history.actions if action.kind is Act.BRING_IN)
            self.bring_in = history.bring_in or next(posted, 0)
        if self.bring_in:
            # Suits break a tie: clubs are worst where a high hand wins, and spades where a low one does.
            sign = -1 if self.game.parts[0].ranking in (*LOW_RANKINGS, *BADUGI_RANKINGS) else 1
            ranked = [(self.showing(seat), sign * (max(self.cards.face_up(seat), default=0) % 4)) for seat in self.live]
            self.open_round(self.live[ranked.index(min(ranked))])
        else:
            self.open_round(max(self.live, key=self.showing))
        if any(card == UNKNOWN or (self.bring_in and card > JOKER) for cards in up_cards for card in cards):
            self.guessed_order = self.waiting.copy()
        if DOUBLE_BET_ON_OPEN_PAIR in history.house_rules and self.round == 1:
            self.may_bet_double = any(len({card.rank for card in cards}) < len(cards) for cards in up_cards)

    def _bet_and_then(self, again: bool) -> None:
        if again:
            self.steps_left.append(self.step)
        big = self.round + self.round_is_open >= _BIG_BETS_FROM
        self.steps_left.append(Step("bet", opener=self.step.opener, big=big))

    # Steps that end with something done for everyone, or that repeat

    def _finish_pass(self) -> None:
        for giver, passed in self.in_transit.items():
            self.cards.receive(next((seat for seat in self.live if seat > giver), self.live[0]), passed)
        self.in_transit = {}

    def _begin_declare(self) -> None:
        self.owing = [seat for seat in self.live if seat not in self.declared]

    @property
    def deck_is_empty(self) -> bool:
        return self.cards.dealt >= len(self.game.deck)

    def may_hit(self) -> list[int]:
        most = self.game.house_rules.passes
        return [] if self.deck_is_empty else [s for s in self.live if not most or self.passes.get(s, 0) < most]

    def _begin_hit(self) -> None:
        self.owing, self.someone_drew = self.may_hit(), False

    def _finish_hit(self) -> None:
        if self.someone_drew or not self.deck_is_empty:
            self._bet_and_then(again=self.someone_drew and not self.deck_is_empty)

    def is_ahead(self, seat: int) -> bool:
        own = self.showing(seat)
        return all(own > self.showing(other) for other in self.live if other != seat)

    def _begin_roll_to_beat(self) -> None:
        in_turn = sorted(self.live, key=lambda seat: seat <= self.last_roller)
        self.owing = [seat for seat in in_turn if self.cards.face_down(seat) and not self.is_ahead(seat)][:1]
        self.last_roller = self.owing[0] if self.owing else -1

    def _finish_roll_to_beat(self) -> None:
        if self.last_roller >= 0:
            self._bet_and_then(again=True)

    _BEGIN: ClassVar[dict[str, Callable[["Dealing"], None]]] = {
        "down": _begin_down,
        "blind": _begin_down,
        "outward": _begin_down,
        "board": _begin_board,
        "bet": _begin_bet,
        "declare": _begin_declare,
        "hit": _begin_hit,
        "roll-to-beat": _begin_roll_to_beat,
    }
    _FINISH: ClassVar[dict[str, Callable[["Dealing"], None]]] = {
        "pass": _finish_pass,
        "hit": _finish_hit,
        "roll-to-beat": _finish_roll_to_beat,
    }
