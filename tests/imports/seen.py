"""What a club's users can see, for comparing it before and after an import."""

import gzip
import json

from tests.story import api_of, run_jobs
from tracker.backups.audit import club_faults
from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.exports.club_file.writer import write_club_file
from tracker.exports.spreadsheets import TABLES
from tracker.hands.models import LISTED
from tracker.ledger.queries import tabs
from tracker.nights.models import NOT_DISCARDED


def seen(story, with_jobs=True):
    """All but the record of undone imports. It also audits the club."""
    club = story.club
    if with_jobs:
        run_jobs()
    club.refresh_from_db()
    assert list(club_faults(club)) == []
    api = api_of(story.owner)
    return {
        "clubs": list(Club.objects.values_list("name", flat=True)),
        "players": api.get(f"/api/v1/clubs/{club.pk}/players/").json(),
        "aliases": {key: alias.player_id for key, alias in Roster(club).aliases.items()},
        "nights": list(club.nights.filter(NOT_DISCARDED).values_list("pk", "date", "state", "note")),
        "hands": list(club.hands.filter(LISTED).values_list("pk", "night", "note", "starred")),
        "results": story.results,
        "tabs": tabs(club),
        "sheets": [list(TABLES[name](club).rows) for name in ("nights", "standings")],
        "plan": story.plan if with_jobs else None,
    }


def seen_in_full(story):
    """The same with the whole book, and without letting any job run."""
    rows = [json.loads(line) for line in gzip.decompress(write_club_file(story.by).read()).splitlines()]
    statements = {player.name: story.statement(player.name) for player in Roster(story.club).current}
    return seen(story, with_jobs=False) | {"file": rows[1:], "statements": statements}
