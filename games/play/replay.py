"""From a recorded hand to its table, and from the table to a showdown."""

from collections.abc import Container

from games.errors import HandError, UndecidedError
from games.play.board_table import BoardTable
from games.play.history import Act, History
from games.play.splits_table import SplitsTable
from games.play.stud_table import StudTable
from games.play.table import Table
from games.showdown.payout import NO_RAKE, Ending, Outcome, Rake, pay_out
from games.showdown.resolution import check_chips

_TABLES: dict[str | None, type[Table]] = {"board": BoardTable, "splits": SplitsTable, "stud": StudTable}


def replay(history: History) -> Table:
    if history.game.dealing not in _TABLES:
        raise UndecidedError(f"{history.game.title} is checked from a showdown, not action by action.", field="game")
    table = _TABLES[history.game.dealing](history)
    table.run(history.actions)
    return table


def as_seen_by(history: History, seats: Container[int]) -> History:
    """The record without the cards that were never shown, but for those that these seats held."""
    try:
        shown = {card for cards in replay(history).shown.values() for card in cards}
    except HandError:
        shown = {card for action in history.actions if action.kind in (Act.SHOW, Act.UP_CARD) for card in action.cards}
    actions = []
    for action in history.actions:
        if action.kind in (Act.DEAL, Act.DRAW) and action.seat not in seats:
            seen = tuple(card for card in action.cards if card in shown)
            unseen = (action.amount + len(action.cards) - len(seen)) * (history.game.dealing == "stud")
            action = action._replace(cards=seen, amount=unseen)
        if action.kind is not Act.DEAL or action.cards or action.amount:
            actions.append(action)
    return history._replace(actions=tuple(actions))


def settle(table: Table, rake: Rake | None) -> Outcome:
    history = table.history
    if len(table.live) > 1:
        _require_finished(table)
    if history.chip != 1:
        for name, amount in zip(table.names, table.put_in(), strict=True):
            check_chips(amount, history.chip, name, "contributed")
    live = {seat: table.player(seat) for seat in table.live}
    return pay_out(Ending(history.game, live, table.boards, history.chip, rake or NO_RAKE), table.names, *table.pots())


def _require_finished(table: Table) -> None:
    """A record may leave out the last checks, if it goes on to the showdown."""
    turn = table.dealing_turn()
    if turn and turn.step != "declare":
        raise UndecidedError("The hand is unfinished: it stops before all the cards are dealt.")
    if table.waiting and (any(map(table.to_call, table.waiting)) or not any(map(table.shows_all, table.live))):
        raise UndecidedError(f"The hand is unfinished: {table.names[table.waiting[0]]} is still to act.")
