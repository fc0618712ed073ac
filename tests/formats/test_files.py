"""Whatever the format: encodings, packing, broken hands and limits."""

import csv
import gzip
import io
import random
import zipfile

import openpyxl
import pytest

from games.formats import FileError, archives, pokernow, read_hands
from tests.formats import fuzz
from tests.formats.reading import NETS, SAMPLES, edited, found_in, nets


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


WAYS = {
    "plain": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped(a=text, notes="milk"),
    "gzip in a zip": lambda text: zipped(a=gzip.compress(text.encode())),
}
LOG = list(csv.reader(io.StringIO(SAMPLES["log.csv"])))
STARS = [[line] for line in SAMPLES["stars.txt"].splitlines()]
RESAVED = {
    "semicolons": as_csv(LOG, delimiter=";"),
    "a title, and columns moved": as_csv([["Friday"], [], *(row[::-1] for row in LOG)]),
    "oldest first": as_csv([LOG[0], *LOG[:0:-1]]),
    "sorted by entry": as_csv([LOG[0], *sorted(LOG[1:])]),
    "order rounded": as_csv([LOG[0], *([entry, "3/8/2025 2:15", "1.7414E+14"] for entry, _, _ in LOG[1:])]),
    "order rounded, oldest first": as_csv([LOG[0], *([entry, "", "174140000000000"] for entry, _, _ in LOG[:0:-1])]),
    "formulas guarded": SAMPLES["log.csv"].replace("-- starting", "'-- starting").replace("-- ending", "=-- ending"),
    "read as Windows-1252": SAMPLES["log.csv"].encode().decode("cp1252"),
    "workbook": workbook([LOG[0], *([entry, at, int(order)] for entry, at, order in LOG[1:])]),
    "text in a workbook": workbook(STARS),
    "curly apostrophes": SAMPLES["stars.txt"].replace("'", "’"),
    "text saved as CSV": as_csv(STARS),
    "Windows-1252 text": SAMPLES["stars.txt"].replace("$", "€").encode("cp1252"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_hand_however_it_is_saved(name, way):
    (found,) = found_in(WAYS[way](SAMPLES[name]))
    assert found.number in ("17", "17-1")  # Poker Mavens adds the hand's place at its table
    assert (found.judge().verdict, found.judge().warnings, nets(found)) == ("verified", (), NETS)


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_that_went_through_a_spreadsheet(way):
    (found,) = found_in(RESAVED[way])
    assert (found.judge().verdict, nets(found)) == ("verified", NETS)


@pytest.mark.parametrize(
    ("name", "damage", "why"),
    [
        ("hand.phh", ("'p2 cbr 5',", "'p2 cbr 5"), "Line 27: It is not TOML"),
        ("hand.phh", ("p2 cbr 5", "p2 bets"), "Line 18: “p2 bets” is not an action"),
        ("hand.phh", ("p2 cbr 5", "p9 cbr 5"), "Line 18: There is no player 9"),
        ("hand.ohh", ('"Flop",', '"Flop"'), "Line 43: It is not JSON"),
        ("stars.txt", ("[Js]", "[Jx]"), "Line 50: “Jx” is not a card"),
        ("stars.txt", ("bets $5", "bets $50"), "Line 33: B.én bets 50.00, but has only 15.90"),
    ],
)
def test_a_broken_hand_names_its_line_and_the_others_are_read(name, damage, why):
    hands = [SAMPLES[name], edited(name, damage), SAMPLES[name]]
    text = "".join(f"[{place}]\n{hand}" if name == "hand.phh" else hand for place, hand in enumerate(hands))
    rulings = [found.judge() for found in found_in(text)]
    assert [ruling.verdict for ruling in rulings] == ["verified", "invalid", "verified"]
    assert rulings[1].reason.startswith(why)


@pytest.mark.parametrize("name", ["hand.phh", "hand.ohh", "stars.txt"])
def test_a_long_file_is_read_a_block_at_a_time(name):
    file = io.BytesIO("".join(f"[{n}]\n" * (name == "hand.phh") + SAMPLES[name] for n in range(1000)).encode())
    hands = read_hands(file)
    assert nets(next(hands)) == NETS
    assert file.tell() < len(file.getvalue()) / 2
    assert [found.judge().verdict for found in hands] == ["verified"] * 999


REFUSED = {
    "It is empty": b"",
    "It is not PHH": bytes(range(256)) * 9,
    "a PokerNow ledger": b"player_nickname,net\nAna,0\n",
    "It has no hands": b"entry,at,order\n",
    "damaged or cut short": gzip.compress(SAMPLES["stars.txt"].encode())[:200],
    "with no new hand": gzip.compress(SAMPLES["stars.txt"].encode() + b"\n" * 2**22),
    "archives inside archives": zipped(a=zipped(b=zipped(c=zipped(d=SAMPLES["hand.phh"])))),
    "span more than": workbook([["entry"], *[[]] * 9000, {700: "far"}]),
}


@pytest.mark.parametrize("why", REFUSED)
def test_a_file_that_cannot_be_used_says_why(why):
    with pytest.raises(FileError, match=why):
        found_in(REFUSED[why])


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped(a=data)])
def test_what_an_archive_unpacks_to_is_limited(monkeypatch, pack):
    monkeypatch.setattr(archives, "MAX_UNPACKED_TEXT", 200_000)
    with pytest.raises(FileError, match="unpacks to more than"):
        found_in(pack(SAMPLES["stars.txt"].encode() * 400))


def test_a_log_past_its_limit_is_refused_before_any_hand(monkeypatch):
    monkeypatch.setattr(pokernow, "MAX_TEXT", 1000)
    with pytest.raises(FileError, match="for a PokerNow log"):
        next(read_hands(io.BytesIO(SAMPLES["log.csv"].encode())))


@pytest.mark.slow
@pytest.mark.parametrize("target", ["phh", "pokerstars", "pokernow", "ohh", "archives", "ledger", "showdown"])
def test_a_short_seeded_run_of_the_fuzzer(target):
    (check, inputs), rng = fuzz.seeds()[target], random.Random(1)
    for _ in range(300):
        check(fuzz.reworded(rng.choice(inputs), rng))
