"""The errors that services raise. Pages, the API and commands each present them in their own way."""


class RefusedError(Exception):
    """The input is wrong, and nothing was written. `field` names the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class ConflictError(RefusedError):
    """The input conflicts with the current state: for example, the night has closed or the line is paid."""


class PossibleDuplicateError(ConflictError):
    """Someone else has just logged the same thing. It is accepted if sent again marked as new."""
