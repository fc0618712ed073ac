import random
from contextlib import suppress
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games import Splits, parse_cards
from tests.stats.test_reports import board
from tests.story import api_of, browser_of
from tests.tournaments.cup import Cup
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.hands.services import corrections, recording
from tracker.ledger.audit import faults
from tracker.nights.services import closing, seating
from tracker.nights.services import play as cash
from tracker.nights.sheet import NightSheet
from tracker.stats.services.seasons import add_season, change_season
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import ending, play, setup
from tracker.tournaments.services.corrections import undo
from tracker.tournaments.services.seats import draw
from tracker.tournaments.services.timing import move_clock

LEVELS = [Level(20, 25, 50), Level(10), Level(20, 50, 100, 100), Level(20, 100, 200)]
START = timezone.now()


def after(minutes):
    return mock.patch("django.utils.timezone.now", return_value=START + timedelta(minutes=minutes))


def started(cup):
    setup.change_levels(cup.by, cup.it, LEVELS)
    with after(0):
        move_clock(cup.by, cup.it, "start")
    return cup


def test_bounties_rebuys_and_prizes_are_entries_that_end_in_the_plan(story):
    cup = Cup(story, "Ana Ben Cy Di Ed", bounty=500, rebuys=1, reentries=1, add_on_price=1000, late_levels=2)
    play.rebuy(cup.by, cup.it, cup.seat("Ben"))
    play.add_on(cup.by, cup.it, cup.seat("Cy"))
    cup.out("Di", by="Ana")
    play.enter(cup.by, cup.it, [cup.seat("Di")])
    cup.out("Ed Ben", by="Di")
    cup.out("Cy Di", by="Ana")
    assert (cup.state.pool, cup.state.chips) == (15000, 40000)
    assert cup.places == {"Ana": (1, 100), "Di": (2, 50), "Cy": (3, 0), "Ben": (4, 0), "Ed": (5, 0)}
    cup.finish()
    assert story.results == {"Ana": 95, "Di": 10, "Ed": -25, "Cy": -35, "Ben": -45}
    story.pay_all()
    assert story.balances == {}


def test_out_on_one_hand_the_larger_stack_places_higher_and_equal_ones_share(story):
    cup = Cup(story, "Ana Ben Cy Di Ed")
    setup.change_prizes(cup.by, cup.it, [5000, 3000, 1500, 500], 500)
    with pytest.raises(RefusedError, match="how many chips Ed had"):
        cup.out(Di=100, Ed=None)
    cup.out(Ed=900, Cy=2000, Di=900)
    assert cup.places == {"Cy": (3, 15), "Di": (4, "2.50"), "Ed": (4, "2.50")}
    undo(cup.by, cup.it, cup.state.steps[-1].action)
    assert (cup.places, len(NightSheet(cup.night).playing)) == ({}, 5)


def test_bad_input_is_named_and_changes_nothing(story):
    cup = started(Cup(story, "Ana Ben Cy Di", bounty=100, rebuys=2, late_levels=1))
    cup.out("Di", by="Ana")
    with after(29):  # in the break that follows the last late level
        play.rebuy(cup.by, cup.it, cup.seat("Ben"))
    wrong = {
        "The prizes add up to 95%": lambda: setup.change_prizes(cup.by, cup.it, [6000, 3500], 100),
        "no larger than the one before": lambda: setup.change_prizes(cup.by, cup.it, [4000, 6000], 100),
        "Rebuys closed after level 1": lambda: play.rebuy(cup.by, cup.it, cup.seat("Ben")),
        "Di is already out": lambda: cup.out("Di", by="Ana"),
        "Di has no re-entry left": lambda: play.enter(cup.by, cup.it, [cup.seat("Di")]),
        "since there is a bounty": lambda: cup.out("Cy"),
        "knocked nobody out": lambda: cup.out("Cy", by="Cy"),
        "nobody to win": lambda: cup.out(Ana=1, Ben=2, Cy=3),
        "Still in: Ana, Ben and Cy": cup.finish,
        "must be undone first": lambda: undo(cup.by, cup.it, 1),
        "once someone has bought in": lambda: setup.change_terms(cup.by, cup.it, setup.Terms(1, 5000, 100)),
        "come to \\$100.00": lambda: ending.make_deal(cup.by, cup.it, cup.offer("agreed", Ana=50, Ben=30, Cy=10)),
        "is a tournament": lambda: cash.cash_out(cup.by, cup.seat("Ana"), 5000),
    }
    before = story.club.entries.count(), cup.it.steps.count()
    for message, act in wrong.items():
        with after(31), pytest.raises(RefusedError, match=message):
            act()
    assert (story.club.entries.count(), cup.it.steps.count()) == before


def test_the_clock_is_worked_out_from_what_was_done_to_it(story):
    cup = started(Cup(story, "Ana Ben"))

    def at(minutes, move=None, **more):
        with after(minutes):
            if move:
                move_clock(cup.by, cup.it, move, **more)
            level, left, running = cup.state.clock
        return level, left / 60_000, running

    assert at(5) == (0, 15, True)
    assert at(25, "pause") == at(100) == (1, 5, False)
    assert at(100, "adjust", seconds=120) == (1, 7, False)
    assert (at(100, "start"), at(110)) == ((1, 7, True), (2, 17, True))
    with after(110):
        setup.change_levels(cup.by, cup.it, [Level(1, 25, 50), LEVELS[1], Level(30, 50, 100), LEVELS[3]], "Ours")
    assert at(110) == (2, 27, True)
    assert at(111, "next", seen=2) == (3, 20, True)
    with pytest.raises(ConflictError, match="had moved on"):
        at(111, "next", seen=2)
    assert at(999) == (3, 0, True)
    again = setup.set_up(cup.by, setup.Terms(2000, 5000), schedule=story.club.schedules.get(name="Ours"))
    assert again.levels[2] == Level(30, 50, 100)


def test_the_hand_logger_takes_its_blinds_from_the_clock_and_chips_are_never_money(story):
    cup = started(Cup(story, "Ana Ben", add_on_price=500, add_on_chips=3000, late_levels=1))
    play.add_on(cup.by, cup.it, cup.seat("Ben"))
    with after(35):
        form = browser_of(story.owner).get(story.url("logger", cup.night.pk)).context["form"]
    assert [form[name].value() for name in ("small", "big", "big_blind_ante")] == ["50", "100", "100"]
    assert [state.value() for state in form.stacks()] == ["5000", "8000"]

    held = (("Ana", "3c4c", 2000), ("Ben", "TcTd", 0))
    parts = [recording.ShowdownSeat(cup.seat(name), parse_cards(cards), 1000, paid=paid) for name, cards, paid in held]
    hand = recording.log_showdown(cup.by, cup.night, Splits(), (), parts)
    with pytest.raises(ConflictError, match="chips are not money"):
        corrections.book_correction(cup.by, hand)
    cup.out("Ben")
    cup.finish()
    shown = board(story)
    assert (shown.data["hands"], shown.data["pot"], story.results) == (1, None, {"Ana": 25, "Ben": -25})
    assert "2,000 to" in browser_of(story.owner).get(story.url("recap", cup.night.pk)).text


@pytest.mark.parametrize(
    ("way", "more", "prizes"),
    [
        ("icm", {}, ["41.24", "33.83", "24.93"]),
        ("icm", {"rounded": True}, [40, 35, 25]),
        ("chips", {}, [44, 32, 24]),
        ("evenly", {}, ["33.34", "33.33", "33.33"]),
    ],
)
def test_a_deal_ends_it(story, way, more, prizes):
    cup = Cup(story, "Ana Ben Cy Di Ed")
    setup.change_prizes(cup.by, cup.it, [5000, 3000, 2000], 500)
    cup.out("Ed Di")
    ending.make_deal(cup.by, cup.it, cup.offer(way, Ana=6000, Ben=3000, Cy=1000, **more))
    assert list(cup.places.values())[:3] == list(enumerate(prizes, 1))
    cup.finish()


def test_a_deal_can_leave_something_to_play_for(story):
    cup = Cup(story, "Ana Ben Cy")
    ending.make_deal(cup.by, cup.it, cup.offer("agreed", play_for=10, Ana=25, Ben=15, Cy=10))
    assert not cup.state.is_over
    cup.out("Ana Ben")
    assert cup.places == {"Cy": (1, 20), "Ben": (2, 15), "Ana": (3, 25)}


def test_a_finished_tournament_can_be_reopened_and_corrected(story):
    cup = Cup(story, "Ana Ben")
    cup.out("Ana")
    cup.finish()
    closing.reopen(cup.by, cup.night)
    undo(cup.by, cup.it, cup.state.steps[-1].action)
    assert story.results == {"Ben": 20, "Ana": -20}
    cup.out("Ben")
    cup.finish()
    assert story.results == {"Ana": 20, "Ben": -20}


@pytest.mark.parametrize("nightly", [False, True])
def test_a_tournament_and_that_evenings_cash_game_settle_in_one_plan(story, nightly):
    story.settle_by(nightly)
    cup = Cup(story, "Ana Ben")
    cup.out("Ana")
    cup.finish()
    night = story.start("Ben Cy")
    story.count(Ben=0, Cy=40)
    story.close()
    assert story.plan == {("Ana", "Cy"): 20}
    phone = browser_of(story.owner)
    assert all("Mark paid: Ana pays Cy" in phone.get(story.url("night", n.pk)).text for n in (night, cup.night))
    reasons = phone.get(story.url("line", story.lines[0].line.pk)).text
    assert all(f'href="{story.url("night", n.pk)}"' in reasons for n in (night, cup.night))
    story.pay_all()
    assert story.plan == {}


def test_the_league_by_each_formula_and_by_best_results(story):
    for order in ("Cy Ben", "Cy Ben", "Ana Cy"):
        cup = Cup(story, "Ana Ben Cy")
        cup.out(order, by="Ben" if order == "Ana Cy" else "Ana")
        cup.finish()
    season = add_season(story.by, "Now", cup.night.date)

    def points(formula, best=None):
        change_season(story.by, season, "Now", season.start, None, formula, best)
        return [(row["player"].name, float(row["points"])) for row in board(story, f"season={season.pk}").league]

    assert points("beaten") == [("Ana", 7), ("Ben", 7), ("Cy", 4)]
    assert points("top", best=2) == [("Ana", 20), ("Ben", 17), ("Cy", 12)]
    assert points("root") == [("Ana", 44.64), ("Ben", 41.82), ("Cy", 32.25)]
    own = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/standings/players/{story.by.player_id}/").json()
    assert [figure["value"] for figure in own["tournaments"]] == ["7.00", "2", "2", "4", "100.0"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_money_paid_out_is_always_the_money_paid_in(story, seed):
    rng, names = random.Random(seed), [f"P{n}" for n in range(9)]
    prices = {name: rng.choice([0, rng.randint(1, 3000)]) for name in ("bounty", "rebuy_price", "add_on_price")}
    cup = Cup(
        story,
        " ".join(names),
        False,
        buy_in=rng.randint(1, 5000),
        table_size=3,
        late_levels=9,
        rebuys=2,
        reentries=1,
        **prices,
    )
    for name in names[::2]:
        seating.change_seat(cup.by, cup.seat(name), pays_cash=True)
    play.enter(cup.by, cup.it, [cup.seat(name) for name in names[:6]])
    draw(cup.by, cup.it)

    def left():
        return [player.name for player in story.club.players.filter(pk__in=[e.player_id for e in cup.state.left])]

    def bust():
        by, *going = rng.sample(left(), min(len(left()), rng.choice([2, 2, 3])))
        cup.out(by=by, **{name: rng.randint(1, 2) for name in going})

    def deal():
        way, stacks = rng.choice(["icm", "chips", "evenly"]), {name: rng.randint(1, 9000) for name in left()}
        ending.make_deal(cup.by, cup.it, cup.offer(way, rng.choice([0, 1]), rng.random() < 0.5, **stacks))

    moves = [
        *[bust] * 3,
        *[lambda: play.enter(cup.by, cup.it, [cup.seat(rng.choice(names))])] * 4,
        lambda: play.rebuy(cup.by, cup.it, cup.seat(rng.choice(names))),
        lambda: play.add_on(cup.by, cup.it, cup.seat(rng.choice(names))),
        lambda: undo(cup.by, cup.it, max(rng.choice(cup.state.steps[-6:]).action, 3)),
        lambda: setup.change_prizes(cup.by, cup.it, rng.choice([[], [3334, 3333, 3333]]), rng.choice([1, 500])),
    ]
    for move in [*rng.choices(moves, k=25), *[deal] * (seed % 2), *[bust] * 9]:
        with suppress(RefusedError):
            move()
        state = cup.state
        sizes = [len(state.table_of(pk)) for pk in state.seated]
        assert (len(sizes), sum(state.prizes)) == (len(state.left), state.pool)
        assert max(sizes) - min(sizes) <= 1
    cup.finish()
    entries = [entry for entry in NightSheet(cup.night).entries if not entry.voided]
    paid_in = sum(entry.amount for entry in entries if entry.kind == "buy_in")
    assert paid_in == sum(entry.amount for entry in entries if entry.kind in ("bounty", "prize")) > 0
    assert list(faults(story.club, [cup.night.table_id])) == []
