from django.db import models


class Job(models.Model):
    """A background job. It is pending while the counter `asked` exceeds `done`, so many requests cause one run."""

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=100)
    asked = models.BigIntegerField(default=0)
    done = models.BigIntegerField(default=0)
    runs = models.BigIntegerField(default=0)
    published_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    failures = models.IntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_a_kind_and_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
