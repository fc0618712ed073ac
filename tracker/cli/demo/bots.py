"""Made-up players, who play whole hands through the engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games import Blinds, Card, Game, Hand, History, Limit, Splits
from games.cards import DECK
from games.rankings.high import Category, category, strength


@dataclass(frozen=True)
class Style:
    loose: float  # how weak a hand they will play
    bold: float  # how often they raise and do not call


def play_hand(
    rng: Random, game: Game, stacks: Mapping[str, int], blinds: Blinds, chip: int, styles: Mapping[str, Style]
) -> History:
    """`stacks` go from the dealer's left. The record has the payouts that the rules give."""
    splits, deck = isinstance(game, Splits), rng.sample(DECK, 52)
    least = blinds.big or blinds.ante
    hand = Hand(
        game, stacks, blinds, Limit("spread", least, 4 * least) if splits else Limit("no-limit", least), chip=chip
    )
    held = {name: [deck.pop() for _ in range(1 if splits else 2)] for name in stacks}
    for name, cards in held.items():
        hand.hold(name, cards)
    while (turn := hand.turn).step != "over":
        name = turn.player or ""
        if turn.step == "board":
            hand.deal([deck.pop() for _ in range(turn.cards)])
        elif turn.step == "up-card":
            held[name].append(deck.pop())
            hand.deal(held[name][-1:])
        elif turn.step == "draw" and isinstance(game, Splits):
            if deck and _wants_a_card(game, held[name]):
                held[name].append(deck.pop())
                hand.draw(held[name][-1:])
            else:
                hand.stand()
        elif turn.step == "show":
            hand.show(held[name])
        else:
            worth = _nearness(game, held[name]) if isinstance(game, Splits) else _worth(held[name], hand.boards[0])
            _bet(rng, hand, worth, styles[name], least, chip)
    return hand.record(hand.outcome().payouts)


def _wants_a_card(game: Splits, cards: list[Card]) -> bool:
    return _nearness(game, cards) < 0.73 and game.halves[0] < game.totals(cards)[0] < game.halves[1] - 3


def _nearness(game: Splits, cards: list[Card]) -> float:
    return max(0.55, 0.8 - 0.05 * min(abs(total - target) for total in game.totals(cards) for target in game.halves))


def _worth(cards: list[Card], board: tuple[Card, ...]) -> float:
    """Roughly how good the hand is, from 0 to 1."""
    high, low = sorted((card.rank for card in cards), reverse=True)
    if not board:
        return 0.45 + high / 28 if high == low else (high + low) / 40 + 0.06 * (cards[0].suit == cards[1].suit)
    made = category(strength([*cards, *board]))
    return min(0.22 + 0.24 * (made - min(Category)) + high / 100, 1)


def _bet(rng: Random, hand: Hand, worth: float, style: Style, blind: int, chip: int) -> None:
    turn, nerve = hand.turn, worth + style.loose + rng.gauss(0, 0.07)
    price = turn.to_call / (hand.pot + turn.to_call)
    fear = 0.42 + 0.3 * price + 0.2 * min(turn.to_call / (12 * blind), 1.5)
    if turn.raise_to and nerve > fear + 0.08 and rng.random() < style.bold:
        least, most = turn.raise_to
        wanted = hand.bets[turn.player or ""] + turn.to_call + (hand.pot + turn.to_call) * 3 // 4
        hand.raise_to(max(least, min(wanted // chip * chip, most)))
    elif not turn.to_call:
        hand.check()
    elif nerve > fear:
        hand.call()
    else:
        hand.fold()
