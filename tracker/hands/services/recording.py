"""Saving a hand (its winners, its showdown or every action), and changing a saved one."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone

from games import Card, Game, History, Ruling
from games.showdown.pots import divide
from games.showdown.verdict import only_odd_chips
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.writes import Actor, digest_of, writes
from tracker.hands.fingerprints import fingerprint
from tracker.hands.middle import in_middle
from tracker.hands.models import LISTED, MAX_HAND_NOTE, DealtIn, Hand, PutRight
from tracker.hands.payouts import is_same_hand, record_to_save, with_paid
from tracker.hands.records import Record, WinnersOnly
from tracker.hands.services import calling, corrections
from tracker.hands.services.corrections import night_of
from tracker.hands.showdowns import NO_DETAILS, Details, ShowdownSeat, build_showdown, require_seats, seat_field
from tracker.ledger.services import mark_changed
from tracker.nights.models import Night, Seat, State
from tracker.nights.services import closing, dealing
from tracker.nights.services.seating import check_chips

__all__ = ["ShowdownSeat", "require_seats", "seat_field"]

_HANDS_ONLY_NOTE = "Hands saved with no night open"


def hand_digest(hand: Hand) -> str:
    """For a form to carry, so that it overwrites nobody else's change."""
    return digest_of(hand.record, hand.correction_id)


def require_as_seen(hand: Hand, seen: str | None) -> None:
    if seen not in (None, hand_digest(hand)):
        raise ConflictError("This hand has changed since you opened it, so nothing was saved. Open it again.")


def fill_from_record(hand: Hand, record: Record, ruling: Ruling) -> Hand:
    """Set the record and the columns that are derived from it. Does not save."""
    game = record.hand.game
    hand.record, hand.game, hand.verdict = record.as_json(), game.key, ruling.verdict
    hand.own_game_name = game.name if game.is_own else ""
    hand.pot = (record.pot(ruling) or record.put_in) * 100 // 10**record.digits
    hand.carried_in, hand.left_in_middle = record.carried_in, record.left_in_middle(ruling)
    if isinstance(record.hand, History):
        hand.fingerprint = fingerprint(record.hand, hand.number)
    if not hand.origin and not isinstance(record.hand, WinnersOnly) and only_odd_chips(ruling, record.hand.chip):
        hand.put_right = hand.put_right or PutRight.ODD_CHIP
    return hand


def _played_at(night: Night, record: Record) -> datetime:
    """A hand that is added to a closed night is dated no later than that night's midnight."""
    if isinstance(record.hand, History) and record.hand.played_at:
        return record.hand.played_at
    if night.is_open:
        return timezone.now()
    return min(timezone.now(), datetime.combine(night.date, time(23, 59), ZoneInfo(night.club.time_zone)))


def _new_hand(by: Actor, night: Night, record: Record) -> Hand:
    hand = Hand(club=by.club, night=night, logged_by=by.user, played_at=_played_at(night, record))
    hand.number = str(night.hands.count() + 1)
    if night.every_hand and not isinstance(record.hand, History):
        night.every_hand = False  # a hand without its actions means that not every hand is logged in full
        night.save()
    hand.in_stretch = night.every_hand
    if night.is_open:
        calling.note_game_played(by, night, record.hand.game)
    return hand


@writes(Role.SCORER)
def save_hand(by: Actor, night: Night, record: Record, replaces: Hand | None = None) -> Hand:
    """Save a new hand, or replace one. Its correction stays only if the same is owed to the same players."""
    if replaces is None:
        hand = _new_hand(by, night, record)
    else:
        if night_of(replaces) != night:
            raise ConflictError("That hand is of another night.")
        hand, old = replaces, Record.from_json(replaces.record)
        record = record_to_save(record, old, by.club.locale)
        if is_same_hand(old, record):
            return hand
        if not corrections.keeps_correction(hand, record):
            corrections.undo_correction(by, hand, "The hand was changed")
        DealtIn.objects.filter(hand=hand).delete()
    fill_from_record(hand, record, record.judge(by.club.locale)).save()
    mark_changed(by, [night.table_id])
    DealtIn.objects.bulk_create(DealtIn(hand=hand, player_id=pk) for pk in set(record.player_ids))
    return hand


@writes(Role.SCORER)
def save_quick_hand(
    by: Actor,
    night: Night,
    record: Record,
    replaces: Hand | None = None,
    dealer: Seat | None = None,
    seen_hand: str | None = None,
    seen_middle: int | None = None,
    seen_last: int | None = None,
) -> Hand:
    """Save a showdown or its winners, and pass the deal. The `seen` values are what the scorer was looking at.

    `seen_last` is the id of the night's last hand, or 0. It keeps two scorers from both saving one showdown.
    """
    if replaces:
        require_as_seen(replaces, seen_hand)
    elif seen_last is not None and (newer := night.hands.filter(LISTED, pk__gt=seen_last, origin="").first()):
        raise ConflictError(
            f"Nothing was saved: hand {newer.number} was saved while you entered this one. "
            "If yours is another hand, save it again.",
            "last_hand",
        )
    elif seen_middle not in (None, middle := in_middle(night)):
        now = night.chip_unit.show(middle)
        raise ConflictError(f"Nothing was saved: since you looked, the middle has changed to {now}. Check the pot.")
    hand = save_hand(by, night, record, replaces)
    if night.is_open and (dealer or night.dealer_id) and not replaces:
        dealing.pass_deal(by, night, dealer)
    return hand


@writes(Role.SCORER)
def save_without_night(by: Actor, record: Record, smallest_chip: int) -> Hand:
    """Keep a hand at a night of today's date that holds only hands, and so counts in nobody's results."""
    today = by.club.date_at(timezone.now())
    players = list(Player.objects.filter(club=by.club, pk__in=record.player_ids))
    if len(players) < len(record.player_ids):
        raise RefusedError("Only a hand among the club’s players can be saved.")
    night = by.club.nights.filter(date=today, state=State.CLOSED, note=_HANDS_ONLY_NOTE, table__entries=None).first()
    if night is None:
        night = closing.book_night_without_money(by, today, players, _HANDS_ONLY_NOTE)
        night.smallest_chip = smallest_chip
        night.save()
    for player in players:
        night.seats.get_or_create(club=by.club, player=player, defaults={"position": night.seats.count()})
    return save_hand(by, night, record)


def build_winners(night: Night, game: Game, winners: Sequence[Seat], pot: int) -> Record:
    """The winners share the pot evenly."""
    require_seats(night, winners)
    ids = [seat.player_id for seat in winners]
    if not winners or len(set(ids)) < len(ids):
        raise RefusedError("Choose who won.", "winners")
    check_chips(night, pot, "pot")
    if not pot:
        raise RefusedError("The amount must be above zero.", "pot")
    shares = divide(pot, len(winners), night.smallest_chip)
    amounts = {seat.player.name: share for seat, share in zip(winners, shares, strict=True)}
    return Record(WinnersOnly(game, amounts), ids, night.chip_unit.currency, night.chip_unit.digits)


@writes(Role.SCORER)
def log_winners(
    by: Actor, night: Night, game: Game, winners: Sequence[Seat], pot: int, replaces: Hand | None = None
) -> Hand:
    return save_quick_hand(by, night, build_winners(night, game, winners, pot), replaces)


@writes(Role.SCORER)
def log_showdown(
    by: Actor,
    night: Night,
    game: Game,
    boards: Sequence[Sequence[Card]],
    parts: Sequence[ShowdownSeat],
    pot: int | None = None,
    dealer: Seat | None = None,
    replaces: Hand | None = None,
    details: Details = NO_DETAILS,
    paid_as_judged: bool = False,
) -> Hand:
    old = Record.from_json(replaces.record) if replaces else None
    record = build_showdown(night, game, boards, parts, pot, details)
    return save_quick_hand(by, night, record_to_save(record, old, by.club.locale, paid_as_judged), replaces, dealer)


@writes(Role.SCORER)
def note_paid(by: Actor, hand: Hand, paid: Mapping[int, int], seen: str | None = None) -> Hand:
    """Record what each player was paid at the table, which decides the hand's verdict."""
    require_as_seen(hand, seen)
    return save_hand(by, night_of(hand), with_paid(Record.from_json(hand.record), paid, by.club.locale), hand)


@writes(Role.SCORER)
def annotate(
    by: Actor, hand: Hand, note: str | None = None, starred: bool | None = None, seen_note: str | None = None
) -> Hand:
    if note is not None:
        if len(note) > MAX_HAND_NOTE:
            raise RefusedError(f"A note can have at most {MAX_HAND_NOTE:,} characters.", "note")
        if seen_note is not None and hand.note.split() not in (seen_note.split(), note.split()):
            raise ConflictError(f"Someone has changed the note to “{hand.note}”. Save again to replace it.", "note")
        hand.note = note
    if starred is not None:
        hand.starred = starred
    hand.save()
    return hand


@writes(Role.SCORER)
def share(by: Actor, hand: Hand, shared: bool) -> Hand:
    hand.set_shared(shared)
    return hand


@writes(Role.SCORER)
def void(by: Actor, hand: Hand) -> None:
    """Its correction is voided. `put_right` stays, so that `restore` can book it again."""
    night, put_right = night_of(hand), hand.put_right
    corrections.undo_correction(by, hand, "The hand was removed")
    mark_changed(by, [night.table_id])
    hand.voided_at, hand.put_right = timezone.now(), put_right
    hand.save()


@writes(Role.SCORER)
def restore(by: Actor, hand: Hand) -> Hand:
    """Put a removed hand back, with the correction that was booked for it."""
    if hand.voided_at is None:
        raise ConflictError("That hand is not removed.")
    hand.voided_at = None
    mark_changed(by, [night_of(hand).table_id])
    hand.save()
    if hand.put_right == PutRight.BOOKED:
        hand.put_right = ""
        corrections.book_correction(by, hand)
    return hand
