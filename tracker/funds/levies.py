"""What the funds are due at a night, from its levies and from who played."""

from collections import Counter
from collections.abc import Iterator

from tracker.ledger.details import PURCHASES
from tracker.ledger.models import Kind, Levy
from tracker.ledger.queries import in_force
from tracker.nights.models import Night, State
from tracker.tournaments.models import Step, StepKind


def amounts_due(night: Night) -> Iterator[tuple[Levy, Kind, dict[int, int]]]:
    """For each levy and each levied kind, what each player pays, by id."""
    buyers = in_force(night.table.entries.filter(kind__in=PURCHASES)).values_list("player", flat=True)
    played = sorted(set(buyers))
    entries: list[tuple[int, int]] = []  # who entered, and what is left of their money for the pool
    if night.is_tournament and night.state != State.DISCARDED:
        steps = Step.objects.filter(tournament__night=night, kind=StepKind.ENTER, undone=False)
        entries = list(steps.values_list("player", "money"))
    for levy in night.table.levies.select_related("fund"):
        yield levy, Kind.FUND_DUES, {pk: levy.per_player for pk in played if levy.per_player and pk not in levy.excused}
        cuts = Counter[int]()
        for place, (player_id, left) in enumerate(entries):
            cut = min(levy.per_entry, left)
            cuts[player_id] += cut
            entries[place] = player_id, left - cut
        yield levy, Kind.FUND_CUT, dict(+cuts)
