"""What the table needs to know about a game's steps, worked out once for each game."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from games.play.history import Act
from games.variants.blocks import DEALT_TO_PLAYERS, Step
from games.variants.game import Game

_DECLARATIONS = (Act.LOW, Act.HIGH, Act.BOTH)
_IN_EVERY_GAME = (Act.FOLD, Act.CHECK, Act.CALL, Act.RAISE, Act.DEAL, Act.HOLD, Act.SHOW, Act.MUCK)
_ACTS_OF_STEP = {
    "board": (Act.BOARD, Act.BOARDS),
    "up": (Act.UP_CARD,),
    "draw": (Act.DISCARD,),
    "discard": (Act.DISCARD,),
    "pass": (Act.GIVE,),
    "roll": (Act.ROLL,),
    "roll-to-beat": (Act.ROLL,),
    "hit": (Act.DRAW, Act.PASS, *_DECLARATIONS),
    "declare": _DECLARATIONS,
    "in-or-out": (Act.STAY,),
}


class Plan(NamedTuple):
    steps: tuple[Step, ...]  # last first, with up cards one at a time
    acts: frozenset[Act]  # the kinds of action that can happen
    board_sizes: tuple[int, ...]  # after each street
    deals_in_order: bool  # as in stud, a DEAL action gives a player's next cards, whether down or up
    has_bring_in: bool
    has_cross: bool
    reshuffle_after: int | None  # how many cards can be dealt before discards or folded hands may come back


@lru_cache(256)
def plan_of(game: Game) -> Plan:
    description = game.description
    steps: list[Step] = []
    for step in game.steps:
        steps += [step._replace(cards=1)] * step.cards if step.kind == "up" else [step]
    acts = {*_IN_EVERY_GAME, *(act for step in steps for act in _ACTS_OF_STEP.get(step.kind, ()))}
    has_bring_in = any(step.opener == "bring-in" for step in steps)
    if has_bring_in:
        acts.add(Act.BRING_IN)
    if description.up_cards or any(step.may_buy_up for step in steps):
        acts |= {Act.BUY, Act.DECLINE}
    if game.has_common_card or description.pot == "matched":
        acts.add(Act.BOARD)
    deals_in_order = description.has("up") and not description.has("hit")
    draws = sum(step.kind == "draw" for step in steps)
    # A table may burn a card before each draw, and not deal the last card of the deck.
    may_run_out = deals_in_order or bool(description.up_cards)  # an up card can bring an extra one
    reshuffle_after = len(game.deck) - draws - 1 if draws else len(game.deck) if may_run_out else None
    board_sizes = tuple(accumulate(step.cards for step in steps if step.kind == "board"))
    has_cross = any(part.use == "row-or-column" for part in game.parts)
    return Plan(
        tuple(reversed(steps)), frozenset(acts), board_sizes, deals_in_order, has_bring_in, has_cross, reshuffle_after
    )


def cards_to_deal(steps: list[Step], players: int, boards: int, has_common_card: bool) -> int:
    """The fewest cards with which these steps can be dealt."""
    each = sum(step.cards for step in steps if step.kind in DEALT_TO_PLAYERS)
    shared = boards * sum(step.cards for step in steps if step.kind == "board")
    return (each - 1) * players + 1 if has_common_card and each else each * players + shared
