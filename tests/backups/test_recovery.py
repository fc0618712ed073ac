"""A site whose SQLite file is damaged, a backup that is killed, and one that the site's user may not read."""

import gzip
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import DatabaseError

from tests.corpus import ROOT
from tests.server import HOMEGAME, environment
from tests.story import ledger
from tracker.backups.damage import find_damage
from tracker.backups.drafts import clear_abandoned_drafts, draft_file
from tracker.server.outages import DAMAGED, outage_of

LIVE = "data/homegame.sqlite3"


def run(folder, *words, code=0, stdin=b"", prefix=(), **settings):
    env = environment(folder / "data", **settings)
    done = subprocess.run([*prefix, *HOMEGAME, *words], env=env, cwd=folder, input=stdin, capture_output=True)
    output = (done.stdout + done.stderr).decode()
    assert (done.returncode, "Traceback" in output) == (code, False), output
    return output


@pytest.fixture(scope="module")
def sound_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    run(folder, "import", "-", "--club", "Ours", "--cents", stdin=ledger(Ana=1250, Ben=-1250))
    run(folder, "backup", "poker.backup")
    sqlite3.connect(folder / LIVE).execute("PRAGMA wal_checkpoint(TRUNCATE)").connection.close()
    return folder


@pytest.fixture
def site(sound_site, tmp_path):
    return shutil.copytree(sound_site, tmp_path / "site")


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def zero_a_page(path):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'ledger_entry'").fetchone()
    overwrite(path, (page - 1) * 4096, bytes(4096))


def copy_a_backup_over_a_killed_site(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE later (x)")
        log = path.with_name(f"{path.name}-wal").read_bytes()
    shutil.copy(path.parent.parent / "poker.backup", path)
    path.with_name(f"{path.name}-wal").write_bytes(log)


DAMAGE = {
    "half": (lambda path: os.truncate(path, path.stat().st_size // 2), "cut short"),
    "last byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "cut short"),
    "emptied": (lambda path: os.truncate(path, 0), "It is empty"),
    "header": (lambda path: overwrite(path, 0, b"garbage!" * 20), "SQLite’s header"),
    "header's fields": (lambda path: overwrite(path, 44, b"\xff" * 4), "cannot read all of it"),
    "page": (zero_a_page, "cannot read all of it"),
    "stale log": (copy_a_backup_over_a_killed_site, "left by another database"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_looking_changes_nothing(site, kind):
    damage, words = DAMAGE[kind]
    assert find_damage(site / LIVE, thorough=True) is None
    damage(site / LIVE)
    before = (site / LIVE).read_bytes()
    assert words in find_damage(site / LIVE, thorough=False)
    assert (site / LIVE).read_bytes() == before


@pytest.mark.slow
def test_commands_name_the_damage_and_only_a_good_backup_with_replace_moves_the_file(site):
    zero_a_page(site / LIVE)
    damaged = (site / LIVE).read_bytes()
    assert "homegame restore BACKUP --replace" in run(site, "check", code=1)
    assert "is damaged" in run(site, "serve", "--port", "0", code=2)
    assert "is damaged" in run(site, "backup", "another", code=2)
    assert "add --replace" in run(site, "restore", "poker.backup", code=2)
    assert "Standard input is damaged" in run(site, "restore", "-", "--replace", stdin=damaged, code=2)
    assert (site / LIVE).read_bytes() == damaged

    kept = re.search(r"kept as (.*)\.\n", run(site, "restore", "poker.backup", "--replace"))[1]
    assert (site / kept).read_bytes() == damaged
    assert '"balance": "12.50"' in run(site, "standings", "--club", "Ours", "--json")


def test_a_stale_log_is_set_aside_with_its_file(site):
    copy_a_backup_over_a_killed_site(site / LIVE)
    packed = gzip.compress((site / "poker.backup").read_bytes())
    assert "1 club" in run(site, "restore", "-", "--replace", stdin=packed)
    (log,) = site.glob("data/*.damaged-*-wal")
    assert log.stat().st_size
    assert find_damage(site / LIVE, thorough=True) is None


def test_a_running_site_that_meets_damage_says_so(site):
    zero_a_page(site / LIVE)
    with closing(sqlite3.connect(site / LIVE)) as database, pytest.raises(sqlite3.DatabaseError) as raised:
        database.execute("SELECT * FROM ledger_entry").fetchall()
    wrapped = DatabaseError()
    wrapped.__cause__ = raised.value
    assert outage_of(wrapped) is DAMAGED


def test_the_manuals_restore_for_compose_needs_no_access_to_the_file(site, postgres_url):
    words = re.search(r"run --rm -T web homegame (.*)", (ROOT / "docs/deploying.md").read_text("utf-8"))[1].split()
    backup = site / "poker.backup"
    content = backup.read_bytes()
    backup.chmod(0)
    # Like the containers, run with no capabilities, so that even root is held to the file's mode.
    prefix = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    assert "homegame restore -" in run(site, "restore", "poker.backup", prefix=prefix, code=2)
    assert "1 club" in run(site, *words, stdin=content, prefix=prefix, DATABASE_URL=postgres_url)


KILLED = """
import os, pathlib, sys
from tracker.backups.drafts import draft_file
with draft_file(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half a backup")
    os._exit(0)
"""


def test_a_killed_backups_draft_is_cleared_but_not_a_running_one_nor_other_files(tmp_path):
    others, first_release = tmp_path / ".homegame-personal", tmp_path / ".homegame-abcd1234"
    for path in (others / "notes.txt", first_release / "backup"):
        path.parent.mkdir()
        path.touch()
    with draft_file(tmp_path) as running:
        running.touch()
        subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=ROOT, check=True)
        assert len(list(tmp_path.iterdir())) == 4
        clear_abandoned_drafts(tmp_path)
        assert set(tmp_path.iterdir()) == {others, first_release, running.parent}
        for folder in tmp_path.iterdir():
            os.utime(folder, (0, 0))
        clear_abandoned_drafts(tmp_path)
        assert set(tmp_path.iterdir()) == {others, running.parent}
