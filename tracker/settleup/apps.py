from django.apps import AppConfig


class SettleUpConfig(AppConfig):
    name = "tracker.settleup"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.clubs.writes import refresh_after_writes
        from tracker.jobs import services as jobs
        from tracker.settleup import mail
        from tracker.settleup.services import options, plans

        refresh_after_writes(plans.JOB, plans.refresh_plan)
        ANONYMISERS.append(options.forget_handles)
        jobs.HANDLERS[mail.JOB] = mail.send_due
        jobs.PERIODIC[mail.JOB] = mail.LOOK_EVERY
