import json
from decimal import Decimal
from unittest import mock

import pytest

from tests.corpus import corpus
from tests.formats.reading import SAMPLES, edited
from tests.story import HEADER, browser_of, run_jobs
from tracker.clubs.roster import Roster
from tracker.hands.filters import as_phh
from tracker.hands.models import LISTED, Hand
from tracker.hands.services.corrections import book_correction
from tracker.imports import hand_reading, hand_services, services
from tracker.imports.tallies import report
from tracker.jobs import services as jobs
from tracker.nights.models import NOT_DISCARDED

RESULTS = {"Ana folds": "8.20", "B.én": "0.90", "250": "-9.10"}
GAME = "pgl" + "x" * 22
LOG = (f"poker_now_log_{GAME}.csv", SAMPLES["log.csv"])


def load(story, *files, money="owed", **options):
    batch = hand_services.upload(
        story.by, [(name, text.encode() if isinstance(text, str) else text) for name, text in files], money, **options
    )
    run_jobs()
    batch.refresh_from_db()
    return batch


def load_ledger(story, name, ben=90):
    rows = [("Annie", "aaaaaaaaaa", 820), ("Ben", "bbbbbbbbb-", ben), ("Cy", "ccccccccc_", -820 - ben)]
    text = "\n".join(
        [HEADER, *(f"{who},{key},2025-03-08T02:00:00Z,,2000,,{2000 + net},{net}" for who, key, net in rows)]
    )
    return services.confirm(story.by, services.upload(story.by, [(name, text.encode())]), cents=True, paid=False)


def many(count):
    return "".join(SAMPLES["stars.txt"].replace("#17", f"#{number}") for number in range(count))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_alone_makes_a_night(story, name):
    assert report(load(story, (name, SAMPLES[name])))["verdicts"] == {"verified": 1}
    assert story.balances == story.results == RESULTS


def test_paid_play_and_tournament_chips_make_no_debts(story):
    load(story, ("a", SAMPLES["hand.phh"]), money="none")
    load(story, ("b", edited("stars.txt", ("{Made Up}", "Tournament #1,"))))
    assert (story.results, Hand.objects.filter(LISTED).count()) == ({}, 2)
    assert "Hands only" in browser_of(story.owner).get(story.url("nights")).text
    load(story, ("c", SAMPLES["hand.ohh"]), money="paid")
    assert (story.results, story.balances) == (RESULTS, {})


def test_a_bounty_outside_the_pot_is_in_the_results(story):
    bounty = '""B.én @ bbbbbbbbb-"" paid 1.00 for the 7-2 bounty to ""250 @ ccccccccc_""'
    load(story, ("a", edited("log.csv", ('""250 @ ccccccccc_"" shows a 9♣, 9♦.', bounty))))
    assert story.results == RESULTS | {"B.én": "-0.10", "250": "-8.10"}


def test_files_of_one_evening_make_one_night_and_a_repeated_hand_moves_money_once(story):
    batch = load(story, ("a", many(1) * 2), ("b", many(2)), ("c", edited("stars.txt", ("2025/03/07", "2025/03/14"))))
    assert ([night.hands.count() for night in story.club.nights.all()], batch.repeats) == ([1, 2], 2)
    assert story.results["Ana folds"] == "24.60"


def test_no_hand_is_stored_twice(story):
    other_download = ("copy.csv", edited("log.csv", ("Your hand is K♥, K♦", "Your hand is A♥, A♠")))
    assert load(story, LOG, other_download).repeats == 1
    exported = "".join(as_phh(Hand.objects.all(), story.by))
    assert load(story, other_download, ("out.phhs", exported)).repeats == 2
    assert (Hand.objects.count(), story.club.nights.count(), story.results) == (1, 1, RESULTS)


@pytest.mark.parametrize("name", [f"ledger_{GAME}.csv", "friday.csv"])
def test_a_log_joins_its_ledgers_night_and_a_difference_is_shown(story, name):
    load_ledger(story, name, ben=50)
    (night,) = report(load(story, LOG))["nights"]
    assert [(row["player"].name, row["book"], row["hands"]) for row in night["differences"]] == [
        ("Ben", 50, 90),
        ("Cy", -870, -910),
    ]
    assert story.results == {"Annie": "8.20", "Ben": "0.50", "Cy": "-8.70"}
    text = browser_of(story.owner).get(story.url("night", story.club.nights.get().pk)).text
    assert "The hands and the book differ" in text
    assert sorted(player.name for player in Hand.objects.get().players.all()) == ["Annie", "Ben", "Cy"]


def test_a_ledger_after_its_log_never_counts_the_money_twice(story):
    undone = load(story, LOG)
    with pytest.raises(services.ConflictError, match="already in the book"):
        load_ledger(story, f"ledger_{GAME}.csv")
    hand_services.undo(story.by, undone)
    assert (story.results, [player.name for player in Roster(story.club).current]) == ({}, ["Ana"])
    load(story, LOG, money="none")
    load_ledger(story, f"ledger_{GAME}.csv")
    assert story.club.nights.filter(NOT_DISCARDED).get().hands.count() == 1


def test_a_mispaid_pot_in_a_file_is_booked_through_to_the_balances(story):
    batch = load(story, ("a", edited("hand.phh", ("12.30, 20.90", "0, 33.20"))))
    assert story.balances["B.én"] == "13.20"
    book_correction(story.by, Hand.objects.get())
    assert story.balances == RESULTS
    hand_services.undo(story.by, batch)
    assert story.balances == {}


def test_a_bad_file_fails_the_import_whole_and_a_bad_hand_does_not(story):
    batch = load(story, ("good.txt", many(3)), ("notes.txt", "milk"))
    assert (batch.stage, batch.problems[0][:25]) == ("failed", "notes.txt: It is not PHH,")
    assert (Hand.objects.count(), story.club.nights.count(), len(Roster(story.club).current)) == (0, 0, 1)
    batch = load(
        story, ("good.txt", many(3) + edited("stars.txt", ("[Js]", "[Jx]")) + edited("stars.txt", ("[Js]", "[2c]")))
    )
    assert (report(batch)["verdicts"], batch.unread) == ({"verified": 3, "invalid": 1}, 1)
    url = story.url("hand", story.club.nights.get().pk, Hand.objects.get(verdict="invalid").pk)
    assert "2♣ is given twice" in browser_of(story.owner).get(url).text


@pytest.mark.parametrize(
    "where",
    ["tracker.imports.hand_reading.renew_lease_and_run_waiting", "tracker.jobs.services.renew_lease_and_run_waiting"],
)
def test_an_import_that_is_killed_leaves_no_half_night_and_finishes_when_run_again(story, where, monkeypatch):
    monkeypatch.setattr(hand_reading, "_BATCH", 2)
    batch = hand_services.upload(story.by, [("a", many(5).encode()), ("b", SAMPLES["hand.phh"].encode())], "paid")
    with mock.patch(where, side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        run_jobs()
    assert Hand.objects.filter(night=None).exists()
    assert [night.hands.count() for night in story.club.nights.all()] in ([], [5])
    jobs.release_all_leases()
    run_jobs()
    batch.refresh_from_db()
    assert (batch.stage, Hand.objects.count(), story.club.nights.count(), story.results["Ana folds"]) == (
        "done",
        6,
        2,
        "49.20",
    )


def test_a_long_import_lets_the_plan_through(story, monkeypatch):
    monkeypatch.setattr(hand_reading, "_BATCH", 2)
    batch = hand_services.upload(story.by, [("a", many(5).encode())], "none")
    story.played(Ana=5, Ben=-5)
    plans = []
    with mock.patch.object(hand_services, "_publish", lambda *_: plans.append(story.club.plans.count())):
        jobs.run(jobs.Job.objects.get(kind="hands", key=batch.pk).pk)
    assert plans == [1]


@pytest.mark.slow
def test_all_15_real_logs_import(story):
    expected = json.loads(corpus("pokernow/expected.json").read_text("utf-8"))["files"]
    logs = {name: facts for name, facts in expected.items() if facts["kind"] == "log"}
    ledger = corpus("pokernow/g04/ledger_pgl9BZ4dCXCDm0aUkA_eyAw9Z.csv")
    services.confirm(story.by, services.upload(story.by, [(ledger.name, ledger.read_bytes())]), cents=True, paid=True)
    batch = load(
        story,
        *((name.partition("/")[2], corpus("pokernow").joinpath(name).read_bytes()) for name in logs),
        money="paid",
    )
    done = report(batch)
    assert (len(logs), batch.stage, batch.repeats, batch.unread) == (15, "done", 214, 0)
    assert done["verdicts"] == {"verified": 1990 - 214, "unchecked": 3}
    assert (story.club.nights.count(), story.club.nights.filter(state="open").count()) == (14, 0)
    assert [night["differences"] for night in done["nights"]] == [[]] * 15
    for tally, facts in zip(batch.tallies.all(), logs.values(), strict=True):
        nets = [int(100 * Decimal(net)) for net in facts["net_from_completed_hands_by_player_id"].values()]
        if facts["tournament"]:
            assert tally.nets is None
        else:
            assert sorted(filter(None, tally.nets.values())) == sorted(filter(None, nets))
