"""`homegame verify`"""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from games import HandError, Ruling, Verdict
from games.formats import FileError, Found, read_hands, write_phh
from tracker.cli.terminal import UsageError, complain, counted, say, why_unreadable

Opener = Callable[[str], IO[bytes]]


def run(args: Namespace) -> int:
    counts: Counter[str] = Counter()
    unusable = False
    with _phh_file(args.phh) as write_hand, _opener(args.files) as open_file:
        for path in args.files:
            try:
                for found in _hands(path, open_file):
                    ruling, name = found.judge(), f"{path}/{found.member}" if found.member else path
                    counts[ruling.verdict] += 1
                    say(json.dumps(_as_json(name, found, ruling)) if args.json else _in_words(name, found, ruling))
                    write_hand(found)
            except FileError as error:
                complain(f"{path}: {error}")
                unusable = True
    if counts and not args.json:
        verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])
        say(f"{counted(counts.total(), 'hand')}: {verdicts}.")
    return 2 if unusable else int(counts[Verdict.MISPAID] + counts[Verdict.INVALID] > 0)


def _hands(path: str, open_file: Opener) -> Iterator[Found]:
    try:
        file = sys.stdin.buffer if path == "-" else open_file(path)
    except OSError as error:
        raise FileError(why_unreadable(path, error)) from None
    with file:
        yield from read_hands(file, lambda why: complain(f"{path}: Passed over {why}"))


def _open(path: str) -> IO[bytes]:
    return Path(path).open("rb")


@contextmanager
def _opener(paths: list[str]) -> Iterator[Opener]:
    """On a terminal, reading moves a progress bar."""
    if not sys.stderr.isatty():
        yield _open
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("")

        def open_file(path: str) -> IO[bytes]:
            bar.reset(task, description=f"File {paths.index(path) + 1} of {len(paths)}")
            return bar.open(path, "rb", task_id=task)

        yield open_file


@contextmanager
def _phh_file(path: str | None) -> Iterator[Callable[[Found], None]]:
    """Yield a function that appends a hand to a new PHH file. The file is removed if the command fails."""
    if path is None:
        yield lambda found: None
        return
    written: Counter[bool] = Counter()

    def write_hand(found: Found) -> None:
        text = None
        with suppress(HandError):
            text = found.history and write_phh(found.history, found.number)
        written[bool(text)] += 1
        if text:
            out.write(f"[{written[True]}]\n{text}\n")

    with ExitStack() as unless_finished:
        try:
            with Path(path).open("x", encoding="utf-8") as out:
                unless_finished.callback(Path(path).unlink)
                yield write_hand
        except BrokenPipeError:
            raise
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}.") from None
        unless_finished.pop_all()
    if written[False]:
        complain(f"{path}: {written[False]:,} of the hands could not be replayed, and went unwritten.")


def _net(found: Found, ruling: Ruling) -> dict[str, str] | None:
    if found.history is None or ruling.net is None:
        return None
    return dict(zip(ruling.net, map(found.history.show, ruling.net.values()), strict=True))


def _as_json(name: str, found: Found, ruling: Ruling) -> dict[str, Any]:
    answer = {
        "file": name,
        "line": found.line,
        "hand": found.number,
        "verdict": ruling.verdict,
        "net": _net(found, ruling),
        "reason": ruling.reason,
        "warnings": ruling.warnings,
    }
    if found.history and found.history.ids:
        answer["ids"] = dict(zip(found.history.names, found.history.ids, strict=False))
    return answer


def _in_words(name: str, found: Found, ruling: Ruling) -> str:
    nets = (_net(found, ruling) or {}).items()
    moved = ", ".join(f"{player} {'' if net[0] == '-' else '+'}{net}" for player, net in nets if net.strip("0."))
    words = [f"{name}:{found.line}: hand {found.number} {ruling.verdict}.", ruling.reason, moved and f"Net: {moved}."]
    words += [f"Warning: {warning}" for warning in ruling.warnings]
    return " ".join(filter(None, words)).replace("\n", " ")
