"""Refusals that a page answers with a question."""

from tracker.clubs.errors import ConflictError, RefusedError


class StaleCountError(ConflictError):
    """Someone else has cashed this seat out, or undone its cash-out, since the count was opened."""


class HandedUnknownError(RefusedError):
    """A cash-out that was paid from the box is changing. The cash that was handed over may or may not have differed."""

    def __init__(self, name: str, field: str) -> None:
        super().__init__(f"What was {name} handed from the box?", field)


class GapError(ConflictError):
    """The count is off, and nobody has said who bears the gap."""
