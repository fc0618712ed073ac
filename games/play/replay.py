"""From a recorded hand to its table, to what one player saw of it, and to its payouts."""

from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import takewhile

from games.cards import UNKNOWN
from games.errors import HandError, UndecidedError
from games.play.history import FORCED, Act, Action, History
from games.play.holdings import Held
from games.play.plan import Plan, plan_of
from games.play.table import Table
from games.showdown.payout import NO_RAKE, Ending, Outcome, Rake, pay_out
from games.showdown.resolution import Showdown, check_chips, resolve

_MAY_BE_PRIVATE = (Act.DEAL, Act.HOLD, Act.DRAW, Act.DISCARD, Act.GIVE)


def replay(history: History) -> Table:
    table = Table(history)
    table.run(history.actions)
    return table


def start_of(history: History) -> tuple[Table, Sequence[Action]]:
    """The table with its forced bets in, and the actions that follow them."""
    posts = tuple(takewhile(lambda action: action.kind in FORCED, history.actions))
    table = Table(history)
    table.run(posts)
    return table, history.actions[len(posts) :]


def as_seen_by(history: History, seats: Container[int]) -> History:
    """The record without the cards that nobody in these seats ever saw."""
    viewers = [seat for seat in range(len(history.names)) if seat in seats]
    named: dict[int, Sequence[Held]] = {}
    with suppress(HandError):
        table, actions = start_of(history)
        for place, action in enumerate(actions, len(history.actions) - len(actions)):
            table.go_on([action])
            named[place] = table.cards.named
    shown = {card for action in history.actions if action.kind is Act.SHOW for card in action.cards}
    has_own_cards = history.game.description.has("down")

    redacted = []
    for place, action in enumerate(history.actions):
        if action.kind in _MAY_BE_PRIVATE and action.cards:
            if place in named:
                seen = [held.is_seen(action.seat, viewers) for held in named[place]]
            else:  # from an illegal action on, the table cannot tell who saw what
                seen = [card in shown or (has_own_cards and action.seat in seats) for card in action.cards]
            action = _with_only(action, seen, plan_of(history.game))
        if action.kind not in (Act.DEAL, Act.HOLD) or action.cards or action.amount:
            redacted.append(action)
    return history._replace(actions=tuple(redacted))


def _with_only(action: Action, seen: list[bool], plan: Plan) -> Action:
    in_place = tuple(card if is_seen else UNKNOWN for card, is_seen in zip(action.cards, seen, strict=True))
    if action.kind is Act.DEAL and plan.deals_in_order:  # a card's place says whether it is down or up
        leading = len(list(takewhile(UNKNOWN.__eq__, in_place)))
        return action._replace(cards=in_place[leading:], amount=action.amount + leading)
    cards = tuple(card for card in in_place if card != UNKNOWN)
    if action.kind not in (Act.DISCARD, Act.GIVE):
        return action._replace(cards=cards)
    if Act.GIVE in plan.acts:  # it may be a card that the viewer passed, or one that the viewer never saw
        return action._replace(cards=cards, amount=action.amount + len(in_place) - len(cards))
    return action._replace(cards=(*cards, *[UNKNOWN] * (len(in_place) - len(cards))))


def settle(table: Table, rake: Rake | None) -> Outcome:
    history, game = table.history, table.game
    if len(table.live) > 1 or table.turn().step == "in-or-out":
        _require_finished(table)
    if history.chip != 1:
        for name, amount in zip(table.names, table.put_in(), strict=True):
            check_chips(amount, history.chip, name, "contributed")
    if not table.live or game.description.pot == "matched":
        return resolve(bare_showdown(table, rake))._replace(warnings=())
    live = {seat: table.player(seat) for seat in table.live}
    ending = Ending(game, live, table.showdown_boards(), history.chip, rake or NO_RAKE, table.facts)
    return pay_out(ending, table.names, *table.pots())


def bare_showdown(table: Table, rake: Rake | None = None) -> Showdown:
    """The end of the hand, without its actions."""
    players = []
    for seat, put_in in enumerate(table.put_in()):
        player = table.player(seat)
        if seat not in table.live:
            player = player._replace(cards=(), down=(), folded=True)
        players.append(player._replace(contributed=put_in, ante=table.antes[seat], dead=table.dead[seat]))
    (board, *more), history = map(tuple, table.showdown_boards()), table.history
    return Showdown(
        table.game,
        tuple(players),
        board,
        history.chip,
        None,
        tuple(more),
        rake or NO_RAKE,
        history.carried_in,
        table.facts,
    )


def _require_finished(table: Table) -> None:
    """A record may leave out the last checks, if it goes on to the showdown."""
    if table.has_steps_left:
        raise UndecidedError("The hand is unfinished: it stops before all the cards are dealt.")
    if table.waiting and (any(map(table.to_call, table.waiting)) or not any(map(table.shows_all, table.live))):
        raise UndecidedError(f"The hand is unfinished: {table.names[table.waiting[0]]} is still to act.")
