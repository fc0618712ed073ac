from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.story import run_jobs
from tracker.jobs import services
from tracker.jobs.models import Job


@pytest.fixture
def runs(db, monkeypatch):
    keys = []
    monkeypatch.setitem(services.HANDLERS, "note", keys.append)
    return keys


def let_time_pass():
    long_ago = timezone.now() - timedelta(hours=1)
    Job.objects.update(leased_until=long_ago, published_at=long_ago)


def test_a_burst_and_a_repeated_message_make_one_run(runs):
    for _ in range(3):
        services.enqueue("note", "a")
    services.dispatch(lambda pk: [services.run(pk), services.run(pk)])
    assert runs == ["a"]


def test_a_write_that_is_rolled_back_asks_for_nothing(runs):
    with transaction.atomic():
        services.enqueue("note", "a")
        transaction.set_rollback(True)
    run_jobs()
    assert runs == []


def test_a_lost_message_is_published_again(runs):
    services.enqueue("note", "a")
    services.dispatch(lambda pk: None)
    run_jobs()
    assert runs == []
    let_time_pass()
    run_jobs()
    assert runs == ["a"]


def test_a_leased_job_waits_for_its_lease_to_run_out(runs):
    services.enqueue("note", "a")
    Job.objects.update(leased_until=timezone.now() + services.LEASE)
    run_jobs()
    assert runs == []
    let_time_pass()
    run_jobs()
    assert runs == ["a"]


def test_a_failure_is_tried_again(runs, monkeypatch):
    services.enqueue("note", "a")
    with monkeypatch.context() as broken:
        broken.setitem(services.HANDLERS, "note", int)
        run_jobs()
    assert services.is_failing("note", "a")
    let_time_pass()
    run_jobs()
    assert (runs, services.is_failing("note", "a")) == (["a"], False)


def test_health_needs_a_worker(db, client):
    assert client.get("/healthz").status_code == 503
    services.enqueue("pulse", "")
    run_jobs()
    assert client.get("/healthz").status_code == 200


def test_a_job_that_ran_between_the_steps_of_another_is_not_kept_waiting_next_time(db, monkeypatch):
    done = []
    monkeypatch.setitem(services.HANDLERS, "long", lambda key: services.renew_lease_and_run_waiting())
    monkeypatch.setitem(services.HANDLERS, "short", done.append)
    for kinds in (["long", "short"], ["short"]):
        for kind in kinds:
            services.enqueue(kind, "1")
        services.dispatch(services.run)
    assert done == ["1", "1"]


def test_a_round_is_asked_for_once_however_many_keep_the_time(runs, monkeypatch):
    monkeypatch.setattr(services, "PERIODIC", {"note": timedelta(minutes=10)})
    for _ in range(2):
        services.enqueue_periodic()
        services.enqueue_periodic()
        run_jobs()
    assert (runs, Job.objects.get().asked) == ([""], 1)
    Job.objects.update(finished_at=timezone.now() - timedelta(minutes=11))
    services.enqueue_periodic()
    run_jobs()
    assert runs == ["", ""]
