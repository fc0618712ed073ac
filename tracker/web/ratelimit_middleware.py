"""The middleware that applies the rate limits in ratelimit.py to each request."""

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

# By route name: the limit on its POST and PATCH requests, and the response statuses that count against that limit.
_ROUTE_LIMITS = {
    "sign-in": (ratelimit.WRONG_PASSWORDS, {200, 429}),
    "password": (ratelimit.WRONG_PASSWORDS, {422}),
    "email": (ratelimit.WRONG_PASSWORDS, {422}),
    "api-me": (ratelimit.WRONG_PASSWORDS, {400}),
    "delete-account": (ratelimit.WRONG_PASSWORDS, {422}),
    "api-delete-account": (ratelimit.WRONG_PASSWORDS, {400}),
    "api-clubs-join": (ratelimit.WRONG_TOKENS, {409}),
    "forgot-password": (ratelimit.RESETS, {302}),
}


def address_of(request: HttpRequest) -> str:
    """The client's address. An IPv6 address counts as its /64 network, since one household has all of that."""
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


def _token_in_path(request: HttpRequest) -> str | None:
    return request.resolver_match.kwargs.get("token") if request.resolver_match else None


def _too_many(request: HttpRequest, wait: int) -> HttpResponse:
    if wait == 1:
        detail = "Too many requests. Nothing was done. Try again in 1 second."
    else:
        detail = f"Too many requests. Nothing was done. Try again in {wait} seconds."
    if _is_api(request):
        response: HttpResponse = JsonResponse({"detail": detail}, status=429)
    else:
        response = render(request, "clubs/too_many.html", {"wait": wait}, status=429)
    response["Retry-After"] = str(wait)
    return response


class RateLimitMiddleware:
    """Refuse a request with 429 once its account or address is past a limit.

    Players on one Wi-Fi share an address. So a link or token that has already worked from an address is remembered
    in `known_good`, and keeps working while someone else there is blocked for guessing.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.lock = threading.Lock()
        self.known_good: OrderedDict[tuple[str, bytes], None] = OrderedDict()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.resolver_match and "Retry-After" not in response:
            self._count(request, response.status_code)
            if response.status_code == 429:  # from django-axes, whose lock-out sets no Retry-After
                response["Retry-After"] = str(int(settings.AXES_COOLOFF_TIME.total_seconds()))
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        wait = self._wait(request) if settings.RATE_LIMITS else 0
        return _too_many(request, wait) if wait else None

    def _wait(self, request: HttpRequest) -> int:
        address, credential, (rate, _) = address_of(request), self._credential(request), self._route_limit(request)
        if credential and credential not in self.known_good and (wait := ratelimit.WRONG_TOKENS.wait(address)):
            return wait
        if rate and (wait := rate.wait(address)):
            return wait
        if self._route(request) == "api-schema":
            return ratelimit.SCHEMAS.take(address)
        if _is_api(request):  # only DRF can tell whose token it is, so `BaseViewSet` counts those
            return 0 if credential else ratelimit.BY_ADDRESS.take(address)
        if request.user.is_authenticated:
            return ratelimit.BY_USER.take(request.user.pk)
        return ratelimit.BY_ADDRESS.take(address)

    def _count(self, request: HttpRequest, status: int) -> None:
        rate, counted = self._route_limit(request)
        if rate and status in counted:
            rate.spend(address_of(request))
        if not (credential := self._credential(request)):
            return
        if status == (404 if _token_in_path(request) else 401):
            if credential not in self.known_good:  # a phone that still has a revoked link open is not guessing
                ratelimit.WRONG_TOKENS.spend(address_of(request))
        elif status < 300:
            with self.lock:
                self.known_good[credential] = None
                self.known_good.move_to_end(credential)
                if len(self.known_good) > ratelimit.MOST_REMEMBERED:
                    self.known_good.popitem(last=False)

    @staticmethod
    def _route(request: HttpRequest) -> str:
        return (request.resolver_match and request.resolver_match.url_name) or ""

    def _route_limit(self, request: HttpRequest) -> tuple[Rate | None, set[int]]:
        route = self._route(request) if request.method in ("POST", "PATCH") else ""
        return _ROUTE_LIMITS.get(route, (None, set()))

    def _credential(self, request: HttpRequest) -> tuple[str, bytes] | None:
        """The address, and a digest of the link's or the API's token."""
        token = _token_in_path(request)
        if not token and _is_api(request) and self._route(request) != "api-schema":
            token = request.headers.get("Authorization")
        return (address_of(request), hashlib.sha256(token.encode(errors="replace")).digest()) if token else None
