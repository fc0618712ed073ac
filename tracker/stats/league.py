"""League points, and each player's tournament totals. Points are held in hundredths."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from typing import Any

from tracker.stats.facts import Facts
from tracker.tournaments.state import TournamentState

MAX_BEST = 50
SUMS = ("played", "cashes", "wins", "knockouts")


@dataclass(frozen=True)
class Formula:
    words: str
    points: Callable[[int, int], int]  # from the place and the number of players


FORMULAS = {
    "beaten": Formula(
        "1 for playing, and 1 for each player beaten", lambda place, players: 100 * (players - place + 1)
    ),
    "root": Formula("10 × √(players ÷ place)", lambda place, players: (isqrt(4 * 10**6 * players // place) + 1) // 2),
    "top": Formula(
        "10, 7, 5, 3 and 2 for the top five, and 1 for the rest",
        lambda place, _: 100 * (10, 7, 5, 3, 2, 1)[min(place, 6) - 1],
    ),
}


def tournament_facts(field: TournamentState) -> dict[int, Facts]:
    """By player id. Those who share places share their points."""
    found = {}
    for each in field.placings:
        places, players = range(each.first, each.last + 1), len(field.entrants)
        own = {"played": 1, "cashes": each.prize > 0, "wins": each.first == 1, "knockouts": each.entrant.knockouts}
        own |= {"place": each.first, "entrants": players}
        own |= {key: sum(f.points(place, players) for place in places) // len(places) for key, f in FORMULAS.items()}
        found[each.entrant.player_id] = Facts({f"tournament/{name}": int(n) for name, n in own.items()})
    return found


def add_tournament(before: dict[str, Any] | None, facts: Facts, result: int, bought: int) -> dict[str, Any]:
    """Stores the total and the best results under every formula, so that any season's rule can be applied later."""
    totals: dict[str, Any] = before or dict.fromkeys([*SUMS, "result", "bought"], 0) | {
        key: [0, []] for key in FORMULAS
    }
    for name, amount in {
        **{name: facts[f"tournament/{name}"] for name in SUMS},
        "result": result,
        "bought": bought,
    }.items():
        totals[name] += amount
    for key in FORMULAS:
        points, (total, best) = facts[f"tournament/{key}"], totals[key]
        totals[key] = [total + points, sorted([*best, points], reverse=True)[:MAX_BEST]]
    return totals


def league_points(totals: dict[str, Any], formula: str, best: int | None) -> int:
    return int(sum(totals[formula][1][:best]) if best else totals[formula][0])
