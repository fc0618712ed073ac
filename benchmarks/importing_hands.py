"""10,000 hands uploaded to a real `homegame serve` on SQLite, beside PokerKit only replaying them.

The time runs from the upload until every hand is stored and visible. Meanwhile a scorer rebuys twice a second.
"""

import io
import json
import sys
import tempfile
import time
from statistics import median

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from pokerkit import HandHistory

from benchmarks.machine import timed, use_one_core
from benchmarks.pluribus import repeated
from tests.server import Server, call, fetch, first_token

HANDS = 10_000


def homegame(data):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        token = first_token(folder)
        call(server, token, "clubs/", {"name": "Benchmark", "buy_in": "20"})
        call(server, token, "clubs/1/nights/", {"guests": ["Ben"]})

        def rebuy():
            return timed(call, server, token, "clubs/1/nights/1/seats/1/buy-in/", {"amount": "1"})[0]

        idle, busy = [rebuy() for _ in range(10)], []
        body = encode_multipart(BOUNDARY, {"files": SimpleUploadedFile("hands.phhs", data), "money": "none"})
        headers = {"Authorization": f"Bearer {token}", "Content-Type": MULTIPART_CONTENT}
        began = time.perf_counter()
        report = json.loads(fetch(f"{server.url}/api/v1/clubs/1/hand-imports/", data=body, headers=headers)[1])
        while report["stage"] == "waiting":
            busy.append(rebuy())
            time.sleep(0.5)
            report = call(server, token, "clubs/1/hand-imports/1/")
        seconds = time.perf_counter() - began
        assert report["verdicts"] == {"verified": HANDS}, report
        assert call(server, token, "clubs/1/nights/1/entries/")["count"] == len(idle) + len(busy)
    print(f"Homegame {seconds:5.1f} s to import, verify and store {HANDS:,} hands")
    waits = (
        f"median {median(busy) * 1e3:.0f} ms, longest {max(busy) * 1e3:.0f} ms; {median(idle) * 1e3:.0f} ms when idle"
    )
    print(f"{len(busy)} rebuys went through meanwhile: {waits}")
    return seconds


def pokerkit(data):
    for hand in HandHistory.load_all(io.BytesIO(data)):
        *_, _state = hand


def main():
    settings.configure()
    use_one_core()
    data = "".join(repeated(HANDS)).encode()
    ours, (theirs, _) = homegame(data), timed(pokerkit, data)
    print(f"PokerKit {theirs:5.1f} s to read and replay them")
    return ours >= theirs


if __name__ == "__main__":
    sys.exit(main())
