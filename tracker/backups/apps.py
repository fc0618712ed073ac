from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "tracker.backups"

    def ready(self) -> None:
        from tracker.backups import automatic
        from tracker.jobs import services as jobs

        jobs.HANDLERS[automatic.JOB] = lambda _: automatic.daily()
        jobs.PERIODIC[automatic.JOB] = automatic.CHECK_INTERVAL
