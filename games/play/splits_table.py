"""Dealing Splits: one card down and one up, then drawing and betting in turn until nobody draws."""

from collections.abc import Sequence
from typing import cast

from games.cards import DECK, Card
from games.errors import IllegalError
from games.play.betting import Cards
from games.play.history import Act, Action
from games.play.table import IN_EVERY_GAME, Handler, Table, Turn
from games.variants.splits import Splits


def _declares(what: str) -> Handler:
    def declare(table: "SplitsTable", seat: int, amount: int, cards: Cards) -> None:
        name = table.names[seat]
        if table.game.rules.declaring != "declare" or seat not in table.live or seat in table.declared:
            raise IllegalError(f"{name} has no declaration to make.", player=name, field="declared")
        if table.turn().step != "declare":
            table.broken.append(f"{name} declares before the betting is over.")
        table.declared[seat] = what

    return declare


class SplitsTable(Table):
    def begin(self) -> None:
        self.game, count = cast(Splits, self.history.game), len(self.names)
        self.up: dict[int, list[Card]] = {}
        self.sizes, self.passes = [2] * count, [0] * count
        self.drawing: list[int] | None = None  # yet to draw or pass, while a drawing round is open
        self.drew = self.last_round = False

    def size_of(self, seat: int) -> int:
        return self.sizes[seat]

    def showing(self, seat: int) -> int:
        """In half-points, with an ace as 11."""
        return self.game.totals(self.up.get(seat, ()))[-1]

    def _open_betting(self) -> None:
        self.open_round(max(self.live, key=self.showing))

    def _may_draw(self) -> list[int]:
        most = self.game.rules.passes
        return [seat for seat in self.live if sum(self.sizes) < len(DECK) and (not most or self.passes[seat] < most)]

    def go_on(self, actions: Sequence[Action]) -> None:
        for action in actions:
            super().go_on([action])
            if self.drawing:  # someone may have folded out of turn
                self.drawing = [seat for seat in self.drawing if seat in self.live]
                self._after_drawing_turn()
            self._skip_an_empty_drawing_round()

    def dealing_turn(self) -> Turn | None:
        if bare := [seat for seat in self.live if seat not in self.up]:
            return Turn("up-card", self.names[bare[0]])
        if not self.last_round:
            return Turn("draw", self.names[(self.drawing or self._may_draw())[0]])
        silent = [seat for seat in self.live if seat not in self.declared]
        return Turn("declare", self.names[silent[0]]) if silent and self.game.rules.declaring == "declare" else None

    def _skip_an_empty_drawing_round(self) -> None:
        """If all who are left have used up their passes, nobody draws, and the last betting round follows."""
        if not (self.waiting or self.last_round or self.drawing or self._may_draw()) and self._all_are_dealt():
            self.close_round()
            self.last_round = True
            self._open_betting()

    def _all_are_dealt(self) -> bool:
        return self.up.keys() >= set(self.live)

    def deal_up(self, seat: int, amount: int, cards: Cards) -> None:
        if seat in self.up or len(cards) != 1:
            raise IllegalError(f"{self.names[seat]} is dealt one card face up.", player=self.names[seat], field="cards")
        self.show(seat, 0, cards)
        self.up[seat] = list(cards)
        if self._all_are_dealt():
            self.last_round = sum(self.sizes) == len(DECK)
            self._open_betting()

    def _take_drawing_turn(self, seat: int) -> None:
        name = self.names[seat]
        if seat not in self.live or not self._all_are_dealt() or sum(self.sizes) == len(DECK):
            raise IllegalError(f"{name} cannot draw or pass now.", player=name)
        if self.drawing is None:
            if self.last_round:
                self.broken.append(f"{name} draws or passes after the drawing has ended.")
            self.close_round()
            self.drawing, self.drew = self._may_draw(), False
        if seat not in self._may_draw():
            self.broken.append(f"{name} has used up their passes, and stands.")
        elif self.drawing[:1] != [seat]:
            self.broken.append(f"{name} draws or passes out of turn.")
        self.drawing = [other for other in self.drawing if other != seat]

    def _after_drawing_turn(self) -> None:
        empty = sum(self.sizes) == len(DECK)
        if empty or not self.drawing:
            self.drawing, self.last_round = None, empty or not self.drew
            self._open_betting()

    def draw(self, seat: int, amount: int, cards: Cards) -> None:
        rules, name = self.game.rules, self.names[seat]
        if len(cards) > 1 or (not cards and rules.drawn_cards == "up"):
            raise IllegalError(f"{name} draws one card: say which.", player=name, field="cards")
        self._take_drawing_turn(seat)
        self.sizes[seat] += 1
        self.take(seat, cards)
        if rules.drawn_cards == "up":
            self.up[seat] += cards
            self.shown[seat] += cards
        if rules.passes_counted == "in-a-row":
            self.passes[seat] = 0
        self.drew = True
        self._after_drawing_turn()

    def stand(self, seat: int, amount: int, cards: Cards) -> None:
        self._take_drawing_turn(seat)
        self.passes[seat] += 1
        self._after_drawing_turn()

    handlers = {
        **IN_EVERY_GAME,
        Act.UP_CARD: deal_up,
        Act.DRAW: draw,
        Act.PASS: stand,
        Act.LOW: _declares("low"),
        Act.HIGH: _declares("high"),
        Act.BOTH: _declares("both"),
    }
