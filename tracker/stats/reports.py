"""Fetching a stored report, and queueing a rebuild if it is out of date."""

from dataclasses import dataclass

from django.db import transaction

from tracker.clubs.models import Club
from tracker.clubs.snapshots import after_snapshot
from tracker.jobs import services as jobs
from tracker.stats.models import PlayerReport, Progress, Report
from tracker.stats.scope import ALL_TIME, Scope
from tracker.stats.services.building import FIGURES_VERSION, JOB
from tracker.stats.totals import Json, empty_player_report, empty_report

MAX_REPORTS = 60


@dataclass(frozen=True)
class StoredReport:
    data: Json
    ready: bool  # it includes the club's last write
    choices: Json
    report_id: int | None = None

    def part(self, player_id: int) -> Json:
        stored = PlayerReport.objects.filter(report=self.report_id or 0, player=player_id).values_list(
            "data", flat=True
        )
        return next(iter(stored), None) or empty_player_report()


def is_digested(club: Club) -> bool:
    """Whether every night's digest includes the club's last write. If not, a job is queued."""
    return _is_current(club, _progress(club))


def _progress(club: Club) -> Progress:
    progress = next(iter(Progress.objects.filter(club=club)), None) or Progress(method=0)
    if progress.method != FIGURES_VERSION:  # after an upgrade, no write may have queued the job
        after_snapshot(lambda: jobs.enqueue(JOB, str(club.pk)))
    return progress


def _is_current(club: Club, progress: Progress) -> bool:
    return progress.method == FIGURES_VERSION and progress.version >= club.version


def report_for(club: Club, scope: Scope = ALL_TIME) -> StoredReport:
    progress = _progress(club)
    report = next(iter(club.reports.filter(scope=scope.key).defer("rivals")), None)
    fresh = report is not None and report.epoch == progress.epoch and _is_current(club, progress)
    if not fresh and scope != ALL_TIME and not (report and report.wanted):
        after_snapshot(lambda: _queue_report(club, scope))
    if report is None or report.data is None or progress.method != FIGURES_VERSION:
        return StoredReport(empty_report(), False, progress.choices)
    return StoredReport(report.data, fresh, progress.choices, report.pk)


@transaction.atomic
def _queue_report(club: Club, scope: Scope) -> None:
    Report.objects.update_or_create(club=club, scope=scope.key, defaults={"wanted": True})
    spare = club.reports.exclude(scope__in=[ALL_TIME.key, scope.key]).order_by("-wanted", "-epoch", "-pk")
    Report.objects.filter(pk__in=list(spare.values_list("pk", flat=True)[MAX_REPORTS:])).only("pk").delete()
    jobs.enqueue(JOB, str(club.pk))
