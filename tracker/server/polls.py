"""Answer an unchanged poll with 204 before it reaches Django. That is nearly every request of a busy site.

Once a view has served a browser a club's current version, that browser's polls of that page skip the session, user and
role queries for `SECONDS`. Any write to the club, including the removal of a role or a link, raises its version and so
sends the next poll to the view. This shortcut never returns content. The versions of all polled clubs are read in one
query and cached, so a write by another process is noticed up to `FRESH` seconds late.
"""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, cast
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from tracker.clubs.models import Club
from tracker.server.headers import milliseconds_now

SECONDS, FRESH = 60, 0.25
_MAX_ENTRIES = 10_000
_META_KEY = "homegame.unchanged"


class _ServedVersion(NamedTuple):
    club_id: int
    version: int
    until: float


_versions: dict[int, tuple[int, float]] = {}  # each club's version, and when that goes stale


@receiver(post_save, sender=Club)
def _drop_cached_version(instance: Club, **_: object) -> None:
    _versions.pop(instance.pk, None)


def note_unchanged(request: HttpRequest, club_id: int, version: int) -> None:
    """Let `unchanged_polls` answer this browser's polls of this page with 204 while the club stays at this version."""
    request.META[_META_KEY] = _ServedVersion(club_id, version, time.monotonic() + SECONDS)


def unchanged_polls(django: Callable[[WSGIEnvironment, StartResponse], HttpResponseBase]) -> WSGIApplication:
    """Wrap Django's WSGI handler."""
    answers: dict[int, _ServedVersion] = {}

    def respond(meta: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if meta["REQUEST_METHOD"] != "GET" or "HTTP_HX_REQUEST" not in meta:
            return cast(Iterable[bytes], django(meta, start_response))
        page_and_browser = hash((meta["PATH_INFO"], meta.get("HTTP_COOKIE")))
        answer, seen = answers.get(page_and_browser), dict(parse_qsl(meta.get("QUERY_STRING", ""))).get("seen")
        if answer and seen == str(answer.version) and _is_still_current(answer, answers):
            start_response("204 No Content", [("Cache-Control", "no-store"), ("X-Now", milliseconds_now())])
            return []
        answers.pop(page_and_browser, None)
        response = django(meta, start_response)
        if response.status_code in (200, 204) and _META_KEY in meta:
            if len(answers) >= _MAX_ENTRIES:
                answers.clear()
            answers[page_and_browser] = meta[_META_KEY]
        return cast(Iterable[bytes], response)

    return respond


def _is_still_current(answer: _ServedVersion, answers: dict[int, _ServedVersion]) -> bool:
    now = time.monotonic()
    if now >= answer.until:
        return False
    version, stale_at = _versions.get(answer.club_id, (0, now))
    if now >= stale_at:
        polled = {each.club_id for each in list(answers.values()) if now < each.until}
        try:
            read = dict(Club.objects.filter(pk__in=polled).values_list("pk", "version"))
        except Error:
            return False  # let the view report the database error
        _versions.update({pk: (each, now + FRESH) for pk, each in read.items()})
        version = read.get(answer.club_id, -1)
    return version == answer.version
