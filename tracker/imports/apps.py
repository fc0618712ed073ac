from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "tracker.imports"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.imports.hand_services import JOB, run_import
        from tracker.imports.services import forget_nicknames
        from tracker.jobs.services import HANDLERS

        HANDLERS[JOB] = run_import
        ANONYMISERS.append(forget_nicknames)
