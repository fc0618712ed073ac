"""Importing a club file as a new club. Nothing in the file is trusted."""

from copy import deepcopy
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from tracker.clubs import services as clubs
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import Club, Player, Role, User
from tracker.clubs.writes import Actor, IdempotencyKey, run_once
from tracker.exports.club_file.declarations import Importing, Key, Row, RowType
from tracker.exports.club_file.lines import read_rows, refusal
from tracker.exports.club_file.schema import ROW_TYPE_OF, ROW_TYPES, SECTIONS
from tracker.exports.club_file.validation import checked, require

_BATCH_SIZE = 500
_BAD_VALUE = (RefusedError, ValidationError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


def import_club_file(user: User, file: IO[bytes], key: IdempotencyKey | None = None) -> Club:
    """The user becomes the new club's owner."""
    for _ in read_rows(file):  # refuse a truncated file before taking a lock that others would wait for
        pass
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        return run_once(user, key, lambda: _import(user, file))


def _import(user: User, file: IO[bytes]) -> Club:
    clubs.check_room_for_a_club(user)
    rows = read_rows(file)
    line, heading = next(rows)
    importing = Importing(user, heading["version"])
    try:
        for line, row in rows:
            try:
                _read_row(row, importing)
            except _BAD_VALUE as error:
                why = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
                raise refusal(f"This {row.get('row')!s:.20} cannot be used. {why:.200}", line) from None
        importing.flush()
    except (IntegrityError, DataError):
        raise refusal("A row here, or just above, repeats or contradicts another.", line) from None
    if not importing.ids["club"]:
        raise refusal("The file has no club in it.")
    try:
        for section in SECTIONS:
            if section.audit:
                section.audit(importing)
        _hand_to_owner(importing, heading.get("own_player"))
    except (RefusedError, ValueError) as error:
        raise refusal(str(error)) from None
    return importing.club


def _hand_to_owner(importing: Importing, own_player: object) -> None:
    club, player = importing.club, None
    if isinstance(own_player, int) and own_player in importing.ids["player"]:
        player = Player.objects.get(pk=importing.ids["player"][own_player])
    club.memberships.create(user=importing.user, role=Role.OWNER, player=player)
    # Saving the settings through their services validates them, and queues the jobs for the plan and the reports.
    by = Actor(club, importing.user)
    clubs.change_chip_set(by, club.chip_set)
    clubs.change_house_rules(by, club.house_rules, club.house_notes)


def _read_row(row: Row, importing: Importing) -> None:
    require(row.get("row") in ROW_TYPES, "That is no kind of row that this site knows.")
    row_type, file_id = ROW_TYPES[row["row"]], row.get("id")
    require((row_type.model is Club) != bool(importing.ids["club"]), "The club comes first, and once.")
    if row_type.name != importing.row_type or len(importing.unsaved) >= _BATCH_SIZE:
        importing.flush()
    importing.row_type = row_type.name
    is_new = file_id not in importing.ids[row_type.name] and file_id not in importing.unsaved
    require(isinstance(file_id, int) and is_new, "Its id is not new.")

    new = row_type.model()
    if row_type.club_lookup == "club":
        new.club = importing.club
    for key in row_type.keys:
        _load(new, row_type, key, _stored_value(row, key, importing.version), importing)
    if row_type.check:
        row_type.check(new, importing)
    importing.unsaved[row["id"]] = new
    if isinstance(new, Club):
        importing.club = new
        importing.flush()


def _stored_value(row: Row, key: Key, version: int) -> Any:
    if version < key.since:
        return key.older(row) if callable(key.older) else deepcopy(key.older)
    require(key.name in row, f"It has no {key.name}.")
    return row[key.name]


def _load(new: Any, row_type: RowType, key: Key, value: Any, importing: Importing) -> None:
    if key.load:
        key.load(new, value, importing)
        return
    field = row_type.field_of(key)
    if field.is_relation and not (value is None and field.null):
        setattr(new, field.attname, importing.new_id(ROW_TYPE_OF[field.related_model], value))
    else:
        setattr(new, field.attname, checked(field, value, key.name))
