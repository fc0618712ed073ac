"""The rows of the hand importer in the table of routes (see tests/guard/routes.py)."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.formats.reading import SAMPLES
from tests.guard.roles import SCORER, form
from tracker.imports import hand_services


def prepare(w):
    w.hands, w.failed = (
        hand_services.upload(w.story.by, [("h", text.encode())], "none").pk for text in (SAMPLES["hand.phh"], "milk")
    )


def upload_hands():
    return {"files": SimpleUploadedFile("h.txt", SAMPLES["stars.txt"].encode()), "money": "none"}


def pages(w):
    club = f"/clubs/{w.club}/"
    return [
        *form(f"{club}hands/imports/", SCORER, SCORER, upload_hands),
        *form(f"{club}hands/imports/{w.hands}/", SCORER, SCORER, {}),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    return [
        *(("GET", f"{club}hand-imports/{path}", SCORER, None) for path in ("", f"{w.hands}/")),
        ("POST", f"{club}hand-imports/", SCORER, upload_hands),
        ("POST", f"{club}hand-imports/{w.hands}/undo/", SCORER, None),
        ("POST", f"{club}hand-imports/{w.failed}/again/", SCORER, None),
    ]
