"""A hand as it stood at each step, for a replayer."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from games.cards import UNKNOWN, Card, faces, rank_face
from games.errors import HandError
from games.play.history import Act, Action, History
from games.play.holdings import Cards
from games.play.moves import board_street, counted_cards
from games.play.replay import replay, settle, start_of
from games.play.table import Table
from games.variants.blocks import DEALT_TO_PLAYERS, Step
from games.variants.game import Game
from games.variants.guide import wild_words
from games.variants.points import points

Show = Callable[[int], str]
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")
_SENTENCES = {
    Act.FOLD: "{name} folds",
    Act.CHECK: "{name} checks",
    Act.PASS: "{name} passes",
    Act.MUCK: "{name} mucks",
    Act.STAY: "{name} is in",
    Act.DECLINE: "{name} does not buy",
    Act.LOW: "{name} declares low",
    Act.HIGH: "{name} declares high",
    Act.BOTH: "{name} declares both",
    Act.SHOW: "{name} shows {cards}",
    Act.DRAW: "{name} draws {cards}",
    Act.UP_CARD: "{name} gets {cards}",
    Act.DEAL: "{name} is dealt {cards}",
    Act.HOLD: "{name} holds {cards}",
    Act.ROLL: "{name} turns up {cards}",
    Act.GIVE: "{name} passes {cards}",
    Act.DISCARD: "{name} discards {cards}",
}


class SeatCard(NamedTuple):
    card: Card  # UNKNOWN, if the record does not name it
    face_up: bool  # everyone can see it


class SeatView(NamedTuple):
    name: str
    stack: int | None  # None, if it is not known
    bet: int  # in this round
    put_in: int  # in the whole hand
    cards: tuple[SeatCard, ...]  # in the order dealt
    folded: bool
    all_in: bool
    showing: str  # in a game with targets, the total face up
    declared: str | None
    won: int = 0  # at the end, without a bet that goes back
    shown_later: Cards = ()  # the whole hand, if it is shown by the end


class Snapshot(NamedTuple):
    street: str
    words: str
    actor: int | None
    seats: tuple[SeatView, ...]
    boards: tuple[Cards, ...]  # in the order dealt
    pot: int  # with this round's bets
    pots: tuple[int, ...]  # if there are side pots, and no bet is open
    wild: str  # what is wild at this point, in words
    betting_over: bool  # all the live players but one, at most, are all in
    action: Action | None = None


def snapshots(history: History, show: Show = str) -> list[Snapshot]:
    """The start, each action, and the payout if there is one. An illegal hand stops at its last legal action."""
    shown_later: dict[int, Cards] = {}
    with suppress(HandError):
        end = replay(history)
        shown_later = {seat: end.player(seat).cards for seat in end.live}
    found: list[Snapshot] = []
    with suppress(HandError):
        table, actions = start_of(history)
        opening = 0
        while opening < len(actions) and actions[opening].kind in (Act.DEAL, Act.HOLD) and not table.round:
            table.go_on([actions[opening]])
            opening += 1
        found.append(snapshot(table, "The forced bets are in, and the cards are dealt", None, shown_later))
        for action in actions[opening:]:
            words = _describe(table, action, show) if 0 <= action.seat < len(table.names) else ""
            table.go_on([action])
            actor = None if action.kind in (Act.BOARD, Act.BOARDS) else action.seat
            found.append(snapshot(table, words, actor, shown_later, action))
        if not history.cut_short:
            found.append(_paid_out(table, found[-1]))
    return found


def snapshot(
    table: Table, words: str, actor: int | None, shown_later: Mapping[int, Cards] = {}, action: Action | None = None
) -> Snapshot:
    has_targets, seats = table.game.description.ranks_by("target"), []
    for seat, put_in in enumerate(table.put_in()):
        live = seat in table.live
        view = SeatView(
            name=table.names[seat],
            stack=None if table.history.stacks[seat] is None else table.stacks[seat],
            bet=table.bets[seat],
            put_in=put_in,
            cards=tuple(SeatCard(held.card, held.public) for held in table.cards.hands[seat]),
            folded=not live,
            all_in=live and not table.stacks[seat],
            showing=total_showing(table, seat) if has_targets and table.cards.face_up(seat) else "",
            declared=table.declared.get(seat),
            shown_later=shown_later.get(seat, ()),
        )
        seats.append(view)
    pots = tuple(pot.amount for pot in table.pots()[0]) if not table.waiting and 0 in table.stacks else ()
    if action:
        at_showdown = action.kind in (Act.SHOW, Act.MUCK) and len(table.live) > 1 and not table.has_steps_left
    else:
        at_showdown = table.turn().step == "show"
    return Snapshot(
        street="Showdown" if at_showdown else _street(table),
        words=words,
        actor=actor,
        seats=tuple(seats),
        boards=tuple(tuple(board) for board in table.boards if board),
        pot=table.pot,
        pots=pots if len(pots) > 1 else (),
        wild=_wild(table),
        betting_over=table.betting_is_over,
        action=action,
    )


def total_showing(table: Table, seat: int) -> str:
    """With an ace as 11."""
    return points(table.showing(seat)[0])


def _paid_out(table: Table, last: Snapshot) -> Snapshot:
    outcome, seats = settle(table, table.history.rake), []
    for seat in last.seats:
        paid = outcome.payouts[seat.name]
        stack = None if seat.stack is None else seat.stack + paid
        seats.append(seat._replace(stack=stack, bet=0, all_in=False, won=paid - outcome.returned.get(seat.name, 0)))
    why = " ".join(f"{pot.name}: {' '.join(award.why for award in pot.awards)}" for pot in outcome.pots)
    return last._replace(
        street="Showdown" if len(table.live) > 1 else last.street,
        words=why or "The hand is over",
        actor=None,
        seats=tuple(seats),
        pot=outcome.carried,
        pots=(),
        betting_over=False,
        action=None,
    )


def _wild(table: Table) -> str:
    words, (queen, follower, _) = wild_words(table.game), table.facts
    if follower and (queen is None or table.game.house_rules.last_card_queen == "keeps-follower"):
        return f"{words} (now {rank_face(follower)}s)"
    return words


def _street(table: Table) -> str:
    streets = _streets(table.game)
    return streets[table.round] if table.round < len(streets) else f"Round {table.round + 1}"


@lru_cache(64)
def _streets(game: Game) -> list[str]:
    """A name for each betting round, from what was dealt or done last before it."""
    if game.description.has("hit", "roll-to-beat"):
        return []
    steps = game.steps
    return [_street_after(game, steps[:place]) for place, step in enumerate(steps) if step.kind == "bet"] or [
        "The deal"
    ]


def _street_after(game: Game, done: tuple[Step, ...]) -> str:
    kind = next(step.kind for step in reversed(done) if step.kind not in ("bet", "discard"))
    board = sum(step.cards for step in done if step.kind == "board")
    if Step("board", 3) in game.steps or Step("board", 2) in game.steps:
        return {3: "Flop", 4: "Turn", 5: "River"}.get(board, "Pre-flop")
    if kind in ("draw", "pass", "roll"):
        count, of = sum(step.kind == kind for step in done), sum(step.kind == kind for step in game.steps)
        return f"The {kind}" if of == 1 or count > len(_ORDINALS) else f"{_ORDINALS[count - 1]} {kind}"
    if game.description.has("up"):
        return f"{_ORDINALS[sum(step.cards for step in done if step.kind in DEALT_TO_PLAYERS) - 1]} street"
    return f"Board card {board}" if board and game.board_size > 1 else "The deal"


def _describe(table: Table, action: Action, show: Show) -> str:
    """Call it before the action is applied."""
    kind, seat, amount, cards = action
    name = table.names[seat]
    if kind is Act.BOARD:
        street = board_street(table, amount, sum(map(len, table.boards[amount : amount + 1])) + len(cards))
        return f"{street[0].upper()}{street[1:]}: {faces(cards)}"
    if kind is Act.BOARDS:
        return f"There are {amount} boards"
    if kind in (Act.CALL, Act.RAISE, Act.BRING_IN, Act.BUY):
        return _describe_payment(table, action, show)
    if kind is Act.FOLD and table.step.kind == "in-or-out":
        return f"{name} is out"
    named = [card for card in cards if card != UNKNOWN]
    count = len(cards) + amount
    if kind is Act.DISCARD and table.step.kind == "draw":
        if not count:
            return f"{name} stands pat"
        return f"{name} draws {count}, throwing {faces(named)}" if named else f"{name} draws {count}"
    if kind in (Act.DISCARD, Act.GIVE) and amount:
        named = []
    sentence = _SENTENCES.get(kind, "")
    return sentence.format(name=name, cards=faces(named) or counted_cards(max(count, 1)))


def _describe_payment(table: Table, action: Action, show: Show) -> str:
    kind, seat, amount, cards = action
    name, stack = table.names[seat], table.stacks[seat]
    cost = amount - table.bets[seat] if amount else table.to_call(seat)
    if kind is Act.BUY:
        cost = amount
        if cards:
            words = f"{name} pays {show(cost)} to get {faces(cards)} face up"
        elif table.offers and table.offers[0][1] == "extra-card":
            words = f"{name} pays {show(cost)} for an extra card"
        else:
            words = f"{name} pays {show(cost)} to stay in"
    elif not cost:
        words = f"{name} checks"
    elif kind is Act.BRING_IN:
        words = f"{name} brings it in for {show(min(amount, stack))}"
    elif kind is Act.CALL:
        words = f"{name} calls {show(cost)}"
    elif table.can_complete and amount <= table.min_raise:
        words = f"{name} completes to {show(amount)}"
    else:
        words = f"{name} raises to {show(amount)}" if table.price else f"{name} bets {show(amount)}"
    return f"{words}, all in" if cost >= stack > 0 else words
