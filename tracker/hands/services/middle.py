"""Handing out the chips in the middle, when nobody will play for them."""

from collections.abc import Sequence

from django.utils import timezone

from games.showdown.pots import divide
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, writes
from tracker.hands.middle import in_middle
from tracker.hands.models import MiddleShare
from tracker.hands.showdowns import require_seats
from tracker.ledger.models import Entry
from tracker.nights.changes import Change
from tracker.nights.counting import Count
from tracker.nights.models import Night, Seat
from tracker.nights.services import corrections
from tracker.nights.services.seating import require_open
from tracker.nights.sheet import NightSheet


@writes(Role.SCORER)
def hand_out(
    by: Actor, night: Night, seats: Sequence[Seat], add_to_counts: bool = False, seen: int | None = None
) -> MiddleShare:
    """Share the middle evenly. With `add_to_counts`, anyone who is cashed out has their share added to their count.

    `seen` is the middle that the scorer was looking at.
    """
    require_open(night)
    require_seats(night, seats)
    middle = in_middle(night)
    if not middle:
        raise ConflictError("Nothing is in the middle any more.")
    if seen not in (None, middle):
        raise ConflictError(f"The middle has changed since you looked, to {night.chip_unit.show(middle)}.")
    if not seats or len(set(seats)) < len(seats):
        raise RefusedError("Choose who gets it.", "seats")
    shares = dict(zip(seats, divide(middle, len(seats), night.smallest_chip), strict=True))
    entry = _raise_counts(by, night, shares) if add_to_counts and not night.is_tournament else None
    at = timezone.now()
    rows = [
        night.middle_shares.create(club=by.club, player_id=seat.player_id, amount=amount, at=at, entry=entry)
        for seat, amount in shares.items()
    ]
    return rows[0]


def _raise_counts(by: Actor, night: Night, shares: dict[Seat, int]) -> Entry | None:
    sheet, changes = NightSheet(night), []
    for seat, chips in shares.items():
        if chips and (cash_out := sheet.row(seat).last_count):
            count = Count.of(cash_out)
            more = int(night.worth(chips)) if count.in_money else chips
            raised = Count(count.number + more, count.in_money)
            changes.append(Change(cash_out, count=raised, handed=cash_out.cash or None))
    return corrections.correct(by, night, changes) if changes else None


def last_shares(night: Night) -> list[MiddleShare]:
    """Those of the latest handing out, unless a hand has been saved since."""
    last = night.middle_shares.order_by("at").last()
    if last is None or night.hands.filter(voided_at=None, logged_at__gt=last.at).exists():
        return []
    return list(night.middle_shares.filter(at=last.at).select_related("player").order_by("pk"))


@writes(Role.SCORER)
def put_back(by: Actor, night: Night) -> Night:
    """Undo the latest handing out, and what it added to the counts."""
    require_open(night)
    shares = last_shares(night)
    if not shares:
        raise ConflictError("There is nothing to put back in the middle.")
    if entry := shares[0].entry:
        corrections.take_back(by, night, entry)
    night.middle_shares.filter(at=shares[0].at).delete()
    return night
