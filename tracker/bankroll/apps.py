from django.apps import AppConfig
from django.db.models.signals import pre_delete


class BankrollConfig(AppConfig):
    name = "tracker.bankroll"

    def ready(self) -> None:
        from tracker.bankroll.former_clubs import remember_club
        from tracker.clubs.models import Membership

        pre_delete.connect(remember_club, Membership)
