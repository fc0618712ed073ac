"""The Django settings derived from HOMEGAME_URL. An https:// address means that the site is behind a proxy."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def address_settings(url: str, proxy: str, hosts: list[str]) -> dict[str, Any]:
    if proxy not in ("", "*"):
        try:
            proxy = str(ip_address(proxy))
        except ValueError:
            raise ImproperlyConfigured(f"HOMEGAME_PROXY must be one IP address, or *, and not “{proxy}”.") from None
    if not url:
        return {"PROXY": proxy}
    scheme, name, port = _split_url(url)
    found: dict[str, Any] = {"ALLOWED_HOSTS": [*hosts, name], "PROXY": proxy}
    if scheme == "https":
        host = name if port in (None, 443) else f"{name}:{port}"
        found |= {
            "PROXY": proxy or "127.0.0.1",
            "CSRF_TRUSTED_ORIGINS": [f"https://{host}"],
            "CSRF_COOKIE_SECURE": True,
            "SESSION_COOKIE_SECURE": True,
            "SECURE_SSL_REDIRECT": True,
            "SECURE_SSL_HOST": host,
            "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],  # a health check does not come through the proxy
            "SECURE_HSTS_SECONDS": 365 * 24 * 3600,
            "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
            "SECURE_HSTS_PRELOAD": True,
        }
    return found


def _split_url(url: str) -> tuple[str, str, int | None]:
    invalid = ImproperlyConfigured(
        f"HOMEGAME_URL must be an address with no path, such as https://poker.example.org, and not “{url}”."
    )
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise invalid from None
    if parts.scheme not in ("http", "https") or not name or parts.path or parts.query or parts.fragment:
        raise invalid
    return parts.scheme, f"[{name}]" if ":" in name else name, port
