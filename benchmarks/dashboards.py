"""The dashboards of a club of 500 nights and 100,000 hands, and of one ten times as large, beside the sign-in page.

Each club has 40 players, six a night, and the Pluribus hands over and over. It runs on SQLite, or with DATABASE_URL on
that database, which must be empty. Each step is a process of its own, so that its peak memory is its own.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from statistics import median

SIZES = [int(nights) for nights in os.environ.get("NIGHTS", "500 5000").split()]
HANDS_A_NIGHT, PLAYERS, MOST_MB = int(os.environ.get("HANDS", "200")), 40, 300
LAST_DAY = date(2025, 12, 1)


def pool():
    from benchmarks.pluribus import histories
    from tracker.hands.models import Hand
    from tracker.hands.records import Record
    from tracker.hands.services.recording import fill_from_record

    records = [Record(history, range(6), "USD", 2) for history in histories()]
    return [fill_from_record(Hand(origin="0/"), record, record.judge("en_US")) for record in records]


def add_night(by, day, rng, hands):
    from django.db import transaction

    from tracker.hands.models import Hand
    from tracker.money.sharing import share
    from tracker.nights.services import closing

    table, began = rng.sample(list(by.club.players.all()), 6), datetime.combine(day, datetime.min.time(), UTC)
    stacks = share(60000, {player: rng.randrange(1, 100) for player in table})
    sittings = [closing.Sitting(player, 10000, stacks[player], began, began + timedelta(hours=4)) for player in table]
    ids = {"player_ids": [player.pk for player in table]}
    with transaction.atomic():
        night = closing.book_night(by, day, sittings, paid=True)
        kept = {"club": by.club, "night": night, "played_at": began, "origin": "0/"}
        Hand.objects.bulk_create(
            Hand(record=hand.record | ids, game=hand.game, verdict=hand.verdict, pot=hand.pot, **kept)
            for hand in rng.sample(hands, HANDS_A_NIGHT)
        )


def owner_of(nights):
    from tracker.clubs.models import User
    from tracker.clubs.writes import Actor

    user = User.objects.get(username=str(nights))
    return Actor.of(user, user.memberships.get().club_id)


def fill():
    from django.core.management import call_command

    from tracker.clubs.models import User
    from tracker.clubs.services import Settings, create_club, player_named
    from tracker.stats.services.seasons import add_season

    call_command("migrate", verbosity=0)
    hands = pool()
    for nights in SIZES:
        create_club(User.objects.create(username=str(nights), name="Player 0"), "USD", Settings("Made up", 10000))
        by, rng = owner_of(nights), random.Random(nights)
        for number in range(PLAYERS):
            player_named(by, f"Player {number}")
        add_season(by, "This year", LAST_DAY - timedelta(days=300))
        for ago in reversed(range(nights)):
            add_night(by, LAST_DAY - timedelta(days=ago), rng, hands)


def rebuild(nights):
    from tracker.stats.services.building import refresh_reports

    began = time.process_time()
    refresh_reports(owner_of(nights).club)
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return time.process_time() - began, peak // 1024


def pages():
    """Taken in turn, so that a busy moment on the machine falls on every page alike."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tracker.stats.services.building import refresh_reports

    asks = {"sign-in": (Client(SERVER_NAME="localhost"), "/sign-in/")}
    for nights in SIZES:
        by, browser = owner_of(nights), Client(SERVER_NAME="localhost")
        browser.force_login(by.user, "django.contrib.auth.backends.ModelBackend")
        club = f"/clubs/{by.club.pk}/"
        paths = {
            "standings": f"{club}standings/",
            "a season": f"{club}standings/?season={by.club.seasons.get().pk}",
            "by game, sorted": f"{club}standings/?game=holdem&sort=per_hour",
            "a player": f"{club}standings/players/{by.player_id}/",
            "their hands": f"{club}standings/players/{by.player_id}/?section=hands",
            "their style": f"{club}standings/players/{by.player_id}/?section=style",
            "behind a figure": f"{club}standings/players/{by.player_id}/nights/?figure=per_night",
            "a recap": f"{club}nights/{by.club.nights.first().pk}/recap/",
            "my bankroll": "/bankroll/",
        }
        for name, path in paths.items():
            browser.get(path)
            asks[f"{name}/{nights}"] = browser, path
        refresh_reports(by.club)
    times, queries = {name: [] for name in asks}, {}
    for name, (browser, path) in asks.items():
        with CaptureQueriesContext(connection) as made:
            answer = browser.get(path)
        assert answer.status_code == 200 and "Taking in" not in answer.text, name
        queries[name] = len(made)
    for _ in range(60):
        for name, (browser, path) in asks.items():
            began = time.perf_counter()
            browser.get(path)
            times[name].append(time.perf_counter() - began)
    return {name: (queries[name], median(times[name]) * 1e3) for name in asks}


def update():
    from tracker.stats.services.building import refresh_reports

    hands, times = pool(), {nights: [] for nights in SIZES}
    for later in range(1, 10):
        for nights in SIZES:
            by = owner_of(nights)
            add_night(by, LAST_DAY + timedelta(days=later), random.Random(later), hands)
            began = time.perf_counter()
            refresh_reports(by.club)
            times[nights].append(time.perf_counter() - began)
    return [median(each) * 1e3 for each in times.values()]


def after_a_rebuy():
    from tracker.nights.services import play, seating
    from tracker.stats.services.building import refresh_reports

    owners = {nights: owner_of(nights) for nights in SIZES}
    seats = {nights: seating.start(by, guests=["Player 1"]).seats.first() for nights, by in owners.items()}
    times = {nights: [] for nights in SIZES}
    for _ in range(21):
        for nights, by in owners.items():
            play.buy_in(by, seats[nights], is_new=True)
            began = time.perf_counter()
            refresh_reports(by.club)
            times[nights].append(time.perf_counter() - began)
    return [median(each) * 1e3 for each in times.values()]


def report(step):
    step("fill")
    (small, small_mb), (large, large_mb) = (step("rebuild", nights) for nights in SIZES)
    print(f"Rebuild, in processor time: {small:.0f} s and {large:.0f} s. Peak memory: {small_mb} and {large_mb} MB")
    met = large / small <= 1.25 * SIZES[1] / SIZES[0] and large_mb < MOST_MB
    found = step("pages")
    peer = found.pop("sign-in")[1]
    print(f"{'The sign-in page':18}{peer:6.1f} ms")
    for name in dict.fromkeys(key.partition("/")[0] for key in found):
        (few, quick), (many, slow) = (found[f"{name}/{nights}"] for nights in SIZES)
        print(f"{name:18}{quick:6.1f} ms{slow:6.1f} ms   {few} and {many} queries   {slow / peer:.1f} times sign-in")
        met &= few == many and slow <= 2 * quick and slow <= 10 * peer
    quick, slow = step("update")
    print(f"One more night: {quick:.0f} ms and {slow:.0f} ms")
    met &= slow <= 2 * quick
    quick, slow = step("after_a_rebuy")
    print(f"The job after a rebuy: {quick:.1f} ms and {slow:.1f} ms")
    return met and slow <= 2 * quick


def main():
    if sys.argv[1:]:
        import django

        django.setup()
        print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
        return 0
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"HOMEGAME_DATA": folder, "DJANGO_SETTINGS_MODULE": "tracker.settings"}

        def step(*words):
            command = [sys.executable, "-m", "benchmarks.dashboards", *map(str, words)]
            return json.loads(subprocess.check_output(command, env=settings))

        met = report(step)
    print("Every target is met." if met else "A target is missed.")
    return not met


if __name__ == "__main__":
    sys.exit(main())
