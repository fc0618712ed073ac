"""The commands keep their JSON, their exit codes and their flags."""

import pytest

from tests.frozen.commands import run_in_order
from tests.frozen.interface import command_arguments
from tests.frozen.samples import FULL_SAMPLES, missing, sample_name


def distinct(group):
    """A later sample often freezes the very same results, and running them again would prove nothing."""
    found = {}
    for sample in FULL_SAMPLES:
        results = sample.read("commands.json")[group]
        found.setdefault(repr(results), pytest.param(results, id=sample.name))
    return list(found.values())


def faults(frozen, folder, **settings):
    results = run_in_order([each["command"] for each in frozen], folder, **settings)
    for hand in (hand for result in frozen for hand in result.get("json", ())):
        if isinstance(hand, dict) and hand.get("file") == "written.phhs":
            del hand["line"]  # today's code writes that file, and may add fields to it
    return [fault for old, new in zip(frozen, results, strict=True) for fault in missing(old, new, old["command"])]


@pytest.mark.slow
@pytest.mark.parametrize("frozen", distinct("without_a_site"))
def test_commands_that_need_no_site_answer_as_released(frozen, tmp_path):
    assert faults(frozen, tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize("frozen", distinct("on_a_new_site"))
def test_commands_on_a_site_answer_as_released(frozen, tmp_path, site_settings):
    assert faults(frozen, tmp_path, **site_settings) == []


@pytest.mark.parametrize("sample", FULL_SAMPLES, ids=sample_name)
def test_no_flag_is_taken_away_and_none_becomes_required(sample):
    old, new = sample.read("interface.json")["commands"], command_arguments()
    assert missing(old, new) == []
    added = [(command, name) for command in old for name in new[command] if name not in old[command]]
    assert [(command, name) for command, name in added if new[command][name]["required"]] == []
