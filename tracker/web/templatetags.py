"""Tags and filters that every template has."""

import secrets
from collections.abc import Mapping

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tracker.money.amounts import Unit

register = template.Library()


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """The CSRF token, and the key that makes a form sent twice count once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        secrets.token_urlsafe(16),
    )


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
def signed(amount: int, unit: Unit) -> SafeString:
    tone = "up" if amount > 0 else "down" if amount < 0 else "even"
    return format_html('<span class="figure {}">{}</span>', tone, unit.show(amount, signed=True))


@register.inclusion_tag("parts/link.html", takes_context=True)
def link_to_share(context: template.Context, route: str, token: str, label: str, qr: bool = False) -> dict[str, object]:
    request = context["request"]
    link = request.build_absolute_uri(reverse(route, args=[token]))
    return {
        "link": link,
        "label": label,
        "id": f"link-{token[:12]}",
        "qr": qr and segno.make_qr(link).svg_data_uri(scale=6, light="#fff"),
        "only_here": request.get_host().startswith(("127.", "localhost", "[::1]")),
    }
