import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.corpus import ROOT
from tests.server import HOMEGAME, Server, environment, fetch
from tracker.server.address_settings import address_settings


def test_djangos_deployment_check_is_clean(tmp_path):
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    env = environment(tmp_path, HOMEGAME_URL="https://poker.example.org")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (0 silenced).\n"


def test_a_plain_address_is_allowed_and_trusts_no_proxy():
    assert address_settings("http://Den.local:8000", "", []) == {"ALLOWED_HOSTS": ["den.local"], "PROXY": ""}


def test_an_https_address_trusts_only_this_machine_unless_told():
    found = [address_settings("https://poker.example.org", proxy, [])["PROXY"] for proxy in ("", "10.0.0.2")]
    assert found == ["127.0.0.1", "10.0.0.2"]


@pytest.mark.parametrize("url", ["poker.example.org", "ftp://a.example", "https://a.example/poker", "https://a:b"])
def test_a_wrong_address_is_named(url):
    with pytest.raises(ImproperlyConfigured, match="HOMEGAME_URL"):
        address_settings(url, "", [])


def test_a_wrong_proxy_is_named():
    with pytest.raises(ImproperlyConfigured, match="HOMEGAME_PROXY"):
        address_settings("", "10.0.0.0/8", [])


def test_a_web_process_with_no_way_to_a_worker_does_not_start(tmp_path):
    env = environment(tmp_path, HOMEGAME_WEB_ONLY="1")
    done = subprocess.run([*HOMEGAME, "serve", "--port", "0"], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "needs CELERY_BROKER_URL" in done.stderr) == (2, True)


@pytest.mark.slow
def test_three_servers_that_start_at_once_set_up_one_site(tmp_path, site_settings):
    settings = site_settings | {"HOMEGAME_DATA": str(tmp_path / "data")}
    with ExitStack() as running:
        with ThreadPoolExecutor() as pool:
            servers = list(pool.map(lambda name: running.enter_context(Server(tmp_path / name, **settings)), "abc"))
        assert len({server.link.removeprefix(server.url) for server in servers}) == 1
        assert [fetch(f"{server.url}/static/homegame/base.css")[0] for server in servers] == [200] * 3


def test_every_setting_is_in_the_manual():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tracker").rglob("*.py"))
    read = set(re.findall(r'environ\.get\("(\w+)"', source))
    assert read == set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs" / "running.md").read_text("utf-8"), re.M))
