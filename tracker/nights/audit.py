"""What `homegame check` verifies about a club's nights."""

from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import State


def club_faults(club: Club) -> Iterator[str]:
    closings = in_force(club.entries.filter(kind=Kind.CLOSING)).values("table")
    closed = club.nights.filter(state=State.CLOSED, table__entries__isnull=False)
    for night in closed.exclude(table__in=closings).distinct():
        yield f"The night of {night} is closed, but has no closing."
