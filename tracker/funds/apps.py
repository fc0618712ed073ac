from django.apps import AppConfig


class FundsConfig(AppConfig):
    name = "tracker.funds"

    def ready(self) -> None:
        from tracker.clubs.writes import FOLLOW_UPS
        from tracker.funds.services.upkeep import keep_funds_in_step

        FOLLOW_UPS.append(keep_funds_in_step)
