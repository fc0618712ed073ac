import gzip
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games import Blinds, Holdem, parse_cards
from tests.corpus import ROOT
from tests.exports.busy import busy_club
from tests.exports.moving import as_seen, moved, rows_of
from tests.meanwhile import interrupted
from tests.story import Story, api_of, browser_of, ledger
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import User
from tracker.clubs.writes import Actor
from tracker.exports.club_file import lines
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.club_file.schema import ROW_TYPES
from tracker.exports.club_file.writer import write_club_file
from tracker.hands.services import live
from tracker.imports import services as imports
from tracker.imports.models import ImportedPlayer
from tracker.nights.services import dealing, seating
from tracker.nights.sheet import NightSheet


@pytest.fixture
def busy(story):
    Story(owner="Olga").played(Olga=1, Otto=-1)  # so that no id is the same after the move by luck
    return busy_club(story)


def test_a_moved_club_has_the_same_balances_history_and_stats(busy):
    assert {row.get("row") for row in rows_of(busy.by)} >= set(ROW_TYPES)
    there = moved(write_club_file(busy.by))
    assert as_seen(there) == as_seen(busy)
    assert [row["row"] for row in rows_of(there.by)[1:]] == [row["row"] for row in rows_of(busy.by)[1:]]
    assert "You owe" in browser_of(there.owner).get(there.url("club-home")).text
    assert not any(user.has_usable_password() for user in User.objects.filter(username__startswith="moved-"))
    with pytest.raises(RefusedError, match="already in the book"):
        imports.confirm(there.by, imports.upload(there.by, [("a.csv", ledger(Ana=500, Benny=-500))]), True, False)
    there.night = there.club.nights.first()
    there.count(Ana=30, Cy=10)
    there.close()
    assert there.results["Cy"] == busy.results["Cy"] - 10


def test_a_moved_club_keeps_how_its_table_was_set_up_and_what_its_imports_made(busy):
    dealing.remember_game(busy.by, busy.night, "splits", {"targets": ["5.5", "21.5"], "ante": 25})
    seating.change_night(busy.by, busy.night, every_hand=True)
    dealing.draw_dealer(busy.by, busy.night)
    busy.club.hand_batches.update(problems=["h, hand 7: It is cut short."])

    def setup(club):
        night = club.nights.latest("pk")
        return {
            "settings": night.game_settings["splits"],
            "every hand": night.every_hand,
            "draw": {player.name: card for player, card in NightSheet(night).turned},
            "new players": [str(each) for each in ImportedPlayer.objects.filter(club=club).order_by("player__key")],
            "hand import": list(club.hand_batches.values_list("percent", "problems")),
        }

    before = setup(busy.club)
    assert all(before.values())
    assert setup(moved(write_club_file(busy.by)).club) == before


def test_it_moves_through_the_page_and_the_api_packed_or_resaved(busy):
    packed = b"".join(browser_of(busy.owner).get(busy.url("export-club")).streaming_content)
    resaved = gzip.decompress(packed).decode().replace("\n", "\r\n\r\n").encode("utf-16")
    user = User.objects.create(username="new", name="New")
    assert browser_of(user).send("/clubs/import/", {"file": SimpleUploadedFile("c", packed)}).status_code == 302
    answer = api_of(user).post("/api/v1/clubs/import/", {"file": SimpleUploadedFile("c", resaved)}, format="multipart")
    assert answer.json()["name"] == "Fridays"
    assert [member.club.entries.count() for member in user.memberships.all()] == [busy.club.entries.count()] * 2


def test_only_your_own_unshown_cards_are_in_the_file(story):
    night = story.start("Ana Ben")
    deal = live.Deal(Holdem(), dict.fromkeys(night.seats.all(), 2000), Blinds(25, 50))
    hand = live.finish(story.by, live.act(story.by, live.begin(story.by, night, deal), "fold"), True)
    for seat, pk in enumerate(hand.record["player_ids"]):
        cards = "AsAh" if pk == story.by.player_id else "7c2d"
        hand.record["actions"]["actions"].insert(2, ["deal", seat, 0, "".join(map(str, parse_cards(cards)))])
    hand.save()
    text = json.dumps(rows_of(story.by))
    assert ("AsAh" in text, "7c2d" in text) == (True, False)


def test_a_hand_that_new_players_play_during_an_export_is_whole_in_the_next_file_only(transactional_db):
    story = Story()

    def play():
        night = story.start("Ben Cy")
        deal = live.Deal(Holdem(), dict.fromkeys(night.seats.all(), 2000), Blinds(25, 50))
        live.finish(story.by, live.act(story.by, live.begin(story.by, night, deal), "fold"), True)

    exporter = Actor.of(story.owner, story.club.pk)
    during = moved(interrupted(lambda: write_club_file(exporter), play, before_query=3))
    assert (during.club.players.count(), during.club.nights.count(), during.club.hands.count()) == (1, 0, 0)
    there = moved(write_club_file(exporter))
    assert sorted(player.name for player in there.club.hands.get().players.all()) == ["Ben", "Cy"]


def test_a_file_that_unpacks_to_too_much_is_refused(story, monkeypatch):
    monkeypatch.setattr(lines, "MAX_UNPACKED", 2**20)
    bomb = gzip.compress(json.dumps(rows_of(story.by)[0]).encode() + b"\n" * 2**21)
    for data, message in (
        (bomb, "past the limit of 1 MB"),
        (write_club_file(story.by).read()[:-30], "damaged or cut short"),
    ):
        with pytest.raises(RefusedError, match=message):
            import_club_file(story.owner, io.BytesIO(data))


def test_the_manual_names_every_row_and_field():
    manual = (ROOT / "docs" / "exporting.md").read_text("utf-8").splitlines()
    for name, row_type in ROW_TYPES.items():
        line = next(line for line in manual if line.startswith(f"| `{name}` |"))
        assert [key.name for key in row_type.keys if f"`{key.name}`" not in line] == []
