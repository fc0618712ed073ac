"""The tags with which other apps' pages show the funds."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.funds.high_hands import Contender, best_in, hand_to_beat
from tracker.hands.models import Hand
from tracker.ledger.funds import counted_funds
from tracker.ledger.models import Fund

register = template.Library()


@dataclass(frozen=True)
class Offer:
    fund: Fund
    contender: Contender
    leader: Contender | None
    leads: bool  # this hand is the one to beat already


@register.simple_tag
def high_hand_offers(club: Club, hand: Hand) -> list[Offer]:
    offers = []
    for fund in club.funds.filter(for_high_hand=True, retired=False):
        roster = Roster(club)
        if contender := best_in(hand, fund, roster):
            leader = hand_to_beat(fund, roster)
            if contender.beats(leader):
                offers.append(Offer(fund, contender, leader, leads=False))
            elif leader and leader.row and leader.row.hand_id == hand.pk:
                offers.append(Offer(fund, leader, leader, leads=True))
    return offers


@register.simple_tag
def fund_totals(club: Club) -> Sequence[Fund]:
    """One query, for pages that are polled. Each has `holds`."""
    return list(counted_funds(club).filter(retired=False))
