import random

import pytest

from tests.exports.busy import busy_club
from tests.exports.moving import as_seen, file_of, moved, rows_of
from tests.story import Story
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, User
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.club_file.schema import ROW_TYPES

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def busy(module_db):
    Story(owner="Olga").played(Olga=1, Otto=-1)  # so that no id is the same after the move by luck
    return busy_club(Story())


def change(kind, **values):
    return lambda rows: next(row for row in rows if row.get("row") == kind).update(values)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (list.pop, "cut short"),
        (lambda rows: rows.pop(40), "lost or gained rows"),
        (lambda rows: rows[0].update(version=99), "version 99, and this site reads up to 2"),
        (lambda rows: rows[0].clear(), "not a club’s file"),
        (change("club", time_zone="Mars/Olympus"), "Line 2: This club cannot be used. Its time zone"),
        (change("night", game_settings={"splits": {"targets": ["7"]}}), "must be a list of two"),
        (change("night", dealer_draw={"99999": "Ah"}), "names a player that is not above it"),
        (change("seat", player=99999), "names a player that is not above it"),
        (change("entry", amount=12.5), "amount is of the wrong kind"),
        (change("entry", postings=[["chips", None, 5]]), "do not sum to zero"),
        (change("entry", postings=[]), "still has money on it"),
        (change("player", name="Ben"), "repeats or contradicts"),
        (change("handle", handle="x?amount=1"), "not how Venmo writes it"),
    ],
)
def test_a_damaged_file_is_refused_by_name_and_leaves_nothing(busy, spoil, message):
    rows, before = rows_of(busy.by), (Club.objects.count(), User.objects.count())
    spoil(rows)
    with pytest.raises(RefusedError, match=message):
        import_club_file(busy.owner, file_of(rows))
    assert (Club.objects.count(), User.objects.count()) == before


@pytest.mark.slow
def test_any_one_wrong_value_is_refused_or_gives_a_club_that_opens(busy):
    rng, rows, refused = random.Random(3), rows_of(busy.by), 0
    for _ in range(150):
        place = rng.choice([i for i, row in enumerate(rows) if row.get("row") == rng.choice(list(ROW_TYPES))] or [1])
        wrong = {rng.choice(list(rows[place])): rng.choice([None, "", "x\0", -1, 0, 2**70, True, [], [[1]], {"a": 1}])}
        try:
            there = moved(file_of([*rows[:place], rows[place] | wrong, *rows[place + 1 :]]))
        except RefusedError:
            refused += 1
        else:
            assert sum(map(float, as_seen(there)["balances"].values())) == pytest.approx(0), wrong
    assert 75 < refused < 150
