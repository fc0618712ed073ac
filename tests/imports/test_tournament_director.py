import json
from decimal import Decimal

import pytest

from games.formats.errors import FileError
from games.formats.text import decode
from tests.corpus import corpus
from tests.imports.seen import seen
from tests.imports.sheets import SAMPLES, read
from tests.story import Story
from tracker.clubs.errors import ConflictError
from tracker.imports import services
from tracker.imports.preview import Preview
from tracker.imports.readers.js_literal import parse_literal
from tracker.imports.readers.tournament_director import parse_tournament
from tracker.nights.sheet import NightSheet
from tracker.tournaments.state import TournamentState

FRIDAY = (SAMPLES / "friday.tdt").read_text("utf-8")
REAL = [
    "Lindvik_20250823",
    "Lindvik_Invitational_20210710",
    "ORF_Poker_20180509",
    "ORF_Poker_20191121",
    "ORF_Poker_20231012",
]


def real(name):
    expected = json.loads(corpus("tournament-director/expected.json").read_text("utf-8"))["files"][f"{name}.tdt"]
    return corpus(f"tournament-director/{name}.tdt").read_bytes(), expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_tournament_has_its_places_rebuys_knockouts_and_prizes(encoding):
    (item,) = read(FRIDAY.encode(encoding), "any name").items
    assert [(each.name, each.place, len(each.buy_ins), each.knockouts) for each in item.tournament.entrants] == [
        ("Ana", 1, 1, 2),
        ("Ben", 2, 2, 1),
        ("Zoë", 3, 1, 1),
    ]
    assert ([row.net for row in item.sittings], item.label) == ([33, -13, -20], 'Made-up "Friday"')


def test_a_shared_prize_loses_no_cent():
    shared = FRIDAY.replace('63, AwardedToPlayers: ["id-a"]', '10, AwardedToPlayers: ["id-a", "id-b", "id-z"]')
    assert [each.prize for each in parse_tournament(shared).entrants] == list(map(Decimal, ["3.34", "30.33", "3.33"]))


def test_two_entrants_are_not_suggested_as_one_person(story):
    files = [("friday.tdt", FRIDAY.replace('"Ben"', '"Anabel"').encode()), ("cash.csv", b"Name,Net\nAnna,5\nCy,-5\n")]
    preview = Preview.of(services.upload(story.by, [(f"2025-01-03 {name}", data) for name, data in files]))
    suggestions = {each.nickname: each.suggestions for each in preview.nicknames_with_suggestions}
    assert (suggestions["Anabel"], suggestions["Anna"][0]) == ([], ("Ana", "similar spelling"))


def test_literals():
    text = (
        """{a: [1, -2.5e1, 'x\\u00e9\\ud83d\\ude00\\n', true, undefined,], "b c": new A.B({}), 3: Map.from([[1, 2]])}"""
    )
    assert parse_literal(text) == {"a": [1, -25, "xé😀\n", True, None], "b c": {}, "3": [[1, 2]]}


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("undefined", "alert(1)", "Line 2, column 112: “alert” is not part"),
        ("undefined", "1 + 1", "“\\+” is not part"),
        ("undefined", "[" * 200, "limit of 100 levels"),
        ("]})})}", "", "cut short"),
        ("StartTime: 1741978800000", "StartTime: 0", "template"),
        ("Amount: 10", "Amount: -10", "Ana, Amount is not an amount"),
        ('"Ben"', '"ana"', "Two of its players"),
        ('AwardedToPlayers: ["id-b"]', 'AwardedToPlayers: ["id-d"]', "did not buy in"),
    ],
    ids=lambda text: text[:20],
)
def test_code_and_damage_are_refused(old, new, why):
    with pytest.raises(FileError, match=why):
        read(FRIDAY.replace(old, new))


@pytest.mark.parametrize("name", REAL)
def test_real_tournaments(name):
    data, expected = real(name)
    played = parse_tournament(decode(data)[0])
    assert (played.title, f"{played.began:%FT%TZ}", played.finished) == tuple(
        expected[key] for key in ("title", "start_utc", "finished")
    )
    assert (played.rake, played.bounties, list(played.prizes_by_place)) == tuple(
        expected[key] for key in ("rake", "bounty_chips", "prizes_by_place")
    )
    assert {
        each.name: (each.place, len(each.buy_ins) - 1, len(each.add_ons), each.paid_in, each.prize, each.knockouts)
        for each in played.entrants
    } == {
        each["name"]: (
            each["place"],
            each["rebuys"],
            each["add_ons"],
            each["paid_in"],
            each["prize"] or 0,
            each["knockouts"],
        )
        for each in expected["players"]
    }


def test_real_tournaments_are_booked_once_and_stay_open_where_the_prizes_differ(db):
    story, files = Story(owner="The host", currency="SEK"), {name: real(name) for name in REAL}
    batch = services.upload(story.by, [(name, data) for name, (data, _) in files.items()])
    nights = {str(night.date): night for night in services.nights_of(services.confirm(story.by, batch, paid=False))}
    finished = [expected for _, expected in files.values() if expected["finished"]]
    assert nights.keys() == {each["date"] for each in finished}
    for each in finished:
        night, gap = nights[each["date"]], each["paid_in_less_rake_and_prizes"] + each["rake"]
        assert (night.is_open, abs(NightSheet(night).gap)) == (bool(gap), 100 * abs(gap))
        assert len(TournamentState(night.tournament).placings) == each["entrants"]
    seen(story)
    with pytest.raises(ConflictError, match="already in the book"):
        services.confirm(story.by, services.upload(story.by, [("again", files[REAL[0]][0])]), paid=False)
