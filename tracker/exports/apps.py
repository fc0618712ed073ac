from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from tracker.imports.models import Task


class ExportsConfig(AppConfig):
    name = "tracker.exports"

    def ready(self) -> None:
        from tracker.imports.background import WORK
        from tracker.imports.models import TaskKind

        WORK[TaskKind.CLUB_FILE] = _import_club_file


def _import_club_file(task: "Task") -> None:
    from tracker.exports.club_file.reader import run_task  # every app's rows are slow to load, and seldom needed

    run_task(task)
