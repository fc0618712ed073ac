"""`homegame import` with hand histories. Its sheets and ledgers are in test_commands.py."""

import json

from tests.formats.reading import SAMPLES
from tests.story import ledger


def test_import_takes_hands_beside_a_ledger_and_says_when_an_earlier_answer_stands(homegame, site_settings):
    files = {"march.csv": ledger(Ann=1250, Bob=-1250), "log.csv": SAMPLES["log.csv"]}

    def run(*args):
        return homegame(*args, "--club", "Fridays", files=files, **site_settings).stdout

    said = run("import", "log.csv", "march.csv", "--cents", "--no-money")
    assert said == "Imported 1 night into Fridays.\nImported 1 hand into Fridays: 1 verified.\n"
    assert "imported before as “No money”, and that answer stands. To change it, undo" in run("import", "log.csv")
    assert [each["name"] for each in json.loads(run("standings", "--json"))["players"]] == ["Ann", "Bob"]
