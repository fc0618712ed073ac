"""Middleware for every response: headers for content security, caching and the server's time, and no body for HEAD."""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

Handler = Callable[[HttpRequest], HttpResponse]


def milliseconds_now() -> str:
    """The X-Now header. The tournament clock goes by it, since a phone's own time may be wrong."""
    return str(int(time.time() * 1000))


def response_headers(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and "HX-Request" in request.headers:
            # Left alone, htmx would follow it and swap a whole page, such as the sign-in, into a fragment.
            response = HttpResponseClientRedirect(response["Location"])
        response["Content-Security-Policy"] = _POLICY
        response["X-Now"] = milliseconds_now()
        add_never_cache_headers(response)  # Back must not show old money, or a form with a used idempotency key
        return response

    return respond


def head_without_body(get_response: Handler) -> Handler:
    """Django leaves this to the server, and waitress to the app. A browser would take the body for its next answer."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD":
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = []
            else:
                response.content = b""
        return response

    return respond
