"""`homegame serve`"""

import ctypes
import gc
import os
import platform
import signal
import socket
import sys
from argparse import Namespace
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from tracker.cli.database import fewer_collections, open_site
from tracker.cli.terminal import UsageError, say
from tracker.server.data_folder import data_folder
from tracker.server.startup import collect_static_files, startup_lock
from tracker.server.waitress_tuning import PollingChannel

_ALL_INTERFACES = ("0.0.0.0", "::")
_SETTINGS_IGNORED_BY_DEMO = (
    "DATABASE_URL",
    "CELERY_BROKER_URL",
    "HOMEGAME_SECRET_KEY",
    "HOMEGAME_EMAIL_URL",
    "HOMEGAME_URL",
    "HOMEGAME_PROXY",
    "HOMEGAME_WEB_ONLY",
)


def run(args: Namespace) -> int:
    _save_memory()
    host = args.host or ("0.0.0.0" if args.lan else "127.0.0.1")
    listener = _listen(host, args.port)  # first, so that a second server fails before it touches any data
    names = [*lan_addresses(), "127.0.0.1"] if host in _ALL_INTERFACES else [f"[{host}]" if ":" in host else host]
    if args.demo:
        os.environ["HOMEGAME_DATA"] = str(data_folder() / "demo")
        for setting in _SETTINGS_IGNORED_BY_DEMO:
            os.environ.pop(setting, None)

    with open_site():
        from tracker.jobs import embedded
        from tracker.server.polls import unchanged_polls

        machine = socket.gethostname().lower()
        settings.ALLOWED_HOSTS += [*names, host, *([machine, f"{machine}.local"] if host in _ALL_INTERFACES else [])]
        try:
            with startup_lock(), fewer_collections():
                collect_static_files()
                explanation, path = _first_link(args.demo)
        except OSError as error:
            raise UsageError(f"The data folder cannot be used: {error}.") from None
        embedded.start()
        embedded.wait_for_worker(5)

    server = create_server(unchanged_polls(get_wsgi_application()), sockets=[listener], **_server_options())
    server.channel_class = PollingChannel  # type: ignore[union-attr]
    site, *others = (f"http://{name}:{listener.getsockname()[1]}" for name in names)
    if settings.SECURE_SSL_REDIRECT:
        say(f"Homegame is listening for its proxy at {site}/")
        site, others = settings.SITE_URL, []
    say(f"Homegame is running at {site}/" + "".join(f"\n  and at {other}/" for other in others))
    say(f"Its data is in {settings.DATA}")
    if explanation:
        say(f"{explanation}\n  {site}{path}")
    if args.lan:
        say(
            "Point a phone’s camera at this:"
            if names[0] != "127.0.0.1" or settings.SECURE_SSL_REDIRECT
            else "No home network is in reach, so this code works only here:"
        )
        segno.make_qr(site + path).terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    say("Stop it with Ctrl+C.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress then finishes the running requests
    gc.freeze()  # exempt start-up's objects from garbage collection, whose full scans would stall requests
    sys.setswitchinterval(0.001)  # after each query, a write may wait this long to get the GIL from a rendering thread
    server.run()
    return 0


def _save_memory() -> None:
    # No model uses PostgreSQL's own fields. DRF imports them if it can, and with them 9 MB of driver, even on SQLite.
    sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
    # glibc otherwise gives each thread an arena, and keeps large blocks after they are freed.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(-8, 1)  # M_ARENA_MAX
        ctypes.CDLL(None).mallopt(-3, 2**18)  # M_MMAP_THRESHOLD


def _server_options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": 8,
        "max_request_body_size": settings.MAX_REQUEST_BYTES,
        "connection_limit": 500,  # each phone keeps one or two open, and past the limit a new one gets no answer
        "asyncore_use_poll": True,
        "channel_request_lookahead": 1,  # lets it see that a phone has given up, and drop that request from a backlog
    }
    if settings.PROXY:
        # Only the last address in X-Forwarded-For is trusted: the proxy wrote that one, and the client any others.
        options |= {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}
    return options


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        raise UsageError(f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port.") from None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest home network first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))


def _first_link(demo: bool) -> tuple[str | None, str]:
    """Return the path that the host should open first, after a sentence that explains it."""
    from tracker.clubs.accounts import first_account_invitation
    from tracker.clubs.views.accounts import demo_signer

    if demo:
        from tracker.cli.demo import demo_owner

        settings.DEMO = True
        settings.SESSION_COOKIE_NAME += "_demo"
        token = demo_signer().sign(demo_owner().username)
        return "This link signs you in to the made-up club:", reverse("demo", args=[token])
    if invitation := first_account_invitation():
        return "Make the first account with this link. It works once:", reverse("join", args=[invitation.token])
    return None, "/"
