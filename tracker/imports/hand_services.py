"""Importing hand histories. A night and its hands appear together, in one write, or not at all."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Role
from tracker.clubs.names import tidy_name
from tracker.clubs.writes import Actor, writes
from tracker.hands.models import ON_A_NIGHT, Hand
from tracker.imports import background
from tracker.imports.evenings import Evening
from tracker.imports.file_kinds import MAX_BYTES
from tracker.imports.hand_reading import HandFileReader, storable
from tracker.imports.models import HandBatch, HandFile, HandStage, Money, TaskKind
from tracker.imports.players import put_on_lists
from tracker.imports.readers.files import MAX_FILES
from tracker.imports.services import Upload, finish
from tracker.jobs import services as jobs
from tracker.ledger.services import mark_changed
from tracker.nights.models import Night, State
from tracker.nights.services import closing

JOB = "hands"


@writes(Role.SCORER)
def upload(by: Actor, files: Sequence[Upload], money: str, cents: bool = False, encoding: str = "") -> HandBatch:
    if not 1 <= len(files) <= MAX_FILES:
        raise RefusedError(f"Choose 1 to {MAX_FILES} files.", "files")
    if sum(len(data) for _, data in files) > MAX_BYTES:
        raise RefusedError(f"One import takes at most {MAX_BYTES // 2**20} MB. Zip the files, or give fewer.", "files")
    batch = HandBatch.objects.create(club=by.club, money=money, cents=cents, encoding=encoding, made_by=by.user)
    HandFile.objects.bulk_create(HandFile(batch=batch, name=tidy_name(name), content=data) for name, data in files)
    enqueue(batch)
    return batch


def enqueue(batch: HandBatch) -> None:
    jobs.enqueue(JOB, str(batch.pk))


def start(batch: HandBatch, money: str, cents: bool) -> None:
    """Begin on hands that were waiting in a preview. The caller holds the club's lock."""
    batch.stage, batch.money, batch.cents = HandStage.WAITING, money, cents
    batch.save()
    enqueue(batch)


def wait_for(batch: HandBatch) -> None:
    jobs.run_now(JOB, str(batch.pk))
    batch.refresh_from_db()


@writes(Role.SCORER)
def run_again(by: Actor, batch: HandBatch) -> HandBatch:
    if batch.stage != HandStage.FAILED:
        raise ConflictError("Only an import that failed can be run again.")
    batch.stage, batch.percent = HandStage.WAITING, 0
    batch.save()
    enqueue(batch)
    return batch


def _unpublished_hands(batch: HandBatch) -> QuerySet[Hand]:
    return batch.club.hands.filter(night=None, origin__startswith=batch.tag)


def run_import(key: str) -> None:
    """The background job. After a kill it starts over: hidden hands are deleted, and published ones are duplicates."""
    batch = HandBatch.objects.get(pk=key)
    background.delete_in_batches(_unpublished_hands(batch))  # those of a killed run, or of an undone import
    if batch.stage != HandStage.WAITING:
        return
    by = Actor(batch.club, batch.made_by)
    try:
        evenings = HandFileReader(batch).read_all()
        if not evenings:
            raise RefusedError("\n".join(["None of the hands could be read.", *batch.problems]))
        for evening in evenings:  # validate every evening before any night is made
            _sittings(by, evening)
        for evening in evenings:
            _publish(by, batch, evening)
            jobs.renew_lease_and_run_waiting()
        batch.stage, batch.percent = HandStage.DONE, 100
    except RefusedError as refusal:
        batch.stage, batch.problems = HandStage.FAILED, storable(str(refusal)).splitlines()
    background.delete_in_batches(_unpublished_hands(batch))
    batch.save()
    if batch.stage == HandStage.DONE:
        batch.files.all().delete()


def _sittings(by: Actor, evening: Evening) -> list[closing.Sitting] | None:
    if not evening.currency:
        return None
    players, sittings = by.club.players.in_bulk(evening.player_totals), []
    for pk, totals in evening.player_totals.items():
        bought, net = evening.in_money(max(totals.bought, -totals.net), by.club), evening.in_money(totals.net, by.club)
        sittings.append(closing.Sitting(players[pk], bought, bought + net, evening.began, evening.ended))
    return sittings


@writes(Role.SCORER)
def _publish(by: Actor, batch: HandBatch, evening: Evening) -> None:
    unpublished = by.club.hands.filter(night=None, origin=evening.origin)
    # Another import may have stored the same hands while these were hidden.
    duplicates = by.club.hands.filter(ON_A_NIGHT, fingerprint__in=unpublished.values("fingerprint"))
    night_ids = [each.pk for each in (evening.night, evening.continues and evening.continues.night) if each]
    night_ids += duplicates.order_by().values_list("night", flat=True)[:1]
    unpublished.filter(fingerprint__in=duplicates.values("fingerprint")).only("pk").delete()
    night = next(
        filter(None, (by.club.nights.filter(pk=pk).exclude(state=State.DISCARDED).first() for pk in night_ids)), None
    )
    made, sittings = night is None, _sittings(by, evening)
    if made and not unpublished.exists():
        return
    put_on_lists(by.club, evening.player_totals)
    evening.night = night = night or _make_night(by, batch, evening, sittings)
    repeated = evening.fingerprints - set(unpublished.values_list("fingerprint", flat=True))
    added = unpublished.update(night=night)
    mark_changed(by, [night.table_id])
    nets = sittings and {each.player.pk: each.cash_out - each.buy_in for each in sittings}
    batch.tallies.create(
        night=night,
        made=made,
        game_id=evening.game_id,
        hands=evening.hands,
        nets=nets,
        repeated=sorted(repeated) if added else [],
    )


def _make_night(by: Actor, batch: HandBatch, evening: Evening, sittings: list[closing.Sitting] | None) -> Night:
    day, note = by.club.date_at(evening.began or timezone.now()), f"From the hands in {evening.name}"
    if sittings:
        return closing.book_night(by, day, sittings, batch.money == Money.PAID, note)
    return closing.book_night_without_money(by, day, list(by.club.players.filter(pk__in=evening.player_totals)), note)


@writes(Role.SCORER)
def start_undoing(by: Actor, batch: HandBatch) -> HandBatch:
    """Have a job remove its hands, and take back the nights and players that it made."""
    if batch.stage != HandStage.DONE or batch.running_task:
        raise ConflictError("This import is not done, so there is nothing to undo.")
    background.enqueue(batch.tasks.create(kind=TaskKind.UNDO, club=by.club, user=by.user))
    return batch


def undo(by: Actor, batch: HandBatch) -> HandBatch:
    """As `start_undoing`, but it returns when it is done."""
    batch = start_undoing(by, batch)
    finish(by, batch)
    wait_for(batch)
    return batch
