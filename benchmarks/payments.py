"""How many payments: Homegame beside largest-pays-largest and ihatemoney's `debts`, on the same balances."""

import random
import subprocess
import sys
from collections import Counter
from decimal import Decimal

import debts

from tests.corpus import CORPUS
from tracker.imports.readers.files import File, items_of, read_files
from tracker.imports.readers.people import group_people
from tracker.money.fewest_payments import fewest_payments

NIGHTS, MOST_MB = 1000, 200
PEAK = """
import random
{plan}
rng = random.Random(1)
for step in (1, 100, 500):
    for _ in range(5):
        amounts = [step * (round(rng.gauss(0, 6000) / step) or 1) for _ in range(199)]
        plan([*amounts, -sum(amounts)])
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
PLANS = {
    "Homegame": "from tracker.money.fewest_payments import fewest_payments as f\n"
    "plan = lambda a: f(dict(enumerate(a)))",
    "debts": "import debts\nplan = lambda a: debts.settle(enumerate(a))",
}


def largest_pays_largest(amounts):
    amounts, count = list(amounts), 0
    while any(amounts):
        amounts.sort()
        paid = min(-amounts[0], amounts[-1])
        amounts[0], amounts[-1], count = amounts[0] + paid, amounts[-1] - paid, count + 1
    return count


def real():
    for path in sorted((CORPUS / "pokernow").rglob("*ledger*.csv")):
        people = group_people(items_of(read_files([File(path.name, path.read_bytes())])))
        nets = [int(100 * sum(sitting.net for sitting in person.sittings)) for person in people]
        if not sum(nets):
            yield nets


def simulated(players, step, nights):
    rng = random.Random(players * step)
    for _ in range(nights):
        amounts = [step * round(rng.gauss(0, 4000) / step) for _ in range(players - 1)]
        yield [*amounts, -sum(amounts)]


def main():
    sets = {"real ledgers": real()}
    for players, nights in ((6, NIGHTS), (9, NIGHTS), (15, NIGHTS), (40, 100), (200, 20)):
        for name, step in (("in fives", 500), ("to the cent", 1)):
            sets[f"{players} players, {name}"] = simulated(players, step, nights)
    longer = 0
    print(f"{'':26}{'nights':>7}{'Homegame':>10}{'largest':>9}{'debts':>7}   nights on which we are shorter than each")
    for name, nights in sets.items():
        n = Counter()
        for amounts in nights:
            ours = len(fewest_payments(dict(enumerate(amounts))).transfers)
            greedy = largest_pays_largest(amounts)
            theirs = len(debts.settle((i, Decimal(amount) / 100) for i, amount in enumerate(amounts)) or [])
            n.update(nights=1, ours=ours, greedy=greedy, theirs=theirs, a=int(ours < greedy), b=int(ours < theirs))
            longer += ours > min(greedy, theirs)
        print(f"{name:26}{n['nights']:7}{n['ours']:10}{n['greedy']:9}{n['theirs']:7}{n['a']:7}{n['b']:6}")
    print(f"Homegame is longer than either on {longer} nights.")
    peaks = {
        name: int(subprocess.check_output([sys.executable, "-c", PEAK.format(plan=plan)])) // 1024
        for name, plan in PLANS.items()
    }
    print("Peak memory of a process that plans for 200 balances:", ", ".join(f"{n} {mb} MB" for n, mb in peaks.items()))
    return longer or peaks["Homegame"] >= MOST_MB


if __name__ == "__main__":
    sys.exit(main())
