from itertools import permutations

import pytest
from django.db import transaction

from tests.corpus import corpus
from tests.imports.seen import seen
from tests.imports.sheets import BUSY_SPLITWISE
from tests.imports.test_hand_histories import GAME, LOG, load, load_ledger, many
from tests.story import browser_of, ledger
from tracker.clubs import services as clubs
from tracker.clubs.roster import Roster
from tracker.hands.models import LISTED, Hand
from tracker.imports import hand_services, services
from tracker.imports.models import HandBatch


def book(story, data, name="a.csv", **answers):
    return services.confirm(story.by, services.upload(story.by, [(name, data)]), paid=False, **answers)


def undo(story, batch):
    (hand_services if isinstance(batch, HandBatch) else services).undo(story.by, batch)


def names(story):
    return [player.name for player in Roster(story.club).current]


def test_undoing_a_real_ledger_keeps_its_logs_179_hands_and_their_notes(story):
    log, its_ledger = (
        corpus(f"pokernow/g04/{kind}_pgl9BZ4dCXCDm0aUkA_eyAw9Z.csv") for kind in ("poker_now_log", "ledger")
    )
    load(story, (log.name, log.read_bytes()), money="none")
    Hand.objects.filter(pk=Hand.objects.first().pk).update(note="What a call", starred=True)
    before = seen(story)
    for _ in range(2):
        batch = book(story, its_ledger.read_bytes(), its_ledger.name, cents=True)
        assert services.nights_of(batch)[0].hands.count() == len(before["hands"]) == 179
        undo(story, batch)
        assert seen(story) == before


@pytest.mark.slow
def test_imports_undone_in_any_order_leave_the_club_as_it_was(story):
    story.played(Ana=5, Di=-5)
    story.settle_by(nightly=True)
    clubs.archive(story.by, clubs.add_player(story.by, "Zoë"))
    states, batches = [seen(story)], []
    for make in (
        lambda: load(story, LOG, money="none"),
        lambda: load_ledger(story, f"ledger_{GAME}.csv"),
        lambda: book(story, BUSY_SPLITWISE.encode()),
    ):
        batches.append(make())
        states.append(seen(story))
    for order in permutations(range(3)):
        with transaction.atomic():
            left = {0, 1, 2}
            for position in order:
                undo(story, batches[position])
                left.remove(position)
                assert Hand.objects.filter(LISTED).count() == (0 in left)
                if left == set(range(len(left))):
                    assert seen(story) == states[len(left)], order
            transaction.set_rollback(True)


def test_a_log_that_joined_a_ledger_outlives_it_and_joins_it_again(story):
    before, batch = seen(story), load_ledger(story, f"ledger_{GAME}.csv")
    log = load(story, LOG)
    undo(story, batch)
    assert (story.results, Hand.objects.filter(LISTED).count(), names(story)) == ({}, 1, ["Ana", "Annie", "Ben", "Cy"])
    batch = load_ledger(story, f"ledger_{GAME}.csv")
    assert services.nights_of(batch)[0].hands.count() == 1
    undo(story, batch)
    undo(story, log)
    assert seen(story) == before


@pytest.mark.parametrize("money", ["none", "owed"])
def test_a_longer_log_keeps_all_its_hands_when_the_shorter_is_undone(story, money):
    before = seen(story)
    shorter, longer = (load(story, ("a", many(count)), money=money) for count in (2, 5))
    undo(story, shorter)
    assert (Hand.objects.filter(LISTED).count(), story.balances) == (5, {})
    undo(story, longer)
    assert seen(story) == before


def test_an_undone_import_takes_back_its_spelling_and_frees_its_names(story):
    undo(story, book(story, ledger(BEN=5, cY=-2, dI=-1, eD=-2), cents=True))
    assert "archived" not in browser_of(story.owner).get(story.url("players")).text
    book(story, ledger(Ben=7, Ana=-7), cents=True)
    clubs.add_player(story.by, "Cy")
    clubs.rename(story.by, clubs.add_player(story.by, "Dee"), "Di")
    assert names(story) == ["Ana", "Ben", "Cy", "Di"]


def test_a_player_who_has_played_since_stays(story):
    batch = book(story, ledger(Ben=5, Cy=-5), cents=True)
    story.played(Ana=1, Ben=-1)
    undo(story, batch)
    assert names(story) == ["Ana", "Ben"]
