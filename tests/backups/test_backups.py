import gzip
import json
import sqlite3
import threading
from contextlib import closing
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from tests.cli.conftest import homegame  # noqa: F401
from tests.corpus import ROOT
from tests.server import Server, call, first_token, wait_for
from tests.story import Story, ledger
from tracker.backups import automatic


@pytest.fixture
def run(homegame):  # noqa: F811
    def run(*words, code=0, **settings):
        done = homegame(*words, **settings)
        assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def seed(run, club="Ours", **settings):
    run("import", "a.csv", "--club", club, "--cents", files={"a.csv": ledger(Ana=1250, Ben=-1250)}, **settings)


@pytest.mark.slow
def test_a_backup_taken_during_play_is_one_moment_and_moves_between_databases(run, tmp_path, postgres_url):
    on_postgres, stop, acknowledged = {"DATABASE_URL": postgres_url}, threading.Event(), []
    with Server(tmp_path / "data", **on_postgres) as site:
        token = first_token(tmp_path / "data", **on_postgres)
        call(site, token, "clubs/", {"name": "Ours", "buy_in": "20"})
        rows = [{"name": name, "buy_in": "20", "cash_out": out} for name, out in (("Ana", "21"), ("Ben", "19"))]

        def play():
            while not stop.wait(0.1):
                acknowledged.append(call(site, token, "clubs/1/nights/past/", {"date": "2025-03-01", "rows": rows}))

        player = threading.Thread(target=play)
        player.start()
        try:
            least = len(wait_for(lambda: acknowledged))
            run("backup", "first", **on_postgres)
        finally:
            stop.set()
            player.join()

    elsewhere = {"HOMEGAME_DATA": str(tmp_path / "elsewhere")}
    run("restore", "first", **elsewhere)
    assert "No fault" in run("check", **elsewhere)
    standings = run("standings", "--club", "Ours", "--json", **elsewhere)
    ana = json.loads(standings)["players"][0]
    assert least <= ana["nights"] == float(ana["balance"]) <= len(acknowledged)
    assert (tmp_path / "elsewhere/secret-key").read_text() == (tmp_path / "data/secret-key").read_text()

    run("backup", "second", **elsewhere)
    run("restore", "second", "--replace", **on_postgres)
    assert run("standings", "--club", "Ours", "--json", **on_postgres) == standings
    seed(run, "After", **on_postgres)  # new ids do not collide with the restored ones


@pytest.mark.slow
def test_nothing_is_overwritten_unasked_and_a_bad_file_changes_nothing(run, tmp_path):
    assert "is empty" in run("backup", "b", code=2)
    seed(run)
    run("backup", "b")
    assert "already there" in run("backup", "b", code=2)
    assert "cannot be written" in run("backup", "no/such/folder", code=2)
    seed(run, "Later")
    assert "add --replace" in run("restore", "b", code=2)

    good = (tmp_path / "b").read_bytes()
    (tmp_path / "newer").write_bytes(good)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('ledger', '9999_later', '2099-01-01')"
        )
    files = {"cut": good[: len(good) // 2], "cut.gz": gzip.compress(good)[:-99], "text": "Ana,5"}
    for name, why in {
        "cut": "damaged",
        "cut.gz": "damaged",
        "text": "not a backup",
        "newer": "newer is from a later version",
    }.items():
        assert why in run("restore", name, "--replace", code=2, files=files)
    assert "2 clubs" in run("check")

    kept = run("restore", "b", "--replace").split()[7].rstrip(".")
    assert "1 club" in run("check")
    assert "2 clubs" in run("restore", kept, "--replace")


@pytest.mark.slow
def test_it_backs_itself_up_before_a_migration_and_an_old_backup_is_migrated(run, tmp_path):
    (tmp_path / "data/homegame.sqlite3").write_bytes(
        gzip.decompress((ROOT / "tests/frozen/v1/database.gz").read_bytes())
    )
    for _ in range(2):
        run("check")
    (taken,) = (tmp_path / "data/backups").glob("before-migration-*")
    with closing(sqlite3.connect(taken)) as old:
        assert not old.execute("SELECT 1 FROM django_migrations WHERE app = 'bankroll' AND name > '0002'").fetchall()
    assert "1 club" in run("restore", str(taken), HOMEGAME_DATA=str(tmp_path / "new"))


def test_one_backup_a_day_is_taken_on_sqlite_and_14_are_kept(transactional_db, settings, tmp_path):
    settings.DATA, _ = tmp_path, Story()
    today = timezone.now().replace(hour=1)
    for hours in range(0, 16 * 24, 12):
        with mock.patch("django.utils.timezone.now", return_value=today + timedelta(hours=hours)):
            automatic.daily()
    days = [f"daily-{today + timedelta(days=n):%Y-%m-%d}.sqlite3" for n in range(2, 16)]
    assert sorted(path.name for path in tmp_path.glob("backups/*")) == (days if connection.vendor == "sqlite" else [])
