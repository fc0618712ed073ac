"""The decorator for every page that a link opens."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from tracker.mylink.access import find_link
from tracker.mylink.models import PlayerLink
from tracker.web.pages import View, render_shared_page

READ, WRITE = ("GET", "HEAD"), ("POST",)


def link_view(*methods: str) -> Callable[[View], View]:
    """The view is called with the link after the request. Whoever is signed in on the device makes no difference."""

    def decorate(view: View) -> View:
        @require_http_methods(list(methods))
        @wraps(view)
        def respond(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
            try:
                link = find_link(token)
            except Http404:
                return render(request, "mylink/ended.html", status=404)
            return view(request, link, **kwargs)

        return respond

    return decorate


def render_link_page(
    request: HttpRequest, link: PlayerLink, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    response = render_shared_page(request, link.club, template, {"link_token": link.token} | context)
    response.status_code = status
    return response
