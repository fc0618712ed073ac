"""The rows of `tracker.exports` in the table of routes (see tests/guard/routes.py)."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.guard.roles import MEMBER, OWNER, SIGNED_IN, form
from tracker.exports.club_file.writer import write_club_file


def prepare(w):
    w.file = write_club_file(w.other.by).read()


def club_file(w):
    return lambda: {"file": SimpleUploadedFile("club.jsonl.gz", w.file)}


def pages(w):
    club = f"/clubs/{w.club}/"
    return [
        *form("/clubs/import/", SIGNED_IN, SIGNED_IN, club_file(w)),
        ("GET", f"{club}exports/book.csv", MEMBER, None),
        ("GET", f"{club}exports/club/", OWNER, None),
    ]


def api(w):
    club = f"/api/v1/clubs/{w.club}/"
    return [
        ("GET", f"{club}exports/nights.xlsx/", MEMBER, None),
        ("GET", f"{club}exports/club/", OWNER, None),
        ("POST", "/api/v1/clubs/import/", SIGNED_IN, club_file(w)),
    ]
