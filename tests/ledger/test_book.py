import threading
import time
from dataclasses import replace

import pytest
from django.db import IntegrityError, connection, transaction

from tests.story import Story
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor, IdempotencyKey
from tracker.ledger.audit import faults
from tracker.ledger.models import Entry, Kind, Posting
from tracker.nights.models import Night
from tracker.nights.services import closing, play
from tracker.nights.sheet import NightSheet
from tracker.settleup.services.payments import pay_line


def test_entries_cannot_be_changed_or_deleted(story):
    story.start("Ana")
    entry = Entry.objects.get()
    for change in (entry.save, entry.delete, Posting.objects.all().delete, lambda: Entry.objects.update(amount=1)):
        with pytest.raises(TypeError, match="append-only"):
            change()


def test_the_database_refuses_a_second_void_and_a_negative_amount(story):
    story.start("Ana")
    entry = Entry.objects.get()
    play.undo(story.by, story.night, entry)
    for bad in ({"kind": Kind.VOID, "voids": entry}, {"kind": Kind.BUY_IN, "amount": -1}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Entry.objects.bulk_create([Entry(club=story.club, **bad)])


def test_a_key_cannot_be_used_for_a_different_request(story):
    story.start("Ana")
    first = play.buy_in(replace(story.by, key=IdempotencyKey("k", "rebuy")), story.seat("Ana"))
    assert play.buy_in(replace(story.by, key=IdempotencyKey("k", "rebuy")), story.seat("Ana")) == first
    with pytest.raises(ConflictError, match="different request"):
        play.buy_in(replace(story.by, key=IdempotencyKey("k", "other")), story.seat("Ana"), 500)


def at_once(story, count, act):
    """Each thread has its own connection. Gives what each got, a refusal included."""
    gate, answers = threading.Barrier(count), []

    def run(place):
        try:
            by = Actor.of(story.owner, story.club.pk)
            gate.wait()
            answers.append(act(by, place))
        except RefusedError as refusal:
            answers.append(refusal)
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=[place]) for place in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(answers) == count
    return answers


def test_twelve_phones_sending_four_rebuys_at_once_make_four(transactional_db):
    story = Story()
    story.start("Ana")
    at_once(
        story, 12, lambda by, place: play.buy_in(replace(by, key=IdempotencyKey(str(place % 4), "")), story.seat("Ana"))
    )
    assert NightSheet(story.night).on_table == 5 * 2000


def test_a_line_marked_on_six_phones_at_once_is_paid_once(transactional_db):
    story = Story()
    story.played(Ana=30, Ben=-30)
    lines = [story.lines[0].line for _ in range(6)]
    answers = at_once(story, 6, lambda by, place: pay_line(by, lines[place]))
    assert sum(isinstance(answer, ConflictError) for answer in answers) == 5
    assert story.balances == {}


@pytest.mark.parametrize("first", ["close", "rebuy"])
def test_of_a_closing_and_a_rebuy_that_overlap_the_first_stands_and_the_second_is_refused(transactional_db, first):
    story = Story()
    story.start("Ana Ben")
    story.count(Ana=30, Ben=10)
    # Both have read the night while it was open and counted.
    night, seat, begun = Night.objects.get(), story.night.seats.select_related("night").last(), threading.Event()
    acts = {"close": lambda by: closing.close(by, night), "rebuy": lambda by: play.buy_in(by, seat)}

    def act(by, place):
        if place:
            begun.wait(20)
            return acts["rebuy" if first == "close" else "close"](by)
        with transaction.atomic():
            answer = acts[first](by)
            begun.set()
            time.sleep(0.3)  # the second arrives before this is committed
        return answer

    (refusal,) = (answer for answer in at_once(story, 2, act) if isinstance(answer, ConflictError))
    night = Night.objects.get()
    assert (night.state, NightSheet(night).on_table, story.balances, str(refusal)) == {
        "close": ("closed", 0, {"Ana": 10, "Ben": -10}, "This night is closed, so nothing was changed."),
        "rebuy": ("open", 2000, {}, "Still to be counted: Ben."),
    }[first]
    assert not list(faults(story.club, [] if night.is_open else [night.table_id]))


def test_a_payer_and_a_payee_who_mark_one_payment_at_once_book_it_once(transactional_db):
    story = Story()
    both = [story.account("Ben", Role.MEMBER), story.account("Cal", Role.MEMBER)]
    story.played(Ben=-30, Cal=30)
    lines = [story.lines[0].line for _ in both]
    answers = at_once(story, 2, lambda _, place: pay_line(both[place], lines[place], seen_left=3000, amount=1000))
    assert sum(isinstance(answer, ConflictError) for answer in answers) == 1
    assert story.balances == {"Ben": -20, "Cal": 20}
