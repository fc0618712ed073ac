"""The real `homegame serve`, in a process of its own."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from tests.corpus import ROOT

HOMEGAME = [sys.executable, "-m", "tracker.cli"]
_NOT_INHERITED = (
    "DATABASE_URL",
    "CELERY_BROKER_URL",
    "DJANGO_SETTINGS_MODULE",
    "DJANGO_ALLOW_ASYNC_UNSAFE",
    "HOMEGAME_URL",
    "HOMEGAME_WEB_ONLY",
    "PYTHONDONTWRITEBYTECODE",  # or else every process would compile the whole project again
)


def environment(data, **settings):
    """The test run's own database must not leak into a site that a test starts."""
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    return inherited | {"HOMEGAME_DATA": str(data), "PYTHONUTF8": "1"} | settings


def wait_for(find, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "Timed out while waiting."
        time.sleep(pause)
    return found


def fetch(url, **options):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(urllib.request.Request(url, **options), timeout=30) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


class Server:
    def __init__(self, data, *flags, command=HOMEGAME, **settings):
        Path(data).mkdir(parents=True, exist_ok=True)
        self.log = Path(data) / "serve.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", *flags],
                env=environment(data, **settings),
                cwd=data,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(lambda: "Ctrl+C" in self.output or self.process.poll() is not None, seconds=240)
        except AssertionError:
            self.__exit__()  # or else it would outlive the test run
            raise
        assert self.process.poll() is None, self.output
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.output)[0]
        first_link = re.search(r"/(join|demo)/\S+", self.output)
        self.link = first_link and self.url + first_link[0]

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()


TOKEN = """
from tracker.clubs import accounts
print(accounts.issue_token(accounts.sign_up(accounts.first_account_invitation(), "Ana", "ana", "x"), "test"))
"""


def first_token(data, **settings):
    command = [sys.executable, ROOT / "manage.py", "shell", "--verbosity", "0", "--command", TOKEN]
    return subprocess.check_output(command, env=environment(data, **settings), text=True).strip()


def call(server, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    status, text = fetch(f"{server.url}/api/v1/{path}", data=body and json.dumps(body).encode(), headers=headers)
    assert status < 300, text
    return json.loads(text)
