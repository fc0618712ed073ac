"""Each hand's share of the pot, over the cards still to come."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

from games.cards import DECK, JOKER, Card, as_cards
from games.errors import IllegalError
from games.showdown.pots import build_pots
from games.showdown.resolution import check_chips
from games.variants.blocks import Part
from games.variants.game import Game
from games.variants.holdem import Holdem
from games.variants.omaha import Omaha

if TYPE_CHECKING:
    from games.odds.batches import Ints, Values

Written = str | Sequence[Card]
MAX_SAMPLES = 1_000_000


class Equity(NamedTuple):
    shares: tuple[Fraction, ...]  # of all the pots
    wins: tuple[Fraction, ...]  # the chance of taking the main pot alone
    ties: tuple[Fraction, ...]  # the chance of taking part of it
    chips: tuple[Fraction, ...] | None  # the average payout, an uncalled bet included, if `put_in` was given
    boards: int
    exact: bool


def has_odds(game: Game) -> bool:
    """Whether `equity` can work them out: for plain flop games, high or with an eight-or-better low."""
    if game.dealing != "board" or game.has_wilds or game.description.pot != "shared":
        return False
    high, *others = game.parts
    if (high.use, game.hand_size.start) not in (("any", 2), ("exactly-two", 4), ("exactly-two", 5)):
        return False
    return high == Part("high", use=high.use) and others in (
        [],
        [Part("low", "ace-to-five", high.use, "eight-or-better")],
    )


def equity(
    hands: Sequence[Written],
    board: Written = (),
    game: Game | None = None,
    *,
    put_in: Sequence[int] | None = None,
    dead_cards: Written = (),
    samples: int = 100_000,
    seed: int = 0,
) -> Equity:
    """Exact, unless a hand is given short: its unknown cards are then sampled along with the board.

    `put_in` is what each hand put in, followed by what each folded player did. It makes the side pots.
    """
    holes, out = [as_cards(hand) for hand in hands], as_cards(board)
    most = max(map(len, holes), default=0)
    game = game or (Holdem() if most <= 2 else Omaha(max(most, 4)) if most <= 5 else None)
    if game is None or not has_odds(game) or most > game.hand_size.start:
        raise IllegalError("Odds are for Hold’em hands of 2 cards, or Omaha hands of 4 or 5.", field="cards")
    if len(holes) < 2:
        raise IllegalError("Odds need at least two hands.", field="players")
    if len(out) not in (0, 3, 4, 5):
        raise IllegalError(f"A board has 3, 4 or 5 cards, and this has {len(out)}.", field="board")
    gone = [*out, *as_cards(dead_cards), *(card for hole in holes for card in hole)]
    if any(card >= JOKER for card in gone):
        raise IllegalError("Odds need cards with their suits, and no jokers.", field="cards")
    if twice := [card for card in gone if gone.count(card) > 1]:
        raise IllegalError(f"{twice[0].face} is given twice.", field="cards")
    deck, unknown = (
        [card for card in DECK if card not in gone],
        len(holes) * game.hand_size.start - sum(map(len, holes)),
    )
    if unknown + 5 - len(out) > len(deck):
        raise IllegalError(f"One deck cannot deal {game.title} to {len(holes)} players.", field="players")
    if not 1 <= samples <= MAX_SAMPLES:
        raise IllegalError(f"The number of samples must be from 1 to {MAX_SAMPLES:,}.", field="samples")

    stakes = [1] * len(holes) if put_in is None else put_in
    for place, amount in enumerate(stakes):
        check_chips(amount, 1, f"hand {place + 1}", "contributed")
    if len(stakes) < len(holes) or not all(stakes[: len(holes)]):
        raise IllegalError("Each hand must have put something in.", field="contributed")
    pots, returned = build_pots(list(stakes), range(len(holes)))

    values = _values(game, holes, out, deck, samples if unknown else 0, seed)
    seats, chips = range(len(holes)), [Fraction(0)] * len(holes)
    found = [_divide(values, pot.seats) for pot in pots]
    for pot, shares in zip(pots, found, strict=True):
        for seat, (share, _, _) in shares.items():
            chips[seat] += share * pot.amount
    return Equity(
        tuple(amount / sum(chips) for amount in chips),
        tuple(found[0][seat][1] for seat in seats),
        tuple(found[0][seat][2] for seat in seats),
        None if put_in is None else tuple(chips[seat] + returned.get(seat, 0) for seat in seats),
        int(values[2].sum()),
        not unknown,
    )


def _values(
    game: Game, holes: list[tuple[Card, ...]], out: tuple[Card, ...], deck: list[Card], samples: int, seed: int
) -> "Values":
    import numpy as np  # slow to load, and nothing else in `games` needs it

    from games.odds import batches

    rules = (2,) if game.parts[0].use == "exactly-two" else (0, 1, 2), len(game.parts) == 2

    def known(cards: Sequence[Card], columns: int = 1) -> "Ints":
        return np.array(cards, np.int64).reshape(-1, 1).repeat(columns, axis=1)

    if samples:
        decks = np.random.default_rng(seed).permuted(known(deck).astype(np.int8).repeat(samples, axis=1), axis=0)
        piles = iter(decks)
        board, *filled = (
            np.vstack([known(cards, samples), *(next(piles) for _ in range(size - len(cards)))])
            for cards, size in [(out, 5), *((hole, game.hand_size.start) for hole in holes)]
        )
        return batches.on_boards(filled, board, *rules)
    if not out:
        return batches.on_every_board([known(hole) for hole in holes], deck, *rules)
    boards = np.array([(*out, *rest) for rest in combinations(deck, 5 - len(out))]).T
    return batches.on_boards([known(hole) for hole in holes], boards, *rules)


def _divide(values: "Values", seats: Sequence[int]) -> dict[int, tuple[Fraction, Fraction, Fraction]]:
    """For one pot: each seat's average share, chance of having it all, and chance of having part."""
    import numpy as np

    highs, lows, weights = values
    half, total = lcm(*range(1, len(seats) + 1)), int(weights.sum())  # any number of winners divides it
    high = np.array([highs[seat] for seat in seats])
    won = high == high.max(0)
    shares = won * (half // won.sum(0))
    if lows:
        low = np.array([lows[seat] for seat in seats])
        won = np.where(low.any(0), low == low.max(0), won)
    shares += won * (half // won.sum(0))
    return {
        seat: (
            Fraction(int(share @ weights), 2 * half * total),
            Fraction(int(weights[share == 2 * half].sum()), total),
            Fraction(int(weights[(share > 0) & (share < 2 * half)].sum()), total),
        )
        for seat, share in zip(seats, shares, strict=True)
    }
