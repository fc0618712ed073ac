"""Django's `migrate`, under the start-up lock. Every command that opens the site runs it."""

from typing import Any

from django.core.management.commands import migrate

from tracker.server.startup import startup_lock


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with startup_lock():
            super().handle(*args, **options)
