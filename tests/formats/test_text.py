"""Every reader turns bytes into text in the same way."""

import io

import pytest

from games.formats import read_hands
from games.formats.streams import BLOCK
from games.formats.text import Decoder, decode, encoding_named
from tests.formats.reading import SAMPLES
from tests.imports.sheets import LONG, read
from tracker.cli import main


def names_in_hands(data, **options):
    return [found.history.names for found in read_hands(io.BytesIO(data), **options)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Дмитрий", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251")),
        *((each, "cp1252") for each in ("Zoë", "José", "Björn", "Søren", "François", "Åsa", "O’Neil")),
    ],
)
def test_a_name_survives_in_a_sheet_and_in_a_hand_history(name, encoding):
    assert read(LONG.replace("Zoë", name).encode(encoding)).items[0].sittings[2].nickname == name
    assert name in names_in_hands(SAMPLES["stars.txt"].replace("B.én", name).encode(encoding))[0]


def test_an_encoding_that_is_not_detected_can_be_chosen():
    part = read(LONG.replace("Zoë", "Łukasz").encode("cp1250"), encoding=encoding_named("Windows-1250"))
    assert (part.items[0].sittings[2].nickname, part.encoding, part.notes) == ("Łukasz", "cp1250", [])
    assert "美咲" in names_in_hands(SAMPLES["stars.txt"].replace("B.én", "美咲").encode("cp932"), encoding="cp932")[0]


@pytest.mark.parametrize("name", ["rot13", "zip", "klingon", "\0"])
def test_only_a_listed_encoding_can_be_chosen(name):
    with pytest.raises(ValueError, match="is not one of utf-8"):
        encoding_named(name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_and_on_the_edge_of_a_block(encoding):
    text = "a" * (4 * BLOCK - 3) + "Zoë and José\n"
    data = text.encode(encoding)
    assert "".join(Decoder().decode(data[start : start + BLOCK] for start in range(0, len(data), BLOCK))) == text
    assert decode(data) == (text, encoding)


@pytest.mark.parametrize("name", ["Zoë", "Chloé", "£5"])
def test_a_long_file_with_one_accent_is_read_wherever_the_accent_falls(name):
    for padding in range(64):
        text = "2025-03-14,Ana,20,35\n" * 200 + " " * padding + f"2025-03-14,{name},20,5\n"
        assert decode(text.encode("cp1252")) == (text, "cp1252")


def test_a_stray_nul_is_not_reported_as_another_encoding():
    assert read(LONG.replace("Zoë", "Zoe\0")).notes == []


def test_verify_and_settle_take_an_encoding(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tracker.cli.set_up_output", lambda: None)
    for command, text in [("verify", SAMPLES["stars.txt"].replace("B.én", "Zoë")), ("settle", LONG)]:
        (tmp_path / command).write_bytes(text.replace("Zoë", "Łukasz").encode("cp1250"))
        assert main([command, "--encoding", "windows-1250", str(tmp_path / command)]) == 0
        assert "Łukasz" in capsys.readouterr().out
