"""The hands that lead a high-hand jackpot. Funds and their money are part of the book."""

from tracker.exports.club_file.declarations import Importing, RowType, Section, keys
from tracker.funds.audit import club_faults
from tracker.funds.hand_values import read_five
from tracker.funds.models import HighHand


def _check_high_hand(high_hand: HighHand, importing: Importing) -> None:
    read_five(high_hand.cards)


def _audit(importing: Importing) -> None:
    for fault in club_faults(importing.club):
        raise ValueError(fault)


SECTION = Section(
    rows=[RowType("high_hand", HighHand, keys("fund player cards hand at removed paid_by"), check=_check_high_hand)],
    audit=_audit,
)
