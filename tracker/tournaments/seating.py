"""Who sits where: the draw, and the moves that keep the tables within one player of each other."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

Place = tuple[int, int]  # the table and the seat, from 1


def tables_needed(players: int, size: int) -> int:
    return -(-players // size)


def draw(players: Sequence[int], size: int, rng: Random) -> dict[int, Place]:
    tables = tables_needed(len(players), size)
    return {pk: (n % tables + 1, n // tables + 1) for n, pk in enumerate(rng.sample(players, len(players)))}


def balance(
    seated: Mapping[int, Place], waiting: Sequence[int], size: int, rng: Random, avoid: Collection[Place] = ()
) -> dict[int, Place]:
    """New places for those who are waiting, and for as few others as must move. The shortest table breaks first.

    A place in `avoid` is given out only if its table has no other free seat.
    """
    tables: dict[int, dict[int, int]] = {}  # table -> seat -> player
    for pk, (table, seat) in sorted(seated.items(), key=lambda item: item[1]):
        tables.setdefault(table, {})[seat] = pk
    standing, needed, moves = list(waiting), tables_needed(len(seated) + len(waiting), size), {}
    while len(tables) > needed:
        standing += tables.pop(min(tables, key=lambda table: (len(tables[table]), -table))).values()
    while len(tables) < needed:
        tables[min(set(range(1, needed + 1)) - tables.keys())] = {}

    def sit(pk: int) -> None:
        table = min(tables, key=lambda table: (len(tables[table]), table))
        free = [seat for seat in range(1, size + 1) if seat not in tables[table]]
        seat = rng.choice([seat for seat in free if (table, seat) not in avoid] or free)
        tables[table][seat], moves[pk] = pk, (table, seat)

    for pk in rng.sample(standing, len(standing)):
        sit(pk)
    while tables and len(longest := max(tables.values(), key=len)) - min(map(len, tables.values())) > 1:
        sit(longest.pop(rng.choice(list(longest))))
    return moves
