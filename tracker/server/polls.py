"""The short way for a poll that finds nothing new, which is nearly every request of a busy site.

Once a view has brought a browser up to a club's version, that browser's polls of that page read no session, user
or role for a minute. Any write ends that, and so does losing a role or a link, which is a write. Whatever shows
something of the club goes through its view. The versions are read for all polled clubs at once, so a write by another
process is noticed up to `FRESH` seconds late.
"""

import time
from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from tracker.clubs.models import Club
from tracker.server.headers import Handler

SECONDS, FRESH = 60, 0.25
_MOST = 10_000
_MARK = "homegame.unchanged"


class _Answer(NamedTuple):
    club_id: int
    version: int
    until: float


_versions: dict[int, tuple[int, float]] = {}  # each club's version, and when that goes stale


@receiver(post_save, sender=Club)
def _forget(instance: Club, **_: object) -> None:
    _versions.pop(instance.pk, None)


def note_unchanged(request: HttpRequest, club_id: int, version: int) -> None:
    """For a view that would answer 204 to this browser's next poll, for as long as the club stays at this version."""
    request.META[_MARK] = _Answer(club_id, version, time.monotonic() + SECONDS)


def unchanged_polls(get_response: Handler) -> Handler:
    answers: dict[int, _Answer] = {}

    def respond(request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or "HTTP_HX_REQUEST" not in request.META:
            return get_response(request)
        question = hash((request.path, request.COOKIES.get(settings.SESSION_COOKIE_NAME)))
        answer = answers.get(question)
        if answer and request.GET.get("seen") == str(answer.version) and _still_holds(answer, answers):
            return HttpResponse(status=204)
        answers.pop(question, None)
        response = get_response(request)
        if response.status_code in (200, 204) and _MARK in request.META:
            if len(answers) >= _MOST:
                answers.clear()
            answers[question] = request.META[_MARK]
        return response

    return respond


def _still_holds(answer: _Answer, answers: dict[int, _Answer]) -> bool:
    now = time.monotonic()
    if now >= answer.until:
        return False
    version, stale_at = _versions.get(answer.club_id, (0, now))
    if now >= stale_at:
        polled = {each.club_id for each in list(answers.values()) if now < each.until}
        try:
            read = dict(Club.objects.filter(pk__in=polled).values_list("pk", "version"))
        except Error:
            return False  # it is the view's to meet
        _versions.update({pk: (each, now + FRESH) for pk, each in read.items()})
        version = read.get(answer.club_id, -1)
    return version == answer.version
