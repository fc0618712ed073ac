"""Adding the games of an export that are not here yet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.formats.errors import FileError
from tracker.bankroll.lines import lines_of
from tracker.bankroll.models import Entry, Type, Upload, entries_of
from tracker.bankroll.owner import Owner
from tracker.bankroll.pbt_reader import Game, read_export
from tracker.bankroll.services import Details, check_room, writes
from tracker.clubs.errors import RefusedError
from tracker.clubs.models import User
from tracker.clubs.names import MAX_NAME, tidy_name
from tracker.clubs.validation import MAX_NOTE
from tracker.clubs.writes import IdempotencyKey
from tracker.stats.figures import counted


class GameIdentity(NamedTuple):
    """What tells whether a file's row was imported before."""

    id: str
    start: str  # to the minute, since a spreadsheet drops the seconds
    currency: str
    result: Decimal  # in major units, so that it compares across scales

    @classmethod
    def of(cls, game: Game) -> "GameIdentity":
        return cls.from_source(_source_of(game))

    @classmethod
    def from_source(cls, source: dict[str, Any]) -> "GameIdentity":
        result = Decimal(source["result"]).scaleb(-source["digits"])
        return cls(source["id"], source["start"], source["currency"], result)


def _source_of(game: Game) -> dict[str, Any]:
    """What `Entry.source` stores. It has its own currency and scale, since the entry's can be edited."""
    return {
        "id": game.id,
        "start": f"{game.start:%Y-%m-%d %H:%M}",
        "currency": game.currency,
        "result": game.result,
        "digits": game.digits,
        "digits_confirmed": True,
    }


# Keys for matching a row to an earlier import, most reliable first.
# The app's ids are long, and a file made by hand counts 1, 2, 3.
_MATCH_KEYS: list[Callable[[GameIdentity], object]] = [
    lambda source: source,
    lambda source: source.id and (source.id, source.start if len(source.id) < 5 else ""),
    lambda source: source[1:],
]


def import_export(user: User, key: IdempotencyKey | None, name: str, data: bytes) -> Upload:
    """All of it, or nothing. The file is read before the lock is taken."""
    try:
        games, notes = read_export(data, Owner(user).digits)
        return _add(user, key, tidy_name(name)[:MAX_NOTE], games, notes)
    except FileError as error:
        raise RefusedError(f"Nothing was imported. {error}", "file") from None


@writes
def _add(user: User, name: str, games: Sequence[Game], notes: list[str]) -> Upload:
    rows = _without_repeats(games)
    places, changed = _unmatched([GameIdentity.of(game) for game in rows], _identities(entries_of(user)))
    new = [rows[place] for place in places]
    check_room(user, len(new))
    known_games = set(_identities(entries_of(user).filter(type=Type.GAME)))
    misread = sum(game.is_transfer and GameIdentity.of(game) in known_games for game in rows)
    transfers = sum(game.is_transfer for game in new)
    upload = Upload.objects.create(
        user=user, name=name, added=len(new), transfers=transfers, repeats=len(games) - len(new)
    )
    Entry.objects.bulk_create(_entry(game, upload) for game in sorted(new, key=lambda game: game.start))
    added = set(upload.entries.values_list("pk", flat=True))
    twins = sum(line.in_doubt and line.entry in added for line in lines_of(Owner(user)))
    warnings = [
        (changed, "The file has another start or result for {} imported earlier. What is here was kept."),
        (twins, "{} may also be in one of your clubs, and would then count twice. Check them in your bankroll."),
        (misread, "An earlier import took deposits or payouts for {}. Undo that import, and import this file again."),
    ]
    upload.notes = [*notes, *(words.format(counted(count, "game")) for count, words in warnings if count)]
    if transfers:
        upload.notes.append(f"Deposits and payouts, which move the bankroll and are not results: {transfers:,}.")
    upload.save(update_fields=["notes"])
    return upload


def _identities(entries: QuerySet[Entry]) -> list[GameIdentity]:
    sources = entries.exclude(upload=None).values_list("source", flat=True)
    return [GameIdentity.from_source(source) for source in sources if source]


def already_imported(user: User, hidden: Sequence[Entry]) -> list[Entry]:
    """Those of these hidden entries whose rows another import has put in the bankroll since."""
    imported = [entry for entry in hidden if entry.source and entry.upload_id]
    if not imported:
        return []
    known = _identities(entries_of(user).exclude(upload=imported[0].upload_id))
    new = set(_unmatched([GameIdentity.from_source(entry.source or {}) for entry in imported], known)[0])
    return [entry for place, entry in enumerate(imported) if place not in new]


def _without_repeats(games: Sequence[Game]) -> list[Game]:
    """Rows with no id are all kept, since two tables can start and end alike."""
    first: dict[object, Game] = {}
    for game in games:
        earlier = first.setdefault(_MATCH_KEYS[1](GameIdentity.of(game)) or game.line, game)
        if GameIdentity.of(earlier) != GameIdentity.of(game):
            raise FileError(f"Lines {earlier.line} and {game.line} have the same id, but differ. Delete one of them.")
    return list(first.values())


def _unmatched(rows: Sequence[GameIdentity], known: list[GameIdentity]) -> tuple[list[int], int]:
    """The places of the rows that are new, and how many of the others have changed. Each known row matches one."""
    places, changed = list(range(len(rows))), 0
    for key_of in _MATCH_KEYS:
        spare, new = defaultdict(list), []
        for identity in known:
            spare[key_of(identity)].append(identity)
        for place in places:
            if (key := key_of(rows[place])) and spare[key]:
                changed += spare[key].pop()[1:] != rows[place][1:]
            else:
                new.append(place)
        places, known = new, [identity for group in spare.values() for identity in group]
    return places, changed


def _details(game: Game) -> Details:
    """If the net profit is not cash-out less buy-ins, a shortfall is a cost and a gain adds to the cash-out."""
    note = tidy_name(game.note)[:MAX_NOTE]
    if game.is_transfer:
        type_ = Type.DEPOSIT if game.result > 0 else Type.WITHDRAWAL
        return Details(type_, game.start.date(), game.currency, note, amount=abs(game.result))
    difference = game.result - (game.cash_out - game.buy_in - game.rebuys)
    return Details(
        Type.GAME,
        game.start.date(),
        game.currency,
        note,
        place=tidy_name(game.place)[:MAX_NAME],
        buy_in=game.buy_in,
        rebuys=game.rebuys,
        cash_out=game.cash_out + max(difference, 0),
        costs=max(-difference, 0),
        minutes=game.minutes,
    )


def _entry(game: Game, upload: Upload) -> Entry:
    entry = Entry(user_id=upload.user_id, upload=upload, source=_source_of(game))
    try:
        return _details(game).apply_to(entry, game.digits)
    except RefusedError as refusal:
        raise FileError(f"Line {game.line}: {refusal}") from None
