"""Correcting a mispaid pot, at the table or in the book."""

from fractions import Fraction

from tracker.clubs.errors import ConflictError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.models import Hand, PutRight
from tracker.hands.records import Record
from tracker.ledger import drafts
from tracker.ledger import services as book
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


@writes(Role.SCORER)
def book_correction(by: Actor, hand: Hand) -> Hand:
    """Move money from the overpaid to the underpaid. A closed night is closed again, so that balances change."""
    _require_outstanding(hand)
    night, record = night_of(hand), Record.from_json(hand.record)
    if night.is_tournament or (hand.origin and not record.currency):
        raise ConflictError("This hand’s chips are not money, so there is nothing to book.")
    sheet, ids = NightSheet(night), dict(zip(record.names, record.player_ids, strict=True))
    seated = {row.player: row.seat.player_id for row in sheet.played}
    owed: dict[int, int] = {}
    for name, chips in record.judge(by.club.locale).owed.items():
        if (player := sheet.roster[ids[name]]) not in seated:
            raise ConflictError(f"{player} has no buy-in at this night, so nothing can be booked for them.")
        owed[seated[player]] = owed.get(seated[player], 0) + chips
    worth = Fraction(10**night.unit.digits, 10**record.digits) if record.currency else night.worth(1)
    total = round(worth * sum(chips for chips in owed.values() if chips > 0))
    if not total:
        raise ConflictError("It does not come to an amount of money that can be booked.")
    gets, pays = ({pk: sign * chips for pk, chips in owed.items() if sign * chips > 0} for sign in (1, -1))
    amounts = share(total, gets) | share(-total, pays)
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
