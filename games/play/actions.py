"""What each kind of action does to the table. Betting's own are in betting.py.

Each handler takes the action's seat, amount and cards. What cannot have happened raises IllegalError, and what only
breaks a rule is done and noted in `broken`.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from games.cards import UNKNOWN
from games.errors import IllegalError
from games.play.betting import Betting
from games.play.dealing import COMMON_CARD, SHOWDOWN
from games.play.history import Act
from games.play.holdings import ON_BOARD, Cards, Held
from games.showdown.payout import MAX_BOARDS
from games.showdown.scores import has_openers

if TYPE_CHECKING:
    from games.play.table import Table

Handler = Callable[["Table", int, int, Cards], None]


def _refusal(table: "Table", seat: int, words: str, field: str | None = None) -> IllegalError:
    name = table.names[seat]
    return IllegalError(words.format(name=name), player=name, field=field)


def _end_betting(table: "Table") -> None:
    """The record goes on, although someone has yet to act."""
    table.broken.append(f"The hand goes on before {table.names[table.waiting[0]]} has acted.")
    table.waiting = []
    table.advance()


def _take_turn(table: "Table", seat: int, kinds: tuple[str, ...], refusal: str) -> None:
    """Start a player's part in a step of one of these kinds."""
    while table.waiting:
        _end_betting(table)
    if table.step.kind not in kinds or seat not in table.owing or table.offers:
        raise _refusal(table, seat, refusal)
    table.collect_bets()


# Cards that are dealt


def _deal_board(table: "Table", seat: int, which: int, cards: Cards) -> None:
    if not 0 <= which < len(table.boards):
        raise IllegalError(f"There is no board {which + 1}.", field="board")
    board, sizes = table.boards[which], table.plan.board_sizes
    if not sizes:
        while table.waiting:
            _end_betting(table)
        sizes = (1,) if table.step is COMMON_CARD else (table.game.hand_size.start,) if table.needs_kitty else ()
    size = len(board) + len(cards)
    if not cards or size not in sizes:
        raise IllegalError(f"A board cannot go from {len(board)} cards to {size}.", field="board")
    table.cards.dealt += len(cards)
    table.cards.claim(ON_BOARD, cards)
    board += cards
    while table.board_dealt < size and len(table.live) > 1:
        while table.waiting:
            _end_betting(table)
        if table.owing != [ON_BOARD] or table.offers:
            raise IllegalError("The board is dealt before everyone has had their turn.", field="board")
        table.collect_bets()
        table.board_dealt += table.step.cards
        table.owing = []
        table.advance()


def _add_boards(table: "Table", seat: int, count: int, cards: Cards) -> None:
    if len(table.boards) > 1 or len(table.boards[0]) == table.game.board_size or not 2 <= count <= MAX_BOARDS:
        raise IllegalError(f"A hand can go to 2 to {MAX_BOARDS} boards once, before the river.", field="board")
    table.boards = [table.boards[0].copy() for _ in range(count)]


def _note(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    """Cards that a player holds become known to the record, if not to the table."""
    table.cards.identify(seat, cards)


def _deal_up(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    if len(cards) != 1:
        raise _refusal(table, seat, "{name} is dealt one card face up.", "cards")
    if table.step.kind != "up":
        _take_turn(table, seat, ("up",), "{name} is not due a card face up.")
    elif seat not in table.owing or table.offers:
        raise _refusal(table, seat, "{name} is not due a card face up.", "cards")
    table.collect_bets()
    table.undescribed.pop(seat, None)
    table.owing.remove(seat)
    table.cards.named = [table.cards.deal(seat, "up", cards[0])]
    table.turned_up(seat, cards[0])
    if not table.owing:
        table.waiting = []


def _deal_in_order(table: "Table", seat: int, unknown: int, cards: Cards) -> None:
    """A player's next cards, down or up as the steps say. The unknown ones come first."""
    if not 0 <= unknown <= len(table.game.deck):
        raise _refusal(table, seat, "{name} is dealt more cards than the game has.")
    dealt: list[Held] = []
    for card in (UNKNOWN,) * unknown + cards:
        while not table.undescribed.get(seat) and not (table.step.kind == "up" and seat in table.owing):
            _go_on_dealing(table, seat)
        if down := table.undescribed.get(seat):
            held = down.pop(0)
            if card != UNKNOWN:
                noted = [each for each in table.cards.face_down(seat) if each.card == card]
                (held,) = table.cards.identify(seat, (card,), [held] if held.card == UNKNOWN and not noted else None)
                held.public = held.public or seat in table.tabled
        else:
            _deal_up(table, seat, 0, (card,))
            (held,) = table.cards.named
            table.advance()
        dealt.append(held)
    table.cards.named = dealt[unknown:]


def _go_on_dealing(table: "Table", seat: int) -> None:
    """The record deals to this player next, and so leaves out whatever should have come first."""
    if seat not in table.live or len(table.live) < 2 or table.step is SHOWDOWN or table.offers:
        raise _refusal(table, seat, "{name} is dealt more cards than the game has.")
    if table.waiting:
        _end_betting(table)
    elif table.step is COMMON_CARD:  # this table found a card for everyone
        table.deal_down("down", 1)
        table.owing = []
    elif table.step.kind == "up":
        _deal_up(table, table.owing[0], 0, (UNKNOWN,))
    else:
        raise _refusal(table, seat, "{name} is not due a card.")
    table.advance()


# Cards that leave a hand, or are turned over


def _throw(table: "Table", seat: int, unnamed: int, cards: Cards, least: int, most: int) -> list[Held]:
    if unnamed < 0 or not least <= len(cards) + unnamed <= most:
        allowed = str(most) if least == most else f"at most {most}"
        raise _refusal(table, seat, f"{{name}} gives up {len(cards) + unnamed} cards, and not {allowed}.", "cards")
    table.owing.remove(seat)
    return table.cards.remove(seat, cards, unnamed)


def _discard(table: "Table", seat: int, unnamed: int, cards: Cards) -> None:
    _take_turn(table, seat, ("draw", "discard"), "{name} cannot discard now.")
    if table.step.kind == "discard":
        _throw(table, seat, unnamed, cards, table.step.cards, table.step.cards)
        return
    if table.owing[0] != seat:
        table.broken.append(f"{table.names[seat]} draws out of turn. It is {table.names[table.owing[0]]}’s turn.")
    for held in _throw(table, seat, unnamed, cards, 0, table.most_to_draw(seat)):
        table.cards.deal(seat, held.facing)


def _give(table: "Table", seat: int, unnamed: int, cards: Cards) -> None:
    _take_turn(table, seat, ("pass",), "{name} cannot pass cards now.")
    table.in_transit[seat] = _throw(table, seat, unnamed, cards, table.step.cards, table.step.cards)


def _roll(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    _take_turn(table, seat, ("roll", "roll-to-beat"), "{name} cannot turn a card up now.")
    until_ahead = table.step.kind == "roll-to-beat"
    if len(cards) != (table.step.cards or 1) or (until_ahead and UNKNOWN in cards):
        raise _refusal(table, seat, f"{{name}} turns up {table.step.cards or 1} of their cards: say which.", "cards")
    for held in table.cards.identify_face_down(seat, cards):
        held.facing, held.public = "up", True
        table.turned_up(seat, held.card)
    _end_roll(table, seat)


def _end_roll(table: "Table", seat: int) -> None:
    goes_on = table.offers or (table.cards.face_down(seat) and not table.is_ahead(seat))
    if table.step.kind == "roll" or not goes_on:
        table.owing.remove(seat)


def _show(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    for held in table.cards.identify(seat, cards):
        held.public = True
    if table.plan.deals_in_order:
        to_come = table.undescribed.get(seat, ())
        if all(held.public or held in to_come for held in table.cards.hands[seat]):
            table.tabled.add(seat)


def _muck(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    table.mucked.add(seat)


# Taking one card at a time


def _take_hit_turn(table: "Table", seat: int) -> None:
    name = table.names[seat]
    if seat not in table.live or table.step.kind == "up" or table.deck_is_empty:
        raise _refusal(table, seat, "{name} cannot draw or pass now.")
    in_turn = table.owing if table.step.kind == "hit" else [each for each in table.late_draws if each in table.live]
    has_ended = table.step.kind != "hit" and all(step.kind != "hit" for step in table.steps_left)
    if not in_turn:
        if has_ended:
            table.broken.append(f"{name} draws or passes after the drawing has ended.")
        in_turn, table.someone_drew = table.may_hit(), False
    table.collect_bets()
    if seat not in table.may_hit():
        table.broken.append(f"{name} has used up their passes, and stands.")
    elif in_turn[:1] != [seat]:
        table.broken.append(f"{name} draws or passes out of turn.")
    in_turn = [other for other in in_turn if other != seat]
    if has_ended and in_turn:  # the showdown does not wait for the others, but if all of them do draw, play goes on
        table.late_draws = in_turn
        return
    place = [step.kind for step in table.plan.steps].index("hit")
    table.step, table.steps_left = table.plan.steps[place], list(table.plan.steps[:place])
    table.owing, table.late_draws = in_turn, []
    if not in_turn:
        table.waiting = []


def _hit(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    rules = table.game.house_rules
    if len(cards) > 1 or (not cards and rules.drawn_cards == "up"):
        raise _refusal(table, seat, "{name} draws one card: say which.", "cards")
    _take_hit_turn(table, seat)
    table.cards.named = [table.cards.deal(seat, rules.drawn_cards, *cards)]
    if rules.passes_counted == "in-a-row":
        table.passes[seat] = 0
    table.someone_drew = True
    if table.deck_is_empty and table.step.kind == "hit":
        table.owing = []


def _stand(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    _take_hit_turn(table, seat)
    table.passes[seat] = table.passes.get(seat, 0) + 1


# Decisions


def _declare(going: str, table: "Table", seat: int, amount: int, cards: Cards) -> None:
    if not table.game.is_declared or seat not in table.live or seat in table.declared:
        raise _refusal(table, seat, "{name} has no declaration to make.", "declared")
    if table.turn().step != "declare":
        table.broken.append(f"{table.names[seat]} declares before the betting is over.")
    table.declared[seat] = going
    if table.step.kind == "declare":
        table.owing.remove(seat)


def _stay(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    _take_turn(table, seat, ("in-or-out",), "{name} has no choice of in or out to make.")
    table.owing.remove(seat)


def _fold_or_drop(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    """A fold, in a game where it can also be the answer to a price or to "in or out?"."""
    if (seat, "pay-or-fold") in table.offers or (table.step.kind == "in-or-out" and seat in table.owing):
        table.live.remove(seat)
    else:
        table.fold(seat, amount, cards)
    table.offers = [offer for offer in table.offers if offer[0] != seat]


def _answer_offer(buys: bool, table: "Table", seat: int, amount: int, cards: Cards) -> None:
    if not table.offers:
        _take_turn(table, seat, ("down",), "{name} has nothing to buy now.")
    elif table.offers[0][0] != seat:
        raise _refusal(table, seat, "{name} has nothing to buy now.")
    effect = table.offers.pop(0)[1] if table.offers else "last-card-up"
    if len(cards) != (1 if buys and effect == "last-card-up" else 0):
        raise _refusal(table, seat, "Only a card that {name} buys face up is named, and it must be.", "cards")
    if buys:
        table.pay_price(seat, amount, table.price_of(effect, seat))
    elif effect == "pay-or-fold":
        table.broken.append(f"{table.names[seat]} stays in without paying.")
    if effect == "last-card-up":
        table.owing.remove(seat)
        table.cards.named = [table.cards.deal(seat, "up" if buys else "down", *cards)]
        if buys:
            table.turned_up(seat, cards[0])
        return
    if buys and effect == "extra-card":
        table.deal_extra_card(seat)
    if table.step.kind == "roll-to-beat":
        _end_roll(table, seat)


def _raise_with_openers(table: "Table", seat: int, amount: int, cards: Cards) -> None:
    if table.must_be_opened and not table.price:
        hand = [held.card for held in table.cards.hands[seat]]
        if UNKNOWN not in hand and not has_openers(table.game, hand):
            table.broken.append(f"{table.names[seat]} opens without a pair of jacks or better.")
    table.raise_to(seat, amount, cards)


_HANDLERS: dict[Act, Handler] = {
    Act.FOLD: Betting.fold,
    Act.CHECK: Betting.check,
    Act.CALL: Betting.call,
    Act.RAISE: Betting.raise_to,
    Act.BRING_IN: Betting.post_bring_in,
    Act.DEAL: _note,
    Act.HOLD: _note,
    Act.BOARD: _deal_board,
    Act.BOARDS: _add_boards,
    Act.UP_CARD: _deal_up,
    Act.DISCARD: _discard,
    Act.GIVE: _give,
    Act.ROLL: _roll,
    Act.DRAW: _hit,
    Act.PASS: _stand,
    Act.BUY: partial(_answer_offer, True),
    Act.DECLINE: partial(_answer_offer, False),
    Act.STAY: _stay,
    Act.LOW: partial(_declare, "low"),
    Act.HIGH: partial(_declare, "high"),
    Act.BOTH: partial(_declare, "both"),
    Act.SHOW: _show,
    Act.MUCK: _muck,
}


@lru_cache(64)
def handlers_for(acts: frozenset[Act], deals_in_order: bool, needs_openers: bool) -> dict[Act, Handler]:
    handlers = {act: _HANDLERS[act] for act in acts}
    if deals_in_order:
        handlers[Act.DEAL] = _deal_in_order
    if acts & {Act.BUY, Act.STAY}:
        handlers[Act.FOLD] = _fold_or_drop
    if needs_openers:
        handlers[Act.RAISE] = _raise_with_openers
    return handlers
