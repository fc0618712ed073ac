"""Running the commands on the files in inputs/, to freeze or to compare their JSON and exit codes."""

import json
import shutil

from tests.frozen.client import homegame
from tests.frozen.samples import INPUTS

WITHOUT_A_SITE = [
    "showdown showdowns.json --json",
    "showdown card-twice.json --json",
    "verify stars.txt log.csv hand.phh hand.ohh --json --phh written.phhs",
    "verify written.phhs mispaid.phh --json",
    "verify hand.phh no-such-file.txt --json",
    "equity AsKs QhQd --board 2s7s9d --dead 3s --json",
    "equity Ah2h3cKd QsQdJsTc --board 4h5s9h --hi-lo --json",
    "equity AsKs AsQd --json",
    "settle ledger.csv --cents --json",
    "settle sheet.csv sheet.csv --date-order ymd --decimal-mark . --layout long --json",
    "settle unbalanced.csv --json",
]
ON_A_NEW_SITE = [
    "import sheet.csv unbalanced.csv --club Made-up --currency EUR --time-zone Europe/Paris",
    "backup saved",
    "import ledger.csv --club Made-up --cents --paid",
    "standings --club Made-up --json",
    "restore saved",
    "restore saved --replace",
    "standings --club Made-up --json",
    "check",
    "password nobody",
]


def run_in_order(commands, folder, **settings):
    """Each command's exit code, and its JSON if it prints any. What is printed for people may change."""
    files = shutil.copytree(INPUTS, folder / "files")
    results = []
    for command in commands:
        done = homegame(folder / "data", *command.split(), cwd=files, **settings)
        assert "Traceback" not in done.stderr, done.stderr
        result = {"command": command, "exit_code": done.returncode}
        if "--json" in command:
            result["json"] = [json.loads(line) for line in done.stdout.splitlines()]
        results.append(result)
    return results
