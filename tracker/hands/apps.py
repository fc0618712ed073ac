from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "tracker.hands"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.clubs.scale import AFTER_CORRECTION
        from tracker.hands.middle import half_logged_warning, middle_warning
        from tracker.hands.services.anonymise import anonymise_hands
        from tracker.hands.services.rescale import rescale_hands
        from tracker.nights.services.closing import CLOSING_CHECKS

        ANONYMISERS.append(anonymise_hands)
        AFTER_CORRECTION.append(rescale_hands)
        CLOSING_CHECKS.extend([middle_warning, half_logged_warning])
