"""16 scorers each log about once a second, and send again whatever gets no answer, through 1,000 kills in all.

Every buy-in of a scorer has an amount of its own, so the book can be compared with what was acknowledged.
Give `embedded` or `stack` to run only one of the two sites.
"""

import json
import os
import random
import signal
import sys
import threading
import time
import uuid
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import count, cycle, islice

import psutil

from benchmarks.sites import family, in_shell, measure_sites, wait_for_jobs
from tests.phones import NAMES, Phone, seat_tables
from tests.server import wait_for

CLUBS, SCORERS_A_CLUB, REBUYS_A_NIGHT = 4, 4, 12
KILLS = {"embedded": 280, "stack": 720}  # the stack's are shared by six services
VICTIMS = {"embedded": ["serve"], "stack": ["web", "worker", "redis", "postgres", "web-2", "beat"]}
_BOOK = """
import json
from tracker.ledger.models import Entry
from tracker.nights.models import Night
rows = Entry.objects.filter(kind="buy_in", amount__gt=2000).values_list("player", "amount", "logged_at")
print(json.dumps([Night.objects.count(), [(player, amount, at.timestamp()) for player, amount, at in rows]]))
"""


class Scorer(threading.Thread):
    """Starts a night, rebuys by the page and the API in turn, and books a past night, which gives the jobs work."""

    def __init__(self, site, place, name):
        super().__init__(daemon=True)
        self.phone, self.player_name, self.amounts = Phone(site, place), name, count(2001)
        self.acknowledged = {}  # by (player, amount): when the try that was answered began
        self.nights, self.retries, self.refusal, self.stopping = 0, Counter(), None, False

    def run(self):
        try:
            while not self.stopping:
                self.play_a_night()
        except Exception as error:
            self.refusal = repr(error)

    def play_a_night(self):
        place = self.phone.place
        night = json.loads(self.post("nights/", {"players": [place["player"]]})[0].text)
        self.nights += 1
        seat = night["table"]["seats"][0]["id"]
        self.phone = Phone(self.phone.site, place | {"night": night["id"], "seat": seat})
        for cents in islice(self.amounts, REBUYS_A_NIGHT):
            if cents % 2:
                _, sent_at = self.insist(lambda key, cents=cents: self.phone.rebuy(key, cents))
            else:
                _, sent_at = self.post(f"nights/{night['id']}/seats/{seat}/buy-in/", {"amount": f"{cents / 100:.2f}"})
            self.acknowledged[place["player"], cents] = sent_at
        cents = next(self.amounts)
        rows = [
            {"name": self.player_name, "buy_in": f"{cents / 100:.2f}", "cash_out": "1"},
            {"name": NAMES[-1], "buy_in": "1", "cash_out": f"{cents / 100:.2f}"},
        ]
        self.acknowledged[place["player"], cents] = self.post("nights/past/", {"date": "2025-03-01", "rows": rows})[1]
        self.nights += 1

    def post(self, path, body):
        return self.insist(lambda key: self.phone.api(path, body, **{"Idempotency-Key": key}))

    def insist(self, send):
        key = uuid.uuid4().hex
        time.sleep(random.uniform(0, 2))
        while True:
            sent_at, answer = time.time(), send(key)
            if answer.status in (200, 201):
                return answer, sent_at
            assert not 0 < answer.status < 500, f"{answer.status} {answer.text:.200}"
            self.retries[answer.status or "no answer"] += 1
            time.sleep(random.uniform(0, 1))


def kill(site, name):
    """The process and all its children, with no chance to tidy up."""
    site.running[name].send_signal(signal.SIGSTOP)  # so that it starts no more of them
    processes = family(site, name)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    site.running[name].wait()
    wait_for(lambda: not any(_is_alive(process) for process in processes))
    for sign in site.folder.glob(f"data/alive/{name}@*"):  # or else its health check would pass for a minute more
        sign.unlink()


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def supervise(site, is_done, dead=None):
    """Wait, and start again whatever has stopped, as Compose does. `serve` stops if it starts with no database."""

    def look():
        for name, process in list(site.running.items()):
            if process.poll() is not None and name != dead:
                print(f"  {name} stopped by itself, with {process.returncode}, and is started again.")
                site.start(name)
        return is_done()

    wait_for(look, 180, 0.1)


def wreck(site, victims, scorers):
    """Gives the entries that were acknowledged while each service was dead."""

    def logged():
        return sum(len(scorer.acknowledged) for scorer in scorers)

    def wait_for_more(entries, dead=None):
        goal = logged() + entries
        supervise(site, lambda: logged() >= goal or any(scorer.refusal for scorer in scorers), dead)

    meanwhile = Counter()
    for name in victims:
        supervise(site, partial(site.is_healthy, name))  # the others may still be starting
        wait_for_more(random.randint(1, 10))
        time.sleep(random.uniform(0, 0.1))
        kill(site, name)
        before = logged()
        if name == "redis":
            wait_for_more(len(scorers) + 1, dead=name)  # more than can have been on their way
        else:
            time.sleep(random.uniform(0, 0.5))
        meanwhile[name] += logged() - before
        site.start(name)
        print(name, end=" ", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    return meanwhile


def measure(name, site):
    tables = seat_tables(site, CLUBS)
    scorers = [Scorer(site, table[place], NAMES[place]) for table in tables for place in range(SCORERS_A_CLUB)]
    for scorer in scorers:
        scorer.start()
    victims, began = list(islice(cycle(VICTIMS[name]), KILLS[name])), time.monotonic()
    random.Random(1).shuffle(victims)
    meanwhile = wreck(site, victims, scorers)
    for scorer in scorers:
        scorer.stopping = True
    supervise(site, lambda: not any(scorer.is_alive() for scorer in scorers))
    ended = time.monotonic()
    print(f"{name}: {len(victims)} kills in {ended - began:.0f} s, at a load average of {os.getloadavg()[1]:.1f}")
    print("  Killed:", dict(Counter(victims)))
    print("  Acknowledged while it was dead:", dict(meanwhile))
    print("  Sent again after:", dict(sum((scorer.retries for scorer in scorers), Counter())))
    wait_for_jobs(site)
    print(f"  Every job had finished {time.monotonic() - ended:.0f} s later.")
    supervise(site, lambda: all(map(site.is_healthy, site.running)))
    return all([book_agrees(site, scorers), checks_clean(site)])


def book_agrees(site, scorers):
    nights, rows = json.loads(in_shell(site, _BOOK))
    acknowledged = {entry: at for scorer in scorers for entry, at in scorer.acknowledged.items()}
    found = Counter((player, amount) for player, amount, _ in rows)
    wrong = {
        "lost": len(acknowledged.keys() - found.keys()),
        "doubled": sum(times > 1 for times in found.values()),
        "never acknowledged": len(found.keys() - acknowledged.keys()),
        "nights too many": nights - CLUBS - sum(scorer.nights for scorer in scorers),
        "refusals": [scorer.refusal for scorer in scorers if scorer.refusal],
    }
    repeats = sum(at < acknowledged.get((player, amount), 0) for player, amount, at in rows)
    print(f"  {len(acknowledged)} entries acknowledged, of which {repeats} were in the book when sent again:", wrong)
    return not any(wrong.values())


def checks_clean(site):
    done = site.run("-m", "tracker.cli", "check")
    print(f"  homegame check exits {done.returncode}: {(done.stdout + done.stderr).strip()}")
    return done.returncode == 0


if __name__ == "__main__":
    sys.exit(measure_sites(measure, sys.argv[1:]))
