"""One club's 62 ledgers, against sums that were made from the files by other means."""

import json
from collections import Counter

import pytest

from tests.corpus import corpus
from tests.money.brute_force import fewest_by_brute_force
from tests.story import Story
from tracker.imports import services
from tracker.ledger.queries import balances, results_by_table
from tracker.nights.sheet import NightSheet


@pytest.fixture(scope="module")
def ledgers():
    expected = json.loads(corpus("pokernow/expected.json").read_text("utf-8"))["files"]
    files = sorted(corpus("pokernow/g05").glob("*.csv"))
    assert len(files) == 62
    return [(file.name, file.read_bytes(), expected[f"g05/{file.name}"]) for file in files]


def people_of(expected):
    """Each person's nicknames and net: ids that share a nickname are one person."""
    people = []
    for seat in expected["net_by_player_id"].values():
        names = {name.strip().casefold() for name in seat["nicknames"]}
        same = [person for person in people if person[0] & names]
        people = [person for person in people if person not in same]
        people.append((names.union(*(known for known, _ in same)), int(seat["net"]) + sum(net for _, net in same)))
    return people


@pytest.mark.slow
def test_each_ledger_gives_its_nets_and_the_shortest_plan_or_its_gap(db, ledgers):
    gaps = 0
    for name, data, expected in ledgers:
        story = Story(owner="The host")
        batch = services.confirm(story.by, services.upload(story.by, [(name, data)]), cents=True, paid=False)
        (night,) = services.nights_of(batch)
        if int(expected["sum_of_net"]):
            assert (night.is_open, NightSheet(night).gap, story.balances) == (True, int(expected["sum_of_net"]), {}), (
                name
            )
            gaps += 1
            continue
        found = {player.key: net for player, net in results_by_table(story.club)[night.table_id].items()}
        people = people_of(expected)
        assert len(found) == len(people), name
        for names, net in people:
            assert [found[key] for key in names & found.keys()] == [net], name
        assert len(story.lines) == fewest_by_brute_force(found.values()), name
    assert gaps == 9


def test_imported_together_as_paid_they_leave_nobody_owing(story, ledgers):
    batch = services.confirm(story.by, services.upload(story.by, [file[:2] for file in ledgers]), cents=True, paid=True)
    booked_as = {alias.nickname: alias.player for alias in batch.answers.all()}
    nights, results = (
        {night.booking.sheet_name: night for night in services.nights_of(batch)},
        results_by_table(story.club),
    )
    for name, _, expected in ledgers:
        nets = Counter()
        for nickname, net in expected["net_by_nickname"].items():
            nets[booked_as[nickname.strip().casefold()]] += int(net)
        assert results.get(nights[name].table_id) == (None if int(expected["sum_of_net"]) else dict(nets)), name
    assert (len(results), balances(story.club), story.plan) == (53, {}, {})
