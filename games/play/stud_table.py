"""Following the chips and cards of a recorded stud hand. Whose turn it was, and the size of bets, go unchecked."""

from games.errors import IllegalError
from games.play.betting import Cards
from games.play.history import Act
from games.play.table import IN_EVERY_GAME, Table, Turn


class StudTable(Table):
    keeps_order = False

    def begin(self) -> None:
        self.dealt = [0] * len(self.names)
        self.open_round(0)

    def dealing_turn(self) -> Turn | None:
        short = [seat for seat in self.live if self.dealt[seat] < self.hand_size]
        return Turn("up-card", self.names[short[0]]) if short else None

    def deal(self, seat: int, unseen: int, cards: Cards) -> None:
        tabled = len(self.shown.get(seat, ())) == self.dealt[seat] > 0
        self.dealt[seat] += len(cards) + unseen
        if self.dealt[seat] > self.hand_size:
            raise IllegalError(f"{self.names[seat]} is dealt more than seven cards.", player=self.names[seat])
        self.take(seat, cards)
        if tabled:  # all in, with the hand face up
            self.shown[seat] += cards
        if self.dealt[seat] - 3 > self.round:
            self.close_round()
            self.open_round(0)

    def bring_in(self, seat: int, amount: int, cards: Cards) -> None:
        self.raise_to(seat, min(amount, self.stacks[seat]), cards)

    handlers = {**IN_EVERY_GAME, Act.DEAL: deal, Act.BRING_IN: bring_in}
