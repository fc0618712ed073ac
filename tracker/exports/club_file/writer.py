"""A whole club, out to one file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from tempfile import TemporaryFile
from typing import IO, Any

from django.db import transaction
from django.db.models import Q

from games import History
from games.play.replay import as_seen_by
from tracker.clubs.models import Club, Player, Role, User
from tracker.clubs.roster import Roster
from tracker.clubs.writes import Actor, lock_club
from tracker.exports.club_file.schema import FORMAT, ROW_TYPES, VERSION, RowType
from tracker.hands.records import Record
from tracker.ledger.models import Entry


def write_club_file(by: Actor) -> IO[bytes]:
    """The file, open at its start. Writers wait only if one of them spoils a first try."""
    by.require(Role.OWNER)
    by.club.refresh_from_db()
    out = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        _write(by, out)
        whole = Club.objects.filter(pk=by.club.pk, version=by.club.version).exists()
    except KeyError:  # a player who was added meanwhile
        whole = False
    if not whole:
        with transaction.atomic():
            lock_club(by.club)
            _write(by, out)
    return out


def _write(by: Actor, out: IO[bytes]) -> None:
    out.seek(0)
    out.truncate()
    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=6, filename="") as packed:
        for row in _rows(by):
            packed.write(json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=_as_text).encode() + b"\n")
    out.seek(0)


def _as_text(value: date | bytes | memoryview) -> str:
    return value.isoformat() if isinstance(value, date) else b64encode(value).decode()


def _rows(by: Actor) -> Iterator[dict[str, Any]]:
    roster = Roster(by.club)
    yield {"format": FORMAT, "version": VERSION, "own_player": by.player_id}
    count = 0
    for name, part in ROW_TYPES.items():
        fields = part.fields
        for each in _objects(by.club, roster, part):
            row = {"row": name, "id": each.pk} | {field.name: getattr(each, field.attname) for field in fields}
            if name == "entry":
                postings = sorted(each.postings.all(), key=lambda posting: posting.pk)
                row["postings"] = [[posting.account, posting.player_id, posting.amount] for posting in postings]
            elif name == "hand":
                row["record"] = _as_seen(Record.from_json(each.record), roster, by.player_id).as_json()
            count += 1
            yield row
    yield {"row": "end", "rows": count}


def _objects(club: Club, roster: Roster, part: RowType) -> Iterable[Any]:
    if part.model is Player:

        def merges(player: Player) -> int:
            return 1 + merges(roster.everyone[player.merged_into_id]) if player.merged_into_id else 0

        return sorted(roster.everyone.values(), key=lambda player: (merges(player), player.pk))
    if part.model is User:
        named = Q(pk=None)
        for other in ROW_TYPES.values():
            for field in (field for field in other.fields if field.related_model is User):
                named |= Q(pk__in=other.model.objects.filter(**{other.club: club.pk}).values(field.name))
        return User.objects.filter(named).order_by("pk")
    rows = part.model.objects.filter(part.only, **{part.club: club.pk}).order_by("pk")
    found: Iterable[Any] = (rows.prefetch_related("postings") if part.model is Entry else rows).iterator(1000)
    return found


def _as_seen(record: Record, roster: Roster, viewer: int | None) -> Record:
    """Hole cards that were never shown leave the site only with their holder."""
    if not isinstance(record.hand, History):
        return record
    own = [seat for seat, pk in enumerate(record.player_ids) if viewer and roster[pk] == roster[viewer]]
    return replace(record, hand=as_seen_by(record.hand, own))
