"""Keeping hands' records in line with their club's decimals when those are corrected."""

from dataclasses import replace

from games import History
from tracker.clubs.models import Club
from tracker.hands.models import HandInPlay
from tracker.hands.records import Record
from tracker.hands.services.recording import fill_from_record


def rescale_hands(club: Club) -> None:
    """A hand that was logged here in money is in the club's minor units, so it takes the club's decimals.

    Hands in chips have no currency, and imported hands keep the decimals of their file.
    """
    for pk in list(club.hands.filter(origin="").values_list("pk", flat=True)):
        hand = club.hands.get(pk=pk)
        if record := _rescaled(Record.from_json(hand.record), club.digits):
            fill_from_record(hand, record, record.judge(club.locale)).save(update_fields=["record", "pot"])
    for in_play in HandInPlay.objects.filter(club=club):
        if record := _rescaled(Record.from_json(in_play.record), club.digits):
            in_play.record = record.as_json()
            in_play.save(update_fields=["record"])


def _rescaled(record: Record, digits: int) -> Record | None:
    """None if the record needs no change."""
    if not record.currency or record.digits == digits:
        return None
    hand = record.hand._replace(digits=digits) if isinstance(record.hand, History) else record.hand
    return replace(record, hand=hand, digits=digits)
