"""A page shows the database as it was at one moment."""

from itertools import count

import pytest
from django.db import transaction

from tests.meanwhile import interrupted, on_another_connection
from tests.mylink.holder import Holder
from tests.settleup.pages import words
from tests.story import Story, browser_of
from tracker.clubs.models import User
from tracker.clubs.snapshots import after_snapshot, snapshot
from tracker.settleup.models import Checkpoint
from tracker.settleup.services.plans import refresh_plan


def test_a_snapshot_misses_a_later_write_and_does_not_block_it(transactional_db):
    with snapshot():
        assert User.objects.count() == 0
        with snapshot():
            on_another_connection(lambda: User.objects.create(username="ana"))
        assert User.objects.count() == 0
    assert User.objects.count() == 1


def test_a_write_in_a_snapshot_is_refused_unless_it_waits_for_the_end(transactional_db):
    with pytest.raises(RuntimeError, match="cannot write"), snapshot():
        User.objects.create(username="ana")
    with snapshot():
        after_snapshot(lambda: User.objects.create(username="ben"))
        assert User.objects.count() == 0
    with transaction.atomic():
        after_snapshot(lambda: User.objects.create(username="cy"))
    assert [user.username for user in User.objects.order_by("pk")] == ["ben", "cy"]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["link", "tap on a link", "settle up"])
def test_the_plan_is_stored_between_any_two_queries_of_a_page(transactional_db, page):
    """The job raises no version, so a page that had neither the plan nor the wait for it would stay that way."""
    story = Story()
    story.played(Ana=-5, Ben=-5, Cy=10)
    holder, browser = Holder(story, "Ben"), browser_of(story.owner)
    read = {
        "link": holder.get,
        "tap on a link": lambda: holder.tap("plan/999999/pay/"),
        "settle up": lambda: browser.get(story.url("settle-up")),
    }[page]
    before = words(read())
    refresh_plan(story.club)
    after = words(read())
    assert "Finding the fewest payments" in before
    assert "You owe Cy $5.00" in after

    seen = set()
    for query in count(1):
        story.club.plans.all().delete()
        Checkpoint.objects.all().delete()
        if not (answer := interrupted(read, lambda: refresh_plan(story.club), query)):
            break
        seen.add(words(answer))
    assert seen == {before, after}
