"""Coverage-guided fuzzing of one reader: `python -m tests.formats.fuzz TARGET [libFuzzer's flags]`.

A reader may refuse a file or a hand, and must do nothing else. What it verifies must survive being written as PHH.
"""

import gzip
import io
import json
import random
import re
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

UNITS = [
    re.compile(unit) for unit in (rb".*\n", rb"[\d.]+", rb"[\w-]+", rb'"[^"\n]*", ', rb'"[^"\n]*"', rb"\[[^][]*\]")
]
ODD_VALUES = [
    *b'0 -1 1 2 0.0001 0.5 1e400 inf nan NaN true null [] {} [[]] "" "x" ?? - p0 p3 \xd9\xa3'.split(),
    b"9" * 30,
]


def hands(data):
    from games import HandError
    from games.formats import FileError, read_hands, write_phh

    with suppress(FileError):
        for found in read_hands(io.BytesIO(data)):
            ruling, text = found.judge(), None
            for pot in ruling.outcome.pots if ruling.outcome else ():
                assert all(award.why for award in pot.awards)
            with suppress(HandError):
                text = found.history and write_phh(found.history, found.number)
            if ruling.verdict == "verified":
                (again,) = read_hands(io.BytesIO(text.encode()))
                assert again.judge().verdict == "verified", text
                assert list(again.judge().net.values()) == list(ruling.net.values()), text


def results(data):
    """A ledger or a sheet. Each line of a sheet is either read or named in a note."""
    from games.formats import FileError
    from tracker.imports.readers.duplicates import compare
    from tracker.imports.readers.files import File, items_of, read_files

    with suppress(FileError):
        parts = read_files([File("3_14_25.csv", data), File("3_14_25.csv", data)])
        items = items_of(parts)
        assert all(item.sittings and (item.began is None or item.began.tzinfo) for item in items)
        assert set(compare(parts).repeats) >= {item for item in items if item.part.file == 1}
        for part in parts:
            if part.layout in ("long", "one-night", "opening", "by-player", "splitwise", "spliit") and part.items:
                read = {row.line for item in part.items for row in item.sittings}
                notes = " ".join(note.rpartition(": line")[2] for note in part.notes if note.startswith("Left out"))
                named = {n for a, b in re.findall(r"(\d+)–?(\d*)", notes) for n in range(int(a), int(b or a) + 1)}
                assert {line for line, cells in part.shape.rows if sum(map(bool, cells)) > 1} <= read | named


def ods_content(data):
    """Changing an archive's bytes only breaks its checksum, so this changes what is inside."""
    from tests.imports.sheets import zipped_ods

    results(zipped_ods(data))


def showdown(data):
    from games import HandError, judge
    from games.formats.showdown_json import read_showdown, write_outcome

    try:
        loaded = json.loads(data)
    except (ValueError, RecursionError):
        return
    with suppress(HandError):
        if outcome := judge(read_showdown(loaded)).outcome:
            assert min(write_outcome(outcome)["payouts"].values()) >= 0


def seeds():
    from games.formats import write_phh
    from tests.formats.reading import SAMPLES
    from tests.games.random_play import any_hand
    from tests.imports import sheets

    samples = {name: text.encode() for name, text in SAMPLES.items()}
    played = [hand.record(hand.outcome().payouts) for hand, _ in map(any_hand, map(random.Random, range(40)))]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a", samples["hand.phh"])
    player = {"name": "a", "cards": ["Ah", "Kd"], "contributed": 9, "ante": 1, "dead": 1, "declared": "low"}
    common = {"players": [player, player | {"name": "b", "cards": "2c2d"}], "rake": 1, "paid": {"a": 17}}
    games = [
        {"game": "splits", "targets": [7, "27"], "rules": {"declaring": "declare", "passes": 2}},
        {"game": "holdem", "board": "3c4c5c6d9h", "more_boards": ["3c4c5c6d9s"], "pots_after_rake": [17]},
        {"game": "other", "winners": [{"a": 2}]},
    ]
    made_up = [
        *(sheets.LONG, sheets.BY_PLAYER, sheets.BY_NIGHT, sheets.BUSY_SPLITWISE, sheets.ONE_NIGHT, sheets.OPENING),
        "Game,Day,A,B,C\n1,3 Mar,Ana,20,(5)\n,,Ben,1.200,5\nTotal,,,1220,0\n",
        "14 March 2025\nName,Won,Lost\nAna,5,\nBen,,5\n",
    ]
    with_error = sheets.BY_PLAYER.replace("10", "#REF!")
    header = b"player_nickname,player_id,session_start_at,buy_in,buy_out,stack,net\n"
    return {
        "phh": (hands, [samples["hand.phh"], *(write_phh(record).encode() for record in played)]),
        "pokerstars": (hands, [samples["stars.txt"]]),
        "pokernow": (hands, [samples["log.csv"]]),
        "ggpoker": (hands, [samples["ggpoker.txt"]]),
        "mavens": (hands, [samples["mavens.txt"]]),
        "pokernow-json": (hands, [samples["download.json"]]),
        "ohh": (hands, [samples["hand.ohh"]]),
        "archives": (hands, [gzip.compress(samples["hand.phh"]), packed.getvalue()]),
        "ledger": (
            results,
            [header + b"a,id1,2025-03-01T03:00:00Z,20,,25.5,5.5\nb,id2,3/14/2025 9:00 PM,20,9,0,-11\n"],
        ),
        "sheet": (results, [text.encode() for text in (*made_up, *(each.replace(",", ";") for each in made_up))]),
        "grids": (results, [path.read_bytes() for path in sheets.SAMPLES.glob("*.csv")]),
        "donkhouse": (results, [(sheets.SAMPLES / "donkhouse.csv").read_bytes()]),
        "spliit": (results, [(sheets.SAMPLES / "spliit-export.csv").read_bytes()]),
        "tournament": (results, [(sheets.SAMPLES / "friday.tdt").read_bytes()]),
        "ods": (ods_content, [zipfile.ZipFile(io.BytesIO(sheets.ods({"A": with_error}))).read("content.xml")]),
        "workbooks": (results, [sheets.xls({"A": with_error}), sheets.xlsx({"A": with_error})]),
        "showdown": (showdown, [json.dumps(game | common).encode() for game in games]),
    }


def reworded(data, rng):
    """Changing bytes mostly breaks the syntax. Changing whole words, lines and list items gets past it."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        unit = rng.choice(UNITS)
        if found := list(unit.finditer(data)):
            one, other = rng.choice(found), rng.choice(found)[0]
            new = rng.choice([b"", other, other + one[0], rng.choice(ODD_VALUES)])
            data = data[: one.start()] + new + data[one.end() :]
    return data


def main(target, *flags):
    import atheris

    with atheris.instrument_imports(include=["games", "tracker"]):
        import games.formats
        import games.formats.mavens
        import games.formats.pokernow_json
        import games.formats.pokerstars
        import games.formats.showdown_json  # noqa: F401
        import tracker.imports.readers.files  # noqa: F401

    def mutate(data, most, seed):
        return reworded(data, random.Random(seed))[:most] if seed % 5 else atheris.Mutate(data, most)

    check, inputs = seeds()[target]
    folder = Path(tempfile.mkdtemp(prefix="homegame-fuzz-"))
    for place, data in enumerate(inputs):
        (folder / str(place)).write_bytes(data)
    atheris.Setup([sys.argv[0], str(folder), *flags], check, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
