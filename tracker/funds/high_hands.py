"""The hand to beat for a jackpot, and the saved hands that beat it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import BigIntegerField, Q, QuerySet
from django.db.models.functions import Coalesce

from games import Card
from games.rankings.ranked import Ranked
from tracker.clubs.models import Player
from tracker.clubs.roster import Roster
from tracker.funds.hand_values import ranked, read_five, shown_holdings
from tracker.funds.models import HighHand
from tracker.hands.faces import CardFace, card_faces
from tracker.hands.models import LISTED, Hand
from tracker.hands.records import Record
from tracker.ledger.models import Fund, Kind
from tracker.ledger.queries import in_force


@dataclass(frozen=True)
class Contender:
    player: Player  # after any merge
    cards: Sequence[Card]
    row: HighHand | None = None  # None until it is saved

    @cached_property
    def ranked(self) -> Ranked:
        return ranked(self.cards)

    @property
    def words(self) -> str:
        return self.ranked.words

    @property
    def faces(self) -> list[CardFace]:
        return card_faces(self.ranked.cards)

    def beats(self, other: "Contender | None") -> bool:
        return other is None or self.ranked.value > other.ranked.value


def paid_hands(fund: Fund) -> QuerySet[HighHand]:
    payouts = in_force(fund.entries.filter(kind=Kind.FUND_PAYOUT))
    first_versions = payouts.values(first=Coalesce("original", "pk", output_field=BigIntegerField()))
    return fund.high_hands.filter(paid_by__in=first_versions)


def unpaid_hands(fund: Fund) -> QuerySet[HighHand]:
    return fund.high_hands.exclude(pk__in=paid_hands(fund))


def hand_to_beat(fund: Fund, roster: Roster) -> Contender | None:
    """Of equal hands the first. A saved hand that has since been removed or corrected does not count."""
    if not fund.for_high_hand:
        return None
    listed = Q(hand=None) | Q(hand__in=Hand.objects.filter(LISTED, club=fund.club_id))
    rows = unpaid_hands(fund).filter(listed, removed=False).select_related("hand")
    contenders = [Contender(roster[row.player_id], read_five(row.cards), row) for row in rows]
    best_first = sorted(contenders, key=lambda each: each.ranked.value, reverse=True)
    return next((each for each in best_first if _is_still_shown(each, fund, roster)), None)


def _is_still_shown(contender: Contender, fund: Fund, roster: Roster) -> bool:
    if contender.row is None or contender.row.hand is None:
        return True
    shown = _shown_in(contender.row.hand, fund, roster)
    return any((each.player, each.ranked.value) == (contender.player, contender.ranked.value) for each in shown)


def _shown_in(hand: Hand, fund: Fund, roster: Roster) -> list[Contender]:
    holdings = shown_holdings(Record.from_json(hand.record), fund.wilds_count)
    return [Contender(roster[player_id], cards) for player_id, cards in holdings]


def best_in(hand: Hand, fund: Fund, roster: Roster) -> Contender | None:
    """The best that a saved hand showed, if it was played since the jackpot was started and last paid."""
    last_paid = paid_hands(fund).order_by("paid_by").last()
    hands = Hand.objects.filter(LISTED, pk=hand.pk, night__date__gte=fund.started)
    if last_paid and last_paid.paid_by:
        hands = hands.filter(played_at__gt=last_paid.paid_by.logged_at)
    if not hands.exists():
        return None
    return max(_shown_in(hand, fund, roster), key=lambda each: each.ranked.value, default=None)
