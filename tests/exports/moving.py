"""Moving a club through its file, and what a host should see the same afterwards."""

import gzip
import io
import json

from tests.stats.test_reports import board
from tests.story import Story
from tracker.clubs.writes import Actor
from tracker.exports.club_file.reader import import_club_file
from tracker.exports.club_file.writer import write_club_file
from tracker.nights.feed import words
from tracker.nights.sheet import NightSheet


def rows_of(by):
    return [json.loads(line) for line in gzip.open(write_club_file(by))]


def file_of(rows):
    return io.BytesIO("".join(json.dumps(row) + "\n" for row in rows).encode())


def as_seen(story):
    nights = [NightSheet(night) for night in story.club.nights.order_by("pk")]
    return {
        "balances": story.balances,
        "results": story.results,
        "plan": story.plan,
        "league": [{**row, "player": str(row["player"]), "link": ""} for row in board(story).league],
        "statements": {player.name: story.statement(player.name) for player in story.club.players.all()},
        "feeds": [
            [(words(e, sheet), e.at, e.latest_note, str(e.logged_by)) for e in sheet.entries] for sheet in nights
        ],
        "hands": [
            (h.night.date, h.verdict, h.pot, h.fingerprint, sorted(map(str, h.players.all())))
            for h in story.club.hands.all()
        ],
    }


def moved(file):
    story = Story(owner="Newcomer")
    story.by = Actor.of(story.owner, import_club_file(story.owner, file).pk)
    story.club = story.by.club
    return story
