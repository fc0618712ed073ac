"""The middleware that holds each request to its rates."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from tracker.web import ratelimit
from tracker.web.ratelimit import Rate

# By route: the rate that a POST is held to, and the answers that count against it.
_POSTS = {
    "sign-in": (ratelimit.WRONG_PASSWORDS, {200, 429}),
    "password": (ratelimit.WRONG_PASSWORDS, {422}),
    "delete-account": (ratelimit.WRONG_PASSWORDS, {422}),
    "api-delete-account": (ratelimit.WRONG_PASSWORDS, {400}),
    "api-clubs-join": (ratelimit.WRONG_TOKENS, {409}),
    "forgot-password": (ratelimit.RESETS, {302}),
}


def address_of(request: HttpRequest) -> str:
    """One home has a whole /64 of IPv6 addresses."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    if ":" not in text:
        return text
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _too_many(request: HttpRequest, wait: int) -> HttpResponse:
    words = f"Too many requests. Nothing was done. Try again in {wait} second{'s' * (wait != 1)}."
    if _is_api(request):
        response: HttpResponse = JsonResponse({"detail": words}, status=429)
    else:
        response = render(request, "clubs/too_many.html", {"wait": wait}, status=429)
    response["Retry-After"] = str(wait)
    return response


class RateLimitMiddleware:
    """A table shares one address, so a link or a token that has worked from there outlasts someone else's guessing."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.lock = threading.Lock()
        self.proven: OrderedDict[tuple[str, bytes], None] = OrderedDict()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.resolver_match and "Retry-After" not in response:
            self._count(request, response.status_code)
            if response.status_code == 429:  # the lock-out of one name, which does not say for how long
                response["Retry-After"] = str(int(settings.AXES_COOLOFF_TIME.total_seconds()))
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        wait = self._wait(request) if settings.RATE_LIMITS else 0
        return _too_many(request, wait) if wait else None

    def _wait(self, request: HttpRequest) -> int:
        address, proof, (rate, _) = address_of(request), self._proof(request), self._post(request)
        if proof and proof not in self.proven and (wait := ratelimit.WRONG_TOKENS.wait(address)):
            return wait
        if rate and (wait := rate.wait(address)):
            return wait
        if self._route(request) == "api-schema":
            return ratelimit.SCHEMAS.take(address)
        if _is_api(request):  # only DRF can tell whose token it is, so `Routes` counts those
            return 0 if proof else ratelimit.BY_ADDRESS.take(address)
        if request.user.is_authenticated:
            return ratelimit.BY_USER.take(request.user.pk)
        return ratelimit.BY_ADDRESS.take(address)

    def _count(self, request: HttpRequest, status: int) -> None:
        rate, counted = self._post(request)
        if rate and status in counted:
            rate.spend(address_of(request))
        if not (proof := self._proof(request)):
            return
        if status == (401 if _is_api(request) else 404):
            if proof not in self.proven:  # a phone that still has a revoked link open is not guessing
                ratelimit.WRONG_TOKENS.spend(address_of(request))
        elif status < 300:
            with self.lock:
                self.proven[proof] = None
                self.proven.move_to_end(proof)
                if len(self.proven) > ratelimit.MOST_REMEMBERED:
                    self.proven.popitem(last=False)

    @staticmethod
    def _route(request: HttpRequest) -> str:
        return (request.resolver_match and request.resolver_match.url_name) or ""

    def _post(self, request: HttpRequest) -> tuple[Rate | None, set[int]]:
        return _POSTS.get(self._route(request) if request.method == "POST" else "", (None, set()))

    def _proof(self, request: HttpRequest) -> tuple[str, bytes] | None:
        """The address, and a digest of the link's or the API's token."""
        if _is_api(request):
            token = None if self._route(request) == "api-schema" else request.headers.get("Authorization")
        else:
            token = request.resolver_match.kwargs.get("token") if request.resolver_match else None
        return (address_of(request), hashlib.sha256(token.encode(errors="replace")).digest()) if token else None
