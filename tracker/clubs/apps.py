from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "tracker.clubs"

    def ready(self) -> None:
        from tracker.clubs import email_changes, password_resets
        from tracker.jobs.services import HANDLERS

        HANDLERS[password_resets.JOB] = password_resets.send_due
        HANDLERS[email_changes.JOB] = email_changes.send_due
