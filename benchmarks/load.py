"""Tables of eight phones on a real site, beside the same site with nobody else on it.

Every phone is a scorer, whose page is the largest, and polls as the night's page does. At each table one of them
rebuys, at random, about twice a minute. Give `embedded` or `stack` to run only one of the two sites.
"""

import os
import random
import sys
import threading
import time
import uuid
from collections import Counter
from statistics import median, quantiles

import psutil

from benchmarks.machine import timed
from benchmarks.sites import family, measure_sites, wait_for_jobs
from tests.phones import Phone, is_logged, seat_tables

TABLES = {"embedded": 10, "stack": 50}
POLL, REBUY_EVERY, SECONDS, WARM_UP, PAST_NIGHTS, IDLE_REBUYS = 1.5, 30, 90, 30, 10, 60
MOST_TIMES_IDLE, MOST_MB = 5, 250


def p95(seconds):
    return quantiles(seconds, n=20, method="inclusive")[-1]


def idle_rebuys(site, tables):
    """One at a time, with a pause in which the jobs of the last one end. The first ten only warm the site up."""
    times = []
    for turn in range(10 + IDLE_REBUYS):
        phone = Phone(site, tables[turn % len(tables)][turn % 8])
        phone.poll()
        seconds, answer = timed(phone.rebuy, uuid.uuid4().hex)
        assert is_logged(answer), (answer.status, answer.text[-300:])
        times.append(seconds)
        time.sleep(0.15)
    return times[10:]


class Evening:
    def __init__(self, site, tables):
        self.begins = time.monotonic() + WARM_UP  # in which the phones open the page
        self.ends = self.begins + SECONDS
        self.polls, self.rebuys, self.errors = [], [], []
        self.threads, chance = [], random.Random(1)
        for table in tables:
            phones = [Phone(site, place) for place in table]
            self.threads += [
                threading.Thread(target=self.follow, args=[phone, chance.uniform(0, WARM_UP - 2)]) for phone in phones
            ]
            taps = [(chance.uniform(0, SECONDS), chance.choice(phones)) for _ in range(SECONDS // REBUY_EVERY)]
            self.threads += [threading.Thread(target=self.tap, args=tap) for tap in taps]

    def follow(self, phone, wait):
        time.sleep(wait)
        while (began := time.monotonic()) < self.ends:
            answer = phone.poll()
            if not (answer.status == 204 or is_logged(answer)):
                self.errors.append(f"poll: {answer.status} {answer.text:.60}")
            if began > self.begins:
                self.polls.append((answer.status, time.monotonic() - began))
            time.sleep(POLL)

    def tap(self, after, phone):
        """Timed from when it was due, on a new connection, so that a slow site cannot put a tap off."""
        due = self.begins + after
        time.sleep(max(0, due - time.monotonic()))
        hand = Phone(phone.site, phone.place)
        answer = hand.rebuy(uuid.uuid4().hex)
        self.rebuys.append(time.monotonic() - due)
        if not is_logged(answer):
            self.errors.append(f"rebuy: {answer.status} {answer.text:.60}")


def watch(site, evening):
    """The peak memory of each service's largest process, and the cores that each used."""

    def cpu():
        spent = {name: sum(sum(each.cpu_times()[:4]) for each in family(site, name)) for name in site.running}
        return Counter(spent | {"phones": time.process_time(), "machine": _busy_seconds()})

    time.sleep(evening.begins - time.monotonic())
    before, peaks = cpu(), Counter()
    while time.monotonic() < evening.ends:
        time.sleep(5)
        peaks |= {name: max(each.memory_info().rss for each in family(site, name)) / 1e6 for name in site.running}
    return peaks, {name: seconds / SECONDS for name, seconds in (cpu() - before).items()}


def _busy_seconds():
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def measure(name, site):
    tables = seat_tables(site, TABLES[name], PAST_NIGHTS)
    wait_for_jobs(site)
    idle, idle_load = idle_rebuys(site, tables), os.getloadavg()[0]
    evening = Evening(site, tables)
    for thread in evening.threads:
        thread.start()
    peaks, cores = watch(site, evening)
    for thread in evening.threads:
        thread.join()
    ratio, redrawn = p95(evening.rebuys) / p95(idle), sum(status == 200 for status, _ in evening.polls)
    print(f"{name}: {len(tables)} tables for {SECONDS} s, {len(evening.errors)} errors", *Counter(evening.errors))
    for title, times in (
        ("rebuys when idle", idle),
        ("rebuys", evening.rebuys),
        (f"polls, of which {redrawn} redrew the table", [seconds for _, seconds in evening.polls]),
    ):
        print(f"  {len(times)} {title}: median {median(times) * 1e3:.1f} ms, 95th percentile {p95(times) * 1e3:.1f} ms")
    print(f"  A rebuy's 95th percentile is {ratio:.1f} times the idle one. The target is {MOST_TIMES_IDLE}.")
    print("  Peak MB:", ", ".join(f"{name} {size:.0f}" for name, size in peaks.items()))
    print("  Cores:", ", ".join(f"{name} {share:.2f}" for name, share in cores.items()))
    print(f"  Load average: {idle_load:.1f} after the idle rebuys, and {os.getloadavg()[0]:.1f} at the end")
    return not evening.errors and ratio <= MOST_TIMES_IDLE and max(peaks.values()) < MOST_MB


if __name__ == "__main__":
    sys.exit(measure_sites(measure, sys.argv[1:]))
