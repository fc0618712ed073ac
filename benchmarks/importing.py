"""1,000 made-up nights uploaded to a real `homegame serve` on SQLite, confirmed and undone, while two tables rebuy.

    python -m benchmarks.importing [--nights N] [--peer FOLDER]

The peer is a checkout of the first release, with its own `.venv`. One of the tables is in the importing club.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from argparse import ArgumentParser
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks.machine import timed
from tests.server import TOKEN, Server, call, environment, fetch

LEAST_SPEED_UP = 5
MOST_SLOWDOWN = 10


def sheet(nights):
    rng, lines = random.Random(1), ["Date,Player,Buy-in,Cash-out"]
    for night in range(nights):
        nets = [rng.randrange(-40, 30) for _ in range(7)]
        for player, net in zip(rng.sample(range(30), 8), [*nets, -sum(nets)], strict=True):
            bought = max(40, -net)
            lines.append(f"{date(2005, 1, 7) + timedelta(weeks=night)},Player {player},{bought},{bought + net}")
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


def measure(name, checkout, python, data, nights, undo):
    """Returns the seconds that the import took, and whether the rebuys meanwhile met their target."""
    command = [python, "-m", "tracker.cli"]
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command, PYTHONPATH=checkout) as server:
        shell = [python, f"{checkout}/manage.py", "shell", "--verbosity", "0", "--command", TOKEN]
        token = subprocess.check_output(shell, env=environment(folder), text=True).strip()

        def post(path, body, kind="application/json"):
            headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
            request = urllib.request.Request(f"{server.url}/api/v1/clubs/1/imports/{path}", body, headers)
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=900) as answer:
                return json.load(answer)

        def rebuys_during(what, work):
            began = time.perf_counter()
            seconds, answer = timed(work)
            time.sleep(2)  # the jobs that follow are part of it
            return what, began, time.perf_counter(), seconds, answer

        tables = [Table(server, token, club) for club in (1, 2)]
        for table in tables:
            table.start()
        body = encode_multipart(BOUNDARY, {"files": SimpleUploadedFile("nights.csv", data)})
        phases = [
            rebuys_during("idle", lambda: time.sleep(4)),
            rebuys_during("upload", lambda: post("", body, MULTIPART_CONTENT)),
            rebuys_during("confirm", lambda: post("1/confirm/", b'{"paid": false}')),
        ]
        assert (len(phases[-1][-1]["nights"]), phases[-1][-1]["open"]) == (nights, [])
        if undo:
            phases.append(rebuys_during("undo", lambda: post("1/undo/", b"{}")))
        for table in tables:
            table.stopped.set()
            table.join()

    idle, met = None, True
    for what, began, ended, seconds, _ in phases:
        rebuys = [each for table in tables for each in table.rebuys if began <= each[0] < ended]
        waits, failed = [wait for _, wait, _ in rebuys] or [0], sum(not 200 <= status < 300 for *_, status in rebuys)
        idle = idle or median(waits)
        met = met and (what == "undo" or (not failed and max(waits) <= MOST_SLOWDOWN * idle))
        print(
            f"{name:9} {what:8} {seconds:6.1f} s; {len(rebuys):3} rebuys, {failed} failed, "
            f"median {median(waits) * 1e3:.0f} ms, longest {max(waits) * 1e3:.0f} ms ({max(waits) / idle:.1f} x idle)"
        )
    return phases[1][3] + phases[2][3], met


def main():
    parser = ArgumentParser()
    parser.add_argument("--nights", type=int, default=1000)
    parser.add_argument("--peer", type=Path)
    args = parser.parse_args()
    settings.configure()
    data = sheet(args.nights)
    ours, met = measure("Homegame", str(Path(__file__).parents[1]), sys.executable, data, args.nights, undo=True)
    if not args.peer:
        return not met
    python = args.peer / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    theirs, _ = measure("Version 1", str(args.peer), str(python), data, args.nights, undo=False)
    print(f"Uploading and confirming {args.nights:,} nights is {theirs / ours:.1f} times as fast.")
    return not met or theirs < LEAST_SPEED_UP * ours


if __name__ == "__main__":
    sys.exit(main())
