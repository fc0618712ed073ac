from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "tracker.imports"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.imports import background, confirming, hand_services, undoing
        from tracker.imports.models import TaskKind
        from tracker.imports.players import forget_nicknames
        from tracker.jobs.services import HANDLERS

        HANDLERS[hand_services.JOB] = hand_services.run_import
        HANDLERS[background.JOB] = background.run_task
        background.WORK[TaskKind.CONFIRM] = confirming.confirm
        background.WORK[TaskKind.UNDO] = undoing.undo
        ANONYMISERS.append(forget_nicknames)
