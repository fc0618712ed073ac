"""The fewest payments for 20 players: Homegame beside OR-Tools CP-SAT, on the same balances and one core.

CP-SAT gets two models, and the quicker one counts. A run that is stopped unproven counts as the time limit.
"""

import random
import sys
import time
from statistics import median

from ortools.sat.python import cp_model

from tracker.money.fewest_payments import fewest_payments

PLAYERS, TABLES, LIMIT, TARGET = 20, 3, 10, 5
STEPS = {"in fives": 500, "in ones": 100, "to the cent": 1}


def table(rng, step):
    while True:
        amounts = [step * round(rng.gauss(0, 6000) / step) for _ in range(PLAYERS - 1)]
        if all(amounts) and sum(amounts):
            return [*amounts, -sum(amounts)]


def by_payments(amounts):
    """An amount for each debtor and creditor, with as few in use as can be."""
    model = cp_model.CpModel()
    pairs = [(i, j) for i, owes in enumerate(amounts) for j, owed in enumerate(amounts) if owes < 0 < owed]
    sent = {(i, j): model.new_int_var(0, min(-amounts[i], amounts[j]), "") for i, j in pairs}
    used = {pair: model.new_bool_var("") for pair in pairs}
    for i, j in pairs:
        model.add(sent[i, j] <= min(-amounts[i], amounts[j]) * used[i, j])
    for player, amount in enumerate(amounts):
        model.add(sum(sent[pair] for pair in pairs if player in pair) == abs(amount))
    model.minimize(sum(used.values()))
    return model


def by_groups(amounts):
    """As many groups that sum to zero as can be. A group is named for its first member, so none is found twice."""
    model, everyone = cp_model.CpModel(), range(len(amounts))
    joins = {(i, first): model.new_bool_var("") for i in everyone for first in range(i + 1)}
    for i in everyone:
        model.add_exactly_one(joins[i, first] for first in range(i + 1))
        model.add(sum(amounts[j] * joins[j, i] for j in everyone[i:]) == 0)
        for first in range(i):
            model.add_implication(joins[i, first], joins[first, first])
    model.minimize(len(amounts) - sum(joins[i, i] for i in everyone))
    return model


def solve(model):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, LIMIT
    proven = solver.solve(model) == cp_model.OPTIMAL
    return (solver.wall_time, round(solver.objective_value)) if proven else (LIMIT, None)


def main():
    rng, ratios = random.Random(1), []
    print(f"{'balances':14}{'payments':>9}{'Homegame':>12}{'CP-SAT':>12}{'ratio':>9}")
    for name, step in STEPS.items():
        for _ in range(TABLES):
            amounts = table(rng, step)
            began = time.perf_counter()
            plan = fewest_payments(dict(enumerate(amounts)))
            ours = time.perf_counter() - began
            runs = [solve(build(amounts)) for build in (by_payments, by_groups)]
            assert plan.minimal
            assert all(fewest in (None, len(plan.transfers)) for _, fewest in runs)
            theirs = min(seconds for seconds, _ in runs)
            ratios.append(theirs / ours)
            stopped = " (stopped unproven)" * (theirs == LIMIT)
            print(
                f"{name:14}{len(plan.transfers):9}{ours * 1e3:9.1f} ms{theirs * 1e3:9.0f} ms{ratios[-1]:9.0f}{stopped}"
            )
    print(f"Least ratio {min(ratios):.0f}, median {median(ratios):.0f}. The target is {TARGET}.")
    return min(ratios) < TARGET


if __name__ == "__main__":
    sys.exit(main())
