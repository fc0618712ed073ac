"""Correcting a mispaid pot, at the table or in the book."""

from fractions import Fraction

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Player, Role
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, writes
from tracker.hands.models import Hand, PutRight
from tracker.hands.payouts import owed_by_player
from tracker.hands.records import Record
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Account
from tracker.money.sharing import share
from tracker.nights.models import Night, State
from tracker.nights.sheet import NightSheet


def night_of(hand: Hand) -> Night:
    if hand.night is None or hand.voided_at or hand.night.state == State.DISCARDED:
        raise ConflictError("That hand has been removed.")
    return hand.night


def _require_outstanding(hand: Hand) -> None:
    night_of(hand)
    if hand.verdict != "mispaid" or hand.put_right in (PutRight.AT_TABLE, PutRight.BOOKED):
        raise ConflictError("That pot has been put right already, or needs nothing.")


def _close_again(by: Actor, night: Night) -> None:
    if night.state == State.CLOSED:
        book.close_table(by, night.table, night.box_holder_id, NightSheet(night).sponsors)


@writes(Role.SCORER)
def mark_corrected_at_table(by: Actor, hand: Hand) -> Hand:
    _require_outstanding(hand)
    hand.put_right = PutRight.AT_TABLE
    hand.save()
    return hand


def _correction_amounts(hand: Hand, sheet: NightSheet) -> dict[int, int]:
    """The money that puts the hand right, by player id."""
    night, record = sheet.night, Record.from_json(hand.record)
    if night.is_tournament or (hand.origin and not record.currency):
        raise ConflictError("This hand’s chips are not money, so there is nothing to book.")
    seated = {row.player: row.seat.player_id for row in sheet.played}
    owed: dict[int, int] = {}
    for player_id, chips in owed_by_player(record, night.club.locale).items():
        if (player := sheet.roster[player_id]) not in seated:
            raise ConflictError(f"{player} has no buy-in at this night, so nothing can be booked for them.")
        owed[seated[player]] = owed.get(seated[player], 0) + chips
    worth = Fraction(10**night.unit.digits, 10**record.digits) if record.currency else night.worth(1)
    total = round(worth * sum(chips for chips in owed.values() if chips > 0))
    if not total:
        raise ConflictError("It does not come to an amount of money that can be booked.")
    underpaid = {pk: chips for pk, chips in owed.items() if chips > 0}
    overpaid = {pk: -chips for pk, chips in owed.items() if chips < 0}
    return share(total, underpaid) | share(-total, overpaid)


def keeps_correction(hand: Hand, new: Record) -> bool:
    """Whether the way in which the hand was put right still holds for this version of it."""
    if hand.put_right not in (PutRight.AT_TABLE, PutRight.BOOKED):
        return False
    locale = hand.club.locale
    return owed_by_player(Record.from_json(hand.record), locale) == owed_by_player(new, locale)


def money_moved_by(hand: Hand, new: Record | None = None) -> list[tuple[Player, int]]:
    """How a closed night's results change if the hand is replaced by `new`, or loses its correction."""
    if not (hand.night and hand.night.state == State.CLOSED and hand.correction):
        return []
    if new and keeps_correction(hand, new):
        return []
    booked = hand.correction.postings.filter(account=Account.PLAY).values_list("player", "amount")
    return sorted(((Roster(hand.club)[pk], -amount) for pk, amount in booked), key=lambda move: -move[1])


def money_moved_by_booking(hand: Hand) -> list[tuple[Player, int]]:
    """How a closed night's results change if the hand's correction is booked."""
    if not (hand.night and hand.night.state == State.CLOSED) or hand.correction or hand.verdict != "mispaid":
        return []
    sheet = NightSheet(hand.night)
    return [(sheet.roster[pk], amount) for pk, amount in _correction_amounts(hand, sheet).items()]


@writes(Role.SCORER)
def book_correction(by: Actor, hand: Hand) -> Hand:
    """Move money from the overpaid to the underpaid. A closed night is closed again, so that balances change."""
    _require_outstanding(hand)
    night = night_of(hand)
    sheet = NightSheet(night)
    amounts = _correction_amounts(hand, sheet)
    words = ", ".join(f"{sheet.roster[pk]} {night.unit.show(amount, signed=True)}" for pk, amount in amounts.items())
    hand.correction, hand.put_right = book.record(by, drafts.correction(night.table, amounts), words), PutRight.BOOKED
    hand.save()
    _close_again(by, night)
    return hand


@writes(Role.SCORER)
def undo_correction(by: Actor, hand: Hand, reason: str = "Put right by mistake") -> Hand:
    """Void any correction that was booked, and list the pot as mispaid again."""
    night = night_of(hand)
    if hand.correction:
        book.void(by, hand.correction, reason)
        _close_again(by, night)
    hand.correction, hand.put_right = None, ""
    hand.save()
    return hand
