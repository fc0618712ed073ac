"""Freeze a made-up site in today's formats, in a new folder. With `schema`, freeze only the API's schema."""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).parent
PASSWORD = "made-up-password"
_OF_A_CLUB = "players aliases members entries payments expenses seasons schedules plan/pairs imports hand-imports"
_PAGE = "?page_size=500"


def paths(ask):
    """Every route that shows something that is stored."""
    (club,) = (f"clubs/{each['id']}/" for each in ask("clubs/")["results"])
    yield from (club + path for path in ("", "chips/", "house-rules/", "plan/options/", "plan/", "standings/"))
    yield from (f"{club}{path}/{_PAGE}" for path in _OF_A_CLUB.split())
    for player in ask(f"{club}players/")["results"]:
        yield from (f"{club}players/{player['id']}/statement/", f"{club}standings/players/{player['id']}/")
    for night in ask(f"{club}nights/")["results"]:
        own = ["", "hands/", "recap/", *["tournament/"] * night["is_tournament"]]
        yield from (f"{club}nights/{night['id']}/{path}" for path in own)
    yield from ("me/", "bankroll/entries/")


def freeze_schema():
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)
    (HERE / "openapi.json").write_text(json.dumps(schema, indent=1, ensure_ascii=False, default=str) + "\n", "utf-8")


def freeze_site(data):
    from django.core.management import call_command
    from django.db import connection

    from tests.exports.busy import busy_club
    from tests.story import Story, api_of, run_jobs
    from tracker.backups.services import back_up
    from tracker.bankroll import demo
    from tracker.clubs import accounts
    from tracker.exports.club_file.writer import write_club_file

    call_command("migrate", verbosity=0)
    story = busy_club(Story(name="Fridays (made up)"))
    story.owner.username = "ana"
    story.owner.set_password(PASSWORD)
    story.owner.save()
    demo.fill(story.owner)
    run_jobs()
    api = api_of(story.owner)

    def ask(path):
        answer = api.get(f"/api/v1/{path}", SERVER_NAME="localhost")
        assert answer.status_code == 200, path
        return answer.json()

    said = {"token": accounts.issue_token(story.owner, "frozen"), "answers": {path: ask(path) for path in paths(ask)}}
    folder = HERE / f"v{len(list(HERE.glob('v*'))) + 1}"
    folder.mkdir()
    (folder / "club.jsonl.gz").write_bytes(write_club_file(story.by).read())
    back_up(data / "backup")
    connection.close()
    with closing(sqlite3.connect(data / "homegame.sqlite3")) as database:
        database.execute("VACUUM")
    files = {"backup": (data / "backup").read_bytes(), "database": (data / "homegame.sqlite3").read_bytes()}
    for name, content in (files | {"said.json": json.dumps(said, indent=1).encode()}).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    import django

    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(HOMEGAME_DATA=folder, DJANGO_SETTINGS_MODULE="tracker.settings")
        os.environ["HOMEGAME_SECRET_KEY"] = "made-up, for a made-up site"
        django.setup()
        freeze_schema()
        if sys.argv[1:] != ["schema"]:
            freeze_site(Path(folder))
