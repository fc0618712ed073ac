"""The bankroll's rows for tests/test_routes.py: method, path, whether the row is the owner's own, and what to send."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.bankroll.made_up import export, game
from tracker.bankroll.importing import import_export
from tracker.bankroll.models import Limit

GAME = {"date": "2025-01-01", "currency": "USD", "buy_in": "20", "cash_out": "35"}


def prepare(w):
    w.bankroll_entry = game(w.story.owner, 5).pk
    w.bankroll_upload = import_export(w.story.owner, None, "made-up.csv", export({})).pk
    Limit.objects.create(user=w.story.owner, currency="HUF", digits=0, digits_confirmed=False, amount=500000)


def file():
    return {"file": SimpleUploadedFile("made-up.csv", export({}, {}))}


def pages(w):
    entry, move = f"/bankroll/entries/{w.bankroll_entry}/", {"date": "2025-01-01", "currency": "USD", "amount": "9"}
    forms = [
        ("/bankroll/new-game/", False, GAME),
        *((f"/bankroll/{path}/", False, move) for path in ("new-deposit", "new-withdrawal", "limit")),
        ("/bankroll/imports/", False, file),
        (entry, True, GAME),
        ("/bankroll/decimals/HUF/", True, {"digits": "2"}),
    ]
    return [
        *((method, *form) for form in forms for method in ("GET", "POST")),
        *(("GET", path, False, None) for path in ("/bankroll/", "/bankroll/lines/", "/bankroll/removed/")),
        *(("POST", f"{entry}{path}/", True, {}) for path in ("remove", "restore", "twin")),
        *(("POST", f"/bankroll/imports/{w.bankroll_upload}/{path}/", True, {}) for path in ("undo", "restore")),
    ]


def api(w):
    root = "/api/v1/bankroll/"
    return [
        *(("GET", root + path, False, None) for path in ("", "lines/", "warnings/", "entries/", "limits/", "imports/")),
        ("POST", f"{root}entries/", False, GAME | {"type": "game"}),
        *((method, f"{root}entries/{w.bankroll_entry}/", True, {}) for method in ("GET", "PATCH", "DELETE")),
        *((method, f"{root}limits/USD/", False, {"amount": "50"}) for method in ("PUT", "DELETE")),
        ("GET", f"{root}decimals/", False, None),
        ("PUT", f"{root}decimals/HUF/", True, {"digits": 2}),
        ("POST", f"{root}imports/", False, file),
        *(("POST", f"{root}imports/{w.bankroll_upload}/{path}/", True, None) for path in ("undo", "restore")),
        *(("GET", root + path, False, None) for path in ("entries/removed/", "imports/undone/")),
        ("POST", f"{root}entries/{w.bankroll_entry}/restore/", True, None),
    ]
