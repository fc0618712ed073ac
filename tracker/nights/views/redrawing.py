"""After a tap, every phone at the table asks for it anew within two seconds. It is drawn once for each role.

What differs from phone to phone is left as a gap, and filled in for each: the forms' keys, and the rebuy warning.
"""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from tracker.clubs.models import Club
from tracker.clubs.writes import Actor
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet

_SECONDS = 3
_CSRF_GAP, _WARNING_GAP = secrets.token_hex(), secrets.token_hex()  # so that no name or note can pass for one
_KEY = '<input type="hidden" name="key" value="'


class _Drawing(NamedTuple):
    html: str
    sheet: NightSheet
    until: float


_drawings: dict[tuple[int, int, int, str], _Drawing] = {}
_lock = threading.Lock()


def redraw(request: HttpRequest, by: Actor, night: Night, context: Callable[[], dict[str, Any]]) -> HttpResponse:
    """Only for an open cash game. A tournament's clock and a closed night's plan change with no write."""
    name = by.club.pk, night.pk, by.club.version, by.role
    drawing = _drawings.get(name)
    if drawing is None or drawing.until < time.monotonic():
        known: dict[str, Any] = context() | {"by": by, "club": by.club, "unit": by.club.unit}
        html = render_to_string("nights/tapped.html", known | {"csrf_token": _CSRF_GAP, "warning_gap": _WARNING_GAP})
        _forget()
        with _lock:
            drawing = _drawings[name] = _Drawing(html, known["sheet"], time.monotonic() + _SECONDS)
    warning = render_to_string("bankroll/rebuy_warning.html", {"by": by, "sheet": drawing.sheet})
    own = drawing.html.replace(_CSRF_GAP, get_token(request)).replace(_KEY, _KEY + secrets.token_urlsafe(6))
    return HttpResponse(own.replace(_WARNING_GAP, warning), headers={"X-Version": str(by.club.version)})


@receiver(post_save, sender=Club)
def _forget(instance: Club | None = None, **_: object) -> None:
    """Drop those that are old, and those of a club that has just changed."""
    with _lock:
        for name, drawing in list(_drawings.items()):
            if drawing.until < time.monotonic() or (instance and name[0] == instance.pk):
                del _drawings[name]
