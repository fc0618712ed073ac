"""Keeps links' secrets out of the log. Django and Waitress both log the address of a request that fails."""

import logging
import re

# A value with Django's signature after it, or a password link's user id and token.
_SECRET = re.compile(r"(?<=/)[\w-]+\.(?:[\w-]{43}|[0-9a-z]+-[0-9a-f]{32})(?![\w-])", re.ASCII)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[secret]", super().format(record))
