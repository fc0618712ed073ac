"""A hand recorded action by action. Every file format, and `Hand`, gives this same record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple

from games.cards import Card
from games.play.limits import Limit
from games.showdown.payout import NO_RAKE, Rake
from games.variants.game import Game

MAX_ACTIONS = 2000  # in a hand that is read from a file


class Act(StrEnum):
    # Forced bets come first. `amount` is what was asked for, and a short stack pays what it has.
    ANTE = "ante"
    DEAD = "dead"  # a missed small blind, or an ante paid for the whole table
    SMALL_BLIND = "small-blind"
    BIG_BLIND = "big-blind"
    STRADDLE = "straddle"
    POST = "post"  # a missed big blind: live, but it does not move the first turn

    # `amount` is the player's total for the round.
    BRING_IN = "bring-in"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"  # with no amount, whatever it costs, which may be nothing
    RAISE = "raise"  # a bet too

    # Names down cards that a player holds. In stud it deals the player's next cards, down or up: first `amount`
    # unknown ones, and then `cards`.
    DEAL = "deal"
    BOARD = "board"  # `amount` says which board, from 0
    BOARDS = "boards"  # from here on there are `amount` boards, which share the cards that are out
    UP_CARD = "up-card"
    DRAW = "draw"  # takes one more card, as in Splits
    PASS = "pass"  # takes none
    LOW = "low"
    HIGH = "high"
    BOTH = "both"
    SHOW = "show"
    MUCK = "muck"

    HOLD = "hold"  # names down cards that a player holds, in any game
    # Where a player gives up cards, UNKNOWN is one that the record has never named, and an unnamed card is any.
    DISCARD = "discard"  # throws away `cards`, and `amount` more that are not named; in a draw, gets as many
    GIVE = "give"  # passes `cards`, and `amount` more that are not named, to the next live player
    ROLL = "roll"  # turns own cards face up
    BUY = "buy"  # pays `amount` to stay in, for an extra card, or to get the card in `cards` face up
    DECLINE = "decline"  # does not buy
    STAY = "stay"  # is in; whoever is out folds


FORCED = frozenset({Act.ANTE, Act.DEAD, Act.SMALL_BLIND, Act.BIG_BLIND, Act.STRADDLE, Act.POST})


class Action(NamedTuple):
    kind: Act
    seat: int = 0  # from the dealer's left
    amount: int = 0
    cards: tuple[Card, ...] = ()


class Result(NamedTuple):
    """What the source says each seat got: in all, or without a returned bet, or less what they put in."""

    counts: Literal["all", "winnings", "net"]
    amounts: tuple[int, ...]


class History(NamedTuple):
    """Seats go from the dealer's left. Amounts are whole numbers: the source's, times ten to the `digits`."""

    game: Game
    limit: Limit
    names: tuple[str, ...]
    stacks: tuple[int | None, ...]  # None, if it is not known
    actions: tuple[Action, ...]
    result: Result | None = None
    chip: int = 1
    digits: int = 0
    rake: Rake | None = NO_RAKE  # None, if the source may have taken one without saying
    bomb_pot: bool = False
    house_rules: frozenset[str] = frozenset()
    cut_short: bool = False  # the file stops before the hand's end
    ids: tuple[str, ...] = ()  # the source's own, for each seat
    played_at: datetime | None = None
    tournament: bool = False  # so its chips are not money
    bounties: tuple[int, ...] = ()  # what each seat won or paid outside the pot: bounties, cash-outs and insurance
    bring_in: int = 0
    carried_in: int = 0  # a pot from earlier deals, or the house's money, which joins the main pot
    price: int = 0  # of staying in, where the dealer sets it, or of taking the last card face up
    extra_card_price: int = 0  # of the card that an up card earns

    def show(self, amount: int) -> str:
        """An amount as decimal text in the source's unit."""
        if not self.digits:
            return str(amount)
        whole, fraction = divmod(abs(amount), 10**self.digits)
        return f"{'-' if amount < 0 else ''}{whole}.{fraction:0{self.digits}}"


# A source's own rules, for `History.house_rules`.
FOLDED_ALL_IN_ENDS_A_POT = "folded-all-in-ends-a-pot"
DOUBLE_BET_ON_OPEN_PAIR = "double-bet-on-open-pair"  # on fourth street
EACH_SHARE_PAYS_FEES = "each-share-pays-fees"  # pots are divided before the rake, at rates that are not stated
EXACT_SHARES = "exact-shares"  # split pots have no odd chip: the result is each exact share, rounded
HOUSE_RULES = frozenset({FOLDED_ALL_IN_ENDS_A_POT, DOUBLE_BET_ON_OPEN_PAIR, EACH_SHARE_PAYS_FEES, EXACT_SHARES})


@dataclass(frozen=True)
class Blinds:
    """The forced bets, and the prices of cards. With no small blind, the first seat posts the big one."""

    small: int = 0
    big: int = 0
    ante: int = 0
    big_blind_ante: int = 0
    straddles: Sequence[int] = ()  # from the big blind's left
    missed_small: Sequence[str] = ()  # names
    missed_big: Sequence[str] = ()
    bomb_pot: int = 0  # what each puts in, instead of all the above; there is no betting before the flop
    dealer_ante: int = 0  # which the dealer pays for the whole table
    bring_in: int = 0  # in stud; with none, the best hand showing opens
    price: int = 0  # of staying in, where the dealer sets it, or of taking the last card face up
    extra_card_price: int = 0  # of the card that an up card earns
