"""The stored record of a hand. v1_records.json holds made-up hands as the first release stored and judged them."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from games import Action, History, Limit, Player, Showdown, Splits, SplitsRules
from tracker.clubs.errors import RefusedError
from tracker.hands.fingerprints import fingerprint
from tracker.hands.models import Hand
from tracker.hands.record_upgrades import UPGRADES
from tracker.hands.records import VERSION, Record, WinnersOnly
from tracker.nights.models import Night
from tracker.stats.models import Digest, Report
from tracker.stats.scope import Scope

RELEASED = {each["name"]: each for each in json.loads((Path(__file__).parent / "v1_records.json").read_text("utf-8"))}
V1_RULES = {
    "going_over": "allowed",
    "equal_distance": "share",
    "tens": "ten",
    "drawn_cards": "up",
    "passes": None,
    "passes_counted": "in-all",
    "declaring": "cards-speak",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_record_has_the_same_result_and_fingerprint(name):
    released = RELEASED[name]
    record = Record.from_json(released["record"])
    ruling = record.judge("en_US")
    assert (ruling.verdict, ruling.net, record.pot(ruling)) == (released["verdict"], released["net"], released["pot"])
    if isinstance(record.hand, History):
        assert fingerprint(record.hand, released["number"]) == released["fingerprint"]


@pytest.mark.parametrize("name", RELEASED)
def test_the_codec_writes_what_the_upgrades_give_and_reads_it_back(name):
    upgraded = RELEASED[name]["record"]
    record = Record.from_json(upgraded)
    for version in range(1, VERSION):
        upgraded = UPGRADES[version](upgraded)
    stored = json.loads(json.dumps(record.as_json()))
    assert stored == upgraded | {"game": stored["game"]}  # an upgrade gives the game by its key and options
    assert Record.from_json(stored) == record


def test_the_codec_knows_every_field():
    """If this fails, store the new field in games/formats/history_json.py, and then name it here."""
    stored = {
        History: "game limit names stacks actions result chip digits rake bomb_pot house_rules cut_short ids played_at"
        " tournament bounties bring_in carried_in price extra_card_price",
        Action: "kind seat amount cards",
        Limit: "kind small big cap",
        Showdown: "game players board chip paid more_boards rake carried_in facts turns",
        Player: "name cards contributed folded ante dead declared mucked total down",
        SplitsRules: " ".join(V1_RULES),
    }
    for kind, names in stored.items():
        assert set(getattr(kind, "_fields", None) or [field.name for field in fields(kind)]) == set(names.split())


def test_splits_is_stored_with_every_house_rule():
    stored = Record(WinnersOnly(Splits(7, 27, SplitsRules(tens="half")), {"Ann": 5}), [1], None, 0).as_json()
    assert stored["game"]["options"]["description"]["rules"].items() >= (V1_RULES | {"tens": "half"}).items()


def test_a_later_default_does_not_change_a_released_hand(monkeypatch):
    monkeypatch.setitem(SplitsRules.__init__.__kwdefaults__, "tens", "half")
    assert SplitsRules().tens == "half"
    released = RELEASED["splits by default rules"]
    record = Record.from_json(released["record"])
    assert (record.hand.game.rules.tens, record.judge("en_US").net) == ("ten", released["net"])


@pytest.mark.parametrize(
    ("version", "message"), [(99, f"version 99, and this site reads up to {VERSION}"), (None, "no version")]
)
def test_a_newer_or_missing_version_is_refused_by_name(version, message):
    with pytest.raises(RefusedError, match=message):
        Record.from_json(RELEASED["only who won"]["record"] | {"version": version})


def test_every_column_that_holds_a_game_takes_a_key_of_100_characters():
    assert {model._meta.get_field("game").max_length for model in (Night, Hand, Digest)} == {100}
    longest = Scope.from_key(f"2025-01-01/2025-12-31/{'g' * 100}/{10**15}")
    assert len(longest.key) <= Report._meta.get_field("scope").max_length
