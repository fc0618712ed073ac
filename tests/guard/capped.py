"""Sends what is past each limit, in a process whose memory and time are capped, and prints each answer."""

import gzip
import io
import json
import os
import resource
import zipfile

import django

from tracker.cli.database import migrate_site

SPARE_BYTES, SECONDS = 300 * 2**20, 4


def cap_memory():
    with open("/proc/self/statm") as sizes:  # noqa: PTH123
        most = int(sizes.read().split()[0]) * resource.getpagesize() + SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def cap_time():
    """From now. The kernel ends the process when it is spent."""
    used = resource.getrusage(resource.RUSAGE_SELF)
    resource.setrlimit(resource.RLIMIT_CPU, (int(used.ru_utime + used.ru_stime) + SECONDS, resource.RLIM_INFINITY))


def swollen_workbook():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
        with book.open("xl/sharedStrings.xml", "w") as part:
            for _ in range(SPARE_BYTES // 2**20 + 20):
                part.write(b" " * 2**20)
    return packed.getvalue()


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test.utils import setup_test_environment

    from tests.story import Story, api_of

    setup_test_environment()
    migrate_site()
    story = Story()
    api, club = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/"
    night, seat = f"{club}nights/{story.start('Ana Ben').pk}/", story.seat("Ana").pk
    hand = {"game": "holdem", "players": [{"seat": seat, "contributed": "1"}]}
    swollen_file = gzip.compress(b" " * 2**20) * 2000
    texts = {
        "large JSON": (f"{club}players/", '{"name": [' + "[]," * 5_000_000 + "[]]}"),
        "deep JSON": (f"{club}players/", "[" * 500_000),
        "long JSON": (f"{club}nights/", json.dumps({"players": [1] * 200_000})),
        "name": (f"{club}players/", json.dumps({"name": "a" * 500_000})),
        "guests": (f"{club}nights/", json.dumps({"guests": [f"g{n}" for n in range(9000)]})),
        "players by id": (f"{club}nights/", json.dumps({"players": [story.by.player_id] * 9000})),
        "cards": (f"{night}hands/", json.dumps(hand | {"board": ["As"] * 9000})),
        "players in a hand": (f"{night}hands/", json.dumps(hand | {"players": hand["players"] * 1500})),
    }
    files = {
        "large sheet": (f"{club}imports/", "files", b"Name,Net\n" + b"Ana,5\n" * 2_000_000),
        "rows": (f"{club}imports/", "files", b"Name,Net\n" + b"Ana,5\n" * 100_000),
        "columns": (f"{club}imports/", "files", b"a," * 500_000),
        "swollen workbook": (f"{club}imports/", "files", swollen_workbook()),
        "swollen club": ("/api/v1/clubs/import/", "file", swollen_file),
        "large bankroll": ("/api/v1/bankroll/imports/", "file", b"a,b\n" * 5_000_000),
    }
    cap_memory()
    for name, (path, text) in texts.items():
        cap_time()
        answer = api.post(path, text, content_type="application/json")
        print(json.dumps([name, answer.status_code, answer.text[:300]]), flush=True)
    for name, (path, field, content) in files.items():
        cap_time()
        answer = api.post(path, {field: SimpleUploadedFile("a", content)}, format="multipart")
        print(json.dumps([name, answer.status_code, answer.text[:300]]), flush=True)


if __name__ == "__main__":
    main()
