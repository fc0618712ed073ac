"""What `homegame check` verifies about a club's stats: they equal a rebuild from the book."""

import json
from collections.abc import Iterator

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.jobs.services import is_pending
from tracker.stats.digests import build_digest, digest_at_last_closing
from tracker.stats.models import Digest, Progress, Result
from tracker.stats.scope import Scope
from tracker.stats.services import building
from tracker.stats.totals import Totals, empty_player_report, empty_report

_DIGEST_FIELDS = ("date", "game", "stakes", "pot", "count", "hands", "recap")
_RESULT_FIELDS = ("player_id", "result", "bought", "seconds", "facts", "marks")


def rebuild_faults(club: Club) -> Iterator[str]:
    progress = Progress.objects.filter(club=club, method=building.FIGURES_VERSION).first()
    if progress is None or is_pending(building.JOB, str(club.pk)):
        return
    for night in club.nights.select_related("club").iterator(100):
        fresh, stored = build_digest(night), Digest.objects.filter(night=night).first()
        figures = _money if digest_at_last_closing(night).exists() else _figures
        if (fresh and figures(*fresh)) != (stored and figures(stored, list(stored.results.all()))):
            yield f"The stats of {night} differ from a rebuild."
    roster = Roster(club)
    for report in club.reports.filter(epoch=progress.epoch).iterator(1):
        totals = Totals(empty_report(), {}, lambda _: empty_player_report())
        totals.add_all(building.night_summaries(club.digests.filter(Scope.from_key(report.scope).as_q()), roster))
        parts = dict(report.players.values_list("player", "data"))
        if _as_stored([totals.data, totals.rivals, totals.parts]) != _as_stored([report.data, report.rivals, parts]):
            yield f"The report for “{report.scope.strip('/') or 'all time'}” differs from a rebuild."


def _as_stored(value: object) -> object:
    return json.loads(json.dumps(value, default=str))


def _money(_: Digest, results: list[Result]) -> object:
    """All that can be rebuilt of a reopened night as it was."""
    return {row.player_id: (row.result, row.bought, row.seconds) for row in results if row.result is not None}


def _figures(made: Digest, results: list[Result]) -> object:
    rows = sorted(([getattr(row, name) for name in _RESULT_FIELDS] for row in results), key=lambda row: row[0])
    return _as_stored([[getattr(made, name) for name in _DIGEST_FIELDS], rows])
