"""The rules engine. It has no Django, no database and no clock. The names here are the public ones."""

from games.cards import Card, parse_cards, parse_partial_cards
from games.errors import HandError, IllegalError, MalformedError, UndecidedError
from games.odds.equity import Equity, equity
from games.odds.splits import next_card_odds
from games.play.dealer import draw_for_dealer, first_dealer
from games.play.hand import Hand
from games.play.history import Act, Action, Blinds, History, Result
from games.play.limits import Limit
from games.play.moves import Move
from games.play.replay import as_seen_by
from games.play.setup import Setup, setup
from games.play.snapshots import SeatCard, SeatView, Snapshot, snapshots
from games.play.table import Turn
from games.showdown.explain import ShownHand, describe_hands
from games.showdown.payout import Outcome, Rake
from games.showdown.resolution import Showdown, resolve, showdown_of_turns
from games.showdown.verdict import Ruling, Verdict, judge
from games.showdown.wilds import Facts
from games.variants.catalogue import families, game_from, game_named, search_games
from games.variants.choices import Choice, choices
from games.variants.draw import FiveCardDraw
from games.variants.game import Game, Player
from games.variants.guide import house_rule_words, how_to_play, wild_words
from games.variants.holdem import Holdem, Pineapple
from games.variants.omaha import Omaha, OmahaHiLo
from games.variants.other import OtherGame
from games.variants.questions import Questions, questions
from games.variants.splits import Splits, SplitsRules
from games.variants.stud import Razz, Stud, StudHiLo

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
