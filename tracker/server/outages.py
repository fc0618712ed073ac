"""A plain answer when the disk is full or the database is away. Neither is a bug, and both pass."""

import errno
import logging
import sqlite3
import sys
from dataclasses import dataclass

from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from tracker.server.headers import Handler

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outage:
    status: int
    title: str
    advice: str


FULL = Outage(
    507,
    "The server’s disk is full",
    "That was not saved, and all that was saved before is safe. Ask the host to make room, and then try again.",
)
AWAY = Outage(
    503,
    "The database is not answering",
    "A change is saved whole or not at all. Wait a moment, and look before you repeat it.",
)
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_SQLITE_AWAY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if (code := getattr(error.__cause__, "sqlite_errorcode", None)) is not None:
        # SQLite raises the same class for a wrong query. The low byte is the kind of error.
        return FULL if code in _SQLITE_FULL else AWAY if code & 0xFF in _SQLITE_AWAY else None
    return FULL if getattr(error.__cause__, "sqlstate", None) == "53100" else AWAY


@receiver(got_request_exception)
def _remember(request: HttpRequest | None = None, **_: object) -> None:
    """Django shows middleware the errors of views only. Those of other middleware it turns into a 500."""
    if request:
        request.META["homegame.outage"] = outage_of(sys.exception())


class OutageMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        outage = request.META.get("homegame.outage")
        return _answer(request, outage) if outage else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (outage := outage_of(error)) is None:
            return None
        log.error("%s: %s", outage.title, error)
        return _answer(request, outage)


def _answer(request: HttpRequest, outage: Outage) -> HttpResponse:
    headers = {"Retry-After": "2"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{outage.title}. {outage.advice}"}, status=outage.status, headers=headers)
    # Drawn without the request, whose user would have to be read from the database.
    return HttpResponse(render_to_string("503.html", {"outage": outage}), status=outage.status, headers=headers)
