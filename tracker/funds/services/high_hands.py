"""Setting and removing a jackpot's hand to beat."""

from datetime import datetime

from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, writes
from tracker.funds.hand_values import read_five, write_five
from tracker.funds.high_hands import Contender, best_in, hand_to_beat, paid_hands
from tracker.funds.models import HighHand
from tracker.hands.models import Hand
from tracker.ledger.models import Fund
from tracker.nights.services.play import require_active


def _take_the_lead(fund: Fund, contender: Contender, at: datetime, hand: Hand | None = None) -> HighHand:
    require_active(fund)
    if not fund.for_high_hand:
        raise ConflictError(f"{fund} is not a high-hand jackpot.")
    leader = hand_to_beat(fund, Roster(fund.club))
    if leader and not contender.beats(leader):
        raise RefusedError(
            f"That does not beat {leader.player}’s hand: {leader.words}. If theirs is wrong, remove it first.", "cards"
        )
    return fund.high_hands.create(
        club=fund.club, player=contender.player, cards=write_five(contender.cards), hand=hand, at=at
    )


@writes(Role.SCORER)
def type_high_hand(by: Actor, fund: Fund, player: Player, cards: str) -> HighHand:
    """`cards` are the five that play. They need suits only for a flush."""
    five = read_five(cards)
    if twice := next((card for card in five if card.suit and five.count(card) > 1), None):
        raise RefusedError(f"The {twice.name} is there twice.", "cards")
    if len({card.rank for card in five}) == 1 and not fund.wilds_count:
        raise RefusedError(f"Five of a kind needs a wild card, and those do not count for {fund}.", "cards")
    return _take_the_lead(fund, Contender(player, five), timezone.now())


@writes(Role.SCORER)
def take_from_hand(by: Actor, fund: Fund, hand: Hand) -> HighHand:
    contender = best_in(hand, fund, Roster(by.club))
    if contender is None:
        raise ConflictError(
            f"That hand does not count for {fund}: it shows no five-card high hand since the last payout."
        )
    return _take_the_lead(fund, contender, hand.played_at, hand)


@writes(Role.SCORER)
def set_removed(by: Actor, high_hand: HighHand, removed: bool) -> HighHand:
    """Removing the hand to beat brings back the one that it beat."""
    if paid_hands(high_hand.fund).filter(pk=high_hand.pk).exists():
        raise ConflictError("The jackpot has been paid since. Remove that payout first.")
    high_hand.removed = removed
    high_hand.save()
    return high_hand
