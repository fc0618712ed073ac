"""Helpers for every app's views: role checks, idempotency keys, rendering and form errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Role, User
from tracker.clubs.writes import Actor, IdempotencyKey, digest_of

View = Callable[..., HttpResponse]

form_page = require_http_methods(["GET", "HEAD", "POST"])


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_key(request: HttpRequest) -> IdempotencyKey | None:
    """An idempotency key from the form's values: a double submit is one write, and an edited resubmit is a new one."""
    if request.method != "POST":
        return None
    if not request.POST.get("key"):
        raise BadRequest("The form has no key.")
    files = [(file.name, file.size) for _, group in request.FILES.lists() for file in group]
    digest = digest_of(request.path, [item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken"], files)
    return IdempotencyKey(digest, digest)


def _tapped_at(request: HttpRequest) -> datetime | None:
    """When a queued tap was made. The phone sends its age in milliseconds, since the phone's clock may be wrong."""
    ago = request.headers.get("X-Tapped-Ago", "")
    return (
        timezone.now() - timedelta(milliseconds=int(ago)) if ago.isascii() and ago.isdigit() and len(ago) < 11 else None
    )


def club_view(*, get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Give the least role for each method that the view takes. It is called with the Actor after the request."""
    roles = {method: role for method, role in {"GET": get, "HEAD": get, "POST": post}.items() if role}

    def decorate(view: View) -> View:
        @login_required
        @require_http_methods(list(roles))
        @wraps(view)
        def respond(request: HttpRequest, club_id: int, **kwargs: Any) -> HttpResponse:
            by = Actor.of(user_of(request), club_id, form_key(request))
            by = replace(by, at=_tapped_at(request))
            by.require(roles[str(request.method)])
            with timezone.override(by.club.time_zone):
                try:
                    return view(request, by, **kwargs)
                except RefusedError as refusal:
                    return render_page(request, by, "clubs/refused.html", {"refusal": refusal}, status=409)

        return respond

    return decorate


def render_page(
    request: HttpRequest, by: Actor | None, template: str, context: dict[str, Any], status: int | None = None
) -> HttpResponse:
    """The status defaults to 422 for a POST: a successful one redirects, so this page is a form with errors."""
    shared = {"by": by, "club": by.club, "unit": by.club.unit} if by else {}
    return render(request, template, shared | context, status=status or (422 if request.method == "POST" else 200))


def render_shared_page(request: HttpRequest, club: Club, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a page for a shared link, which needs no account."""
    with timezone.override(club.time_zone):
        response = render(request, template, {"club": club, "unit": club.unit} | context)
    response["X-Robots-Tag"] = "noindex"
    return response


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a service's refusal beside the field that it names, and carry on to show the form again."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
