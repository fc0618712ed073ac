from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "tracker.hands"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.hands.services.anonymise import forget_names

        ANONYMISERS.append(forget_names)
