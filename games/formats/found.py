"""What a reader gives for each hand in a file."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from games.errors import HandError
from games.play.history import History
from games.showdown.verdict import Ruling, Verdict, judge, refused


class Found(NamedTuple):
    """One hand of a file: its history, or else the error that kept it from being read."""

    line: int  # where it begins
    number: str | None  # the source's own, or else its position from 1
    history: History | None = None
    error: HandError | None = None
    member: str = ""  # its file's name inside an archive
    former_times: tuple[datetime | None, ...] = ()  # `played_at` as earlier releases read it, where that differs

    def judge(self) -> Ruling:
        ruling = judge(self.history) if self.history else refused(self.error or HandError("There is no hand."))
        if ruling.verdict is Verdict.INVALID and not (ruling.reason or "").startswith("Line "):
            ruling.reason = f"Line {self.line}: {ruling.reason}"
        return ruling


def read_or_error(line: int, number: str | None, read: Callable[[], History]) -> Found:
    try:
        return Found(line, number, read())
    except HandError as error:
        return Found(line, number, None, error)


def at_line(line: int, error: HandError) -> HandError:
    return type(error)(f"Line {line}: {error}", player=error.player, field=error.field)
