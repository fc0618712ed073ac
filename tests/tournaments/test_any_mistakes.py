"""Seeded tournaments, logged with mistakes and corrected, against the same tournaments logged right."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from tests.forms import form_values
from tests.story import Story, browser_of, run_jobs
from tests.tournaments.cup import Cup
from tracker.clubs.errors import RefusedError
from tracker.ledger.audit import faults
from tracker.ledger.details import Way
from tracker.nights.models import Night
from tracker.nights.sheet import NightSheet
from tracker.stats.models import Result
from tracker.tournaments.audit import club_faults
from tracker.tournaments.changes import Add, Change, Details, Refund, Remove
from tracker.tournaments.models import Step, StepKind
from tracker.tournaments.presenter import TournamentView
from tracker.tournaments.services import ending, play, seats
from tracker.tournaments.services.corrections import take_back

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
TERMS = {"bounty": 600, "rebuys": 3, "reentries": 1, "add_on_price": 1000, "late_levels": 9, "table_size": 3}
PRICES = {"enter": 2600, "rebuy": 2000, "add_on": 1000}
START = (timezone.now() - timedelta(hours=9)).replace(second=0, microsecond=0)
DEAL_MINUTE = 400
SEEDS = 6


@dataclass(frozen=True)
class Fact:
    minute: int
    kind: str
    name: str
    takers: tuple = ()
    way: Way = Way.TAB
    amount: int = 0


def at(minute):
    return START + timedelta(minutes=minute)


def make_up(rng, players_left):
    """What happened: everyone enters, some buy more, Flo goes out and comes back, and all but a few go out."""
    bought = [("enter", name) for name in NAMES]
    bought += [("rebuy", rng.choice(NAMES)), ("rebuy", rng.choice(NAMES)), ("add_on", rng.choice(NAMES))]
    story = [
        *bought,
        ("out", "Flo"),
        ("enter", "Flo"),
        *(("out", name) for name in rng.sample(NAMES, 6 - players_left)),
    ]
    facts, left = [], set(NAMES)
    for number, (kind, name) in enumerate(story):
        if kind == "out":
            left.remove(name)
            takers = rng.sample(sorted(left), min(rng.choice([1, 1, 2]), len(left)))
            facts.append(Fact(10 * number, kind, name, tuple(takers)))
        else:
            left.add(name)
            way = rng.choice([Way.TAB, Way.CASH] if name == "Ana" else list(Way))
            facts.append(Fact(10 * number, kind, name, way=way, amount=PRICES[kind]))
    return facts, {name: rng.randint(1, 3) * 1000 for name in sorted(left)}


def with_mistakes(facts, rng):
    """Pairs of what is logged and what it should have been, which is None for a double."""
    logged = []
    for fact in facts:
        mistake = rng.choice(["none", "none", "none", "missing", "doubled", "amount", "player", "late"])
        other = rng.choice([name for name in NAMES[1:-1] if name != fact.name])
        wrong = {
            "amount": replace(fact, amount=fact.amount + 500, way=Way.CASH, takers=(other,)),
            "player": fact if fact.name == "Flo" else replace(fact, name=other),
            "late": replace(fact, minute=fact.minute + 25),
        }
        if mistake != "missing":
            logged.append((wrong.get(mistake, fact), fact))
        if mistake == "doubled":
            logged.append((replace(fact, minute=fact.minute + 1), None))
    return sorted(logged, key=lambda pair: pair[0].minute)


def details_of(cup, fact):
    player = cup.story.player
    if fact.kind == "out":
        return Details(player(fact.name), at=at(fact.minute), takers=[player(name) for name in fact.takers])
    return Details(player(fact.name), at=at(fact.minute), amount=fact.amount, way=fact.way, paid_to=player("Ana"))


def log(cup, fact):
    """Returns the id of the new step."""
    by, player, seat = replace(cup.by, at=at(fact.minute)), cup.story.player, cup.seat(fact.name)
    payment = play.Payment(fact.way, player("Ana"))
    if fact.kind == "out":
        bust = play.Bust(seat.player, shared_with=[player(name) for name in fact.takers])
        revision = play.knock_out(by, cup.it, [bust], by_position=True)
    elif fact.amount != PRICES[fact.kind]:
        revision = cup.correct(Add(StepKind(fact.kind), details_of(cup, fact)))
    elif fact.kind == "enter":
        revision = play.enter(by, cup.it, [seat], payment)
    else:
        revision = getattr(play, fact.kind)(by, cup.it, seat, payment=payment)
    return revision.added[0]


def end(cup, stacks):
    if len(stacks) > 1 and not cup.state.deal:
        with mock.patch("django.utils.timezone.now", return_value=at(DEAL_MINUTE)):
            ending.make_deal(cup.by, cup.it, cup.offer("icm", rounded=True, **stacks))
    if Night.objects.get(pk=cup.night.pk).is_open:
        cup.finish()


def outcome(cup):
    run_jobs()
    story, sheet = cup.story, NightSheet(Night.objects.get(pk=cup.night.pk))
    closed = [] if sheet.night.is_open else [cup.night.table_id]
    assert [*faults(story.club, closed), *club_faults(story.club)] == []
    stats = Result.objects.filter(digest__night=cup.night).values_list(
        "player__name", "result", "bought", "seconds", "facts"
    )
    return {
        "results": story.results,
        "balances": story.balances,
        "box": sheet.box,
        "places": cup.places,
        "hours and stats": {name: rest for name, *rest in stats},
    }


def logged_right(story, facts, stacks, draws=False):
    cup = Cup(story, " ".join(NAMES), False, **TERMS)
    for number, fact in enumerate(facts):
        if draws and number == len(NAMES):
            seats.draw(cup.by, cup.it)
        log(cup, fact)
    if stacks:
        end(cup, stacks)
    return cup


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_mistakes_corrected_in_any_order_give_the_tournament_that_was_logged_right(story, seed):
    rng = random.Random(seed)
    facts, stacks = make_up(rng, players_left=3 if seed % 3 == 2 else 1)
    expected = outcome(logged_right(Story(), facts, stacks))
    assert all(seconds for _, _, seconds, _ in expected["hours and stats"].values())

    cup, to_check, missing = Cup(story, " ".join(NAMES), False, **TERMS), [], set(facts)
    for logged, true in with_mistakes(facts, rng):
        with suppress(RefusedError):  # the app would not take it, so it is missing
            to_check.append((log(cup, logged), true))
            missing.discard(true)
    with suppress(RefusedError):
        end(cup, stacks)
    to_check += [(None, fact) for fact in facts if fact in missing]
    for first_id, true in rng.sample(to_check, len(to_check)):
        if first_id is None:
            cup.correct(Add(StepKind(true.kind), details_of(cup, true)))
        else:
            [step_id] = [each.step.pk for each in cup.state.events if each.step.first_version_id == first_id]
            cup.correct(Change(step_id, details_of(cup, true)) if true else Remove(step_id))
    end(cup, stacks)
    assert outcome(cup) == expected


def visible(cup):
    shown = TournamentView(NightSheet(Night.objects.get(pk=cup.night.pk)))
    return outcome(cup) | {
        "open": shown.sheet.night.is_open,
        "tiles": shown.table_data,
        "moves": [move.words for move in shown.moves],
        "events": [(line.words, line.detail, line.event.at) for line in shown.history if not line.removed],
        "prizes": shown.prizes,
        "problems": shown.problems,
    }


def any_write(cup, rng):
    state, player = cup.state, cup.story.player
    event, someone, other = rng.choice(state.events), player(rng.choice(NAMES)), player(rng.choice(NAMES))
    moves = [step.pk for step in state.pending_moves][:1]
    return rng.choice(
        [
            lambda: cup.correct(Change(event.step.pk, Details(someone))),
            lambda: cup.correct(Change(event.step.pk, Details(amount=3100, way=Way.CASH, takers=[someone, other]))),
            lambda: cup.correct(Change(event.step.pk, Details(before=rng.choice(state.events).step.pk))),
            lambda: cup.correct(Remove(event.step.pk)),
            lambda: cup.correct(Add(StepKind.REBUY, Details(someone))),
            lambda: cup.correct(Refund(someone)),
            lambda: play.knock_out(cup.by, cup.it, [play.Bust(someone, other)], by_position=True),
            lambda: play.rebuy(cup.by, cup.it, cup.seat(someone.name)),
            lambda: seats.draw(cup.by, cup.it),
            lambda: seats.mark_moved(cup.by, cup.it, moves, someone),
        ]
    )()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_every_undo_restores_all_that_can_be_seen(story, seed):
    rng = random.Random(seed)
    facts, stacks = make_up(rng, players_left=[1, 3, 5][seed % 3])
    cup, undone = logged_right(story, facts, stacks if len(stacks) < 5 else None, draws=True), 0
    before = visible(cup)
    while undone < 6:
        try:
            revision = any_write(cup, rng)
        except RefusedError:
            continue
        if revision.added or revision.removed:
            after, undo = visible(cup), take_back(cup.by, revision)
            assert visible(cup) == before
            undone += 1
            if undone % 3 == 0:  # an undo is undone in its turn, and play goes on from there
                take_back(cup.by, undo)
                before = visible(cup)
                assert before == after


@pytest.mark.parametrize("finished", [False, True])
def test_saving_any_form_unchanged_changes_nothing(story, finished):
    facts, stacks = make_up(random.Random(1), players_left=1)
    cup, phone = logged_right(story, facts, stacks if finished else None, draws=True), browser_of(story.owner)
    samples = {(each.kind, each.way, len(each.taker_ids)): each.step.pk for each in cup.state.events}
    forms = [(cup.url("tournament-event", pk), "player") for pk in samples.values()]
    if not finished:
        forms += [(cup.url("terms"), "stack"), (cup.url("levels"), "levels"), (cup.url("prizes"), "shares")]

    def stored():
        counts = story.club.entries.count(), Step.objects.count(), cup.it.ticks.count()
        return counts, list(story.club.tournaments.values()), list(story.club.nights.values())

    before = stored()
    for url, field in forms:
        assert phone.post(url, form_values(phone.get(url), field)).url == cup.url()
    assert stored() == before
