from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "tracker.stats"

    def ready(self) -> None:
        from tracker.clubs.writes import refresh_after_writes
        from tracker.stats.services.building import JOB, refresh_reports

        refresh_after_writes(JOB, refresh_reports)
