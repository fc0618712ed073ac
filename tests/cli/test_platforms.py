"""What Windows and small ARM machines need: wildcards, UTF-8 output, and installing without PostgreSQL's driver."""

import json
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.corpus import ROOT
from tests.story import ledger


def test_wildcards_are_expanded_when_the_shell_has_not(homegame):
    files = {"[a] ledger_1.csv": ledger(Ana=10, Ben=-10), "[a] ledger_2.csv": ledger(Ana=5, Cal=-5)}
    done = homegame("settle", "[a] ledger_*.csv", "--json", files=files)
    assert json.loads(done.stdout)["balances"] == {"Ana": "15", "Cal": "-5", "Ben": "-10"}
    assert "matches 2 files" in homegame("showdown", "*.csv").stderr
    assert "*.phh: No file matches." in homegame("verify", "*.phh").stderr


def test_redirected_output_is_utf_8_whatever_the_code_page(homegame):
    files = {"a.csv": ledger(**{"Łukasz": 10, "美咲": -10})}
    assert "美咲 pays Łukasz 10" in homegame("settle", "a.csv", files=files, PYTHONIOENCODING="cp1252").stdout
    assert "美咲.csv" in homegame("settle", "美咲.csv", PYTHONIOENCODING="cp1252").stderr


@pytest.mark.parametrize(
    ("system", "machine", "release", "bundled"),
    [
        ("linux", "x86_64", "6.1.0-28-amd64", True),
        ("linux", "aarch64", "6.8.0-1021-aws", True),
        ("darwin", "arm64", "24.1.0", True),
        ("win32", "AMD64", "11", True),
        ("win32", "ARM64", "11", False),
        ("linux", "armv7l", "6.6.51+rpt-rpi-v7", False),
        ("linux", "aarch64", "6.6.51+rpt-rpi-v8", False),  # also the kernel of 32-bit Raspberry Pi OS
        ("linux", "aarch64", "6.1.21-v8+", False),
    ],
)
def test_the_binary_driver_is_required_only_where_it_has_a_wheel(system, machine, release, bundled):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (binary,) = (each for each in map(Requirement, listed) if "binary" in each.extras)
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    assert binary.marker.evaluate(platform) is bundled


def test_without_the_driver_sqlite_works_and_postgresql_says_what_to_install(homegame):
    missing = {"PSYCOPG_IMPL": "c"}  # an implementation that is not installed, so that importing psycopg fails
    assert "No fault" in homegame("check", **missing).stdout
    done = homegame("check", DATABASE_URL="postgres:///never-opened", **missing)
    assert (done.returncode, "libpq5" in done.stderr) == (2, True)
