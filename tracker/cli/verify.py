"""`homegame verify`"""

import atexit
import gc
import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

from games import HandError, Ruling, Verdict
from games.formats import FileError, Found, read_hands, write_phh
from games.formats.streams import in_batches
from tracker.cli.terminal import UsageError, complain, counted, say, why_unreadable

Opener = Callable[[str], IO[bytes]]
_HANDS_AT_ONCE = 100
_json = lru_cache(1024)(json.dumps)


def run(args: Namespace) -> int:
    counts: Counter[str] = Counter()
    unusable = False
    describe, write = (_as_json, print) if args.json else (_in_words, say)  # JSON escapes control characters itself
    with _phh_file(args.phh) as write_hand, _opener(args.files) as open_file, _fewer_collections():
        for path in args.files:
            try:
                for hands in in_batches(_hands(path, open_file, args.encoding), 1 if path == "-" else _HANDS_AT_ONCE):
                    rulings = [found.judge() for found in hands]
                    counts.update([ruling.verdict for ruling in rulings])
                    names = [f"{path}/{found.member}" if found.member else path for found in hands]
                    write("\n".join(map(describe, names, hands, rulings)))
                    for found in hands:
                        write_hand(found)
            except FileError as error:
                complain(f"{path}: {error}")
                unusable = True
    if counts and not args.json:
        verdicts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])
        say(f"{counted(counts.total(), 'hand')}: {verdicts}.")
    return 2 if unusable else int(counts[Verdict.MISPAID] + counts[Verdict.INVALID] > 0)


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Judging makes no reference cycles, but fills caches that the garbage collector would search again and again."""
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)
        atexit.register(gc.freeze)  # spares the interpreter's last collections from searching them too


def _hands(path: str, open_file: Opener, encoding: str | None) -> Iterator[Found]:
    try:
        file = sys.stdin.buffer if path == "-" else open_file(path)
    except OSError as error:
        raise FileError(why_unreadable(path, error)) from None
    with file:
        yield from read_hands(file, lambda why: complain(f"{path}: Passed over {why}"), encoding)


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
    return {name: found.history.show(net) for name, net in ruling.net.items()}


@lru_cache(1024)
def _net_template(names: tuple[str, ...]) -> str:
    return json.dumps(dict.fromkeys((name.replace("%", "%%") for name in names), "%s"))


def _as_json(name: str, found: Found, ruling: Ruling) -> str:
    """One line of JSON. It is put together from cached pieces, which is several times as fast as `json.dumps`."""
    history, net, ids = found.history, "null", ""
    if history and ruling.net is not None:
        nets = ruling.net.values()
        net = _net_template(history.names) % tuple(map(history.show, nets) if history.digits else nets)
    if history and history.ids:
        ids = f', "ids": {json.dumps(dict(zip(history.names, history.ids, strict=False)))}'
    return (
        f'{{"file": {_json(name)}, "line": {found.line}, "hand": {_json(found.number)}, '
        f'"verdict": {_json(ruling.verdict)}, "net": {net}, "reason": {_json(ruling.reason)}, '
        f'"warnings": {_json(ruling.warnings)}{ids}}}'
    )


def _in_words(name: str, found: Found, ruling: Ruling) -> str:
    nets = (_net(found, ruling) or {}).items()
    moved = ", ".join(f"{player} {'' if net[0] == '-' else '+'}{net}" for player, net in nets if net.strip("0."))
    words = [f"{name}:{found.line}: hand {found.number} {ruling.verdict}.", ruling.reason, moved and f"Net: {moved}."]
    words += [f"Warning: {warning}" for warning in ruling.warnings]
    return " ".join(filter(None, words)).replace("\n", " ")
