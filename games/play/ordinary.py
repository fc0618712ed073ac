"""A quick check of the commonest hand in any file: no limit, two blinds, and nobody all in, so one pot.

It accepts only a hand in which every action is in turn and legal. Anything else gives None, and is left to `Table`,
which knows every rule and says what is wrong. A test holds the two against each other.
"""

from functools import lru_cache
from itertools import chain
from operator import add, sub
from typing import NamedTuple

from games.cards import JOKER, Card
from games.errors import HandError
from games.play.history import Act, Action, History
from games.play.holdings import Cards
from games.play.plan import plan_of
from games.showdown.payout import NO_RAKE, Ending, pay_out
from games.showdown.pots import Pot
from games.showdown.resolution import MAX_PLAYERS
from games.variants.blocks import Step
from games.variants.game import Game, Player

_FOLD, _CHECK, _CALL, _RAISE, _DEAL, _BOARD = Act.FOLD, Act.CHECK, Act.CALL, Act.RAISE, Act.DEAL, Act.BOARD
_SHOWING = Act.SHOW, Act.MUCK
_BLINDS = Act.SMALL_BLIND, Act.BIG_BLIND


class _Layout(NamedTuple):
    hole: int  # how many cards each player is dealt
    streets: tuple[int, ...]  # and how many each street adds to the board
    deck: frozenset[Card]


@lru_cache(256)
def _layout(game: Game) -> _Layout | None:
    """None unless the game is dealt and bet as Hold'em and Omaha are."""
    if (
        not game.needs_cards
        or game.description.boards != 1
        or game.description.pot != "shared"
        or plan_of(game).has_cross
    ):
        return None
    steps = [step._replace(big=False) for step in game.steps]
    streets = tuple(step.cards for step in steps[2::2])
    expected = [Step("down", steps[0].cards), Step("bet", opener="blinds")]
    expected += [step for cards in streets for step in (Step("board", cards), Step("bet"))]
    return _Layout(steps[0].cards, streets, frozenset(game.deck) - {JOKER}) if steps == expected else None


def ordinary_nets(history: History) -> list[int] | None:
    """What each seat wins or loses, before any rake."""
    actions, limit, count = history.actions, history.limit, len(history.names)
    if len(actions) < 3 or limit.kind != "no-limit" or limit.cap:
        return None
    if history.bomb_pot or history.carried_in or history.bring_in or history.price or history.extra_card_price:
        return None
    if not 2 <= count <= MAX_PLAYERS or not count == len(set(history.names)) == len(history.stacks):
        return None
    began: list[int] = list(history.stacks)  # type: ignore[arg-type]
    layout = _layout(history.game)
    if not layout or None in history.stacks or min(began) <= 0 or not _are_blinds(actions[0], actions[1], began):
        return None
    if not (ending := _play(actions, began, limit.small, layout)):
        return None
    live, stacks, hands, board, last = ending
    nets = list(map(sub, stacks, began))
    if len(live) == 1:
        nets[live[0]] -= sum(nets)
        return None if last else nets
    # Each player who is left must show what they were dealt, or muck.
    if len(hands) != count or sorted(action.seat for action in last) != live or len(board) != sum(layout.streets):
        return None
    players = {}
    for kind, seat, _, cards in sorted(last, key=lambda action: action.seat):
        if kind is Act.MUCK:
            players[seat] = Player(history.names[seat], (), mucked=True)
        elif kind is Act.SHOW and sorted(cards) == sorted(hands[seat]):
            players[seat] = Player(history.names[seat], hands[seat])
        else:
            return None
    try:
        pots = [Pot(-sum(nets), live)]
        outcome = pay_out(Ending(history.game, players, [board], history.chip, NO_RAKE), history.names, pots, {})
    except HandError:
        return None
    return list(map(add, nets, outcome.payouts.values()))


def _are_blinds(small: Action, big: Action, stacks: list[int]) -> bool:
    seats = range(len(stacks))
    if (small.kind, big.kind) != _BLINDS or small.seat == big.seat or small.seat not in seats or big.seat not in seats:
        return False
    return 0 < small.amount <= big.amount < stacks[big.seat] and small.amount < stacks[small.seat]


def _play(
    actions: tuple[Action, ...], stacks: list[int], least_bet: int, layout: _Layout
) -> tuple[list[int], list[int], list[Cards], list[Card], tuple[Action, ...]] | None:
    """The live seats, what everyone has left, the hands, the board, and the shows and mucks that end the record."""
    end = len(actions)
    while actions[end - 1].kind in _SHOWING:
        end -= 1
    (_, small_seat, small, _), (_, big_seat, price, _), count = actions[0], actions[1], len(stacks)
    bets, live = [0] * count, list(range(count))
    bets[small_seat], bets[big_seat] = small, price
    min_raise, waiting = max(least_bet, price), live[big_seat + 1 :] + live[: big_seat + 1]
    hole, streets = layout.hole, iter(layout.streets)
    hands: list[Cards] = []
    board: list[Card] = []
    for kind, seat, amount, cards in actions[2:end]:
        if kind is _DEAL:
            if seat != len(hands) or len(cards) != hole:
                return None
            hands.append(cards)
        elif kind is _BOARD:
            if waiting or seat or amount or len(cards) != next(streets, None):
                return None
            stacks, bets, waiting = list(map(sub, stacks, bets)), [0] * count, live.copy()
            price, min_raise = 0, least_bet
            board += cards
        elif not waiting or waiting.pop(0) != seat or len(live) == 1:
            return None
        elif kind is _FOLD:
            live.remove(seat)
        elif kind is _CALL and price < stacks[seat] and amount in (0, price):  # stacks as the round began
            bets[seat] = price
        elif kind is _RAISE and price + min_raise <= amount < stacks[seat]:
            min_raise, place = amount - price, live.index(seat)
            bets[seat] = price = amount
            waiting = live[place + 1 :] + live[:place]
        elif kind is not _CHECK or bets[seat] != price:
            return None
    if (waiting and len(live) > 1) or bets[live[0]] != price or len(hands) > count:
        return None
    if len(layout.deck.intersection(chain(board, *hands))) != len(board) + hole * len(hands):
        return None
    return live, list(map(sub, stacks, bets)), hands, board, actions[end:]
