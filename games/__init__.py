"""The rules engine. It has no Django, no database and no clock. The names here are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

from games.cards import Card, parse_cards, parse_partial_cards
from games.errors import HandError, IllegalError, MalformedError, UndecidedError
from games.play.history import Act, Action, Blinds, History, Result
from games.play.limits import Limit
from games.play.replay import as_seen_by
from games.play.table import Turn
from games.showdown.payout import Outcome, Rake
from games.showdown.resolution import Showdown, resolve, showdown_of_turns
from games.showdown.verdict import Ruling, Verdict, judge
from games.showdown.wilds import Facts
from games.variants.catalogue import families, game_from, game_named, search_games
from games.variants.draw import FiveCardDraw
from games.variants.game import Game, Player
from games.variants.holdem import Holdem, Pineapple
from games.variants.omaha import Omaha, OmahaHiLo
from games.variants.other import OtherGame
from games.variants.splits import Splits, SplitsRules
from games.variants.stud import Razz, Stud, StudHiLo

if TYPE_CHECKING:
    from games.odds.equity import Equity, equity
    from games.odds.splits import next_card_odds
    from games.play.dealer import draw_for_dealer, first_dealer
    from games.play.hand import Hand
    from games.play.moves import Move
    from games.play.setup import Setup, setup
    from games.play.snapshots import SeatCard, SeatView, Snapshot, snapshots
    from games.showdown.explain import ShownHand, describe_hands
    from games.variants.choices import Choice, choices
    from games.variants.guide import house_rule_words, how_to_play, wild_words
    from games.variants.questions import Questions, questions

__all__ = [
    "Act",
    "Action",
    "Blinds",
    "Card",
    "Choice",
    "Equity",
    "Facts",
    "FiveCardDraw",
    "Game",
    "Hand",
    "HandError",
    "History",
    "Holdem",
    "IllegalError",
    "Limit",
    "MalformedError",
    "Move",
    "Omaha",
    "OmahaHiLo",
    "OtherGame",
    "Outcome",
    "Pineapple",
    "Player",
    "Questions",
    "Rake",
    "Razz",
    "Result",
    "Ruling",
    "SeatCard",
    "SeatView",
    "Setup",
    "Showdown",
    "ShownHand",
    "Snapshot",
    "Splits",
    "SplitsRules",
    "Stud",
    "StudHiLo",
    "Turn",
    "UndecidedError",
    "Verdict",
    "as_seen_by",
    "choices",
    "describe_hands",
    "draw_for_dealer",
    "equity",
    "families",
    "first_dealer",
    "game_from",
    "game_named",
    "house_rule_words",
    "how_to_play",
    "judge",
    "next_card_odds",
    "parse_cards",
    "parse_partial_cards",
    "questions",
    "resolve",
    "search_games",
    "setup",
    "showdown_of_turns",
    "snapshots",
    "wild_words",
]

# Checking a file of hands needs none of these, so each is imported when it is first used.
_LAZY = {
    "games.odds.equity": ("Equity", "equity"),
    "games.odds.splits": ("next_card_odds",),
    "games.play.dealer": ("draw_for_dealer", "first_dealer"),
    "games.play.hand": ("Hand",),
    "games.play.moves": ("Move",),
    "games.play.setup": ("Setup", "setup"),
    "games.play.snapshots": ("SeatCard", "SeatView", "Snapshot", "snapshots"),
    "games.showdown.explain": ("ShownHand", "describe_hands"),
    "games.variants.choices": ("Choice", "choices"),
    "games.variants.guide": ("house_rule_words", "how_to_play", "wild_words"),
    "games.variants.questions": ("Questions", "questions"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = value = getattr(import_module(module), name)
                return value
        raise AttributeError(f"module 'games' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
