"""Each currency's lines added up, and stored until something that they came from changes.

The stored summary barely grows with the number of results, so the overview stays quick at any size.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from datetime import date
from math import ceil

from tracker.bankroll.lines import BankrollLine, by_currency, lines_of
from tracker.bankroll.models import Summary
from tracker.bankroll.owner import Owner
from tracker.clubs.snapshots import after_snapshot
from tracker.clubs.writes import digest_of
from tracker.stats.models import Progress
from tracker.stats.totals import MOST_POINTS, Json

FORMAT_VERSION = 2  # raise it when what is stored changes
MOST_STAKES = 8
LATEST = 6


def summary_of(owner: Owner) -> dict[str, Json]:
    """The summary of each currency. The cache key is read before the lines, so a concurrent write forces a rebuild."""
    stored = Summary.objects.filter(user=owner.user).first() or Summary()
    # The pk is in the key because a club's epochs start from 0 again when its Progress row is recreated.
    epochs = Progress.objects.filter(club__in=owner.clubs).order_by("pk").values_list("pk", "epoch")
    club_scales = [club.digits for club in owner.clubs.values()]
    players = [owner.players, [(former.player_ids, former.last_night_id) for former in owner.former_clubs]]
    key = digest_of(FORMAT_VERSION, stored.changes, players, list(epochs), owner.scales, club_scales)
    if stored.key == key:
        return dict(stored.data)
    data = {currency: _add_up(lines) for currency, lines in by_currency(lines_of(owner)).items()}
    after_snapshot(lambda: Summary.objects.update_or_create(user=owner.user, defaults={"key": key, "data": data}))
    return data


def no_lines() -> Json:
    return _add_up([])


def latest(data: Json) -> list[BankrollLine]:
    return [BankrollLine(**row | {"date": date.fromisoformat(row["date"])}) for row in data["latest"]]


def _add_up(every: Sequence[BankrollLine]) -> Json:
    lines = [line for line in every if line.counts]
    results = [line for line in lines if line.is_result]
    timed = [line for line in results if line.seconds]
    usual = Counter(line.stakes for line in reversed(results) if line.stakes).most_common(MOST_STAKES)
    ends = [pick(results, key=lambda line: line.change) for pick in (max, min) if results]
    return {
        "lines": len(lines),
        "balance": sum(line.change for line in lines),
        "results": _sums(results),
        "won": sum(line.change > 0 for line in results),
        "timed": _sums(timed),
        "seconds": sum(line.seconds or 0 for line in timed),
        "ends": [[line.change, line.date.isoformat()] for line in ends],
        "stakes": [[stakes, *_sums(line for line in results if line.stakes == stakes)] for stakes, _ in usual],
        "sources": _grouped(lines, lambda line: str(line.club or line.type)),
        "months": _grouped(results, lambda line: line.date.isoformat()[:7]),
        "curve": _curve(lines),
        "latest": [asdict(line) | {"date": line.date.isoformat()} for line in reversed(lines[-LATEST:])],
        "in_doubt": sum(line.in_doubt for line in every),
        "left_out": len(every) - len(lines),
    }


def _sums(lines: Iterable[BankrollLine]) -> list[int]:
    """The count, the sum, and the sum of squares."""
    changes = [line.change for line in lines]
    return [len(changes), sum(changes), sum(change**2 for change in changes)]


def _grouped(lines: Iterable[BankrollLine], group_of: Callable[[BankrollLine], str]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for line in lines:
        groups[group_of(line)].append(line)
    return {name: _sums(group)[:2] for name, group in groups.items()}


def _curve(lines: Iterable[BankrollLine]) -> list[tuple[str, int, int]]:
    """The bankroll and the running result at each day's end, thinned evenly back from the last."""
    days, balance, result = {}, 0, 0
    for line in lines:
        balance += line.change
        if line.is_result:
            result += line.change
        days[line.date] = (balance, result)
    kept = list(days)[:: -(ceil(len(days) / MOST_POINTS) or 1)]
    return [(day.isoformat(), *days[day]) for day in reversed(kept)]
