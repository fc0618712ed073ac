from copy import deepcopy

import pytest
from django.db import connection

from tests.exports.busy import busy_club
from tests.story import Story, run_jobs
from tracker.backups.audit import ask_for_rebuild, club_faults, database_faults, is_behind

RESULTS = "FROM ledger_posting WHERE account = 'result' AND amount > 0"


@pytest.fixture(scope="module")
def shared_story(module_db):
    story = busy_club(Story())
    run_jobs()
    return story


@pytest.fixture
def story(shared_story, db):
    return deepcopy(shared_story)


@pytest.fixture
def club(story):
    story.club.refresh_from_db()
    return story.club


def spoil(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_sound_club_has_no_fault_even_while_its_jobs_wait(story, club):
    assert (is_behind(club), [*database_faults(), *club_faults(club)]) == (False, [])
    story.played(Ana=5, Ben=-5)
    assert (is_behind(club), list(club_faults(club))) == (True, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (f"UPDATE ledger_posting SET amount = amount + 1 WHERE id = (SELECT MAX(id) {RESULTS})", "do not sum to zero"),
        (f"UPDATE ledger_posting SET account = 'play' WHERE id = (SELECT MAX(id) {RESULTS})", "sum of the balances"),
        ("UPDATE nights_night SET state = 'closed'", "still has money on it"),
        (
            "DELETE FROM ledger_posting WHERE entry_id IN (SELECT id FROM ledger_entry WHERE kind = 'void')",
            "not cancel",
        ),
        ("UPDATE settleup_line SET amount = amount + 100", "does not clear the balances"),
        ("UPDATE stats_result SET result = result + 1", "The stats of"),
        ("UPDATE stats_report SET rivals = '{\"1/2\": [5, 1]}'", "“all time” differs from a rebuild"),
    ],
)
def test_each_kind_of_damage_is_named(club, statement, fault):
    spoil(statement)
    assert fault in " ".join(club_faults(club))


def test_a_rebuild_mends_the_stats_and_the_plan(club):
    spoil("UPDATE stats_result SET result = result + 1")
    spoil("UPDATE settleup_line SET amount = amount + 100")
    ask_for_rebuild(club)
    run_jobs()
    assert (is_behind(club), list(club_faults(club))) == (False, [])
