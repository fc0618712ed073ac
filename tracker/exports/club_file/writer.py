"""Exporting a whole club to one file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date, time
from tempfile import TemporaryFile
from typing import IO, Any

from django.db.models import Q

from tracker.clubs.models import Club, Role, User
from tracker.clubs.roster import Roster
from tracker.clubs.snapshots import snapshot
from tracker.clubs.writes import Actor
from tracker.exports.club_file import schema
from tracker.exports.club_file.declarations import Exporting, Row, RowType


def write_club_file(by: Actor) -> IO[bytes]:
    """The file, open at its start."""
    by.require(Role.OWNER)
    out = TemporaryFile()  # noqa: SIM115 - the response closes it
    with snapshot(), gzip.GzipFile(fileobj=out, mode="wb", compresslevel=6, filename="") as packed:
        by.club.refresh_from_db()
        for row in _rows(Exporting(by.club, Roster(by.club), by.player_id)):
            packed.write(json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=_as_text).encode() + b"\n")
    out.seek(0)
    return out


def _as_text(value: date | time | bytes | memoryview) -> str:
    return value.isoformat() if isinstance(value, date | time) else b64encode(value).decode()


def _rows(exporting: Exporting) -> Iterator[Row]:
    yield {"format": schema.FORMAT, "version": schema.VERSION, "own_player": exporting.own_player_id}
    count = 0
    for row_type in schema.ROW_TYPES.values():
        for each in _objects(row_type, exporting):
            row = {"row": row_type.name, "id": each.pk}
            for key in row_type.keys:
                if key.dump:
                    row[key.name] = key.dump(each, exporting)
                else:
                    row[key.name] = getattr(each, row_type.field_of(key).attname)
            count += 1
            yield row
    yield {"row": "end", "rows": count}


def _objects(row_type: RowType, exporting: Exporting) -> Iterable[Any]:
    if row_type.select:
        return row_type.select(exporting)
    if row_type.model is User:
        return _users_referred_to(exporting.club)
    objects = row_type.model.objects.filter(row_type.only, **{row_type.club_lookup: exporting.club.pk})
    found: Iterable[Any] = objects.order_by("pk").prefetch_related(*row_type.prefetch).iterator(1000)
    return found


def _users_referred_to(club: Club) -> Iterable[User]:
    referred_to = Q(pk=None)
    for row_type in schema.ROW_TYPES.values():
        for key in row_type.keys:
            if not key.dump and row_type.field_of(key).related_model is User:
                objects = row_type.model.objects.filter(**{row_type.club_lookup: club.pk})
                referred_to |= Q(pk__in=objects.values(key.field_name))
    return User.objects.filter(referred_to).order_by("pk")
