from django.db import models
from django.utils import timezone

from tracker.clubs.models import Alias, Club, Player, User
from tracker.ledger.models import Entry
from tracker.nights.models import Night


class Stage(models.TextChoices):
    PREVIEW = "preview"
    DONE = "done"
    UNDONE = "undone"


class Batch(models.Model):
    """One import. It lists what it made, so that it can be undone."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="batches")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREVIEW)
    cents = models.BooleanField(null=True)  # of its PokerNow ledgers, if it has any
    paid = models.BooleanField(null=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def waiting_hands(self) -> "HandBatch | None":
        """The hand histories that were uploaded with it, until it is confirmed."""
        return HandBatch.objects.filter(came_with=self, stage=HandStage.PREVIEW).first()

    @property
    def running_task(self) -> "Task | None":
        return self.tasks.filter(state=TaskState.RUNNING).first()


class Source(models.Model):
    """A file as it was uploaded, and the host's choices about how to read it."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="sources")
    name = models.TextField()
    content = models.BinaryField()
    choices = models.JSONField(default=dict)  # by the position of a sheet, as `Choices.as_json` gives them

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Booking(models.Model):
    """What one item of a file became: a night, or an entry that changes balances alone.

    A payment or an expense that was imported as already paid has neither. It is kept so that it is known again.
    """

    source = models.ForeignKey(Source, models.CASCADE, related_name="bookings")
    sheet = models.IntegerField()  # its position in the file
    sheet_name = models.TextField()  # as messages give it, with the file's name
    place = models.IntegerField()  # its first line, or its column
    kind = models.CharField(max_length=10)
    date = models.DateField(null=True)
    fingerprint = models.CharField(max_length=64)
    from_ledger = models.BooleanField(default=False)
    game_id = models.CharField(max_length=64, blank=True)
    night = models.OneToOneField(Night, models.PROTECT, null=True, related_name="booking")
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    # The night with no money on which the game's hands stood until this ledger came. An undo gives them back to it.
    replaced_night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} from {self.sheet_name}"


class Answer(models.Model):
    """Who an import took a nickname to be. Undoing the import removes the alias that this made."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="answers")
    nickname = models.TextField()  # as `name_key` gives it
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    alias = models.OneToOneField(Alias, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.nickname


class ImportedPlayer(models.Model):
    """A player who is on the club's lists because of an import. Undoing the last one that needs them takes them off."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    player = models.OneToOneField(Player, models.PROTECT, related_name="+")
    was_archived = models.BooleanField()  # or else they were new

    def __str__(self) -> str:
        return str(self.player)


class HandStage(models.TextChoices):
    PREVIEW = "preview"  # until the import that it came with is confirmed
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    UNDONE = "undone"


class Money(models.TextChoices):
    """What becomes of the results of a night that is made from hands alone."""

    NONE = "none", "No money: keep only the hands"
    PAID = "paid", "Money, already paid: count it in the standings"
    OWED = "owed", "Money, still owed: add it to who owes whom"


class HandBatch(models.Model):
    """One import of hand histories, which a job carries out."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="hand_batches")
    came_with = models.OneToOneField(Batch, models.CASCADE, null=True, related_name="hand_batch")
    stage = models.CharField(max_length=10, choices=HandStage, default=HandStage.WAITING)
    money = models.CharField(max_length=10, choices=Money)
    cents = models.BooleanField(default=False)  # amounts with no decimal point are hundredths
    encoding = models.CharField(max_length=20, blank=True)  # if the host chose one
    percent = models.IntegerField(default=0)
    repeats = models.IntegerField(default=0)
    unread = models.IntegerField(default=0)
    problems = models.JSONField(default=list)  # why it failed, or why the first few hands could not be read
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Import of hands {self.pk}"

    @property
    def tag(self) -> str:
        """What the `origin` of each of its hands begins with."""
        return f"{self.pk}/"

    @property
    def running_task(self) -> "Task | None":
        return self.tasks.filter(state=TaskState.RUNNING).first()


class HandFile(models.Model):
    """An upload, kept until its import is done."""

    batch = models.ForeignKey(HandBatch, models.CASCADE, related_name="files")
    name = models.TextField()
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """A night that an import made or joined, and what its hands add up to."""

    batch = models.ForeignKey(HandBatch, models.CASCADE, related_name="tallies")
    night = models.ForeignKey(Night, models.PROTECT, related_name="tallies")
    made = models.BooleanField()
    game_id = models.CharField(max_length=32, blank=True)
    hands = models.IntegerField()  # in the file, repeats included
    nets = models.JSONField(null=True)  # by player id, in minor units; None if the chips are not money
    repeated = models.JSONField(default=list)  # fingerprints of its hands that another import stored, if it added any

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Hands of {self.night}"


class TaskKind(models.TextChoices):
    CONFIRM = "confirm"
    UNDO = "undo"
    CLUB_FILE = "club_file"


class TaskState(models.TextChoices):
    UPLOADING = "uploading"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"


class Task(models.Model):
    """Long work that a job does, and that appears whole or not at all. See background.py."""

    kind = models.CharField(max_length=10, choices=TaskKind)
    state = models.CharField(max_length=10, choices=TaskState, default=TaskState.RUNNING)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")  # a club's file has one when it is done
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="tasks")
    hand_batch = models.ForeignKey(HandBatch, models.CASCADE, null=True, related_name="tasks")
    answers = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now)
    percent = models.IntegerField(default=0)

    # What it has written and not yet published:
    hidden_club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    new_people = models.JSONField(default=list)  # ids of the users that stand for the names in a club file's feed

    refusal = models.TextField(blank=True)
    refused_field = models.CharField(max_length=40, blank=True)
    is_conflict = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class FilePart(models.Model):
    """A piece of an uploaded club file. It is stored in pieces so that no write is long."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="file_parts")
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Part {self.pk} of {self.task}"
