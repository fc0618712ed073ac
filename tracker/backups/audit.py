"""The audit: the book adds up, and all that was worked out from it is what a rebuild would give."""

import json
from collections.abc import Iterator

from django.db import connection
from django.db.models import F

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.jobs.models import Job
from tracker.jobs.services import enqueue
from tracker.ledger.audit import faults
from tracker.ledger.models import Kind
from tracker.ledger.queries import in_force
from tracker.nights.models import State
from tracker.settleup.services import plans
from tracker.settleup.tabs import settling
from tracker.stats.digests import digest
from tracker.stats.models import Digest, Progress, Result
from tracker.stats.scope import Scope
from tracker.stats.services import building
from tracker.stats.totals import Totals, no_nights, no_part

_OF_A_DIGEST = ("date", "game", "stakes", "pot", "count", "hands", "recap")
_OF_A_RESULT = ("player_id", "result", "bought", "seconds", "facts", "marks")


def database_faults() -> Iterator[str]:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            yield from (f"The database is damaged: {line}" for (line,) in cursor.fetchall() if line != "ok")
            cursor.execute("PRAGMA foreign_key_check")
            yield from (f"Row {row} of {table} names a row that is gone." for table, row, *_ in cursor.fetchall())


def is_behind(club: Club, *kinds: str) -> bool:
    jobs = Job.objects.filter(kind__in=kinds or (plans.JOB, building.JOB), key=str(club.pk))
    return jobs.filter(asked__gt=F("done")).exists()


def club_faults(club: Club) -> Iterator[str]:
    """A plan or a report that a job has still to bring up to date is not held against the club."""
    wrong = list(faults(club, club.nights.exclude(state=State.OPEN).values("table")))
    yield from wrong
    closings = in_force(club.entries.filter(kind=Kind.CLOSING)).values("table")
    for night in (
        club.nights.filter(state=State.CLOSED, table__entries__isnull=False).exclude(table__in=closings).distinct()
    ):
        yield f"The night of {night} is closed, but has no closing."
    if not wrong:  # or else there is nothing sound to rebuild from
        yield from _plan_faults(club)
        yield from _report_faults(club)


def _plan_faults(club: Club) -> Iterator[str]:
    now = settling(club)
    for tab in now.tabs:
        whose = f"The plan for {tab.night}" if tab.night else "The plan"
        if not tab.ready and not is_behind(club, plans.JOB):
            yield f"{whose} does not clear the balances."
        if any(each.left < 0 for each in tab.lines):
            yield f"{whose} has a line that is overpaid."
        # A plan stays put once it is being paid, so only one that is untouched must be as short as a new one.
        plan = tab.lines[0].line.plan if tab.lines else None
        if plan and plan.minimal and not plan.lines.filter(payments__isnull=False).exists():
            fresh = now.terms.plan(tab.balances, tab.table_id)
            if len(fresh.transfers) < len(tab.lines):
                yield f"{whose} has {len(tab.lines)} payments, where {len(fresh.transfers)} would do."


def _as_stored(value: object) -> object:
    return json.loads(json.dumps(value, default=str))


def _figures(made: Digest, results: list[Result]) -> object:
    rows = sorted(([getattr(row, name) for name in _OF_A_RESULT] for row in results), key=lambda row: row[0])
    return _as_stored([[getattr(made, name) for name in _OF_A_DIGEST], rows])


def _report_faults(club: Club) -> Iterator[str]:
    progress = Progress.objects.filter(club=club, method=building.METHOD).first()
    if progress is None or is_behind(club, building.JOB):
        return
    for night in club.nights.select_related("club").iterator(100):
        fresh, stored = digest(night), Digest.objects.filter(night=night).first()
        if (fresh and _figures(*fresh)) != (stored and _figures(stored, list(stored.results.all()))):
            yield f"The stats of {night} differ from a rebuild."
    roster = Roster(club)
    for report in club.reports.filter(epoch=progress.epoch).iterator(1):
        totals = Totals(no_nights(), {}, lambda _: no_part())
        totals.add_all(building.evenings(club.digests.filter(Scope.from_key(report.scope).holds()), roster))
        parts = dict(report.players.values_list("player", "data"))
        if _as_stored([totals.data, totals.rivals, totals.parts]) != _as_stored([report.data, report.rivals, parts]):
            yield f"The report for “{report.scope.strip('/') or 'all time'}” differs from a rebuild."


def ask_for_rebuild(club: Club) -> None:
    Progress.objects.filter(club=club).update(method=0)
    for kind in (plans.JOB, building.JOB):
        enqueue(kind, str(club.pk))
