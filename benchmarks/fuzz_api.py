"""Schemathesis against a demo site of its own, looking for server errors. Its arguments go to `schemathesis run`.

With TEST_POSTGRES_URL, the site is on a new database of that server.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.corpus import ROOT
from tests.server import Server, environment

# Random ids would get 404 and try nothing, so most requests are given the ids of rows that are there.
PREPARE = """
import json
from tracker.cli.demo import demo_owner
from tracker.clubs import accounts
from tracker.clubs.writes import Actor
from tracker.tournaments.services import play, setup

user = demo_owner()
user.set_password("no-fuzzer-types-this")  # so that it cannot delete the account
user.save()
by = Actor.of(user, user.memberships.get().club_id)
night = by.club.nights.filter(state="open", is_tournament=False).first()
cup = setup.set_up(by, setup.Terms(2000, 5000), list(by.club.players.all()[:6]))
play.enter(by, cup, list(cup.night.seats.all()))
ids = {"club": by.club.pk, "night": night.pk, "cup": cup.night_id, "seat": night.seats.first().pk}
ids |= {"hand": night.hands.first().pk, "entry": night.table.entries.last().pk}
print(json.dumps({"token": accounts.issue_token(user, "fuzz"), **ids}))
"""
CONFIG = """
[parameters]
"path.club_id" = {club}
"path.night_id" = {night}

[[operations]]
include-path-regex = "/tournament/"
parameters = {{ "path.night_id" = {cup} }}

[[operations]]
include-path-regex = "/seats/.id./"
parameters = {{ "path.id" = {seat} }}

[[operations]]
include-path-regex = "night_id./hands/.id./"
parameters = {{ "path.id" = {hand} }}

[[operations]]
include-path-regex = "night_id./entries/.id./"
parameters = {{ "path.id" = {entry} }}

[[operations]]
include-path-regex = "/nights/.id./"
parameters = {{ "path.id" = {night} }}
"""
# These take away what the other routes work on, so they go last.
ENDINGS = r"DELETE |/members/|/leave/|/close/|/finish/"


@contextmanager
def database():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        yield {}
        return
    name = f"fuzz_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": f"{server.rpartition('/')[0]}/{name}"}
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main(arguments):
    with (
        tempfile.TemporaryDirectory() as data,
        database() as settings,
        Server(data, HOMEGAME_RATE_LIMITS="off", **settings) as site,
    ):
        shell = [sys.executable, ROOT / "manage.py", "shell", "--verbosity", "0", "--command", PREPARE]
        made = json.loads(subprocess.check_output(shell, env=environment(data, **settings)))
        Path(data, "schemathesis.toml").write_text(CONFIG.format(**made))
        run = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/schema/?format=json"]
        run += ["--url", site.url, "--header", f"Authorization: Bearer {made['token']}", "--max-redirects", "0"]
        run += ["--checks", "not_a_server_error", "--continue-on-failure", "--suppress-health-check", "all"]
        run += arguments or ["--max-examples", "20"]
        failed = [
            subprocess.call([*run, choose, ENDINGS], cwd=data)
            for choose in ("--exclude-name-regex", "--include-name-regex")
        ]
        errors = re.findall(r"^\S+ \S+ ERROR .*?(?=^\S+ \S+ [A-Z]+ |\Z)", site.output, re.M | re.S)
    for error in {error.strip().splitlines()[-1]: error for error in errors}.values():
        print(error.splitlines()[0], *error.strip().splitlines()[-8:], sep="\n", end="\n\n")
    print(f"{len(errors)} errors in the log of the site, on {'PostgreSQL' if settings else 'SQLite'}")
    return int(any(failed) or bool(errors))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
