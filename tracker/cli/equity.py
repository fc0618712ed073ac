"""`homegame equity`"""

import json
from argparse import Namespace

from games import Card, Game, HandError, Holdem, Omaha, OmahaHiLo, equity, parse_cards
from games.cards import faces
from tracker.cli.terminal import UsageError, counted, say, say_table


def run(args: Namespace) -> int:
    try:
        hands = [parse_cards(text.replace("?", "")) for text in args.hands]
        game = _game(args.hands, hands, args.hi_lo)
        found = equity(hands, args.board, game, dead_cards=args.dead)
    except HandError as error:
        raise UsageError(str(error)) from None
    if args.json:
        figures = {"equity": found.shares, "wins": found.wins, "ties": found.ties}
        rounded = {name: [float(round(value, 6)) for value in values] for name, values in figures.items()}
        say(json.dumps(rounded | {"exact": found.exact, "boards": found.boards}))
        return 0
    rows = [
        (
            f"{faces(hand)}{' ?' * (game.hand_size.start - len(hand))}".strip(),
            *(f"{float(each):.2%}" for each in chances),
        )
        for hand, *chances in zip(hands, found.shares, found.wins, found.ties, strict=True)
    ]
    say_table([game.title, "Equity", "Wins", "Ties"], rows)
    count = counted(found.boards, "board")
    say(f"Exact, over {count}." if found.exact else f"An estimate, from a seeded sample of {count}.")
    return 0


def _game(written: list[str], hands: list[tuple[Card, ...]], hi_lo: bool) -> Game:
    """A hand with no ? in it must be whole, so that a card left out by mistake is not sampled."""
    whole = {len(hand) for text, hand in zip(written, hands, strict=True) if "?" not in text}
    if len(whole) > 1 or not whole <= {2, 4, 5}:
        raise UsageError(
            "Give every hand 2 cards for Hold’em, or 4 or 5 for Omaha. Write ? for a card that is not known."
        )
    size = whole.pop() if whole else max(2, *map(len, hands))
    if size == 2 and hi_lo:
        raise UsageError("--hi-lo is for Omaha hands, of 4 or 5 cards.")
    return Holdem() if size == 2 else (OmahaHiLo if hi_lo else Omaha)(max(size, 4))
