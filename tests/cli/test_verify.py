import json
import os
import subprocess
from contextlib import suppress

import pytest

from tests.formats.reading import NETS, SAMPLES, edited
from tests.server import HOMEGAME, environment

FILES = SAMPLES | {
    "mispaid.phh": edited("hand.phh", ("12.30, 20.90", "0, 33.20")),
    "unpaid.phh": edited("hand.phh", ("finishing_stacks", "_other")),
    "twice.phh": edited("hand.phh", ("AhAs", "AhKd")),
}


def test_a_line_of_json_for_each_hand(homegame):
    done = homegame("verify", *SAMPLES, "--json", files=FILES)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    wanted = {"verdict": "verified", "net": NETS, "reason": None, "warnings": []}
    assert [{key: answer[key] for key in wanted} for answer in answers] == [wanted] * len(SAMPLES)
    assert sorted(answer["hand"] for answer in answers) == ["17"] * 6 + ["17-1"]  # as Poker Mavens numbers it
    assert ([answer["file"] for answer in answers], done.returncode, done.stderr) == (list(SAMPLES), 0, "")


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("unpaid.phh", 0, "1 unchecked"),
        ("mispaid.phh", 1, "Ana folds is owed 12.30"),
        ("twice.phh", 1, "twice.phh:1:"),
        ("missing", 2, "1 hand:"),
    ],
)
def test_the_exit_code_is_the_worst_news_and_other_files_are_still_read(homegame, name, code, said):
    done = homegame("verify", name, "hand.phh", files=FILES)
    assert (done.returncode, said in done.stdout, "1 verified" in done.stdout) == (code, True, True)


def test_hands_are_written_back_as_phh(homegame):
    done = homegame("verify", *FILES, "--phh", "all.phhs", files=FILES)
    assert "1 of the hands could not be replayed" in done.stderr
    assert homegame("verify", "all.phhs").stdout.endswith("9 hands: 7 verified, 1 mispaid, 1 unchecked.\n")


def test_a_terminal_gets_a_progress_bar_and_the_answers_stay_clean(tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "hands.txt").write_text(SAMPLES["stars.txt"] * 50, "utf-8")
    screen, terminal = pty.openpty()
    command, env = [*HOMEGAME, "verify", "hands.txt", "--json"], environment(tmp_path, TERM="xterm")
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how a terminal says that it has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert [json.loads(line)["verdict"] for line in process.stdout] == ["verified"] * 50
    os.close(screen)
    assert b"100%" in shown
