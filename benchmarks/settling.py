"""Settle up, paying a line, and the jobs after a rebuy, in a club of 50 unpaid nights and in one of 500.

Each club is its own peer: ten times the history may take at most twice as long. Both ways of settling are measured,
on a scratch SQLite database, or with DATABASE_URL on that database, which must be empty. The clubs take turns, so that
a busy machine slows both alike.
"""

import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date, timedelta
from statistics import median

import django

SIZES = [int(nights) for nights in os.environ.get("NIGHTS", "50 500").split()]
PLAYERS, AT_A_TABLE, ROUNDS, TARGET = 12, 8, 15, 2


def club_of(nights, nightly):
    from tests.story import Story, run_jobs

    story, rng = Story(), random.Random(1)
    story.settle_by(nightly=nightly)
    for day in range(nights):
        names = ["Ana", *rng.sample([f"Player {n}" for n in range(1, PLAYERS)], AT_A_TABLE - 1)]
        results = [rng.randint(-14, 14) for _ in names[1:]]
        story.played(
            day=date(2025, 12, 1) - timedelta(nights - day), **dict(zip(names, [*results, -sum(results)], strict=True))
        )
    story.start("Ana Ben")
    run_jobs()
    story.newest_line = story.lines[-1]
    return story


def one_round(story, phone):
    """Seconds for each step, and the size of Settle up."""
    from tests.story import run_jobs
    from tracker.nights.services import play
    from tracker.settleup.services.payments import void_payment

    seconds, line = {}, story.newest_line

    def timed(name, step):
        began = time.perf_counter()
        answer = step()
        seconds[name] = time.perf_counter() - began
        assert answer is None or answer.status_code == 200, name
        return answer

    page = timed("Settle up", lambda: phone.get(story.url("settle-up")))
    timed("Home", lambda: phone.get(story.url("club-home")))
    timed("paying a line", lambda: phone.send(story.url("pay-line", line.line.pk), {"left": line.left}, htmx=True))
    timed("the jobs after paying", run_jobs)
    void_payment(story.by, story.club.payments.first())
    run_jobs()
    play.buy_in(story.by, story.seat("Ben"), is_new=True)
    timed("the jobs after a rebuy", run_jobs)
    return seconds, len(page.content)


def main():
    from django.core.management import call_command

    from tests.story import browser_of

    call_command("migrate", verbosity=0)
    ratios = []
    for nightly in (True, False):
        clubs = [club_of(nights, nightly) for nights in SIZES]
        phones = [browser_of(story.owner) for story in clubs]
        for phone in phones:
            phone.defaults["SERVER_NAME"] = "localhost"
        times, page_bytes = defaultdict(lambda: [[] for _ in SIZES]), {}
        for _ in range(ROUNDS):
            for place, (story, phone) in enumerate(zip(clubs, phones, strict=True)):
                seconds, page_bytes[place] = one_round(story, phone)
                for name, taken in seconds.items():
                    times[name][place].append(taken)
        title = "Each night on its own" if nightly else "One running tab"
        print(f"{title:26}" + "".join(f"{nights:5} nights" for nights in SIZES) + "   ratio")
        for name, runs in times.items():
            medians = [median(each) for each in runs]
            ratios.append(medians[-1] / medians[0])
            print(f"  {name:24}" + "".join(f"{each * 1e3:9.1f} ms" for each in medians) + f"{ratios[-1]:8.2f}")
        print(f"  {'size of Settle up':24}" + "".join(f"{size / 1e3:9.1f} kB" for size in page_bytes.values()))
    print(f"The largest ratio is {max(ratios):.2f}. The target is at most {TARGET}.")
    return max(ratios) > TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"HOMEGAME_DATA": folder, "DJANGO_SETTINGS_MODULE": "tracker.settings"}
        django.setup()
        sys.exit(main())
