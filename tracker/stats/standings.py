"""All-time standings calculated directly from the book, for callers that cannot wait for the reports job."""

from typing import TypedDict

from tracker.clubs.models import Club
from tracker.ledger.queries import results_by_table


class Standing(TypedDict):
    player: int
    name: str
    nights: int
    won: int
    result: int


def build_standings(club: Club) -> list[Standing]:
    rows: dict[int, Standing] = {}
    for results in results_by_table(club).values():
        for player, result in results.items():
            if player.ranked:
                row = rows.setdefault(
                    player.pk, Standing(player=player.pk, name=player.name, nights=0, won=0, result=0)
                )
                row["nights"] += 1
                row["won"] += result > 0
                row["result"] += result
    return sorted(rows.values(), key=lambda row: (-row["result"], row["name"].casefold()))
