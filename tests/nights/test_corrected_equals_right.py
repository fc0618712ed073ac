"""Seeded random nights: mistakes that are corrected leave no trace, and neither does anything that is undone."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from random import Random

import pytest
from django.utils import timezone

from tests.story import Story
from tracker.ledger.audit import faults
from tracker.ledger.details import CHANGEABLE, WITHDRAWALS, EntryDetails, Way
from tracker.ledger.models import Kind, Sharing
from tracker.ledger.timeline import seconds_played
from tracker.nights.changes import Add, Change, Remove
from tracker.nights.counting import Count
from tracker.nights.feed import feed_items
from tracker.nights.gaps import GapChoice
from tracker.nights.services import closing, corrections, play, seating, side_money
from tracker.nights.sheet import NightSheet
from tracker.stats.digests import build_digest

NAMES = ["Ana", "Ben", "Cy", "Di"]
SHARED = GapChoice(sharing=Sharing.BY_BUY_IN, leave_out=[], step=100)


@dataclass(frozen=True)
class Event:
    kind: Kind
    name: str
    amount: int
    at: datetime
    way: Way = Way.TAB
    other: str | None = None


def true_night(rng):
    """Everyone buys in with cash, things happen, and everyone cashes out. The count is a few dollars off."""
    began = timezone.now() - timedelta(hours=14)
    times = (began + timedelta(minutes=15 * n) for n in range(30))
    events = [Event(Kind.BUY_IN, name, 10000, next(times), Way.CASH) for name in NAMES]
    for kind in rng.choices(
        [Kind.BUY_IN, Kind.BUY_IN, Kind.CHIPS_BOUGHT, Kind.CHIPS_OFF, Kind.LOAN, Kind.SIDE_BET], k=7
    ):
        name, other = rng.sample(NAMES, 2)
        ways = {Kind.BUY_IN: list(Way), Kind.CHIPS_BOUGHT: [Way.TAB, Way.PAID], Kind.CHIPS_OFF: [Way.TAB, Way.CASH]}
        way = rng.choice(ways.get(kind, [Way.TAB]))
        alone = kind in (Kind.BUY_IN, Kind.CHIPS_OFF) and way != Way.PAID
        events.append(Event(kind, name, 100 * rng.randint(1, 20), next(times), way, None if alone else other))
    left = sum(e.amount for e in events if e.kind == Kind.BUY_IN) - sum(
        e.amount for e in events if e.kind == Kind.CHIPS_OFF
    )
    stacks = [100 * rng.randint(0, 60) for _ in NAMES[1:]]
    stacks.append(left - sum(stacks) + rng.choice([0, -300, 200]))
    ways = [Way.CASH, Way.TAB, Way.TAB, Way.TAB]
    leaving = zip(rng.sample(NAMES, 4), stacks, ways, strict=True)
    return events + [Event(Kind.CASH_OUT, name, stack, next(times), way) for name, stack, way in leaving]


def tap(story, event):
    """Log it as the table's own buttons do."""
    by, seat, other = replace(story.by, at=event.at), story.seat(event.name), event.other and story.seat(event.other)
    match event.kind:
        case Kind.BUY_IN:
            return play.buy_in(by, seat, event.amount, event.way == Way.CASH, paid_to=other and other.player)
        case Kind.CHIPS_BOUGHT:
            return play.buy_chips(by, seat, other, event.amount, event.way == Way.PAID)
        case Kind.CHIPS_OFF:
            return play.take_chips_off(by, seat, event.amount, event.way == Way.CASH)
        case Kind.CASH_OUT:
            return play.cash_out(by, seat, event.amount, event.way == Way.CASH)
    act = side_money.lend if event.kind == Kind.LOAN else side_money.side_bet
    return act(by, story.night, seat.player, other.player, event.amount)


def fields(story, event):
    handed = (event.amount if event.way == Way.CASH else 0) if event.kind in WITHDRAWALS else None
    return {
        "amount": event.amount,
        "way": event.way,
        "handed": handed,
        "other": event.other and story.player(event.other),
    }


def log_with_mistakes(story, events, rng):
    """Return the changes that put it right."""
    fixes, late = [], []
    for place, event in enumerate(events):
        mistakes = ["none", "amount", "time"]
        if len(NAMES) <= place and event.kind != Kind.CASH_OUT:
            mistakes += ["missing", "doubled", "player", "late", "way"]
        elif event.kind == Kind.CASH_OUT:
            mistakes += ["missing"]
        mistake, player, right = rng.choice(mistakes), story.player(event.name), fields(story, event)
        if mistake == "missing":
            fixes.append(Add(event.kind, player, at=event.at, **right))
        elif mistake == "late":
            late.append(event)
        elif mistake == "doubled":
            fixes.append(Remove(rng.choice([tap(story, event), tap(story, event)])))
        elif mistake == "amount":
            fixes.append(Change(tap(story, replace(event, amount=event.amount + 1800)), **right))
        elif mistake == "time":
            fixes.append(Change(tap(story, replace(event, at=event.at + timedelta(minutes=7))), at=event.at))
        elif mistake == "way":
            on_tab = replace(event, way=Way.TAB, other=None if event.kind == Kind.BUY_IN else event.other)
            fixes.append(Change(tap(story, on_tab), **right))
        elif mistake == "player":
            wrong = rng.choice([name for name in NAMES if name not in (event.name, event.other)])
            fixes.append(Change(tap(story, replace(event, name=wrong)), player=player))
        else:
            tap(story, event)
    for event in late:
        tap(story, event)
    rng.shuffle(fixes)
    return fixes


def new_night():
    story = Story()
    story.night = seating.start(story.by, guests=NAMES)
    return story


def close(story):
    closing.close(story.by, story.night, None, SHARED.sharing, SHARED.leave_out, step=SHARED.step)


def seen(story):
    """All that a user can see of the night, apart from the record of what was undone."""
    story.night.refresh_from_db()
    sheet = NightSheet(story.night)
    assert list(faults(story.club, story.club.nights.filter(state="closed").values("table"))) == []
    stats = build_digest(story.night)
    return {
        "seats": [(r.player.name, r.state, r.bought, r.cashed, r.result, r.due, r.settled) for r in sheet.rows],
        "hours": [seconds_played(row.moves) for row in sheet.rows],
        "table": (story.night.state, sheet.on_table, sheet.box),
        "book": (story.results, story.balances),
        "feed": [
            (item.words, item.note, item.entry.at)
            for item in feed_items(sheet, private=True)
            if not item.undone and item.entry.kind in CHANGEABLE
        ],
        "stats": stats and sorted((row.player.name, row.result, row.bought, row.seconds) for row in stats[1]),
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_night_that_is_corrected_in_any_order_equals_the_night_logged_right(db, seed):
    rng = Random(seed)
    events, right, wrong = true_night(rng), new_night(), new_night()
    for event in events:
        tap(right, event)
    close(right)

    fixes = log_with_mistakes(wrong, events, rng)
    while fixes:
        if wrong.night.is_open and NightSheet(wrong.night).counted and rng.random() < 0.3:
            close(wrong)
        size = rng.randint(1, 3)
        corrections.correct(wrong.by, wrong.night, fixes[:size], SHARED)
        del fixes[:size]
    if wrong.night.is_open:
        close(wrong)
    assert seen(wrong) == seen(right)


def assert_undo_restores(story, act):
    before = seen(story)
    entry = act()
    after = seen(story)
    assert after != before
    undo = corrections.take_back(story.by, story.night, entry)
    assert seen(story) == before
    corrections.take_back(story.by, story.night, undo)
    assert seen(story) == after


def assert_saving_unchanged_changes_nothing(story):
    sheet, changes = NightSheet(story.night), []
    for entry in (item.entry for item in feed_items(sheet, private=True) if item.can_change):
        shown = EntryDetails.of(entry)
        amount = {"count": Count.of(entry)} if entry.kind == Kind.CASH_OUT else {"amount": shown.amount}
        players = {"player": sheet.roster[shown.player_id], "other": shown.other_id and sheet.roster[shown.other_id]}
        minute = shown.at.replace(second=0, microsecond=0)
        changes.append(Change(entry, way=shown.way, at=minute, note=entry.latest_note, **amount, **players))
    assert corrections.correct(story.by, story.night, changes) is None
    assert NightSheet(story.night).revision == sheet.revision


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2])
def test_every_undo_restores_what_was_seen_and_saving_unchanged_changes_nothing(db, seed):
    rng, story = Random(seed), new_night()
    by, night, events = story.by, story.night, true_night(rng)
    assert_undo_restores(story, partial(play.buy_everyone_in, replace(by, at=events[0].at), night, 10000))
    play.buy_in(replace(by, at=events[1].at), story.seat("Ana"), 40000, cash=True)
    for event in events[len(NAMES) :]:
        assert_undo_restores(story, partial(tap, story, event))
    assert_undo_restores(story, partial(play.settle_now, by, story.seat(events[-2].name), story.seat(events[-1].name)))

    def any_entry(*kinds):
        return rng.choice(
            [i.entry for i in feed_items(NightSheet(night), True) if i.can_change and i.entry.kind in kinds]
        )

    assert_undo_restores(
        story, partial(play.undo, by, night, any_entry(Kind.CHIPS_BOUGHT, Kind.LOAN, Kind.HANDED_OVER))
    )
    for _ in ("open", "closed"):
        assert_saving_unchanged_changes_nothing(story)
        changes = [Change(any_entry(Kind.BUY_IN), amount=rng.randint(1, 9999)), Add(Kind.BUY_IN, story.player("Ben"))]
        assert_undo_restores(story, partial(corrections.correct, by, night, changes))
        if night.is_open:
            close(story)
