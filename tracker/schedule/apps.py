from django.apps import AppConfig


class ScheduleConfig(AppConfig):
    name = "tracker.schedule"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.jobs import services as jobs
        from tracker.schedule import mail
        from tracker.schedule.services import answers, planning

        ANONYMISERS.append(answers.forget_answers)
        jobs.HANDLERS[mail.JOB] = mail.send_due
        jobs.PERIODIC[mail.JOB] = mail.LOOK_EVERY
        jobs.HANDLERS[planning.JOB] = planning.extend_every_series
        jobs.PERIODIC[planning.JOB] = planning.EXTEND_EVERY
