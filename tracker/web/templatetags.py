"""Tags and filters that every template has."""

import secrets
from collections.abc import Mapping

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse

from tracker.money.amounts import Unit

register = template.Library()


CHIP_COLOURS = 9  # .c1 to .c9 in components.css
# The tab that is lit, by the app whose view is showing.
_TAB_ROUTES = {
    "home": "club-home",
    "schedule": "club-home",
    "nights": "nights",
    "tournaments": "nights",
    "imports": "nights",
    "hands": "hands",
    "stats": "standings",
    "settleup": "settle-up",
}


@register.inclusion_tag("parts/form_keys.html")
def form_keys() -> dict[str, str]:
    """The CSRF token, and the idempotency key that makes a form sent twice count once."""
    return {"key": secrets.token_urlsafe(16)}


@register.filter
def tab_route(request: HttpRequest) -> str:
    app = request.resolver_match.func.__module__.split(".")[1] if request.resolver_match else ""
    return _TAB_ROUTES.get(app, "")


@register.filter
def chip_colour(player_id: int | str | None) -> str:
    """The CSS class of a player's chip. Players who were added one after another get different colours."""
    return f"c{(int(player_id) - 1) % CHIP_COLOURS + 1}" if player_id else ""


@register.filter
def money(amount: int, unit: Unit) -> str:
    return unit.show(amount)


@register.filter
def typed(amount: int, unit: Unit) -> str:
    return unit.typed(amount)


@register.filter
def brief(amount: int, unit: Unit) -> str:
    return unit.show(amount, brief=True)


@register.filter
def pairs(by_name: Mapping[object, object]) -> list[tuple[object, object]]:
    """In a template, `.items` would find a player who is called "items"."""
    return list(by_name.items())


@register.filter
def signed(amount: int, unit: Unit) -> str:
    return unit.show(amount, signed=True)


@register.filter
def tone(amount: int) -> str:
    """The CSS class of a gain or a loss."""
    return "up" if amount > 0 else "down" if amount < 0 else "even"


@register.inclusion_tag("parts/link.html", takes_context=True)
def link_to_share(context: template.Context, route: str, token: str, label: str, qr: bool = False) -> dict[str, object]:
    request = context["request"]
    link = request.build_absolute_uri(reverse(route, args=[token]))
    return {
        "link": link,
        "label": label,
        "id": f"link-{token[:12]}",
        "qr": qr and segno.make_qr(link).svg_data_uri(scale=6, light="#fff"),
        "request": request,
    }


@register.filter
def is_loopback(request: HttpRequest) -> bool:
    """Whether the page was opened at an address that no other device can reach."""
    return request.get_host().startswith(("127.", "localhost", "[::1]"))
