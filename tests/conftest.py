import gc
import os
import shutil
import sqlite3
import subprocess
import uuid
from contextlib import closing
from unittest import mock

import psycopg
import pytest
from django.core.files import locks
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from hypothesis import settings as hypothesis
from hypothesis.internal.conjecture import providers

from tests.guard.routes import WORLD_SETTINGS, build
from tests.server import HOMEGAME, Server, environment, wait_for
from tests.story import Story
from tracker.backups.databases import create_tables
from tracker.nights.views.table import polled_sheet

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")
# Hypothesis also draws constants from whichever modules are loaded, so its cases would depend on the order of tests.
mock.patch.object(providers, "_get_local_constants", lambda: providers._local_constants).start()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


def _uses_a_browser(item):
    return item.nodeid.startswith("tests/browser/")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    """Run the browser tests together, to share a browser. Slow files go first, so that all workers end together."""
    for item in filter(_uses_a_browser, items):
        item.add_marker(pytest.mark.slow)
    yield
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (not _uses_a_browser(item), item.path not in slow_files))


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test that waits for a browser or a server leaves its core idle."""
    return (yield) + 1


def pytest_collection_finish():
    """Spend less time searching for garbage among the modules and the cached corpus, which all stay."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr[-1])
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """On SQLite, make the test database as a new site's is made. backups/test_new_tables.py replays the migrations."""
    handle = migrate.Command.handle

    def create_and_migrate(command, *args, **options):
        executor = MigrationExecutor(connection)
        if connection.vendor == "sqlite" and not executor.loader.applied_migrations:
            create_tables(executor)
        handle(command, *args, **options)

    with mock.patch.object(migrate.Command, "handle", create_and_migrate):
        yield


@pytest.fixture(autouse=True)
def forget_polled_sheets():
    """Ids and versions start again in each test."""
    polled_sheet.cache_clear()


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """A transaction around all of a file's tests, for rows that are built once. Each test is rolled back to them."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def story(db):
    return Story()


@pytest.fixture
def world(story, settings):
    """A club with one of everything."""
    for name, value in WORLD_SETTINGS.items():
        setattr(settings, name, value)
    return build(story)


@pytest.fixture
def postgres_url():
    """An empty database of its own, for a site that a test starts."""
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("no PostgreSQL: set TEST_POSTGRES_URL")
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    return os.environ.get("TEST_REDIS_URL") or pytest.skip("no Redis: set TEST_REDIS_URL")


@pytest.fixture
def site_settings(request):
    """A site that a test starts uses the same kind of database as the test run."""
    return {"DATABASE_URL": request.getfixturevalue("postgres_url")} if os.environ.get("DATABASE_URL") else {}


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """`built_once(name, build)` is a folder that `build(folder)` fills once for all workers. Use a copy."""
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent

    def folder_of(name, build):
        with (root / f"{name}.lock").open("a") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not (root / name).exists():
                draft = tmp_path_factory.mktemp(name)
                build(draft)
                draft.rename(root / name)
        return root / name

    return folder_of


def _migrate(folder):
    subprocess.run([*HOMEGAME, "check"], env=environment(folder), check=True, capture_output=True)


@pytest.fixture
def migrated_data(built_once, tmp_path):
    """The data folder `tmp_path/data`, with an empty SQLite database that a command need not migrate first."""
    (tmp_path / "data").mkdir(mode=0o700, exist_ok=True)
    shutil.copy(built_once("migrated", _migrate) / "homegame.sqlite3", tmp_path / "data")
    return tmp_path / "data"


def _build_demo(folder):
    with Server(folder, "--demo"), closing(sqlite3.connect(folder / "demo" / "homegame.sqlite3")) as database:
        wait_for(lambda: not database.execute("SELECT 1 FROM jobs_job WHERE asked > done").fetchall(), 300, 0.2)


@pytest.fixture
def demo(built_once, tmp_path):
    """`homegame serve --demo`, on this test's own copy of a demo whose jobs are done. `demo.link` signs in."""
    shutil.copytree(built_once("demo", _build_demo), tmp_path, dirs_exist_ok=True)
    with Server(tmp_path, "--demo") as server:
        yield server
        assert "Traceback" not in server.output
