"""The rules engine. It has no Django, no database and no clock. The names here are the public ones."""

from games.cards import Card, parse_cards
from games.errors import HandError, IllegalError, MalformedError, UndecidedError
from games.odds.equity import Equity, equity
from games.odds.splits import next_card_odds
from games.play.dealer import draw_for_dealer, first_dealer
from games.play.hand import Hand
from games.play.history import Act, Action, Blinds, History, Result
from games.play.limits import Limit
from games.play.table import Turn
from games.showdown.payout import Outcome, Rake
from games.showdown.resolution import Showdown, resolve
from games.showdown.verdict import Ruling, Verdict, judge
from games.variants.draw import FiveCardDraw
from games.variants.game import Game, Player
from games.variants.holdem import Holdem
from games.variants.omaha import Omaha, OmahaHiLo
from games.variants.other import OtherGame
from games.variants.pineapple import Pineapple
from games.variants.splits import Splits, SplitsRules
from games.variants.stud import Razz, Stud, StudHiLo

__all__ = [
    "Act",
    "Action",
    "Blinds",
    "Card",
    "Equity",
    "FiveCardDraw",
    "Game",
    "Hand",
    "HandError",
    "History",
    "Holdem",
    "IllegalError",
    "Limit",
    "MalformedError",
    "Omaha",
    "OmahaHiLo",
    "OtherGame",
    "Outcome",
    "Pineapple",
    "Player",
    "Rake",
    "Razz",
    "Result",
    "Ruling",
    "Showdown",
    "Splits",
    "SplitsRules",
    "Stud",
    "StudHiLo",
    "Turn",
    "UndecidedError",
    "Verdict",
    "draw_for_dealer",
    "equity",
    "first_dealer",
    "judge",
    "next_card_odds",
    "parse_cards",
    "resolve",
]
