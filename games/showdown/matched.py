"""A matched pot, as in Guts: one pot, no side pots, and losers who owe the next pot what they played for."""

from typing import NamedTuple

from games.errors import UndecidedError
from games.showdown.contests import Comparison, Contest, Note, Players
from games.showdown.scores import Cards
from games.showdown.wilds import Facts
from games.variants.game import Game, Player

KITTY = "the kitty"


class Match(NamedTuple):
    contest: Contest
    losers: Players  # those who match


def decide_match(game: Game, stayers: Players, kitty: Cards, facts: Facts) -> Match:
    """Whoever stayed in and shows nothing has the worst hand."""
    rules, parts = game.house_rules, game.parts
    if len(stayers) == 1:
        if rules.lone_stayer == "wins":
            return Match(Contest("pot", stayers, (Note("lone-stayer", stayers),)), ())
        return _against_the_kitty(game, stayers[0], kitty, facts)
    shown = tuple(player for player in stayers if player.shows)
    if not shown:
        raise UndecidedError("None of those who stayed in shows a hand.", player=stayers[0].name, field="cards")
    comparison = Comparison(game, shown, (), facts)
    winners = comparison.best(parts[0], shown)
    if len(winners) > 1 and rules.guts_tie == "all-match":
        return Match(Contest("pot", (), (Note("tie-all-match", winners),), (), parts, comparison), stayers)
    losers = tuple(player for player in stayers if player not in winners)
    owing = losers
    if rules.losers_match == "worst-hand":
        owing = tuple(player for player in losers if not player.shows) or _worst(comparison, losers)
    notes = () if owing == losers else (Note("only-the-worst"),)
    return Match(Contest("pot", winners, notes, (), parts, comparison), owing)


def _worst(comparison: Comparison, players: Players) -> Players:
    while players and len(best := comparison.best(comparison.game.parts[0], players)) < len(players):
        players = tuple(player for player in players if player not in best)
    return players


def _against_the_kitty(game: Game, stayer: Player, cards: Cards, facts: Facts) -> Match:
    if not stayer.shows:
        raise UndecidedError(f"{stayer.name} must show a hand to beat the kitty.", player=stayer.name, field="cards")
    if len(cards) < game.hand_size.start:
        raise UndecidedError(f"{stayer.name} stayed in alone and must beat the kitty. Give its cards.", field="board")
    comparison = Comparison(game, (stayer, Player(KITTY, cards)), (), facts)
    if comparison.best(game.parts[0], comparison.shown) == (stayer,):
        return Match(Contest("pot", (stayer,), (Note("beats-kitty", (stayer,)),), (), game.parts, comparison), ())
    return Match(Contest("pot", (), (Note("kitty-holds", (stayer,)),), (), game.parts, comparison), (stayer,))
