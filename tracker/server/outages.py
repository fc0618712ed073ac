"""A plain answer in place of a 500, when the disk is full or the database is unreachable or damaged."""

import errno
import logging
import sqlite3
import sys
from dataclasses import dataclass

from django.core.signals import got_request_exception
from django.db import DatabaseError, InterfaceError, OperationalError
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
DAMAGED = Outage(
    503,
    "The database is damaged",
    "That was not saved. Ask the host to run “homegame check”, which says how to restore a backup.",
)
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_SQLITE_UNREACHABLE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def is_corruption(error: BaseException) -> bool:
    """Whether an error of sqlite3, or Django's wrapper of one, says that the file is damaged."""
    code = getattr(error, "sqlite_errorcode", None) or getattr(error.__cause__, "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def outage_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if isinstance(error, DatabaseError) and is_corruption(error):
        return DAMAGED
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if (code := getattr(error.__cause__, "sqlite_errorcode", None)) is not None:
        # SQLite raises the same class for a wrong query. The low byte is the kind of error.
        return FULL if code in _SQLITE_FULL else AWAY if code & 0xFF in _SQLITE_UNREACHABLE else None
    return FULL if getattr(error.__cause__, "sqlstate", None) == "53100" else AWAY


@receiver(got_request_exception)
def _note_outage(request: HttpRequest | None = None, **_: object) -> None:
    """Note an outage raised in another middleware, since `process_exception` sees only the errors of views."""
    if request:
        request.META["homegame.outage"] = outage_of(sys.exception())


class OutageMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        outage = request.META.get("homegame.outage")
        return _outage_response(request, outage) if outage else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (outage := outage_of(error)) is None:
            return None
        log.error("%s: %s", outage.title, error)
        return _outage_response(request, outage)


def _outage_response(request: HttpRequest, outage: Outage) -> HttpResponse:
    headers = {"Retry-After": "2"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{outage.title}. {outage.advice}"}, status=outage.status, headers=headers)
    # Rendered without the request, whose user would have to be read from the database.
    return HttpResponse(render_to_string("503.html", {"outage": outage}), status=outage.status, headers=headers)
