import json
import subprocess
import sys

import pytest

from tests.corpus import ROOT
from tests.server import Server, call, environment, fetch, first_token, wait_for

# Runs the real command, but the search for a plan announces itself and never ends.
STUCK = """
import sys, threading, tracker.money.fewest_payments as fewest
from tracker.cli import main
fewest.fewest_payments = lambda balances: (print("searching", flush=True), threading.Event().wait())
main(sys.argv[1:])
"""


def close_a_night(server, token):
    rows = [{"name": "Ana", "buy_in": "20", "cash_out": "35"}, {"name": "Ben", "buy_in": "20", "cash_out": "5"}]
    call(server, token, "clubs/", {"name": "Fridays", "buy_in": "20"})
    call(server, token, "clubs/1/nights/past/", {"date": "2025-01-03", "rows": rows})


def summary_once_ready(server, token):
    return wait_for(lambda: call(server, token, "clubs/1/plan/")["summary"])


@pytest.mark.slow
def test_a_new_site_is_healthy_private_and_keeps_its_key(tmp_path, site_settings):
    with Server(tmp_path, **site_settings) as server:
        assert fetch(f"{server.url}/healthz")[0] == 200
        assert "Make the first account" in fetch(server.link)[1]
        assert "There is no such page" in fetch(f"{server.url}/nowhere")[1]  # and not the debug page
        assert fetch(f"{server.url}/static/homegame/base.css")[0] == 200
        path = server.link.removeprefix(server.url)
        server.process.terminate()
        assert server.process.wait(30) == 0
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
    with Server(tmp_path, **site_settings) as server:
        assert server.link == server.url + path


@pytest.mark.slow
def test_a_job_that_was_running_when_the_server_was_killed_finishes_after_a_restart(tmp_path, site_settings):
    with Server(tmp_path, command=[sys.executable, "-c", STUCK], **site_settings) as server:
        token = first_token(tmp_path, **site_settings)
        close_a_night(server, token)
        wait_for(lambda: "searching" in server.output)
    with Server(tmp_path, **site_settings) as server:
        assert "Ben pays Ana $15.00" in summary_once_ready(server, token)
        assert server.link is None


@pytest.mark.slow
def test_the_same_code_runs_on_postgresql_and_redis(tmp_path, postgres_url, redis_url):
    settings = {"DATABASE_URL": postgres_url, "CELERY_BROKER_URL": redis_url}
    with Server(tmp_path, **settings) as server:
        token = first_token(tmp_path, **settings)
        close_a_night(server, token)
        assert "Ben pays Ana $15.00" in summary_once_ready(server, token)
        assert fetch(f"{server.url}/healthz")[0] == 200
    assert not list(tmp_path.glob("*.sqlite3"))


def test_lan_prints_a_qr_code(migrated_data):
    with Server(migrated_data, "--lan", "--host", "127.0.0.1") as server:
        assert server.output.count("█") > 100


def test_the_demo_has_a_year_of_nights_and_leaves_the_real_data_alone(tmp_path, demo, homegame):
    assert fetch(f"{demo.url}/demo/demo.guess/")[0] == 404
    done = homegame("standings", "--club", "Friday Game (made up)", "--json", HOMEGAME_DATA=str(tmp_path / "demo"))
    assert all(26 < player["nights"] <= 52 for player in json.loads(done.stdout)["players"])
    assert not list(tmp_path.glob("*.sqlite3"))


def test_a_port_in_use_is_named(migrated_data, homegame):
    with Server(migrated_data) as server:
        done = homegame("serve", "--port", server.url.rpartition(":")[2])
    assert (done.returncode, "Try another --host or --port" in done.stderr) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed_outside_the_checkout(tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    alone = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *alone, "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    site = tmp_path / "site"
    subprocess.run([*pip, "install", *alone, "--target", site, package], check=True)
    command = [sys.executable, site / "bin" / "homegame"]
    with Server(tmp_path / "data", command=command, PYTHONPATH=str(site)) as server:
        assert "Make the first account" in fetch(server.link)[1]
    collected = tmp_path / "data" / "static" / "homegame" / "base.css"
    assert collected.exists()
    assert list((site / "tracker" / "templates").glob("base.html"))
    where = [sys.executable, "-c", "import tracker; print(tracker.__file__)"]
    env = environment(tmp_path / "data", PYTHONPATH=str(site))
    assert subprocess.check_output(where, env=env, cwd=tmp_path, text=True).startswith(str(site))
