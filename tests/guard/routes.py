"""The table of routes: a club with one of everything (the world), and who may send what to each route.

Each app has its share in tests/APP/routes.py. There `prepare(w)` adds to the world, and `pages(w)` and `api(w)`
return rows of (method, path, the roles that are let in, valid data). The roles are in roles.py.
"""

from copy import deepcopy
from functools import cache
from importlib import import_module
from types import SimpleNamespace

from django.db import transaction
from django.urls import resolve
from rest_framework.test import APIClient

from tests.bankroll import routes as bankroll
from tests.corpus import ROOT
from tests.guard.roles import OWNER, SCORER, SIGNED_IN
from tests.imports import routes as imports
from tests.story import Browser, api_of, browser_of, run_jobs
from tracker.clubs.models import Club
from tracker.jobs.services import enqueue

METHODS = ("GET", "POST", "PATCH", "PUT", "DELETE")
WORLD_SETTINGS = {"DEMO": True, "SENDS_EMAIL": True, "SITE_URL": "https://poker.example"}
# An app may use what those before it have prepared. Apps that are not named here come last.
_ORDER = ("clubs", "imports", "nights", "hands", "tournaments", "settleup")


@cache
def _app_modules():
    found = sorted(path for path in ROOT.glob("tests/*/*routes.py") if path.parent.name != "guard")
    found.sort(key=lambda path: _ORDER.index(path.parent.name) if path.parent.name in _ORDER else len(_ORDER))
    return [import_module(f"tests.{path.parent.name}.{path.stem}") for path in found]


def build(story):
    w = SimpleNamespace(story=story, clients={})
    for app in _app_modules():
        if hasattr(app, "prepare"):
            app.prepare(w)
    run_jobs()
    return w


def _rows(w, kind, club_path):
    for app in _app_modules():
        rows = getattr(app, kind)(w) if hasattr(app, kind) else []
        if app is imports:  # its rows are all for scorers, and its paths are under the club
            yield from ((method, club_path + path, SCORER, data) for method, path, data in rows)
        elif app is bankroll:  # its rows say whether they name something that is the owner's own
            yield from ((method, path, OWNER if own else SIGNED_IN, data) for method, path, own, data in rows)
        else:
            yield from rows


def pages(w):
    return list(_rows(w, "pages", f"/clubs/{w.club}/"))


def api(w):
    return list(_rows(w, "api", f"/api/v1/clubs/{w.club}/"))


def route_of(path):
    return resolve(path.partition("?")[0])


def _client(w, role, is_api):
    """Each role signs in once. Its cookies are put back for every request, since the last may have signed it out."""
    if (role, is_api) not in w.clients:
        user = w.users[role]
        signed_in, anonymous = (api_of, APIClient) if is_api else (browser_of, Browser)
        client = signed_in(user) if user else anonymous()
        w.clients[role, is_api] = client, client.cookies
    client, cookies = w.clients[role, is_api]
    client.cookies = deepcopy(cookies)
    return client


def ask(w, role, method, path, data):
    """Send one request and roll it back. Returns the response, and whether the club was written to."""
    version = Club.objects.filter(pk=w.club).values_list("version", flat=True)
    client, before = _client(w, role, path.startswith("/api/")), version.get()
    with transaction.atomic():
        if path == "/healthz":  # it wants a worker that has been seen just now, however long ago the world was built
            enqueue("pulse", "")
            run_jobs()
        if path.startswith("/api/"):
            send = getattr(client, method.lower())
            answer = send(path, data(), format="multipart") if callable(data) else send(path, data, format="json")
        else:
            form = data() if callable(data) else data
            answer = client.send(path, form) if method == "POST" else client.generic(method, path)
        wrote = version.get() != before
        transaction.set_rollback(True)
    return answer, wrote


def best(allowed):
    """The role to send a request as, for it to be let in."""
    return "owner" if "owner" in allowed else "member"


def leaves(data, place=()):
    """Each plain value of a body, with the keys that lead to it."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*place, key))
    else:
        yield place, data


def changed(data, place, value):
    """A copy of a body, with another value at a place that `leaves` gave."""
    if not place:
        return value
    copy = data.copy()
    copy[place[0]] = changed(data[place[0]], place[1:], value)
    return copy
