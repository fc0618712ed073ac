"""The schedule, the draw, the tables and the prizes."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import calculate_icm

from tracker.clubs.errors import RefusedError
from tracker.money.prizes import WHOLE, by_chips, deal_in_notes, icm, in_notes, suggested_shares
from tracker.tournaments.schedule import Level, check_levels, read_levels, suggest, write_levels
from tracker.tournaments.seating import balance, draw

SETS = [(25, 100, 500, 1000), (1, 5, 25, 100), (5, 25, 100, 500), (10, 50, 100), (100, 500, 1000, 5000), (25,)]


@given(
    st.sampled_from(SETS), st.sampled_from([100, 200, 400]), st.integers(4, 40), st.integers(120, 420), st.booleans()
)
def test_a_suggested_schedule_rises_fits_the_chips_and_ends_on_time(chips, depth, players, minutes, antes):
    stack = depth * chips[0]
    levels = suggest(stack, stack * players, chips, minutes, antes)
    check_levels(levels, chips[0])
    blinds = [level for level in levels if level.big]
    assert all(a.big < b.big for a, b in pairwise(blinds))
    assert (len(blinds) < len(levels), any(level.ante for level in levels)) == (True, antes)
    assert 50 <= stack / blinds[0].big <= 200
    planned = levels[:-3]
    assert abs(sum(level.minutes for level in planned) - minutes) <= blinds[0].minutes / 2 + 10
    assert 10 <= stack * players / planned[-1].big <= 40


def test_a_schedule_is_read_as_people_type_it():
    levels = [Level(20, 25, 50), Level(10), Level(15, 1000, 2000, 2000)]
    assert read_levels(write_levels(levels)) == levels
    assert read_levels(" 25-50, 20\r\n\r\nBreak for 10 minutes\n1,000 / 2.000 ante 2000 15m") == levels
    with pytest.raises(RefusedError, match="Line 2, “50/100”, should look like"):
        read_levels("25/50 20\n50/100")
    with pytest.raises(RefusedError, match=r"Line 1, 30/60: That cannot be made with the smallest chip, 25\."):
        check_levels(read_levels("30/60 20"), 25)


def test_the_draw_is_uniform():
    rng, players, draws = random.Random(1), range(5), 24_000
    seen = Counter(tuple(sorted(draw(players, 3, rng).items())) for _ in range(draws))
    assert len(seen) == 120
    # Chi-squared, with 119 degrees of freedom: 173 is passed by chance once in a thousand.
    assert sum((count - draws / 120) ** 2 / (draws / 120) for count in seen.values()) < 173


@given(
    st.integers(2, 60), st.integers(2, 10), st.lists(st.integers(-2, 3), max_size=60), st.randoms(use_true_random=False)
)
def test_the_tables_stay_balanced_as_players_come_and_go(count, size, changes, rng):
    seated, newcomers = draw(range(count), size, rng), iter(range(100, 999))
    for change in [0, *changes]:
        for pk in rng.sample(sorted(seated), min(max(change, 0), len(seated) - 1)):
            del seated[pk]
        before = Counter(table for table, _ in seated.values())
        moves = balance(seated, [next(newcomers) for _ in range(-change)], size, rng)
        if change >= 0 and len(before) == -(-len(seated) // size) and max(before.values()) - min(before.values()) <= 1:
            assert moves == {}
        seated |= moves
        sizes = Counter(table for table, _ in seated.values())
        assert (len(sizes), len(set(seated.values()))) == (-(-len(seated) // size), len(seated))
        assert max(sizes.values()) - min(sizes.values()) <= 1
        assert all(1 <= seat <= size for _, seat in seated.values())


@given(st.integers(2, 200), st.integers(1, 10**6), st.sampled_from([1, 100, 500, 2000]))
def test_prizes_are_whole_notes_in_order_and_add_up(players, pool, note):
    shares = suggested_shares(players)
    prizes = in_notes(pool, shares, note)
    assert (sum(shares), sum(prizes)) == (WHOLE, pool)
    assert prizes == sorted(prizes, reverse=True)
    assert not any(prize % note for prize in prizes[1:])


@pytest.mark.parametrize("seed", range(25))
def test_icm_agrees_with_pokerkit(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(1, 10 ** rng.randint(1, 7)) for _ in range(rng.randint(2, 7))]
    prizes = sorted((rng.randint(1, 10**6) for _ in range(rng.randint(1, len(stacks)))), reverse=True)
    assert list(map(float, icm(prizes, stacks))) == pytest.approx(list(calculate_icm(prizes, stacks)), rel=1e-9)


def test_by_chips_everyone_keeps_what_they_were_sure_of():
    assert by_chips([50, 30, 20], [6, 3, 1]) == [44, 32, 24]


@given(st.lists(st.integers(1, 4), min_size=2, max_size=9), st.integers(1, 10**5), st.sampled_from([1, 500, 1000]))
def test_in_a_deal_equal_stacks_get_equal_money(stacks, pool, note):
    parts = deal_in_notes(pool, stacks, note)
    allowed = 0 if 1 in Counter(stacks).values() else 1  # an odd cent has nowhere else to go if all are tied
    assert sum(parts) == pool
    for stack in set(stacks):
        tied = [part for part, each in zip(parts, stacks, strict=True) if each == stack]
        assert max(tied) - min(tied) <= allowed
