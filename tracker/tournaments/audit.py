"""What `homegame check` verifies about a club's tournaments."""

from collections import Counter
from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import State
from tracker.tournaments.services.ending import payout
from tracker.tournaments.state import TournamentState


def club_faults(club: Club) -> Iterator[str]:
    for tournament in club.tournaments.exclude(night__state=State.DISCARDED).select_related("night"):
        night, state = tournament.night, TournamentState(tournament)
        entries = list(in_force(club.entries.filter(table=night.table_id)))
        booked = {entry.pk for entry in entries if entry.kind in (Kind.BUY_IN, Kind.CASH_OUT, Kind.BOUNTY)}
        if booked != {step.entry_id for step in state.steps if step.entry_id}:
            yield f"The buy-ins, knockouts and bounties of the tournament of {night} differ from its entries."
        if night.state == State.CLOSED:
            paid: Counter[int | None] = Counter()
            for entry in entries:
                if entry.kind == Kind.PRIZE:
                    paid[entry.player_id] += entry.amount
            won = Counter({each.entrant.player_id: payout(tournament, each) for each in state.placings})
            if not state.is_over or paid != won:
                yield f"The prizes paid in the tournament of {night} differ from its places."
