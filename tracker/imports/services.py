from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from games.formats.errors import FileError
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Club, Player, Role
from tracker.clubs.names import name_key, tidy_name
from tracker.clubs.roster import Roster
from tracker.clubs.services import archive, player_named
from tracker.clubs.validation import MAX_NOTE, checked_name
from tracker.clubs.writes import Actor, writes
from tracker.hands.models import LISTED
from tracker.imports.models import Answer, Batch, Booking, Source, Stage, Tally
from tracker.imports.preview import Preview, PreviewItem
from tracker.imports.readers.choices import KINDS, Choices, Kind
from tracker.imports.readers.files import File, read_files
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.sources import read_sources
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Entry, Sharing, Table
from tracker.ledger.queries import in_force
from tracker.money.amounts import AmountError, to_minor
from tracker.nights.models import NOT_DISCARDED, Night, State
from tracker.nights.services.closing import Sitting, book_night, close, discard
from tracker.nights.sheet import NightSheet

_PREVIEW_LIFE = timedelta(days=2)

Upload = tuple[str, bytes]


def upload(by: Actor, files: Sequence[Upload]) -> Batch:
    """Store the files for a preview. They are read first, so that the club is not locked meanwhile."""
    named = [File(tidy_name(name), data) for name, data in files]
    try:
        return store_files(by, named, read_files(named))
    except FileError as error:
        raise RefusedError(str(error), "files") from None


@writes(Role.SCORER)
def store_files(by: Actor, files: Sequence[File], parts: Sequence[ParsedSheet]) -> Batch:
    """Store files that have been read, with the choices that they were read by."""
    by.club.batches.filter(stage=Stage.PREVIEW, made_at__lt=timezone.now() - _PREVIEW_LIFE).delete()
    batch = Batch.objects.create(club=by.club, made_by=by.user)
    sources = [Source(batch=batch, name=file.name, content=file.data) for file in files]
    for part in parts:
        if part.choices != Choices():
            sources[part.file].choices[str(part.sheet)] = part.choices.as_json()
    Source.objects.bulk_create(sources)
    return batch


def _require_preview(batch: Batch) -> None:
    if batch.stage != Stage.PREVIEW:
        raise ConflictError("This import has already been made.")


@writes(Role.SCORER)
def correct(by: Actor, batch: Batch, changes: Mapping[int, Mapping[str, Any]]) -> Batch:
    """Change how sheets are read. `changes` has fields of `Choices`, by the number of a sheet in the preview."""
    _require_preview(batch)
    sources = list(batch.sources.all())
    parts = dict(enumerate(read_sources(sources), 1))
    for number, change in changes.items():
        if number not in parts:
            raise RefusedError(f"This import has sheets 1 to {len(parts)}.", "sheet")
        part = parts[number]
        if change.get("columns") and part.shape and len(change["columns"]) != len(part.shape.header):
            raise RefusedError(f"Say what each of its {len(part.shape.header)} columns is.", "columns")
        now = {"layout": part.layout, "header_line": part.shape and part.shape.header_line}
        reshaped = any(change.get(name, value) != value for name, value in now.items())
        # Choices about columns and rows do not apply if the layout or the header line changes.
        choices = replace(part.choices, columns=None, kinds={}, different=()) if reshaped else part.choices
        sources[part.file].choices[str(part.sheet)] = replace(choices, **change).as_json()
    try:
        read_sources(sources)
    except FileError as error:
        raise RefusedError(str(error)) from None
    Source.objects.bulk_update(sources, ["choices"])
    return batch


def in_money(amount: Decimal, club: Club, cents: bool) -> int:
    return to_minor(amount.scaleb(-2) if cents else amount, club.unit.digits)


@writes(Role.SCORER)
def confirm(
    by: Actor, batch: Batch, cents: bool | None = None, paid: bool | None = None, names: Mapping[str, str] | None = None
) -> Batch:
    """Book what is new. `cents` is for ledgers, and `names` maps nicknames to players where the guess is wrong."""
    _require_preview(batch)
    preview = Preview.of(batch)
    _check_answers(preview, cents, paid)
    players, sources = _assign_players(by, batch, preview, names or {}), list(batch.sources.defer("content"))
    now, bookings = timezone.now(), []
    for found in sorted(preview.new, key=lambda each: (each.date or now.date(), each.item.began or now)):
        item, part = found.item, found.item.part
        booking = Booking(source=sources[part.file], sheet=part.sheet, sheet_name=part.name, place=item.place)
        booking.kind, booking.date, booking.fingerprint = item.kind, found.date, item.fingerprint
        booking.from_ledger, booking.game_id = part.is_ledger, item.game_id
        sittings = _sittings(item, players, by.club, bool(cents) and part.is_ledger)
        if item.kind == Kind.NIGHT:
            booking.night = _book_night(by, found, sittings, bool(paid))
        elif item.kind == Kind.OPENING or not paid:
            booking.entry = _book_balances(by, found, sittings)
        bookings.append(booking)
    Booking.objects.bulk_create(bookings)
    if any(each.entry and each.kind != Kind.OPENING for each in bookings):
        # Its payments were not made for any one night, so its nights cannot be settled each on its own.
        Table.objects.filter(night__booking__source__batch=batch).update(apart=False)
    batch.sources.filter(bookings=None).delete()
    batch.stage, batch.cents, batch.paid = Stage.DONE, cents if preview.has_ledgers else None, paid
    batch.save()
    return batch


def _check_answers(preview: Preview, cents: bool | None, paid: bool | None) -> None:
    if preview.problems:
        raise RefusedError("\n".join(f"{part.name}: {part.problem}" for part in preview.problems))
    if not preview.new:
        what = "Everything in these files is already in the book" if preview.found else "Every sheet is left out"
        raise ConflictError(f"{what}, so nothing was changed.")
    if preview.has_ledgers and cents is None:
        raise RefusedError("Say whether the ledgers are in cents.", "cents")
    if cents and not any(part.is_ledger for part in preview.parts):
        raise RefusedError("This is for PokerNow ledgers. If a sheet is in cents, correct that sheet.", "cents")
    if preview.asks_if_paid and paid is None:
        raise RefusedError("Say whether these nights were already paid.", "paid")


def _book_night(by: Actor, found: PreviewItem, sittings: list[Sitting], paid: bool) -> Night:
    item = found.item
    assert found.date  # a night with none is a question in the preview
    try:
        night = book_night(by, found.date, sittings, paid, f"Imported from {item.name}", not item.nets_only)
    except RefusedError as refusal:
        raise RefusedError(f"{item.name}: {refusal}") from None
    if item.game_id:
        _move_logged_hands(by, night, item.game_id)
    return night


def _book_balances(by: Actor, found: PreviewItem, sittings: list[Sitting]) -> Entry:
    """Book opening balances, a payment or an expense. All three become opening entries, as they predate the book."""
    item, owed = found.item, dict[int, int]()
    for each in sittings:
        owed[each.player.pk] = owed.get(each.player.pk, 0) + each.cash_out - each.buy_in
    at = datetime.combine(found.date, time(12), ZoneInfo(by.club.time_zone)) if found.date else timezone.now()
    note = f"{KINDS[item.kind]}{f' “{item.label}”' if item.label else ''}, imported from {item.name}"
    return book.record_all(by, [drafts.opening(owed).dated(at, note[:MAX_NOTE])])[0]


def _move_logged_hands(by: Actor, night: Night, game_id: str) -> None:
    """If this game's log was imported earlier without money, move its hands to the ledger's night."""
    waiting = Tally.objects.filter(batch__club=by.club, game_id=game_id, made=True, nets__isnull=True)
    for tally in waiting.exclude(night__state=State.DISCARDED):
        tally.night.hands.update(night=night)
        discard(by, tally.night, "Joined to its ledger")
        tally.night.tallies.update(night=night, made=False)


def _assign_players(by: Actor, batch: Batch, preview: Preview, names: Mapping[str, str]) -> dict[str, Player]:
    answers = {name_key(nickname): checked_name(name, "names") for nickname, name in names.items()}
    before = {player.pk for player in by.club.players.filter(archived=False)}
    players = {}
    for each in preview.nicknames:
        key = name_key(each.nickname)
        followed = answers.get(name_key(each.follows or ""), each.name)
        players[key] = player_named(by, answers.get(key, followed))
        alias = by.club.aliases.create(player=players[key], name=each.nickname, key=key, site_ids=each.site_ids)
        Answer.objects.create(batch=batch, nickname=key, player=players[key], alias=alias)
    batch.new_players.set({player for player in players.values() if player.pk not in before})
    return players


def _sittings(item: Item, players: dict[str, Player], club: Club, cents: bool) -> list[Sitting]:
    sittings, now = [], timezone.now()
    for row in sorted(item.sittings, key=lambda row: row.began or row.ended or now):
        try:
            buy_in, net = in_money(row.buy_in or Decimal(0), club, cents), in_money(row.net, club, cents)
        except AmountError as error:
            raise RefusedError(f"{item.part.name}, line {row.line}: {error}", "cents") from None
        buy_in = max(buy_in, -net)  # net is followed, and nobody loses more than they bought
        note = f"Follows the net on line {row.line}, which disagrees with the other columns" if row.disagrees else ""
        sittings.append(Sitting(players[name_key(row.nickname)], buy_in, buy_in + net, row.began, row.ended, note))
    return sittings


def nights_of(batch: Batch) -> list[Night]:
    return list(batch.club.nights.filter(NOT_DISCARDED, booking__source__batch=batch).select_related("table"))


def entries_of(batch: Batch) -> QuerySet[Entry]:
    """Its opening balances, payments and expenses that are in force."""
    return in_force(batch.club.entries.filter(pk__in=Booking.objects.filter(source__batch=batch).values("entry")))


@writes(Role.SCORER)
def share_gaps(
    by: Actor, batch: Batch, sharing: Sharing, leave_out: Collection[Player] = (), seen_gaps: int | None = None
) -> Batch:
    """Close every night of it that is still open, or none. `seen_gaps` is the sum of the gaps' sizes, as last shown."""
    sheets = [NightSheet(night) for night in reversed(nights_of(batch)) if night.is_open]
    if not sheets:
        raise ConflictError("None of this import’s nights is open.")
    if seen_gaps not in (None, sum(abs(sheet.gap) for sheet in sheets)):
        raise ConflictError("The gaps have changed since you looked. Check them, and close again.")
    for sheet in sheets:
        night = sheet.night
        try:
            close(by, night, share_gap=sharing, leave_out=[*leave_out, *(r.player for r in sheet.played if r.settled)])
        except RefusedError as refusal:
            cause = refusal if str(night) in str(refusal) else f"{night}: {refusal}"
            raise type(refusal)(f"No night was closed. {cause}", refusal.field) from None
    return batch


@writes(Role.SCORER)
def undo(by: Actor, batch: Batch) -> Batch:
    """Discard its nights, void its balances, forget its answers, and archive the players whom nothing else needs."""
    if batch.stage != Stage.DONE:
        raise ConflictError("This import is not in the book, so there is nothing to undo.")
    for night in nights_of(batch):
        discard(by, night, "Import undone")
    book.void_all(by, entries_of(batch), "Import undone")
    by.club.aliases.filter(pk__in=batch.answers.values("alias")).delete()
    batch.stage = Stage.UNDONE
    batch.save()
    archive_unneeded(by, list(batch.new_players.all()))
    return batch


def archive_unneeded(by: Actor, players: Sequence[Player]) -> None:
    club = by.club
    needed = {
        *club.seats.filter(night__in=club.nights.filter(NOT_DISCARDED)).values_list("player", flat=True),
        *club.hands.filter(LISTED).order_by().values_list("players", flat=True).distinct(),
        *club.memberships.values_list("player", flat=True),
        *in_force(club.entries.all()).values_list("postings__player", flat=True).distinct(),
    }
    roster = Roster(club)
    needed |= {roster[pk].pk for pk in needed if pk}
    for player in players:
        if player.pk not in needed:
            archive(by, player)


def forget_nicknames(club: Club, players: Sequence[Player]) -> None:
    Answer.objects.filter(batch__club=club, player__in=players).delete()
