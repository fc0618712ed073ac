from django.apps import AppConfig


class MyLinkConfig(AppConfig):
    name = "tracker.mylink"

    def ready(self) -> None:
        from tracker.clubs.leaving import ANONYMISERS
        from tracker.clubs.services import AFTER_ACCESS_CHANGE
        from tracker.mylink import services

        AFTER_ACCESS_CHANGE.append(services.revoke_forbidden_links)
        ANONYMISERS.append(services.anonymise_link_users)
