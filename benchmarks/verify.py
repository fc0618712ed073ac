"""The whole command `homegame verify --json` on the Pluribus hands, beside PokerKit loading and replaying them.

Each is a process of its own, measured in CPU time with its start-up. Both have their bytecode cached, as after an
ordinary install. The argument is the number of rounds; each program's median counts.
"""

import json
import os
import resource
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.pluribus import files

TARGET = 10
POKERKIT = """
import json, sys
from pokerkit import HandHistory
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        for hand in HandHistory.load_all(file):
            *_, state = hand
            print(json.dumps({"verdict": "verified" if state.stacks == hand.finishing_stacks else "differs"}))
"""
COMMANDS = {
    "homegame": [sys.executable, "-m", "tracker.cli", "verify", "--json"],
    "pokerkit": [sys.executable, "-c", POKERKIT],
}


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command, paths, env):
    """Return the CPU seconds that it took, and each hand's verdict."""
    before = cpu_of_children()
    output = subprocess.run([*command, *paths], env=env, stdout=subprocess.PIPE, check=True).stdout
    return cpu_of_children() - before, [json.loads(line)["verdict"] for line in output.splitlines()]


def main(rounds=3):
    paths, runs = files(), {name: [] for name in COMMANDS}
    with TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
        for command in COMMANDS.values():
            run(command, paths[:1], env)  # compiles the bytecode
        for _ in range(rounds):
            for name, command in COMMANDS.items():
                runs[name].append(run(command, paths, env))
    seconds = {name: median(cpu for cpu, _ in done) for name, done in runs.items()}
    for name, done in runs.items():
        verdicts = done[0][1]
        print(f"{name:10}{seconds[name]:7.2f} s; {verdicts.count('verified'):,} of {len(verdicts):,} match the file")
    ratio = seconds["pokerkit"] / seconds["homegame"]
    print(f"Ratio {ratio:.1f}. The target is {TARGET}.")
    return ratio < TARGET


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
