"""Removing entries and undoing imports, and putting them back. What is removed is hidden, and deleted later."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tracker.bankroll.importing import already_imported
from tracker.bankroll.models import Entry, Upload, entries_of
from tracker.bankroll.services import MOST_ENTRIES, check_room, writes
from tracker.clubs.errors import ConflictError
from tracker.clubs.models import User

KEEP_DAYS = 30


def removed_entries(user: User) -> QuerySet[Entry]:
    """Those that can be put back one by one, the latest removed first."""
    cutoff = timezone.now() - timedelta(days=KEEP_DAYS)
    return user.bankroll_entries.filter(removed_at__gte=cutoff, upload__undone_at=None).order_by("-removed_at", "-pk")


def _delete_oldest(user: User) -> None:
    """Delete what has been hidden for too long, and then the oldest undone imports while too much is hidden."""
    cutoff = timezone.now() - timedelta(days=KEEP_DAYS)
    user.bankroll_entries.filter(removed_at__lt=cutoff).delete()
    user.bankroll_uploads.filter(undone_at__lt=cutoff).delete()
    hidden = user.bankroll_entries.filter(Q(removed_at__isnull=False) | Q(upload__undone_at__isnull=False))
    for upload in user.bankroll_uploads.exclude(undone_at=None).order_by("undone_at"):
        if hidden.count() <= MOST_ENTRIES:
            break
        upload.delete()


@writes
def remove_entry(user: User, pk: int) -> None:
    entry = get_object_or_404(entries_of(user), pk=pk)
    _delete_oldest(user)
    entry.removed_at = timezone.now()
    entry.save(update_fields=["removed_at"])


@writes
def restore_entry(user: User, pk: int) -> Entry:
    """An entry that is back already is left as it is."""
    entry = get_object_or_404(user.bankroll_entries, pk=pk)
    if entry.upload and entry.upload.undone_at:
        raise ConflictError(f"It came from {entry.upload}, which you undid. Put that import back first.")
    if entry.removed_at:
        if already_imported(user, [entry]):
            raise ConflictError("A later import has brought that game back already.")
        check_room(user, 1)
        entry.removed_at = None
        entry.save(update_fields=["removed_at"])
    return entry


@writes
def undo_import(user: User, pk: int) -> None:
    """Hide the entries that it added, with any edits to them."""
    upload = get_object_or_404(user.bankroll_uploads, pk=pk, undone_at=None)
    _delete_oldest(user)
    upload.undone_at = timezone.now()
    upload.save(update_fields=["undone_at"])


@writes
def restore_import(user: User, pk: int) -> Upload:
    """Its entries come back as they were, except those that a later import has brought again."""
    upload = get_object_or_404(user.bankroll_uploads, pk=pk)
    if upload.undone_at:
        entries = list(upload.entries.filter(removed_at=None))
        repeats = already_imported(user, entries)
        check_room(user, len(entries) - len(repeats))
        for entry in repeats:
            entry.removed_at = timezone.now()
        Entry.objects.bulk_update(repeats, ["removed_at"], batch_size=200)
        upload.undone_at = None
        upload.save(update_fields=["undone_at"])
    return upload
