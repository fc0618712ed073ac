"""1,000 made-up nights uploaded to a real `homegame serve` on SQLite, confirmed and undone, while two tables rebuy.

    python -m benchmarks.importing [--nights N] [--peer FOLDER]

The peer is a checkout of the first release, with its own `.venv`. The two take turns, and the median ratio counts.
One of the tables is in the importing club. The rebuys are also timed while the stats are built, and while the gaps of a
second, smaller import are shared. A server is also killed half way through an import.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from argparse import ArgumentParser
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.machine import timed
from tests.corpus import ROOT
from tests.server import TOKEN, Server, call, environment, fetch, first_token, wait_for

ROUNDS = 3
LEAST_SPEED_UP = 5
MOST_SLOWDOWN = 10
IMPORTING = ("upload", "confirm", "stats")  # the phases that have that target. In the others, no rebuy may fail
# Run with no server, since a server would at once go on with the import.
READ_THE_API = """
import os
from django.test import Client
client = Client(headers={"Authorization": f"Bearer {os.environ['TOKEN']}", "Host": "localhost"})
for path in ("nights", "players", "entries", "plan", "standings"):
    answer = client.get(f"/api/v1/clubs/1/{path}/")
    assert answer.status_code == 200, path
    print(answer.text)
"""


def sheet(nights, first=date(2005, 1, 7), gap=0):
    rng, lines = random.Random(gap), ["Date,Player,Buy-in,Cash-out"]
    for night in range(nights):
        nets = [rng.randrange(-40, 30) for _ in range(7)]
        for player, net in zip(rng.sample(range(30), 8), [*nets, gap - sum(nets)], strict=True):
            bought = max(40, -net)
            lines.append(f"{first + timedelta(weeks=night)},Player {player},{bought},{bought + net}")
    return "\n".join(lines).encode()


class Table(threading.Thread):
    """Rebuys about three times a second, and records when each began, how long it took and its status."""

    def __init__(self, server, token, club):
        super().__init__(daemon=True)
        call(server, token, "clubs/", {"name": f"Club {club}", "buy_in": "20"})
        night = call(server, token, f"clubs/{club}/nights/", {"guests": ["Ben"]})
        self.url = f"{server.url}/api/v1/clubs/{club}/nights/{night['id']}/seats/{club}/buy-in/"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.rebuys, self.stopped = [], threading.Event()

    def run(self):
        rng = random.Random(self.url)
        while not self.stopped.wait(rng.uniform(0.2, 0.4)):
            began = time.perf_counter()
            try:
                status, _ = fetch(self.url, data=b'{"amount": "1"}', headers=self.headers)
            except OSError:
                status = 0
            self.rebuys.append((began, time.perf_counter() - began, status))


def post(server, token, path, body):
    """Sends a sheet's bytes as an upload, and anything else as JSON."""
    if isinstance(body, bytes):
        kind, data = MULTIPART_CONTENT, encode_multipart(BOUNDARY, {"files": SimpleUploadedFile("nights.csv", body)})
    else:
        kind, data = "application/json", json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
    request = urllib.request.Request(f"{server.url}/api/v1/clubs/1/imports/{path}", data, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=900) as answer:
        return json.load(answer)


def query(folder, sql):
    with closing(sqlite3.connect(Path(folder) / "homegame.sqlite3")) as database:
        return database.execute(sql).fetchone()[0]


def wait_for_stats(folder):
    job = "FROM jobs_job WHERE kind = 'reports' AND key = '1'"
    asked = query(folder, f"SELECT asked {job}")
    wait_for(lambda: query(folder, f"SELECT done {job}") >= asked, seconds=900, pause=0.25)


def measure(name, checkout, python, nights, every_phase):
    """Returns the seconds that the import took, and whether the rebuys met their target."""
    command, phases, data = [python, "-m", "tracker.cli"], {}, sheet(nights)
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command, PYTHONPATH=checkout) as server:
        shell = [python, f"{checkout}/manage.py", "shell", "--verbosity", "0", "--command", TOKEN]
        token = subprocess.check_output(shell, env=environment(folder), text=True).strip()

        def phase(what, work, *arguments):
            began = time.perf_counter()
            seconds, answer = timed(work, *arguments)
            phases[what] = began, seconds
            return answer

        tables = [Table(server, token, club) for club in (1, 2)]
        for table in tables:
            table.start()
        time.sleep(2)  # a server's first requests load code, and would raise the idle median
        phase("idle", time.sleep, 5)
        phase("upload", post, server, token, "", data)
        booked = phase("confirm", post, server, token, "1/confirm/", {"paid": False})
        assert (len(booked["nights"]), booked["open"]) == (nights, [])
        if every_phase:
            phase("stats", wait_for_stats, folder)
            phase("undo", post, server, token, "1/undo/", {})
            phase("stats 2", wait_for_stats, folder)
            post(server, token, "", sheet(nights // 8, date(1990, 1, 5), gap=1))  # one real ledger in eight has a gap
            assert len(post(server, token, "2/confirm/", {"paid": False})["open"]) == nights // 8
            assert not phase("gaps", post, server, token, "2/share-gaps/", {"share_gap": "evenly"})["open"]
        for table in tables:
            table.stopped.set()
            table.join()

    idle, met = None, True
    for what, (began, seconds) in phases.items():
        rebuys = [each for table in tables for each in table.rebuys if began <= each[0] < began + seconds]
        waits, failed = [wait for _, wait, _ in rebuys] or [0], sum(not 200 <= status < 300 for *_, status in rebuys)
        idle = idle or median(waits)
        met = met and not failed and (what not in IMPORTING or max(waits) <= MOST_SLOWDOWN * idle)
        print(
            f"{name:9} {what:8} {seconds:6.1f} s; {len(rebuys):3} rebuys, {failed} failed, "
            f"median {median(waits) * 1e3:.0f} ms, longest {max(waits) * 1e3:.0f} ms ({max(waits) / idle:.1f} x idle)"
        )
    return phases["upload"][1] + phases["confirm"][1], met


def survives_a_kill(nights):
    """Whether an import that is killed shows nothing, and then arrives whole when a worker next runs."""

    def visible():
        shell = [sys.executable, ROOT / "manage.py", "shell", "--verbosity", "0", "--command", READ_THE_API]
        return subprocess.check_output(shell, env=environment(folder, TOKEN=token), text=True)

    def confirm(server):
        with suppress(OSError):
            post(server, token, "1/confirm/", {"paid": False})

    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            token = first_token(folder)
            call(server, token, "clubs/", {"name": "Killed", "buy_in": "20"})
            post(server, token, "", sheet(nights))
            wait_for_stats(folder)
            before = visible()
            threading.Thread(target=confirm, args=[server]).start()
            wait_for(lambda: query(folder, "SELECT count(*) FROM nights_night") >= nights / 2, pause=0.01)
        written = query(folder, "SELECT count(*) FROM nights_night")
        is_unchanged = visible() == before
        with Server(folder) as server:
            wait_for(lambda: call(server, token, "clubs/1/imports/1/")["stage"] == "done", seconds=300, pause=0.5)
            arrived = call(server, token, "clubs/1/nights/")["count"]
    shown = "nothing was visible" if is_unchanged else "SOME OF IT WAS VISIBLE"
    print(f"Killed with {written:,} nights written: {shown}. After a restart, {arrived:,} of {nights:,} arrived.")
    return is_unchanged and arrived == nights


def main():
    parser = ArgumentParser()
    parser.add_argument("--nights", type=int, default=1000)
    parser.add_argument("--peer", type=Path)
    args = parser.parse_args()
    settings.configure()
    met, ratios = survives_a_kill(args.nights), []
    for turn in range(ROUNDS if args.peer else 1):
        ours, is_met = measure("Homegame", str(ROOT), sys.executable, args.nights, every_phase=not turn)
        met = met and is_met
        if args.peer:
            python = args.peer / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
            ratios.append(measure("Version 1", str(args.peer), str(python), args.nights, every_phase=False)[0] / ours)
    if ratios:
        each = ", ".join(f"{ratio:.1f}" for ratio in ratios)
        print(f"Uploading and confirming {args.nights:,} nights is {median(ratios):.1f} times as fast ({each}).")
        met = met and median(ratios) >= LEAST_SPEED_UP
    return not met


if __name__ == "__main__":
    sys.exit(main())
