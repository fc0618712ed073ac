"""How a service says no. Pages, the API and commands each put these in their own form."""


class RefusedError(Exception):
    """The input is wrong, and nothing was written. `field` names the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class ConflictError(RefusedError):
    """The input may be fine, but things have moved on: the night has closed, or the line is paid."""


class PossibleDuplicateError(ConflictError):
    """Someone else has just logged the same thing. Say that it is a new one, and it will be taken."""
