"""The blocks that a game is built from, and the description that holds them. This is data only."""

from typing import Literal, NamedTuple

from games.variants.house_rules import HouseRules

StepKind = Literal[
    "down",  # deal each player cards that only they see
    "up",  # deal each player cards that everyone sees
    "blind",  # deal each player cards that nobody sees, not even their holder
    "outward",  # deal each player cards that everyone but their holder sees
    "board",  # deal cards to each board
    "bet",
    "draw",  # in turn, each throws away up to `cards` cards and gets as many
    "discard",  # each throws away exactly `cards` cards
    "pass",  # all at once, each gives `cards` cards to the next live player on the left
    "roll",  # each turns `cards` of their own cards up
    "roll-to-beat",  # in turn, each turns cards up until ahead or out of cards; a betting round follows each turn
    "hit",  # rounds of taking one card or passing, each followed by a betting round, until nobody takes one
    "declare",  # all at once: high, low or both
    "in-or-out",  # all at once; whoever is out has folded
]
Opener = Literal[
    "blinds",  # left of the last blind, or left of the dealer if the hand has no blinds
    "dealer",  # left of the dealer
    "bring-in",  # the worst up card, or the best hand showing if the hand has no bring-in
    "showing",  # the best hand showing, by the ranking of the first part
    "jacks",  # from the dealer's left, anyone with a pair of jacks or better; if nobody opens, the pot carries
]
Ranking = Literal[
    "high",
    "short-deck",
    "three-card",
    "two-card",
    "high-card",
    "ace-to-five",
    "ace-to-six",
    "deuce-to-seven",
    "badugi",
    "ace-high-badugi",
    "high-spade",
    "low-spade",
    "most-pips",
    "target",
]
Use = Literal["any", "exactly-two", "up-to-two", "row-or-column", "hand"]
Qualifier = Literal["none", "eight-or-better", "trips-or-better"]
Forced = Literal["blinds", "antes", "antes-or-blinds", "bomb-pot"]
UpCardEffect = Literal["extra-card", "pay-or-fold"]
PotKind = Literal[
    "shared",  # equal parts, each with its own winners
    "scoop",  # one player must win every part, or the pot carries
    "matched",  # no side pots, and losers owe the next pot
    "named",  # the scorer names the winners
    "turns",  # each turn moves chips between one player and the pot
]

DEALT_TO_PLAYERS: tuple[StepKind, ...] = ("down", "up", "blind", "outward")
HIGH_RANKINGS = {"high": 5, "short-deck": 5, "three-card": 3, "two-card": 2, "high-card": 1}  # and the cards that play
LOW_RANKINGS = ("ace-to-five", "ace-to-six", "deuce-to-seven")
BADUGI_RANKINGS = ("badugi", "ace-high-badugi")
SPADE_RANKINGS = ("high-spade", "low-spade")

# A wild card is written as a rank ("2"), as a card ("Jh"), or as one of these.
LOWEST, LOWEST_IN_HOLE, FOLLOW_THE_QUEEN = "lowest", "lowest-in-hole", "follow-the-queen"


class Step(NamedTuple):
    kind: StepKind
    cards: int = 0
    opener: Opener = "dealer"  # of this step's betting rounds
    big: bool = False  # at fixed limit, this round uses the big bet
    may_buy_up: bool = False  # a player may pay to take this down card face up


class UpCardRule(NamedTuple):
    """What happens to a player who is dealt this rank face up, or turns it up."""

    rank: int
    effect: UpCardEffect


class Part(NamedTuple):
    """One of the equal parts of a pot, and how it is won."""

    name: str
    ranking: Ranking = "high"
    use: Use = "any"
    qualifier: Qualifier = "none"
    target: int = 0  # in half-points, for the ranking "target"


class Description(NamedTuple):
    """All that there is to know about a game. `Game` adds what follows from it."""

    key: str  # of the catalogue's game that this is, or was made from
    name: str
    forced: Forced = "antes"
    steps: tuple[Step, ...] = ()
    parts: tuple[Part, ...] = (Part("high"),)  # before the house rule `low_half` adds one
    wilds: tuple[str, ...] = ()
    rules: HouseRules = HouseRules()
    pot: PotKind = "shared"
    short_deck: bool = False
    jokers: int = 0
    boards: int = 1
    up_cards: tuple[UpCardRule, ...] = ()
    note: str = ""

    def cards_in(self, *kinds: StepKind) -> int:
        """How many cards the steps of these kinds move in all."""
        return sum(step.cards for step in self.steps if step.kind in kinds)

    def has(self, *kinds: StepKind) -> bool:
        return any(step.kind in kinds for step in self.steps)

    def ranks_by(self, *rankings: str) -> bool:
        return any(part.ranking in rankings for part in self.parts)

    @property
    def cards_dealt(self) -> int:
        """To each player."""
        return sum(step.cards for step in self.steps if step.kind in DEALT_TO_PLAYERS)

    @property
    def cards_kept(self) -> int:
        """How many cards a player ends with, before any that are earned or drawn one at a time."""
        return self.cards_dealt - self.cards_in("discard")

    @property
    def takes_wilds(self) -> bool:
        """Badugi, pips and suit cards go by faces, so a game of only those has no use for a wild card."""
        return self.ranks_by(*HIGH_RANKINGS, *LOW_RANKINGS)

    @property
    def takes_low_half(self) -> bool:
        if self.pot != "shared" or len(self.parts) != 1:
            return False
        return self.parts[0].ranking == "high" and self.parts[0].qualifier == "none"

    @property
    def has_centre_card(self) -> bool:
        """Whether one board card is set apart: the centre of a cross, or the only one."""
        return self.cards_in("board") == 1 or any(part.use == "row-or-column" for part in self.parts)
