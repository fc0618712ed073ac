"""The seat moves that a change in the players calls for. Nothing here is saved.

To balance two tables, the rule books move whoever is due the next big blind. The app does not know where the button
is, so such a move names only the table that it is from. Whoever marks it done says who moved.
"""

from collections.abc import Collection, Mapping
from random import Random

from tracker.tournaments.models import Step, StepKind
from tracker.tournaments.seating import Place, balance, tables_needed
from tracker.tournaments.state import TournamentState


def plan_moves(
    state: TournamentState, arriving: Collection[int], by_position: bool, rng: Random
) -> tuple[list[Step], list[Step]]:
    """New moves, and the pending moves by position that they replace. Those `arriving` need a new seat."""
    size = state.tournament.table_size
    seated = {pk: place for pk, place in state.seated.items() if pk not in arriving}
    waiting = [entrant.player_id for entrant in state.left if entrant.player_id not in seated]
    unnamed = [step for step in state.seat_steps if step.player_id is None]

    expected = _after_moves(seated, unnamed)
    if expected and len({table for table, _ in expected.values()}) == tables_needed(len(state.left), size):
        occupied = set(seated.values())
        places = balance(expected, waiting, size, rng, avoid=occupied)
        stand_ins = {pk for pk in seated if expected[pk] != seated[pk]}
        if not unnamed or (occupied.isdisjoint(places.values()) and stand_ins.isdisjoint(places)):
            return _as_steps(places, expected, by_position), []
    return _as_steps(balance(seated, waiting, size, rng), seated, by_position), unnamed


def _after_moves(seated: Mapping[int, Place], unnamed: list[Step]) -> dict[int, Place] | None:
    """The seating once the moves by position are made, with a stand-in for each mover. None if one cannot be made."""
    expected = dict(seated)
    for step in unnamed:
        there = [pk for pk, place in expected.items() if place[0] == step.from_table and place == seated[pk]]
        if len(there) < 2 or (step.table, step.seat) in expected.values():
            return None
        expected[there[0]] = step.table, step.seat
    return expected


def _as_steps(places: Mapping[int, Place], before: Mapping[int, Place], by_position: bool) -> list[Step]:
    tables = {table for table, _ in {**before, **places}.values()}
    vacated = {before[pk] for pk in places if pk in before}
    # A seat that one mover leaves and another takes must belong to a named player.
    by_position = by_position and vacated.isdisjoint(places.values())
    steps = []
    for pk, (table, seat) in places.items():
        from_table = before[pk][0] if pk in before else 0
        is_balancing = from_table in tables
        steps.append(
            Step(
                kind=StepKind.SIT,
                player_id=None if by_position and is_balancing else pk,
                table=table,
                seat=seat,
                from_table=from_table,
                pending=bool(from_table) or len(tables) > 1,
            )
        )
    return steps


def last_moves(state: TournamentState) -> tuple[list[Step], list[int]]:
    """For the API: who was last told to move, and which tables broke then. Empty once someone else has gone out."""
    steps = [step for step in state.steps if step.kind in (StepKind.SIT, StepKind.OUT) and step.player_id]
    action = max((step.action for step in steps), default=0)
    before = {step.player_id: step.table for step in steps if step.action < action}
    moved = [step for step in steps if step.action == action and step.kind == StepKind.SIT and before]
    return moved, sorted(set(before.values()) - {0} - state.table_sizes.keys())
