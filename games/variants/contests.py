"""The best high hand and the best low, with the reason in the table's words."""

from collections.abc import Callable, Iterable, Sequence

from games.cards import Card, faces, rank_name
from games.rankings.high import best_five, deciding_kicker, describe, strength
from games.rankings.lows import WORST_EIGHT, describe_low, low
from games.variants.game import Contest, Player, listed

Choices = Callable[[Player], Iterable[Sequence[Card]]]


def best_high(shown: Sequence[Player], choices: Choices, board: Sequence[Card] = ()) -> Contest:
    """`choices` gives the sets of cards that a player may take five from. Give `board` if it can be played whole."""
    values = [max(map(strength, choices(player))) for player in shown]
    best = max(values)
    winners = tuple(player for player, value in zip(shown, values, strict=True) if value == best)

    def why() -> str:
        names, hand = listed([player.name for player in winners]), describe(best)
        if len(winners) == 1:
            words = f"{names} wins with {hand} ({faces(best_five(max(choices(winners[0]), key=strength)))})."
        else:
            words = f"{names} {'play the board' if board and strength(board) == best else 'tie'} with {hand}."
        kicker = deciding_kicker(best, max((value for value in values if value != best), default=best))
        return f"{words} The {rank_name(kicker)} kicker decides." if kicker else words

    return Contest("pot", winners, why)


def best_low(shown: Sequence[Player], fives: Choices, *, eight_or_better: bool) -> Contest:
    """It has no winners if nobody qualifies."""
    values = {player: min(map(low, fives(player)), default=None) for player in shown}
    best = min((value for value in values.values() if value), default=None)
    if best is None or (eight_or_better and best > WORST_EIGHT):
        return Contest("low", (), lambda: "Nobody has a low.")
    winners = tuple(player for player in shown if values[player] == best)
    names = listed([player.name for player in winners])
    verb = "has the best low" if len(winners) == 1 else "tie for low"
    return Contest("low", winners, lambda: f"{names} {verb}, with {describe_low(best)}.")


def high_and_low(high: Contest, low: Contest) -> list[Contest]:
    if low.winners:
        return [high._replace(part="high"), low]
    return [high._replace(why=lambda: f"{high.why()} {low.why()}")]
