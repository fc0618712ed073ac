"""The club file covers every model, and can grow without losing the files that were released."""

import gzip
import json
from dataclasses import replace

import pytest
from django.apps import apps

from tests.corpus import ROOT
from tests.exports.moving import rows_of
from tracker.clubs.models import User
from tracker.clubs.writes import Actor
from tracker.exports.club_file import schema
from tracker.exports.club_file.declarations import Key
from tracker.exports.club_file.reader import import_club_file

RELEASED_FILES = sorted((ROOT / "tests" / "frozen").glob("v*/**/*.jsonl.gz"))


def coverage_faults():
    """Each model or field that is undeclared, declared twice, or declared but does not exist."""
    left_out = {what: reason for section in schema.SECTIONS for what, reason in section.left_out.items()}
    declared = {}
    for row_type in schema.ROW_TYPES.values():
        names = declared.setdefault(row_type.model, ["club"] if row_type.club_lookup == "club" else [])
        names += " ".join(fields for fields, reason in row_type.left_out.items() if reason).split()
        for key in row_type.keys:
            if key.embeds:
                declared |= {model: fields.split() for model, fields in key.embeds.items()}
            else:
                names.append(key.field_name)
    faults = []
    for model in apps.get_models():
        meta = model._meta
        if not model.__module__.startswith("tracker."):
            continue
        if (model in declared) == bool(left_out.get(model) or left_out.get(meta.app_label)):
            faults.append(meta.label)
        elif model in declared:
            fields = {field.name for field in (*meta.fields, *meta.many_to_many) if not field.auto_created}
            names = declared[model]
            wrong = (fields ^ set(names)) | {name for name in names if names.count(name) > 1}
            faults += [f"{meta.label}.{name}" for name in sorted(wrong)]
    return faults


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    assert coverage_faults() == [], "Declare each of these once, in tracker/exports/club_file/rows/."


def test_a_forgotten_model_or_field_is_noticed(monkeypatch):
    before, night = set(coverage_faults()), schema.ROW_TYPES["night"]
    forgetful = replace(night, keys=[key for key in night.keys if key.name != "game_settings"])
    monkeypatch.setattr(schema, "ROW_TYPES", schema.ROW_TYPES | {"night": forgetful})  # a copy: the order matters
    del schema.ROW_TYPES["season"]
    assert set(coverage_faults()) - before == {"nights.Night.game_settings", "stats.Season"}


def test_a_new_key_must_say_what_older_files_hold():
    with pytest.raises(TypeError, match="needs `older`"):
        Key("motto", since=2)


@pytest.mark.parametrize("path", RELEASED_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_file_still_opens_when_the_next_version_adds_a_field(path, db, monkeypatch):
    next_version, table = schema.VERSION + 1, schema.ROW_TYPES["table"]
    added = Key("revision", field="changed", since=next_version, older=-7)
    monkeypatch.setattr(schema, "VERSION", next_version)
    monkeypatch.setitem(schema.ROW_TYPES, "table", replace(table, keys=[*table.keys, added]))
    user = User.objects.create(username="new", name="New")
    with path.open("rb") as file:
        club = import_club_file(user, file)

    old = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    new = rows_of(Actor.of(user, club.pk))
    assert new[0]["version"] == next_version
    assert {row["revision"] for row in new[1:] if row["row"] == "table"} == {-7}
    assert sorted(row["row"] for row in new[1:]) == sorted(row["row"] for row in old[1:])
