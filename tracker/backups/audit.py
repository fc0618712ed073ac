"""The audit behind `homegame check`: the book adds up, and all that is derived from it equals a rebuild.

An app adds checks in its own `audit.py`, as either of two functions that take a club and yield a sentence per fault:
`club_faults` always runs, and `rebuild_faults` runs only if the ledger is sound.
"""

from collections.abc import Iterator
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.utils.module_loading import module_has_submodule

from tracker.clubs.models import Club
from tracker.jobs.services import enqueue, is_pending
from tracker.ledger.audit import faults
from tracker.nights.models import State
from tracker.settleup.services import plans
from tracker.stats.models import Progress
from tracker.stats.services import building


def database_faults() -> Iterator[str]:
    """Broken foreign keys. Damage to the file itself is found earlier, by `damage.find_damage`."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA foreign_key_check")
            yield from (f"Row {row} of {table} names a row that is gone." for table, row, *_ in cursor.fetchall())


def club_faults(club: Club) -> Iterator[str]:
    ledger_faults = list(faults(club, club.nights.exclude(state=State.OPEN).values("table")))
    yield from ledger_faults
    yield from _run_app_checks("club_faults", club)
    if not ledger_faults:
        yield from _run_app_checks("rebuild_faults", club)


def _run_app_checks(function_name: str, club: Club) -> Iterator[str]:
    for app in apps.get_app_configs():
        if app.name.startswith("tracker.") and app.label != "backups" and module_has_submodule(app.module, "audit"):
            check = getattr(import_module(f"{app.name}.audit"), function_name, None)
            if check:
                yield from check(club)


def is_behind(club: Club) -> bool:
    """Whether a job has still to update the club's plan or stats. The audit skips what is not up to date."""
    return any(is_pending(kind, str(club.pk)) for kind in (plans.JOB, building.JOB))


def ask_for_rebuild(club: Club) -> None:
    plans.check_all_next_time(club)
    Progress.objects.filter(club=club).update(method=0)
    for kind in (plans.JOB, building.JOB):
        enqueue(kind, str(club.pk))
