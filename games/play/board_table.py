"""Dealing with a flop, a turn and a river, on one board or several."""

from games.cards import Card
from games.errors import IllegalError
from games.play.betting import Cards
from games.play.history import Act
from games.play.table import IN_EVERY_GAME, ON_BOARD, Table, Turn
from games.showdown.payout import MAX_BOARDS

_NEXT_STREET = {0: 3, 3: 1, 4: 1}


class BoardTable(Table):
    boards: list[list[Card]]

    def begin(self) -> None:
        self.boards = [[]]
        if not self.history.bomb_pot:
            self.open_round(self.last_blind + 1)

    def dealing_turn(self) -> Turn | None:
        sizes = [len(board) for board in self.boards]
        return None if min(sizes) == 5 else Turn("board", cards=_NEXT_STREET[min(sizes)], board=sizes.index(min(sizes)))

    def turn(self) -> Turn:
        if len(self.live) > 1 and len(self.boards[-1]) < len(self.boards[0]):
            return self.dealing_turn() or super().turn()  # every board gets its street before anyone bets
        return super().turn()

    def deal_board(self, seat: int, which: int, cards: Cards) -> None:
        if not 0 <= which < len(self.boards):
            raise IllegalError(f"There is no board {which + 1}.", field="board")
        board = self.boards[which]
        if not cards or len(board) + len(cards) not in (3, 4, 5):
            raise IllegalError(
                f"A board cannot go from {len(board)} cards to {len(board) + len(cards)}.", field="board"
            )
        self.take(ON_BOARD, cards)
        board += cards
        while len(board) - 2 > self.round:
            self.close_round()
            self.open_round(0)

    def add_boards(self, seat: int, count: int, cards: Cards) -> None:
        if len(self.boards) > 1 or len(self.boards[0]) == 5 or not 2 <= count <= MAX_BOARDS:
            raise IllegalError(f"A hand can go to 2 to {MAX_BOARDS} boards once, before the river.", field="board")
        self.boards = [self.boards[0].copy() for _ in range(count)]

    handlers = {**IN_EVERY_GAME, Act.BOARD: deal_board, Act.BOARDS: add_boards}
