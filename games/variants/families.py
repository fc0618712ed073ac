"""The catalogue's entries, family by family. To add a game, add an entry."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.variants.blocks import (
    FOLLOW_THE_QUEEN,
    LOWEST,
    LOWEST_IN_HOLE,
    Description,
    Forced,
    Opener,
    Part,
    Step,
    UpCardRule,
)
from games.variants.house_rules import HouseRules

Steps = tuple[Step, ...]


class Deal(NamedTuple):
    """One of several ways of dealing that go by the same name."""

    label: str
    forced: Forced
    steps: Steps


class CatalogueEntry(NamedTuple):
    description: Description
    other_names: tuple[str, ...] = ()
    holes: tuple[int, ...] = ()  # the numbers of hole cards that it is dealt with, if there is a choice
    deals: Mapping[str, Deal] = {}  # the usual one first, if there is a choice

    def deal_of(self, game: Description) -> str | None:
        return next((key for key, deal in self.deals.items() if deal.steps == game.steps), None)


def game(
    key: str, name: str, *other_names: str, holes: tuple[int, ...] = (), deals: Mapping[str, Deal] = {}, **blocks: Any
) -> CatalogueEntry:
    if deals:
        _, blocks["forced"], blocks["steps"] = next(iter(deals.values()))
    return CatalogueEntry(Description(key, name, **blocks), other_names, holes, deals)


def bet(opener: Opener = "dealer", *, big: bool = False) -> Step:
    return Step("bet", opener=opener, big=big)


def each_with_a_bet(*steps: Step, opener: Opener = "dealer", small: int = 1) -> Steps:
    """A betting round after each step. The first `small` of them use the small bet."""
    return tuple(each for place, step in enumerate(steps) for each in (step, bet(opener, big=place >= small)))


def flop(hole: int, *, before_flop: Steps = (), before_turn: Steps = ()) -> Steps:
    return (Step("down", hole), bet("blinds"), *before_flop, Step("board", 3), bet(), *before_turn, *TURN_AND_RIVER)


def stud(*, last: Step = Step("down", 1)) -> Steps:  # noqa: B008 (a Step cannot change)
    return (Step("down", 2), UP, bet("bring-in"), *each_with_a_bet(UP, UP, UP, last, opener="showing"))


def draw(cards: int = 5, draws: int = 1, opener: Opener = "blinds") -> Steps:
    return (Step("down", cards), bet(opener), *each_with_a_bet(*[Step("draw", cards)] * draws, small=draws // 2))


def five_singly(hole: int) -> Steps:
    return each_with_a_bet(Step("down", hole), *[Step("board", 1)] * 5, small=3)


def pass_and_roll(*passes: int) -> Steps:
    passing = each_with_a_bet(Step("down", 7), *(Step("pass", cards) for cards in passes), small=4)
    return (*passing, Step("discard", 2), *each_with_a_bet(*[Step("roll", 1)] * 4, opener="showing", small=0))


UP = Step("up", 1)
TURN_AND_RIVER = each_with_a_bet(Step("board", 1), Step("board", 1), small=0)
HIGH = Part("high")
OMAHA = Part("high", use="exactly-two")
OMAHA_HALF = OMAHA._replace(name="board")
UP_TO_TWO = Part("high", use="up-to-two")
EIGHT_OR_BETTER = HouseRules(low_half="eight-or-better")
FOUR_EARNS_A_CARD = UpCardRule(4, "extra-card")
DRAWMAHA = flop(5, before_turn=(Step("draw", 5),))

# fmt: off
FAMILIES: dict[str, tuple[CatalogueEntry, ...]] = {
    "Hold’em": (
        game("holdem", "Texas Hold’em", "Hold’em", "NLHE", forced="blinds", steps=flop(2)),
        game("short-deck", "Short deck", "Six Plus", "6+ Hold’em", steps=flop(2), short_deck=True,
             parts=(Part("high", "short-deck"),)),
        game("pineapple", "Pineapple", forced="blinds", steps=flop(3, before_flop=(Step("discard", 1),)),
             parts=(UP_TO_TWO,)),
        game("crazy-pineapple", "Crazy Pineapple", forced="blinds", steps=flop(3, before_turn=(Step("discard", 1),))),
        game("lazy-pineapple", "Lazy Pineapple", "Tahoe", forced="blinds", steps=flop(3), parts=(UP_TO_TWO,)),
        game("super-holdem", "Super Hold’em", forced="blinds", steps=flop(3)),
        game("irish", "Irish", forced="blinds", steps=flop(4, before_turn=(Step("discard", 2),))),
    ),
    "Omaha": (
        game("omaha", "Omaha", "PLO", "Pot-limit Omaha", holes=(4, 5), forced="blinds", steps=flop(4), parts=(OMAHA,)),
        game("omaha-hilo", "Omaha hi-lo", "Omaha 8", "O8", "Omaha high-low", holes=(4, 5), forced="blinds",
             steps=flop(4), parts=(OMAHA,), rules=EIGHT_OR_BETTER),
        game("big-o", "Big O", forced="blinds", steps=flop(5), parts=(OMAHA,), rules=EIGHT_OR_BETTER),
        game("courchevel", "Courchevel", forced="blinds", parts=(OMAHA,),
             steps=(Step("down", 5), Step("board", 1), bet("blinds"), Step("board", 2), bet(), *TURN_AND_RIVER)),
        game("double-board-omaha", "Double-board Omaha", "Bomb pot", holes=(4, 5), forced="bomb-pot", boards=2,
             steps=(Step("down", 4), Step("board", 3), bet(), *TURN_AND_RIVER), parts=(OMAHA,)),
        game("drawmaha", "Drawmaha", "Dramaha", "Sviten", forced="blinds", steps=DRAWMAHA,
             parts=(OMAHA_HALF, Part("hand", "high", "hand"))),
        game("drawmaha-27", "Drawmaha 2-7", "Dramaha 2-7", forced="blinds", steps=DRAWMAHA,
             parts=(OMAHA_HALF, Part("hand", "deuce-to-seven", "hand"))),
        game("drawmaha-49", "Drawmaha 49", "Dramaha 49", forced="blinds", steps=DRAWMAHA,
             parts=(OMAHA_HALF, Part("hand", "most-pips", "hand"))),
    ),
    "Other boards": (
        game("cincinnati", "Cincinnati", holes=(4, 5), steps=five_singly(5)),
        game("iron-cross", "Iron Cross", "Criss-Cross", holes=(2, 3, 4, 5), steps=five_singly(5),
             parts=(Part("high", use="row-or-column"),)),
        game("spit-in-the-ocean", "Spit in the Ocean", rules=HouseRules(board_wild="rank"),
             steps=(Step("down", 4), Step("board", 1), bet(), Step("draw", 4), bet(big=True))),
    ),
    "Stud": (
        game("stud", "Seven-card stud", "7-card stud", steps=stud()),
        game("stud-hilo", "Stud hi-lo", "Stud 8", "Stud high-low", steps=stud(), rules=EIGHT_OR_BETTER),
        game("stud-declare", "Stud declare", "High-low declare", steps=stud(),
             rules=HouseRules(low_half="any-low", declaring="declare")),
        game("razz", "Razz", steps=stud(), parts=(Part("low", "ace-to-five"),)),
        game("london-lowball", "London lowball", steps=stud(), parts=(Part("low", "ace-to-six"),)),
        game("five-card-stud", "Five-card stud", "5-card stud",
             steps=(Step("down", 1), UP, bet("bring-in"), *each_with_a_bet(UP, UP, UP, opener="showing"))),
        game("baseball", "Baseball", steps=stud(), wilds=("3", "9"),
             up_cards=(UpCardRule(3, "pay-or-fold"), FOUR_EARNS_A_CARD)),
        game("midnight-baseball", "Midnight Baseball", "No Peek", "Night Baseball", wilds=("3", "9"),
             steps=(Step("blind", 7), Step("roll-to-beat", opener="showing")), up_cards=(FOUR_EARNS_A_CARD,)),
        game("dr-pepper", "Dr Pepper", steps=stud(), wilds=("T", "2", "4")),
        game("follow-the-queen", "Follow the Queen", steps=stud(), wilds=(FOLLOW_THE_QUEEN,)),
        game("low-hole-wild", "Low hole wild", steps=stud(last=Step("down", 1, may_buy_up=True)),
             wilds=(LOWEST_IN_HOLE,)),
        game("high-chicago", "High Chicago", "Chicago", steps=stud(), parts=(HIGH, Part("spade", "high-spade"))),
        game("low-chicago", "Low Chicago", steps=stud(), parts=(HIGH, Part("spade", "low-spade"))),
        game("black-mariah", "Black Mariah", steps=stud(), parts=(HIGH, Part("spade", "high-spade")), pot="scoop"),
        game("anaconda", "Anaconda", "Pass the Trash", deals={
            "three-passes": Deal("Pass three, then two, then one", "antes", pass_and_roll(3, 2, 1)),
            "one-pass": Deal("Pass three, once", "antes", pass_and_roll(3)),
        }),
    ),
    "Draw": (
        game("five-card-draw", "Five-card draw", "5-card draw", forced="antes-or-blinds", steps=draw()),
        game("jacks-or-better", "Jacks or better", "Jackpots", steps=draw(opener="jacks"),
             rules=HouseRules(joker="bug")),
        game("trips-to-win", "Trips to win", steps=draw(opener="jacks"),
             parts=(Part("high", qualifier="trips-or-better"),)),
        game("deuces-wild", "Deuces wild", forced="antes-or-blinds", steps=draw(), wilds=("2",)),
        game("kings-and-little-ones", "Kings and little ones", wilds=("K", LOWEST), deals={
            "draw": Deal("Five-card draw", "antes-or-blinds", draw()),
            "stud": Deal("Seven-card stud", "antes", stud()),
        }),
    ),
    "Lowball": (
        game("ace-to-five-lowball", "Ace-to-five lowball", "California lowball", "A-5 lowball",
             forced="antes-or-blinds", steps=draw(), parts=(Part("low", "ace-to-five"),)),
        game("deuce-to-seven-single-draw", "Deuce-to-seven single draw", "Kansas City lowball", "2-7 single draw",
             forced="antes-or-blinds", steps=draw(), parts=(Part("low", "deuce-to-seven"),)),
        game("deuce-to-seven-triple-draw", "Deuce-to-seven triple draw", "2-7 triple draw",
             forced="antes-or-blinds", steps=draw(draws=3), parts=(Part("low", "deuce-to-seven"),)),
        game("badugi", "Badugi", forced="antes-or-blinds", steps=draw(4, 3), parts=(Part("badugi", "badugi"),)),
        game("badeucy", "Badeucy", forced="antes-or-blinds", steps=draw(draws=3),
             parts=(Part("low", "deuce-to-seven"), Part("badugi", "ace-high-badugi"))),
        game("badacey", "Badacey", forced="antes-or-blinds", steps=draw(draws=3),
             parts=(Part("low", "ace-to-five"), Part("badugi", "badugi"))),
    ),
    "Party games": (
        game("splits", "Splits", "Seven Twenty-Seven", "7-27", "Hit the Number",
             steps=(Step("down", 1), UP, bet("showing"), Step("hit", opener="showing")),
             parts=(Part("high", "target", "hand", target=54), Part("low", "target", "hand", target=14))),
        game("indian-poker", "Indian poker", "Blind Man’s Bluff", steps=(Step("outward", 1), bet()),
             parts=(Part("high", "high-card"),)),
        game("guts", "Guts", "Two-card Guts", steps=(Step("down", 2), Step("in-or-out")), pot="matched",
             parts=(Part("high", "two-card", "hand"),)),
        game("three-card-guts", "Three-card Guts", "Monte Carlo", steps=(Step("down", 3), Step("in-or-out")),
             pot="matched", parts=(Part("high", "three-card", "hand"),)),
        game("in-between", "In-between", "Acey-Deucey", pot="turns", parts=(),
             note="In turn, each player gets two cards face up and bets that a third falls between them. "
                  "A win takes the bet from the pot, a miss pays it, and pairing either card pays double."),
        game("screw-your-neighbour", "Screw your neighbour", "Screw your neighbor", pot="named", parts=(),
             note="Everyone gets one card, and in turn keeps it or swaps with the next player. "
                  "The lowest card loses a life, and the last player left wins."),
    ),
}
# fmt: on

OTHER = game("other", "Another game", pot="named", parts=())
ENTRIES = {entry.description.key: entry for entries in (*FAMILIES.values(), [OTHER]) for entry in entries}

# The first release's games, in the order in which it listed them. What it accepted for them is still accepted.
FIRST_RELEASE = (
    "holdem",
    "splits",
    "omaha",
    "omaha-hilo",
    "pineapple",
    "five-card-draw",
    "stud",
    "stud-hilo",
    "razz",
    "other",
)
