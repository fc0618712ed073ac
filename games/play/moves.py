"""The moves that the rules allow at a turn, as data from which a screen is drawn."""

from typing import NamedTuple

from games.cards import rank_face
from games.play.table import Table, Turn
from games.variants.checks import MAX_HAND

MOST_DRAWN = MAX_HAND
MOVE_KEYS = (
    *("fold", "check", "call", "raise", "deal", "run", "hold", "draw", "pass", "low", "high", "both", "show", "muck"),
    *("bring-in", "stand-pat", "discard", "give", "roll", "buy", "decline", "stay"),
    *(f"draw-{count}" for count in range(1, MOST_DRAWN + 1)),
)
_FLOP_STREETS = {1: "the first card of the flop", 3: "the flop", 4: "the turn", 5: "the river"}
_CROSS = ("one end of the row", "one end of the column", "the rest of the row", "the rest of the column", "the centre")
_PROMPTS = {
    "bet": "{name} to act.",
    "bring-in": "{name} brings it in.",
    "up-card": "Deal {name} a card face up.",
    "draw": "{name} draws or passes.",
    "exchange": "{name} draws or stands pat.",
    "discard": "{name} discards {cards}.",
    "give": "{name} passes {cards} to the left.",
    "roll": "{name} turns {cards} face up.",
    "in-or-out": "{name} is in or out.",
    "declare": "{name} declares.",
    "show": "{name} shows or mucks.",
    "over": "The hand is over.",
}


class Move(NamedTuple):
    key: str  # for `Hand.play`
    label: str  # without any amount
    player: str | None = None
    cost: int = 0  # the chips that it takes
    raise_to: tuple[int, int] | None = None  # the least and the most, if it needs an amount
    cards: int = 0  # how many it takes
    cards_required: bool = False  # if not, some or all of them can go unnamed
    cards_label: str = ""


def counted_cards(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


def board_street(table: Table, which: int, size: int) -> str:
    """What to call the cards that bring a board to this size: `the turn`."""
    game, sizes = table.game, table.plan.board_sizes
    if not sizes:
        return "the kitty" if game.description.pot == "matched" else "the common card"
    if table.plan.has_cross and 0 < size <= len(_CROSS):
        street = _CROSS[size - 1]
    elif sizes in ((3, 4, 5), (1, 3, 4, 5)) and size in _FLOP_STREETS:
        street = _FLOP_STREETS[size]
    else:
        street = "the board card" if game.board_size == 1 else f"board card {size}"
    return f"{street} of board {which + 1}" if len(table.boards) > 1 else street


def _next_street(table: Table, turn: Turn) -> str:
    return board_street(table, turn.board, len(table.boards[turn.board]) + turn.cards)


def prompt(table: Table) -> str:
    turn = table.turn()
    if turn.step == "board":
        common = "The deck has run out. " if table.is_dealing_common_card else ""
        return f"{common}Deal {_next_street(table, turn)}."
    if turn.step == "buy":
        if not table.offers:
            return f"{turn.player} may buy the last card face up."
        effect = table.offers[0][1]
        rank = rank_face(next(rule.rank for rule in table.game.description.up_cards if rule.effect == effect))
        if effect == "extra-card":
            return f"{turn.player}’s {rank} is face up, and may buy an extra card."
        return f"{turn.player}’s {rank} is face up: pay or fold."
    if turn.step == "bet" and table.must_be_opened and not table.price:
        return f"{turn.player} may open, with a pair of jacks or better."
    sentence = _PROMPTS[turn.step].format(name=turn.player, cards=counted_cards(turn.cards))
    if turn.step == "exchange" and len(table.game.deck) - table.cards.dealt < turn.cards:
        if table.game.house_rules.draw_runs_out == "reshuffle-folded":
            return f"{sentence} If the deck runs out, shuffle the folded hands first."
        return f"{sentence} If the deck runs out, shuffle the others’ discards."
    return sentence


def legal_moves(table: Table) -> list[Move]:
    turn = table.turn()
    name = turn.player
    if turn.step == "board":
        return _board_moves(table, turn)
    if name is None:
        return []
    seat = table.names.index(name)
    match turn.step:
        case "bet" | "bring-in":
            return _betting_moves(table, turn)
        case "up-card":
            return [Move("deal", "Deal", name, cards=1, cards_required=True, cards_label=f"{name}’s up card")]
        case "draw":
            up = table.game.house_rules.drawn_cards == "up"
            draw = Move("draw", "Draw", name, cards=1, cards_required=up, cards_label=f"The card that {name} draws")
            return [draw, Move("pass", "Pass", name)]
        case "exchange":
            label, counts = f"What {name} throws away", range(1, turn.cards + 1)
            draws = [Move(f"draw-{n}", f"Draw {n}", name, cards=n, cards_label=label) for n in counts]
            return [Move("stand-pat", "Stand pat", name), *draws]
        case "discard":
            label = f"What {name} throws away"
            return [Move("discard", f"Discard {turn.cards}", name, cards=turn.cards, cards_label=label)]
        case "give":
            return [Move("give", f"Pass {turn.cards}", name, cards=turn.cards, cards_label=f"What {name} passes")]
        case "roll":
            label = f"What {name} turns up"
            return [Move("roll", "Turn up", name, cards=turn.cards, cards_required=True, cards_label=label)]
        case "buy":
            return _buying_moves(table, turn)
        case "in-or-out":
            return [Move("stay", "In", name), Move("fold", "Out", name)]
        case "declare":
            return [Move(going, going.capitalize(), name) for going in ("low", "high", "both")]
    hidden = sum(not held.public for held in table.cards.hands[seat])
    show = Move("show", "Show", name, cards=hidden, cards_required=True, cards_label=f"{name}’s down cards")
    return [show, Move("muck", "Muck", name)] if table.may_muck(seat) else [show]


def _board_moves(table: Table, turn: Turn) -> list[Move]:
    street = _next_street(table, turn)
    label = street[0].upper() + street[1:]
    moves = [Move("deal", f"Deal {street}", cards=turn.cards, cards_required=True, cards_label=label)]
    to_come = table.game.board_size - len(table.boards[0])
    if table.betting_is_over and len(table.boards) == 1 and 0 < 2 * to_come <= len(table.game.deck) - table.cards.dealt:
        moves.append(Move("run", "Run it twice"))
    return moves


def _betting_moves(table: Table, turn: Turn) -> list[Move]:
    name = turn.player
    if table.can_complete:
        verb = "Complete"
    elif table.price:
        verb = "Raise"
    else:
        verb = "Open" if table.must_be_opened else "Bet"
    raises = [Move("raise", verb, name, raise_to=turn.raise_to)] if turn.raise_to else []
    if turn.step == "bring-in":
        return [Move("bring-in", "Bring it in", name, turn.to_call), *raises]
    stay = Move("call", "Call", name, turn.to_call) if turn.to_call else Move("check", "Check", name)
    return [stay, Move("fold", "Fold", name), *raises]


def _buying_moves(table: Table, turn: Turn) -> list[Move]:
    name, price = turn.player, turn.to_call
    if not table.offers:
        buy = Move(
            "buy", "Buy it face up", name, price, cards=1, cards_required=True, cards_label=f"{name}’s last card"
        )
        return [Move("decline", "Take it face down", name), buy]
    if table.offers[0][1] == "extra-card":
        return [Move("buy", "Buy a card", name, price), Move("decline", "No card", name)]
    return [Move("buy", "Pay", name, price), Move("fold", "Fold", name)]
