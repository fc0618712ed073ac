from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "tracker.stats"

    def ready(self) -> None:
        from tracker.clubs.scale import AFTER_CORRECTION
        from tracker.clubs.writes import refresh_after_writes
        from tracker.stats.services.building import JOB, discard_reports, refresh_reports

        refresh_after_writes(JOB, refresh_reports)
        AFTER_CORRECTION.append(discard_reports)
